//! How balls and the ends of their leads are seen.

use dog_rush::tracking::moment::BallSighting;
use dog_rush::tracking::sighting::{Sighting, Stir};
use glam::Vec2;
use sim::Random;

use super::pool::{Class, Cursor, Outcome, Pool, band};
use super::seen_along;
use crate::evidence::Record;

/// In ball widths. No ball is followed further.
const FOLLOWED: f32 = 2.4;

#[derive(Default)]
pub struct BallNoise {
    balls: Pool<Error>,
    leads: Pool<Stir>,
}

/// A ball that was seen to have moved has its error here, in its widths and along its true way.
#[derive(Clone, Default)]
struct Error {
    seen: Option<Sighting>,
    is_covered: bool,
}

impl Outcome for Error {
    fn kind(&self) -> u8 {
        match self.seen {
            None | Some(Sighting::Hidden) => 0,
            Some(Sighting::Gone) => 1,
            Some(Sighting::At(error)) => 2 + u8::from(error == Vec2::ZERO),
        }
    }
}

impl Outcome for Stir {
    fn kind(&self) -> u8 {
        self.changed.min(2)
    }
}

/// The classes of a ball and of its lead, and the ball's true shift in pixels.
fn situation(record: &Record, frame: usize, lead: usize) -> (Class, Class, Vec2) {
    let (scene, home) = (&record.scenes[frame], record.scenes[0].balls[lead].at);
    let (ball, view) = (scene.balls[lead], u8::from(record.landing.perspective.is_oblique()));
    let widths = |at: Vec2| at.distance(home) / ball.width_px;
    let fingers = band(scene.hands.iter().map(|hand| widths(hand.fingertips)).fold(9.0, f32::min), &[2.0]);
    let (cover, gone) = (band(ball.clearance, &[-0.5, 0.3, 1.2]), band(widths(ball.at), &[0.03, 0.3, 0.8, FOLLOWED]));
    let (in_view, changed) = ball.lead;
    let of_lead = [view, in_view.div_ceil(2), changed.div_ceil(2), gone.min(1), 0, 0];
    ([view, cover, gone, fingers, 0, 0], of_lead, (ball.at - home).clamp_length_max(FOLLOWED * ball.width_px))
}

impl BallNoise {
    pub fn learn(&mut self, record: &Record) {
        for (ball, lead) in record.leads.iter().enumerate().filter_map(|(ball, lead)| Some((ball, (*lead)?))) {
            let frames =
                || record.moments.iter().map(|it| (it.balls[ball], situation(record, record.scene_at(it.t), lead)));
            self.balls.add(frames().map(|(it, (class, _, shift))| {
                let seen = match it.seen {
                    Sighting::At(seen) if seen != Vec2::ZERO => Sighting::At(
                        seen_along(shift.normalize_or(Vec2::X), seen - shift) / record.landing.balls[ball].1,
                    ),
                    seen => seen,
                };
                (class, Error { seen: Some(seen), is_covered: it.is_covered })
            }));
            self.leads.add(
                frames().filter(|(it, _)| it.seen != Sighting::UNTOUCHED).map(|(it, (_, class, _))| (class, it.lead)),
            );
        }
    }

    pub fn imagine(&self, rng: &mut Random, record: &Record) -> Vec<Vec<BallSighting>> {
        // A real camera blurs what moves, and a cord of the table's colour shows nothing.
        let (blur, shows_leads) = (rng.pick(&[0.0, 0.0, 0.3, 0.7]), rng.odds(0.92));
        let mut cursors = vec![[Cursor::default(); 2]; record.leads.len()];
        let mut sighting = |frame: usize, lead: usize| {
            let ((class, of_lead, shift), [ball_cursor, lead_cursor]) =
                (situation(record, frame, lead), &mut cursors[lead]);
            let (Error { seen, is_covered }, width) =
                (self.balls.draw(rng, ball_cursor, class), record.landing.balls[lead].1);
            let seen = match seen.unwrap_or(Sighting::Hidden) {
                Sighting::UNTOUCHED => Sighting::UNTOUCHED,
                Sighting::At(_) if shift.length() > 0.3 * width && rng.odds(blur) => Sighting::Hidden,
                Sighting::At(error) => Sighting::At(shift + shift.normalize_or(Vec2::X).rotate(error) * width),
                seen => seen,
            };
            let is_looked_at = seen != Sighting::UNTOUCHED && shows_leads;
            let lead = if is_looked_at { self.leads.draw(rng, lead_cursor, of_lead) } else { Stir::default() };
            BallSighting { seen, lead, is_covered }
        };
        (0..record.scenes.len())
            .map(|frame| (0..record.leads.len()).map(|lead| sighting(frame, lead)).collect())
            .collect()
    }
}
