//! The referee's last words and sounds, for the eye and for a screen reader.

use egui::{Align2, Rect, Ui, Vec2};

use crate::dashboard::art::Icon;
use crate::dashboard::theme::Colors;
use crate::dashboard::{Shell, widgets};
use crate::session::Snapshot;
use crate::voice::Cue;

pub fn show(ui: &Ui, shell: &Shell, snapshot: &Snapshot, rect: Rect) {
    let face = Rect::from_min_size(rect.min, Vec2::splat(rect.height()));
    Icon::Referee.paint(ui.painter(), face);
    let mut bubble = widgets::paint_card(ui, rect.with_min_x(face.right() + 6.0)).expand2(egui::vec2(-4.0, 7.0));
    let colors = Colors::of(ui);

    let moment = snapshot.captions.last().map(|last| last.moment);
    let said = || snapshot.captions.iter().filter(|caption| Some(caption.moment) == moment);
    if let Some(cue) = said().filter_map(|caption| caption.cue).next_back() {
        let (icon, id) = match cue {
            Cue::Match => (Icon::Right, "cue-match"),
            Cue::Miss => (Icon::Wrong, "cue-miss"),
            Cue::Pull => (Icon::Referee, "cue-pull"),
            Cue::Win => (Icon::Crown, "cue-win"),
        };
        let sound;
        (bubble, sound) = bubble.split_left_right_at_x(bubble.right() - 76.0);
        let (picture, name) = sound.split_top_bottom_at_fraction(0.68);
        icon.paint(ui.painter(), picture);
        widgets::fit_text(ui, name, &shell.text(id), 15.0, colors.soft_ink, Align2::CENTER_CENTER);
    }
    let text = said().map(|caption| caption.text.as_str()).collect::<Vec<_>>().join(" ");
    widgets::fit_text(ui, bubble, &text, 26.0, colors.ink, Align2::LEFT_CENTER);
    let caption = widgets::describe(ui, bubble, "caption", &text);
    // A caption is reworded when a tongue goes back in, which is no news to read out.
    let number = snapshot.captions.last().map(|last| last.number);
    let is_as_first_said = ui.ctx().data_mut(|data| {
        let first = data.get_temp_mut_or(caption.id, (number, text.clone()));
        if first.0 != number {
            *first = (number, text.clone());
        }
        first.1 == text
    });
    if is_as_first_said {
        widgets::live(&caption);
    }
}
