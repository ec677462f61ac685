//! The seconds after a landing, in which children search, hesitate, race and pull, each in their own way and time.
//! The judges of a pull learn from these, so no timing here may be fixed.

use std::ops::Range;

use base::seat::Seat;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rules::Dog;
use serde::{Deserialize, Serialize};
use sim::Random;
use sim::film::{Gesture, HESITATION_S, OBEDIENCE, Script, eased};
use sim::hand::{Arm, Pinch};
use sim::render::Solid;

use super::LeadsTable;
use super::physics::{BEADS, Ropes, STEPS_PER_SECOND};
use super::responses::Responses;

/// Until then the leads lie there with no hand among them.
const CALM_S: f32 = 0.3;
/// A ball has been pulled once it has moved this far.
const PULLED_MM: f32 = 3.0;
/// The leads go on settling for this long after a ball is let go.
const SETTLING_S: f32 = 0.3;

pub struct Scramble {
    pub table: LeadsTable,
    pub tangle: Ropes,
    /// One for each lead.
    pub dogs: Vec<Dog>,
    /// When the first pull is to begin, or would have.
    pub start_s: f32,
    /// Those so far, the first first.
    pub pulls: Vec<TruePull>,
    moves: Vec<Move>,
    responses: Responses,
    gathering: Option<Gathering>,
    /// How far a ball is pulled before the whole heap comes with it, and the share of its way that the heap then goes.
    jam: Option<(f32, f32)>,
    steps: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct TruePull {
    pub player: usize,
    pub lead: usize,
    pub at_s: f64,
}

/// What the children did once they were asked to settle the first pull.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Prompted {
    pub during_s: Range<f64>,
    /// The first player waves until then, as if asked who was first, and is then asked for the lead.
    pub waved_s: f64,
    pub was_drawn_out: bool,
}

#[derive(Clone, Copy)]
struct Gathering {
    /// When the leads are grasped, when they have been bunched, and when they have been carried away.
    times_s: [f32; 3],
    squeeze: f32,
    away: Vec3,
}

struct Move {
    player: usize,
    arm: Arm,
    gesture: Gesture,
    /// The lead whose ball the fingers close on, and while they do.
    grip: Option<(usize, Range<f32>)>,
    /// From the fingers to the ball, once they have it.
    hold: Option<Vec3>,
    /// A longer pull goes on hand over hand.
    farthest_mm: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Intent {
    Pull,
    Pinch,
    Hover,
}

impl Scramble {
    pub fn any(rng: &mut Random, table: &LeadsTable, seats: &[Seat], leads: usize) -> Self {
        let (mut players, mut dogs) = (Vec::from_iter(0..seats.len()), Dog::ALL);
        rng.shuffle(&mut players);
        rng.shuffle(&mut dogs);
        let mut tangle = table.throw(rng, leads).settled();
        tangle.cling = rng.between(0.0, 0.5);
        let snags = rng.pick(&[0, 0, 0, 1, 2, 4, 8]);
        tangle.snag(rng, snags);
        let start_s = CALM_S + rng.between(1.0, 2.6);
        let (dogs, table) = (dogs[..leads].into(), table.clone());
        let (pulls, moves, responses, gathering, steps) = Default::default();
        let jam = rng.odds(0.2).then(|| (rng.between(0.1, 0.6) * table.pieces.build.length_mm, rng.between(0.2, 0.8)));
        let mut scramble = Self { table, tangle, dogs, start_s, pulls, moves, responses, gathering, jam, steps };
        let (is_pulled, wanted) = (rng.odds(0.88), rng.below(leads));
        for (rank, &player) in players.iter().enumerate() {
            let arm = scramble.table.stage.arm_from(rng, player as u8, seats[player].direction());
            let (lead, later_s) = (if rng.odds(0.2) { wanted } else { rng.below(leads) }, rng.scale(0.06, 1.0));
            let idle = rng.pick(&[Intent::Pinch, Intent::Hover]);
            match rank {
                0 if is_pulled => {
                    if rng.odds(0.03) {
                        let other = (wanted + 1 + rng.below(leads - 1)) % leads;
                        scramble.reach(rng, (player, arm.clone()), other, start_s + 0.1 * later_s, Intent::Pull);
                    }
                    scramble.reach(rng, (player, arm), wanted, start_s, Intent::Pull);
                }
                0 if rng.odds(0.6) => _ = scramble.gather(rng, (player, arm), start_s),
                _ if rng.odds(0.25 * rank as f32) => {}
                _ if is_pulled && rng.odds(0.7) => {
                    // Whoever comes second to a ball finds it gone.
                    let later_s = later_s + if lead == wanted { 0.25 } else { 0.0 };
                    scramble.reach(rng, (player, arm), lead, start_s + later_s, Intent::Pull);
                }
                _ => {
                    let t = start_s + rng.around(0.5);
                    scramble.reach(rng, (player, arm), lead, t, idle);
                }
            }
        }
        scramble
    }

    /// The way of a hand that finds a ball, and would start to pull it at `t`.
    fn reach(&mut self, rng: &mut Random, (player, arm): (usize, Arm), lead: usize, t: f32, intent: Intent) {
        let (ball, width) = (self.tangle.ball(lead), 2.0 * self.table.pieces.build.ball_radius_mm);
        let (open, closed) = (width + rng.between(8.0, 30.0), rng.between(0.6, 1.0) * width);
        let height = if intent == Intent::Hover { rng.between(15.0, 70.0) } else { rng.between(0.0, 4.0) };
        let (at, closing_s) = (ball + rng.within(Vec2::splat(3.0)).extend(height), rng.scale(0.04, 0.6));
        let gesture = self.search(rng, &arm, lead, t - closing_s).to(t - closing_s, at, open);
        let gesture = gesture.to(t - rng.between(0.0, 0.6) * closing_s, at, closed).to(t, at, closed);
        let (gesture, until_s, end) = match intent {
            Intent::Pull => self.haul(rng, &arm, gesture, (t, at, closed)),
            _ => (gesture, t, at),
        };
        let leaving_s = until_s + rng.between(0.05, 0.2);
        let gesture = gesture.to(leaving_s, end, open).to(leaving_s + rng.between(0.3, 0.8), arm.rest(), open);
        let farthest_mm = (0.95 * arm.rest().length()).max(ball.length() + 80.0);
        let (gesture, grip) =
            (gesture.hesitant(rng.between(-0.15, 0.6)), (intent == Intent::Pull).then_some((lead, t..until_s)));
        self.moves.push(Move { player, arm, gesture, grip, hold: None, farthest_mm });
    }

    /// Straight for the ball, or along a lead, or by way of another ball.
    fn search(&self, rng: &mut Random, arm: &Arm, lead: usize, arrival_s: f32) -> Gesture {
        let (coming_s, above) = (rng.between(0.3, 0.8), Vec3::Z * rng.between(6.0, 60.0));
        let (last_s, other) = (arrival_s - rng.between(0.15, 0.45), rng.below(self.dogs.len()));
        let first_s = (last_s - rng.scale(0.3, 1.8)).max(CALM_S + coming_s);
        let places: Vec<Vec3> = match rng.below(10) {
            _ if first_s > last_s - 0.1 => Vec::new(),
            0..=3 => {
                let beads = self.tangle.leads().nth(if rng.odds(0.7) { lead } else { other }).unwrap_or_default();
                let stride = (BEADS as f32 * rng.between(0.12, 0.3) / (last_s - first_s)).min(14.0) as usize;
                let stops = ((last_s - first_s) / 0.12) as usize + 2;
                beads.iter().rev().skip(rng.below(8)).step_by(stride.max(1)).take(stops).rev().copied().collect()
            }
            4 | 5 => vec![self.tangle.ball(other); 2],
            _ => Vec::new(),
        };
        let left_s = (if places.is_empty() { arrival_s } else { first_s } - coming_s).max(CALM_S).min(arrival_s - 0.1);
        let step_s = (last_s - first_s) / (places.len().max(2) - 1) as f32;
        let (start, gap_mm) = (Gesture::default().to(left_s, arm.rest(), 40.0), rng.between(5.0, 40.0));
        (0_u8..)
            .zip(places)
            .fold(start, |way, (step, at)| way.to(first_s + step_s * f32::from(step), at + above, gap_mm))
    }

    /// A tug or a long pull, and often a longer one after a pause. Also returns when and where it ends.
    fn haul(&self, rng: &mut Random, arm: &Arm, mut gesture: Gesture, start: (f32, Vec3, f32)) -> (Gesture, f32, Vec3) {
        let ((mut t, mut at, gap_mm), length_mm) = (start, self.table.pieces.build.length_mm);
        let homewards = (arm.rest() - at).xy().normalize_or_zero();
        let heading =
            homewards.rotate(Vec2::from_angle(if rng.odds(0.75) { 0.35 * rng.normal() } else { rng.around(2.0) }));
        let (tug, long) = (rng.scale(0.1, 0.5) * length_mm, rng.between(0.6, 1.5) * length_mm);
        for distance_mm in rng.pick(&[&[tug][..], &[tug], &[long], &[long], &[tug, 0.8 * long]]) {
            let lift_mm = if rng.odds(0.25) { rng.between(40.0, 200.0) } else { rng.between(0.0, 25.0) };
            let (way, pause_s) = ((heading * *distance_mm).extend(lift_mm), rng.scale(0.08, 0.8));
            (t, at) = (t + (way.length() / rng.scale(150.0, 900.0)).clamp(0.22, 2.0), at + way);
            gesture = gesture.to(t, at, gap_mm).to(t + pause_s, at, gap_mm);
            t += pause_s;
        }
        (gesture, t, at)
    }

    /// Returns when the leads have gone.
    fn gather(&mut self, rng: &mut Random, (player, arm): (usize, Arm), t: f32) -> f32 {
        let (away, at) = (1.4 * arm.rest(), rng.within(Vec2::splat(50.0)).extend(15.0));
        let bunched_s = t + rng.between(0.15, 0.7);
        let gone_s = bunched_s + rng.between(0.4, 1.0);
        let coming = Gesture::default().to(t - rng.between(0.4, 0.9), arm.rest(), 60.0).to(t, at, 60.0);
        let gesture = coming.to(bunched_s, Vec3::Z * 25.0, 20.0).to(gone_s, away, 20.0);
        self.gathering = Some(Gathering { times_s: [t, bunched_s, gone_s], squeeze: rng.between(0.2, 0.9), away });
        self.moves.push(Move { player, arm, gesture, grip: None, hold: None, farthest_mm: f32::MAX });
        gone_s
    }

    /// Asks the first player to draw their lead out, and perhaps to wave first. Another may draw out another lead,
    /// and anyone may gather them instead. `None` while someone is still pulling, or if nobody pulled.
    pub fn prompt(&mut self, rng: &mut Random, t: f32, with_a_wave: bool) -> Option<Prompted> {
        let is_busy = self.moves.iter().filter_map(|it| it.grip.as_ref()).any(|grip| t < grip.1.end + SETTLING_S);
        let first = *self.pulls.first().filter(|_| !is_busy)?;
        let arms = Vec::from_iter(self.moves.iter().map(|it| (it.player, it.arm.clone())));
        let (_, own) = arms.iter().find(|(player, _)| *player == first.player)?;
        let after = |rng: &mut Random, t: f32| t + rng.between(HESITATION_S[0], HESITATION_S[1]);
        let waving_s = after(rng, t);
        let waved_s = if with_a_wave { self.responses.wave(rng, own, waving_s) } else { t };
        let (was_drawn_out, drawing_s, mut end_s) = (rng.odds(OBEDIENCE), after(rng, waved_s), waved_s);
        if was_drawn_out {
            end_s = self.responses.draw_out(rng, own, &self.tangle, first.lead, drawing_s);
            // Most shake their lead loose.
            if rng.odds(0.7) {
                self.tangle.snag(rng, 0);
            }
        }
        let (player, arm) = rng.pick(&arms);
        if player != first.player && rng.odds(0.3) {
            let (lead, start_s) =
                ((first.lead + 1 + rng.below(self.dogs.len() - 1)) % self.dogs.len(), drawing_s + rng.around(1.0));
            end_s = end_s.max(self.responses.draw_out(rng, &arm, &self.tangle, lead, start_s.max(waved_s)));
        }
        if !was_drawn_out || rng.odds(0.15) {
            let (gatherer, grasped_s) = (rng.pick(&arms), end_s + rng.between(0.5, 1.5));
            end_s = self.gather(rng, gatherer, grasped_s);
        }
        Some(Prompted { during_s: t.into()..end_s.into(), waved_s: waved_s.into(), was_drawn_out })
    }

    fn step(&mut self, now: f32) {
        let mut held: Vec<(usize, Vec3)> = Vec::new();
        for index in 0..self.moves.len() {
            let Move { player, ref gesture, ref grip, hold, .. } = self.moves[index];
            let Some((lead, during_s)) = grip.clone().filter(|grip| grip.1.contains(&now)) else { continue };
            let Some((from, fingers)) = gesture.at(during_s.start).zip(gesture.at(now)) else { continue };
            let miss = self.tangle.ball(lead) - fingers.at;
            let is_taken =
                self.moves.iter().any(|it| it.hold.is_some() && it.grip.as_ref().is_some_and(|it| it.0 == lead));
            let is_in_reach = miss.length() < 2.0 * self.table.pieces.build.ball_radius_mm;
            let Some(hold) = hold.or((is_in_reach && !is_taken).then_some(miss)) else {
                self.moves[index].grip = None;
                continue;
            };
            if fingers.at.distance(from.at) > PULLED_MM && self.pulls.iter().all(|pull| pull.lead != lead) {
                self.pulls.push(TruePull { player, lead, at_s: now.into() });
            }
            if let Some((_, share)) = self.jam.filter(|jam| held.is_empty() && fingers.at.distance(from.at) > jam.0) {
                self.tangle.slide(share * (fingers.at + hold - self.tangle.ball(lead)).xy());
            }
            held.push((lead, fingers.at + hold));
            self.moves[index].hold = Some(hold);
        }
        held.extend(self.responses.held(now));
        // Friction would hold a landed tangle still, but the solver lets it creep.
        let mut grips = self.moves.iter().filter_map(|it| it.grip.as_ref());
        if !held.is_empty() || grips.any(|(_, during_s)| (during_s.start..during_s.end + SETTLING_S).contains(&now)) {
            self.tangle.step(&held);
        }
    }

    /// The leads as they are seen at a time, which only ever grows.
    pub fn tangle_at(&mut self, t: f32) -> Ropes {
        while (self.steps as f32) < t * STEPS_PER_SECOND {
            self.step(self.steps as f32 / STEPS_PER_SECOND);
            self.steps += 1;
        }
        let Some(Gathering { times_s: [grasped_s, bunched_s, gone_s], squeeze, away }) = self.gathering else {
            return self.tangle.carried(Vec3::ZERO, 1.0);
        };
        self.tangle.carried(away * eased(t, bunched_s, gone_s), 1.0 - (1.0 - squeeze) * eased(t, grasped_s, bunched_s))
    }
}

/// Only the arms, since the leads are dear to draw and are not always wanted.
impl Script for Scramble {
    fn solids_at(&mut self, t: f32) -> Option<Vec<Solid>> {
        let mut solids = Vec::new();
        for Move { arm, gesture, farthest_mm, .. } in &self.moves {
            if let Some(pinch) = gesture.at(t) {
                arm.solids(Pinch { at: pinch.at.clamp_length_max(*farthest_mm), ..pinch }, &mut solids);
            }
        }
        self.responses.solids(t, &mut solids);
        Some(solids)
    }
}
