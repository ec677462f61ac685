//! A win, over the whole screen.

use egui::{Align2, Rect, Ui, Vec2, vec2};

use super::cast::Cast;
use super::dialogs::Dialog;
use super::stage::age_s;
use super::{MatchScreen, Tally};
use crate::class::Sticker;
use crate::ui::art::{self, Icon, Mood};
use crate::ui::form::Form;
use crate::ui::theme::Colors;
use crate::ui::{Destination, GameScreen, Shell, widgets};

const LIVELY_S: f32 = 6.0;

/// Behind everything else, out to the window's edges.
pub fn paint_backdrop(ui: &Ui) {
    let (window, age_s) = (ui.ctx().content_rect(), age_s(ui, "stage", "won", LIVELY_S).min(LIVELY_S));
    let (painter, colors) =
        (ui.painter().with_clip_rect(window.with_min_y(ui.max_rect().top() - 12.0)), Colors::of(ui));
    if let Some(rays) = colors.rays {
        art::sunburst(&painter, window, rays, 0.1 * age_s);
    }
    art::confetti(&painter, window, age_s / 3.0);
}

impl<G: GameScreen> MatchScreen<G> {
    pub(super) fn show_victory(&mut self, ui: &mut Ui, shell: &mut Shell, cast: &Cast<G>, winner: usize, room: Rect) {
        let (rest, buttons) = room.split_top_bottom_at_y(room.bottom() - 44.0);
        let (figures, banner) = rest.split_top_bottom_at_y(rest.bottom() - (0.2 * rest.height()).max(48.0));
        let id = if self.tally.crowns(cast.name(winner), shell) { "tournament-champion" } else { "won" };
        let (headline, banner) = (shell.about(id, cast.name(winner)), banner.with_max_y(banner.bottom() - 4.0));
        widgets::paint_card(ui, banner);
        widgets::fit_text(
            ui,
            banner.shrink2(vec2(12.0, 1.0)),
            &headline,
            52.0,
            Colors::of(ui).ink,
            Align2::CENTER_CENTER,
        );
        widgets::describe(ui, banner, "stage", &headline);
        self.paint_players(ui, shell, cast, winner, figures);

        let way_back = self.tally.way_back(cast.board, shell);
        let has_stickers = !self.tally.stickers_in_words(shell, cast).is_empty();
        // In a narrow window the menu has the rematch.
        let offers_rematch = way_back.is_none() || !widgets::is_narrow(ui);
        widgets::centred_row(ui, buttons, "victory", |ui| {
            if let Some((tab, _)) = way_back.filter(|(_, id)| widgets::primary(ui, true, &shell.text(id)).clicked()) {
                shell.go(Destination::Class(tab, Some(G::KIND)));
            }
            let label = shell.text("rematch");
            if offers_rematch
                && if way_back.is_some() { widgets::button(ui, &label) } else { widgets::primary(ui, true, &label) }
                    .clicked()
            {
                self.rematch(shell);
            }
            if has_stickers && widgets::button(ui, &shell.text("stickers")).clicked() {
                let lines: Vec<_> = self.tally.stickers_in_words(shell, cast).into_iter().map(|line| line.1).collect();
                shell.say(&lines.join(" "));
                self.dialog = Some(Dialog::Stickers);
            }
        });
    }

    /// The winner in the middle, and the others cheering at the sides. Each has their new stickers at their feet.
    fn paint_players(&self, ui: &Ui, shell: &Shell, cast: &Cast<G>, winner: usize, room: Rect) {
        let others: Vec<_> = cast.present().map(|(player, _)| player).filter(|&player| player != winner).collect();
        let large = room.height().min(0.4 * room.width());
        let small = (0.6 * large).min((room.width() - 0.8 * large) / (2 * others.len().div_ceil(2)) as f32 / 0.8);
        let age_s = age_s(ui, "stage", "won", LIVELY_S);
        let beside = others.iter().enumerate().map(|(index, &player)| {
            let side = if index % 2 == 0 { 1.0 } else { -1.0 };
            (player, side * (0.4 * large + 0.8 * small * (0.5 + (index / 2) as f32)), small)
        });
        for (player, across, size) in beside.chain([(winner, 0.0, large)]) {
            let place = Rect::from_center_size(room.center_bottom() + vec2(across, -size / 2.0), Vec2::splat(size));
            let hop = 0.08 * size * (1.0 - age_s / LIVELY_S).max(0.0) * (6.0 * age_s + player as f32).sin().abs();
            let mood = if player == winner { Mood::Triumphant } else { Mood::Glad };
            Icon::Figure(cast.avatar(player), mood).paint(ui.painter(), place.translate(vec2(0.0, -hop)));

            let stickers = self.tally.new_stickers(shell, cast.name(player));
            let side = (0.3 * small).max(size / 5.0).min(0.9 * size / stickers.len() as f32);
            for (index, &sticker) in stickers.iter().enumerate() {
                let across = side * (index as f32 - (stickers.len() - 1) as f32 / 2.0);
                let spot =
                    Rect::from_center_size(place.center_bottom() + vec2(across, -0.45 * side), Vec2::splat(side));
                Icon::Sticker(sticker, true).paint_turned(ui.painter(), spot, 0.2 * (index % 3) as f32 - 0.2);
            }
            let state = &cast.board.players[player];
            let said = shell.fill(G::SCORE, &[("player", state.name.as_str().into()), ("count", state.score.into())]);
            widgets::describe(ui, place, ("score", player), &said);
        }
    }
}

impl Tally {
    fn new_stickers(&self, shell: &Shell, name: &str) -> Vec<Sticker> {
        let earned = self.key().map(|key| shell.class.stickers_from(key)).unwrap_or_default();
        earned.into_iter().filter(|(child, _)| shell.class.called(name) == Some(child)).map(|one| one.1).collect()
    }

    /// A sentence for each player who earned any.
    pub fn stickers_in_words<G: GameScreen>(&self, shell: &Shell, cast: &Cast<G>) -> Vec<(usize, String)> {
        let line = |player: usize| {
            let (name, stickers) = (cast.name(player), self.new_stickers(shell, cast.name(player)));
            let all: Vec<_> = stickers.into_iter().map(|sticker| shell.text(sticker.word_id())).collect();
            let args = [("player", name.into()), ("stickers", all.join(", ").into())];
            (!all.is_empty()).then(|| (player, shell.fill("stickers-new", &args)))
        };
        (0..cast.board.players.len()).filter_map(line).collect()
    }

    pub fn show_stickers<G: GameScreen>(&self, form: &mut dyn Form, shell: &Shell, cast: &Cast<G>) {
        for (player, line) in self.stickers_in_words(shell, cast) {
            form.figure(&cast.face(player), &line);
            let stickers = self.new_stickers(shell, cast.name(player));
            form.row(|form| stickers.iter().for_each(|&sticker| form.icon(&Icon::Sticker(sticker, true), 72.0)));
        }
    }
}
