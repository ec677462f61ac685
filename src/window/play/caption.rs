//! The referee's last words and sounds, for the eye and for a screen reader.

use crate::window::taps;
use egui::{Align2, Id, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use screens::play::view::{Caption, Handle, MatchView};

use crate::window::canvas::Painted;
use crate::window::theme::Colors;
use crate::window::widgets;

pub fn show(ui: &Ui, view: &MatchView, rect: Rect) -> Option<Handle> {
    let (Caption { text, is_news, cue, more, .. }, mut card) = (&view.caption, rect);
    if !widgets::is_narrow(ui) {
        let face;
        (face, card) = rect.split_left_right_at_x(rect.left() + rect.height() + 6.0);
        view.referee.paint(ui.painter(), face);
    }
    widgets::paint_card(ui, card);
    let mut bubble = card.shrink2(if widgets::is_narrow(ui) { vec2(9.0, 1.0) } else { vec2(14.0, 4.0) });
    let colors = Colors::of(ui);

    if let Some((icon, sounds_like)) = cue {
        let sound;
        (bubble, sound) = bubble.split_left_right_at_x(bubble.right() - rect.height().max(60.0));
        let (picture, name) = sound.split_top_bottom_at_fraction(0.68);
        icon.paint(ui.painter(), picture);
        widgets::fit_text(ui, name, sounds_like, 15.0, colors.soft_ink, Align2::CENTER_CENTER);
    }
    widgets::fit_text(ui, bubble, text, 26.0, colors.ink, Align2::LEFT_CENTER);
    let caption = widgets::describe(ui, bubble, "caption", text);
    if *is_news {
        widgets::live(&caption);
    }
    let button = ui.interact(card, Id::unique("last captions"), Sense::click());
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, &more.label));
    taps::pressed(&widgets::focusable(ui, button), "").then_some(more.action)?
}
