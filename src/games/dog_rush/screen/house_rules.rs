//! Choosing the dogs in play, who calls, the touch game and head starts.

use egui::{Ui, vec2};

use crate::games::dog_rush::HouseRules;
use crate::rules::Dog;
use crate::settings::Lineup;
use crate::ui::Shell;
use crate::ui::art::Icon;
use crate::ui::widgets::{self, Tile};

const TOUCH_S: u16 = 30;

pub(super) fn show(ui: &mut Ui, shell: &Shell, lineup: &mut Lineup, names: &[String], has_camera: bool) {
    let mut house: HouseRules = lineup.house_rules().unwrap_or_default();
    widgets::hint(ui, &shell.text("dogs-in-play"));
    ui.horizontal_wrapped(|ui| {
        for dog in Dog::ALL {
            let (icon, label, playing) = (Icon::Dog(dog), shell.words.dog(dog), house.dogs.contains(&dog));
            if (Tile { chosen: Some(playing), ..Tile::new(&icon, &label) }).show(ui, vec2(68.0, 68.0)).clicked() {
                let dogs = &mut house.dogs;
                *dogs = Dog::ALL.into_iter().filter(|other| dogs.contains(other) != (*other == dog)).collect();
            }
        }
    });
    if has_camera {
        widgets::checkbox(ui, &mut house.players_call, &shell.text("players-call"));
    }
    if has_camera || house.touch_s.is_some() {
        show_touch(ui, shell, &mut house);
    }
    lineup.set_house_rules(&house);
    widgets::hint(ui, &shell.text("head-start"));
    for (index, (player, name)) in lineup.players.iter_mut().zip(names).enumerate() {
        let (name, extra) = (shell.about("head-start-of", name), &mut player.head_start);
        ui.horizontal_wrapped(|ui| {
            widgets::icon(ui, &Icon::Player(index), 40.0);
            let value = shell.fill("bone-count", &[("count", extra.saturating_add(1).into())]);
            *extra = (i32::from(*extra) + widgets::stepper(ui, shell, &name, &value)).clamp(0, 2) as u8;
        });
    }
}

fn show_touch(ui: &mut Ui, shell: &Shell, house: &mut HouseRules) {
    let mut touch = house.touch_s.is_some();
    if widgets::checkbox(ui, &mut touch, &shell.text("touch-game")).changed() {
        house.touch_s = touch.then_some(TOUCH_S);
    }
    if let Some(seconds) = &mut house.touch_s {
        ui.horizontal_wrapped(|ui| {
            let step = widgets::stepper(ui, shell, &shell.text("touch-time"), &format!("{seconds} s"));
            *seconds = (i32::from(*seconds) + 10 * step).clamp(10, 300) as u16;
        });
    }
}
