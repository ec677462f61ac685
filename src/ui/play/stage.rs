//! The one thing to know just now, as a large picture with a few words under it.

use egui::{Align2, Id, Rect, Ui, Vec2, vec2};

use super::cast::Cast;
use crate::engine::journal::{Deed, Ruling};
use crate::engine::session::Snapshot;
use crate::rules::GameKind;
use crate::ui::art::{self, Icon};
use crate::ui::shell::capitalised;
use crate::ui::theme::{Colors, motion_allowed};
use crate::ui::{Shell, widgets};

const ENTRANCE_S: f32 = 0.6;
const CONFETTI_S: f32 = 6.0;

#[derive(Default)]
struct Scene {
    /// Side by side, each with a smaller sign at its corner.
    figures: Vec<(Icon, Option<Icon>)>,
    /// A smaller row under them.
    extras: Vec<(Icon, Option<Icon>)>,
    headline: String,
    detail: String,
}

pub fn show(ui: &Ui, shell: &Shell, cast: &Cast, room: Rect) {
    let snapshot = cast.snapshot;
    let scene = match (snapshot.winner, snapshot.setup.game) {
        (Some(winner), _) => Scene {
            figures: vec![(Icon::Player(winner), Some(Icon::Crown))],
            headline: shell.about("won", cast.name(winner)),
            ..Scene::default()
        },
        _ if snapshot.ended && snapshot.interruption.is_none() => {
            Scene { figures: vec![(Icon::Referee, None)], headline: shell.text("video-ended"), ..Scene::default() }
        }
        _ if snapshot.paused => {
            Scene { figures: vec![(Icon::Pause, None)], headline: shell.text("paused"), ..Scene::default() }
        }
        (_, GameKind::DogRush) => dog_rush(shell, cast),
        (_, GameKind::TonguesOut) => tongues_out(shell, cast),
    };
    let colors = Colors::of(ui);
    let age_s = age_s(ui, &scene.headline, if snapshot.winner.is_some() { CONFETTI_S } else { ENTRANCE_S });
    let (pictures, words) = if room.width() > 2.0 * room.height() {
        room.split_left_right_at_fraction(0.4)
    } else {
        room.split_top_bottom_at_fraction(if scene.detail.is_empty() { 0.7 } else { 0.64 })
    };
    let (headline, detail) = words.split_top_bottom_at_fraction(if scene.detail.is_empty() { 1.0 } else { 0.58 });
    if snapshot.winner.is_some() {
        art::confetti(ui.painter(), pictures, age_s.min(CONFETTI_S) / 3.0);
    }
    let (figures, extras) = pictures.split_top_bottom_at_fraction(if scene.extras.is_empty() { 1.0 } else { 0.52 });
    let wiggle = 0.16 * (1.0 - age_s / ENTRANCE_S).max(0.0) * (20.0 * age_s.min(ENTRANCE_S)).sin();
    row(ui, figures, &scene.figures, wiggle);
    row(ui, extras, &scene.extras, 0.0);
    for (rect, text, size, color) in
        [(headline, &scene.headline, 40.0, colors.ink), (detail, &scene.detail, 22.0, colors.accent)]
    {
        widgets::fit_text(ui, rect, text, size, color, Align2::CENTER_CENTER);
    }
    widgets::describe(ui, room, "stage", format!("{} {}", scene.headline, scene.detail).trim());
}

/// How long this headline has stood. The window is redrawn until that is `lively_s`.
fn age_s(ui: &Ui, headline: &str, lively_s: f32) -> f32 {
    let (now, id) = (ui.input(|input| input.time), Id::unique(headline));
    let since = ui.ctx().data_mut(|data| {
        let shown = data.get_temp_mut_or(Id::unique("headline"), (id, now));
        if shown.0 != id {
            *shown = (id, now);
        }
        shown.1
    });
    let age_s = if motion_allowed(ui) { (now - since) as f32 } else { lively_s };
    if age_s < lively_s {
        ui.ctx().request_repaint();
    }
    age_s
}

fn row(ui: &Ui, rect: Rect, figures: &[(Icon, Option<Icon>)], angle: f32) {
    let side = rect.height().min(rect.width() / figures.len() as f32 / 1.05);
    for (index, (icon, sign)) in figures.iter().enumerate() {
        let across = 1.05 * side * (index as f32 - (figures.len() - 1) as f32 / 2.0);
        let place = Rect::from_center_size(rect.center() + vec2(across, 0.0), Vec2::splat(side));
        icon.paint_turned(ui.painter(), place, angle);
        if let Some(sign) = sign {
            let corner = Rect::from_center_size(place.lerp_inside(vec2(0.86, 0.8)), Vec2::splat(0.4 * side));
            sign.paint(ui.painter(), corner);
        }
    }
}

fn dog_rush(shell: &Shell, cast: &Cast) -> Scene {
    let snapshot = cast.snapshot;
    if let Some(dog) = snapshot.called {
        let headline = shell.fill("called", &[("dog", shell.words.dog(dog).into())]);
        return Scene { figures: vec![(Icon::Dog(dog), None)], headline, ..Scene::default() };
    }
    let turn = shell.about("turn-to-drop", cast.name(snapshot.turn));
    let last = snapshot.calls.last().map(|past| (&past.call.deed, past.call.outcome.ruling, past.call.outcome.player));
    match last {
        Some((deed, ruling @ (Ruling::Right | Ruling::Wrong), Some(player))) => {
            let (sign, id) =
                if ruling == Ruling::Right { (Icon::Right, "right-dog") } else { (Icon::Wrong, "wrong-dog") };
            let pulled = if let Deed::Pull { dog, .. } = deed { (Icon::Dog(*dog), Some(sign)) } else { (sign, None) };
            let headline = shell.about(id, cast.name(player));
            Scene { figures: vec![(Icon::Player(player), None), pulled], headline, detail: turn, ..Scene::default() }
        }
        Some((_, Ruling::Void, _)) => {
            Scene { figures: vec![(Icon::Again, None)], headline: shell.text("void"), detail: turn, ..Scene::default() }
        }
        _ => Scene { figures: vec![(Icon::Player(snapshot.turn), None)], headline: turn, ..Scene::default() },
    }
}

fn tongues_out(shell: &Shell, cast: &Cast) -> Scene {
    let snapshot = cast.snapshot;
    let args = [("player", cast.name(snapshot.turn).into()), ("count", snapshot.attempts_left.into())];
    let turn = shell.fill(if snapshot.attempts_left > 0 { "turn-to-squeeze" } else { "turn-to-roll" }, &args);
    let Some(dice) = &snapshot.dice else {
        let figures = vec![(Icon::Player(snapshot.turn), Some(Icon::Die(None)))];
        return Scene { figures, headline: turn, ..Scene::default() };
    };
    let squeezed = snapshot.reveals.iter().map(|reveal| {
        let sign = if reveal.ruling == Ruling::Miss { Icon::Wrong } else { Icon::Right };
        (Icon::Pug(reveal.color.as_ref().map(|color| cast.paint(color))), Some(sign))
    });
    let to_come = std::iter::repeat_n((Icon::Paw(egui::Color32::GRAY), None), snapshot.attempts_left);
    let [first, second] = dice.each_ref().map(|color| shell.words.color(color));
    Scene {
        figures: dice.iter().map(|color| (Icon::Die(Some(cast.paint(color))), None)).collect(),
        extras: squeezed.chain(to_come).collect(),
        headline: capitalised(&shell.fill("dice", &[("first", first.into()), ("second", second.into())])),
        detail: turn,
    }
}

/// The winner's bones or pugs, for the pane that has no picture to show.
pub fn podium(ui: &Ui, snapshot: &Snapshot, room: Rect) {
    let won = snapshot.winner.and_then(|winner| snapshot.players.get(winner)).map_or(0, |winner| winner.score);
    art::confetti(ui.painter(), room, 0.0);
    let (top, bottom) = room.split_top_bottom_at_fraction(0.6);
    Icon::Referee.paint(ui.painter(), top.shrink(8.0));
    row(ui, bottom.shrink(12.0), &vec![(Icon::token(snapshot.setup.game), None); won.into()], 0.0);
}
