//! The leads lit up after a verdict, and the slow replay.

use std::sync::Arc;

use egui::{Key, Rect, Ui, vec2};
use image::RgbImage;

use super::cast::Cast;
use crate::engine::session::{PhotoFinish, Snapshot, Still};
use crate::engine::tracking::Pull;
use crate::ui::art::{Icon, Paint};
use crate::ui::dispute::gap_in_words;
use crate::ui::picture::Picture;
use crate::ui::{Shell, widgets};

/// How long the photo finish stands in for the live picture.
const SHOWN_S: f64 = 6.0;
const SLOW_MOTION: f64 = 0.2;

/// The photo finish, while it matters more than the live picture.
pub fn on_show(snapshot: &Snapshot) -> Option<&PhotoFinish> {
    let finish = snapshot.photo_finish.as_deref().filter(|finish| !finish.stills.is_empty())?;
    let shown = match &finish.verdict {
        None => snapshot.question.is_some(),
        Some(_) if snapshot.winner.is_some() => true,
        Some(call) => snapshot.called.is_none() && snapshot.frame.as_ref()?.t - call.t < SHOWN_S,
    };
    shown.then_some(finish)
}

#[derive(Default)]
pub struct StillPicture {
    decoded: Option<(Still, Option<Arc<RgbImage>>)>,
    picture: Picture,
}

impl StillPicture {
    pub fn show(
        &mut self,
        ui: &Ui,
        shell: &Shell,
        cast: &Cast,
        finish: &PhotoFinish,
        still: Option<&Still>,
        room: Rect,
    ) {
        let Some(still) = still else { return };
        self.decoded.take_if(|(decoded, _)| !Arc::ptr_eq(&decoded.jpeg, &still.jpeg));
        let (_, image) = self.decoded.get_or_insert_with(|| (still.clone(), still.decode().ok().map(Arc::new)));
        let Some(image) = image else { return };
        let placed = self.picture.show(ui, room, image, &shell.text("photo-finish"));

        // The paths say where the leads lay before the pull.
        if finish.before_the_pull().is_some_and(|before| still.t <= before.t) {
            let (pulled, called) = finish.pulled_and_called();
            let lit = || finish.pulls.leads.iter().filter(|lead| [pulled, called].contains(&Some(lead.dog)));
            lit().for_each(|lead| placed.lead(&lead.path, Paint::of_dog(lead.dog).fill, Some(lead.dog) != called));
            for (lead, &at) in lit().filter_map(|lead| Some((lead, lead.path.first()?))) {
                placed.tag(at, &Icon::Badge(Paint::of_dog(lead.dog)), &shell.words.dog(lead.dog));
            }
        }
        for (rank, pull) in finish.pulls.pulls.iter().enumerate() {
            placed.ring(pull.ball, 14.0);
            let Some(player) = puller(cast, finish, rank, pull) else { continue };
            let late_ms = finish.pulls.pulls[0].gap_ms(pull).filter(|_| rank > 0);
            let label =
                late_ms.map_or_else(|| cast.name(player).to_owned(), |late_ms| format!("+{} ms", late_ms.round()));
            placed.tag(pull.ball, &Icon::Player(player), &label);
        }
    }
}

fn puller(cast: &Cast, finish: &PhotoFinish, rank: usize, pull: &Pull) -> Option<usize> {
    let seen = cast.present().find(|(_, player)| pull.by.is_sure() && Some(&player.seat) == pull.by.best());
    let judged = finish.verdict.as_ref().and_then(|call| call.outcome.player).filter(|_| rank == 0);
    seen.map(|(number, _)| number).or(judged)
}

pub struct Replay {
    finish: Arc<PhotoFinish>,
    index: usize,
    /// While it plays, how long the still has been shown in the table's own time.
    playing: Option<f64>,
    picture: StillPicture,
}

impl Replay {
    pub fn of(snapshot: &Snapshot) -> Option<Self> {
        let finish = snapshot.photo_finish.clone()?;
        let index =
            finish.stills.iter().position(|still| Some(still.t) == finish.before_the_pull().map(|before| before.t))?;
        Some(Self { finish, index, playing: None, picture: StillPicture::default() })
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, cast: &Cast) {
        self.advance(ui);
        let last = self.finish.stills.len() - 1;
        ui.horizontal_wrapped(|ui| {
            let label = shell.text(if self.playing.is_some() { "replay-stop" } else { "replay-play" });
            if widgets::button(ui, &label).clicked() {
                self.index = if self.playing.is_some() { self.index } else { 0 };
                self.playing = self.playing.xor(Some(0.0));
            }
            for (sign, id, key, step) in [("‹", "step-back", Key::Comma, -1), ("›", "step-forward", Key::Period, 1)]
            {
                if widgets::named_button(ui, sign, &shell.text(id)).clicked() || widgets::pressed(ui, key) {
                    (self.index, self.playing) = (self.index.saturating_add_signed(step).min(last), None);
                }
            }
            let first_s = self.finish.pulls.pulls.first().map_or(0.0, |first| first.at_s);
            ui.label(format!("{:+} ms", ((self.finish.stills[self.index].t - first_s) * 1000.0).round() as i64));
        });
        let gap = gap_in_words(&self.finish.pulls.pulls, shell);
        widgets::subheading(ui, &gap.unwrap_or_else(|| shell.text("one-pull")));
        let height = (ui.ctx().content_rect().height() - 200.0).max(140.0);
        let (_, room) = ui.allocate_space(vec2(ui.available_width(), height));
        self.picture.show(ui, shell, cast, &self.finish, self.finish.stills.get(self.index), room);
    }

    fn advance(&mut self, ui: &Ui) {
        let Some(shown_s) = &mut self.playing else { return };
        *shown_s += SLOW_MOTION * f64::from(ui.input(|input| input.stable_dt));
        match &self.finish.stills[self.index..] {
            [still, next, ..] if *shown_s >= next.t - still.t => (self.index, *shown_s) = (self.index + 1, 0.0),
            [_, _, ..] => {}
            _ => self.playing = None,
        }
        ui.ctx().request_repaint();
    }
}
