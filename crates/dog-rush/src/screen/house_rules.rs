//! Choosing the dogs in play, who calls, and the touch game.

use engine::journal::Needs;
use household::settings::Lineup;
use rules::Dog;
use screens::form::{Form, Text, Tile};
use screens::{Shell, needs};

use super::art::Art;
use crate::HouseRules;
use crate::words::DogNames;

pub(super) fn show(form: &mut dyn Form, shell: &Shell, lineup: &mut Lineup, has_camera: bool) {
    let mut house: HouseRules = lineup.house_rules().unwrap_or_default();
    form.text(Text::Hint, &shell.text("dogs-in-play"));
    form.row(|form| {
        for dog in Dog::ALL {
            let (icon, label, playing) = (Art::Dog(dog).into(), shell.words.dog(dog), house.dogs.contains(&dog));
            if form.tile(Tile { chosen: Some(playing), ..Tile::new(&icon, &label) }, 68.0, 68.0) {
                let dogs = &mut house.dogs;
                *dogs = Dog::ALL.into_iter().filter(|other| dogs.contains(other) != (*other == dog)).collect();
            }
        }
    });
    if has_camera {
        form.checkbox(&mut house.players_call, &shell.text("players-call"));
    }
    let mut touch = house.touch_s.is_some();
    if form.checkbox(&mut touch, &shell.text("touch-game")) {
        house.touch_s = touch.then_some(Needs::USUAL_TOUCH_S);
    }
    if let Some(seconds) = &mut house.touch_s {
        needs::show_touch_time(form, shell, seconds);
    }
    lineup.set_house_rules(&house);
}
