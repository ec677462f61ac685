//! Rounds of Dog Rush, played by scripted hands.

use base::seat::Seat;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rules::Dog;
use sim::Random;
use sim::film::{Film, Gesture, Script, eased};
use sim::hand::Arm;
use sim::render::Solid;

use super::LeadsTable;
use super::physics::{Ropes, STEPS_PER_SECOND};
use super::responses::Responses;

const RELEASE_S: f32 = 1.1;
/// When, after a round's start, a reach with no delay takes hold and starts to pull.
pub const PULL_S: f32 = 3.4;
pub const GATHER_S: f32 = 7.0;
pub const ROUND_S: f32 = 8.2;

#[derive(Clone, Copy)]
pub struct Reach {
    pub player: usize,
    /// The dog at the other end of the ball that is reached for.
    pub dog: Dog,
    pub delay_s: f32,
    pub kind: ReachKind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ReachKind {
    Pull,
    Yank,
    Lift,
    DrawAside,
    /// A finger follows the lead from its dog, and then the ball is pulled.
    Follow,
    Pinch,
    Hover,
    /// The hand waits at the table's edge, and never keeps still.
    Fidget,
}

impl ReachKind {
    pub const PULLS: [Self; 5] = [Self::Pull, Self::Yank, Self::Lift, Self::DrawAside, Self::Follow];
}

impl Reach {
    /// One round of eager children. The first reach is the first pull, by at least a fifth of a second.
    pub fn any_round(rng: &mut Random, players: usize) -> Vec<Self> {
        let (mut order, mut dogs): (Vec<usize>, _) = ((0..players).collect(), Dog::ALL);
        rng.shuffle(&mut order);
        rng.shuffle(&mut dogs);
        let delay_s = rng.between(0.4, 1.1);
        let mut round = vec![Self { player: order[0], dog: dogs[0], delay_s, kind: rng.pick(&ReachKind::PULLS) }];
        for (&player, &dog) in order.iter().zip(&dogs).skip(1) {
            let (kind, later_s) = match rng.below(6) {
                0 | 1 => (rng.pick(&ReachKind::PULLS), rng.between(0.2, 0.7)),
                2 => (rng.pick(&[ReachKind::Hover, ReachKind::Pinch]), rng.around(0.6)),
                3 => (ReachKind::Fidget, 0.0),
                _ => continue,
            };
            round.push(Self { player, dog, delay_s: delay_s + later_s, kind });
        }
        round
    }
}

pub struct Rounds {
    pub table: LeadsTable,
    arms: Vec<Arm>,
    rounds: Vec<Vec<Reach>>,
    rng: Random,
    round: Option<usize>,
    pub tangle: Ropes,
    steps: u32,
    /// Each reach's gesture, which follows its ball until that has landed or is taken.
    gestures: Vec<Gesture>,
    /// How much longer than usual the children wait before they gather the leads.
    pub patience_s: f32,
    /// The time in this round.
    now_s: f32,
    responses: Responses,
}

impl Rounds {
    pub fn film(table: LeadsTable, seats: &[Seat], rounds: Vec<Vec<Reach>>, fps: f64, rng: &mut Random) -> Film<Self> {
        let arm = |(number, seat): (u8, &Seat)| table.stage.arm_from(rng, number, seat.direction());
        let (arms, stage) = ((0..).zip(seats).map(arm).collect(), table.stage.clone());
        let (tangle, rng) = (table.throw(rng, 6), Random::new(rng.seed()));
        let (round, steps, gestures, patience_s, now_s, responses) = Default::default();
        Film::new(
            Self { table, arms, rounds, rng, round, tangle, steps, gestures, patience_s, now_s, responses },
            stage,
            fps,
        )
    }

    /// Two of four players pull, the first red's ball and the second blue's. Their arms often cross.
    pub fn race(rng: &mut Random, gap_s: f32, fps: f64) -> (Film<Self>, Vec<Seat>) {
        let mut seats: Vec<Seat> = Seat::all().filter(|seat| seat.hour() % 3 == 0).collect();
        rng.shuffle(&mut seats);
        let start = rng.between(0.0, 0.1);
        let pull = |player, dog, delay_s| Reach { player, dog, delay_s: start + delay_s, kind: ReachKind::Pull };
        let round = vec![pull(0, Dog::Red, 0.0), pull(1, Dog::Blue, gap_s)];
        (Self::film(LeadsTable::homely(rng), &seats, vec![round], fps, rng).starting_at(PULL_S - 1.5), seats)
    }

    /// Where this dog's ball is in the picture just now.
    pub fn ball_px(&self, dog: Dog) -> Vec2 {
        self.table.stage.camera.project(self.tangle.ball(dog as usize))
    }

    /// In a moment a player draws this dog's lead out of the heap, which may cling to it.
    pub fn pull_out(&mut self, player: usize, dog: Dog, delay_s: f32) {
        self.responses.draw_out(&mut self.rng, &self.arms[player], &self.tangle, dog as usize, self.now_s + delay_s);
        self.tangle.cling = self.rng.between(0.0, 0.4);
    }

    pub fn wave(&mut self, player: usize, delay_s: f32) {
        self.responses.wave(&mut self.rng, &self.arms[player], self.now_s + delay_s);
    }

    fn plan(&self, reach: &Reach) -> Gesture {
        let (arm, ball) = (&self.arms[reach.player], self.tangle.ball(reach.dog as usize));
        let (t, width) = (PULL_S + reach.delay_s, 2.0 * self.table.pieces.build.ball_radius_mm);
        let (above, back) = (Vec3::Z * 45.0, -arm.heading(ball).extend(0.0));
        let start = match reach.kind {
            ReachKind::Follow => {
                let lead = self.tangle.leads().nth(reach.dog as usize).unwrap_or_default();
                let reaching = Gesture::default().to(t - 2.1, arm.rest(), 30.0);
                let beads = (0..).zip(lead.iter().step_by(9).take(6));
                beads.fold(reaching, |way, (step, bead)| way.to(t - 1.6 + 0.22 * step as f32, *bead + 0.4 * above, 8.0))
            }
            _ => Gesture::default().to(t - 0.9, arm.rest(), 50.0),
        };
        let homewards = back * (0.7 * ball.xy().distance(arm.rest().xy()) - 60.0).clamp(60.0, 190.0);
        let end = match reach.kind {
            ReachKind::Hover => {
                return start.to(t - 0.3, ball + above, 45.0).to(t + 0.1, ball + above + back * 15.0, 45.0).to(
                    t + 0.7,
                    arm.rest(),
                    50.0,
                );
            }
            ReachKind::Fidget => {
                let place =
                    |step: u8| arm.rest() + (165.0 + 8.0 * f32::from(step % 2)) * arm.heading(Vec3::ZERO).extend(0.0);
                let waiting = Gesture::default().to(RELEASE_S - 0.3, arm.rest(), 40.0);
                return (0..30)
                    .fold(waiting, |gesture, step| gesture.to(RELEASE_S + 0.15 * f32::from(step), place(step), 40.0));
            }
            ReachKind::Pinch => ball,
            ReachKind::Pull | ReachKind::Yank | ReachKind::Follow => ball + homewards,
            ReachKind::Lift => ball + 0.3 * homewards + 4.0 * above,
            ReachKind::DrawAside => ball + 0.3 * homewards + Vec3::Z.cross(back) * 110.0_f32.copysign(ball.y),
        };
        let closing_s = match reach.kind {
            ReachKind::Yank => 0.06,
            ReachKind::DrawAside => 0.14,
            _ => 0.25,
        };
        let pulled = start
            .to(t - closing_s, ball, width + 22.0)
            .to(t - 0.4 * closing_s, ball, 0.85 * width)
            .to(t, ball, 0.85 * width)
            .to(t + if reach.kind == ReachKind::Yank { 0.3 } else { 0.7 }, end, 0.85 * width);
        pulled.to(t + 1.0, end, 0.85 * width).to(t + 1.15, end, width + 22.0).to(t + 1.7, arm.rest(), 50.0)
    }
}

impl Script for Rounds {
    fn solids_at(&mut self, t: f32) -> Option<Vec<Solid>> {
        let (round_s, gather_s) = (ROUND_S + self.patience_s, GATHER_S + self.patience_s);
        let (round, t) = ((t / round_s) as usize, t % round_s);
        self.now_s = t;
        let reaches = self.rounds.get(round)?.clone();
        if self.round.replace(round) != Some(round) {
            (self.tangle, self.steps, self.gestures) = (self.table.throw(&mut self.rng, 6), 0, Vec::new());
            self.responses = Responses::default();
        }
        while RELEASE_S + self.steps as f32 / STEPS_PER_SECOND < t {
            let now = RELEASE_S + self.steps as f32 / STEPS_PER_SECOND;
            self.gestures.resize_with(reaches.len(), Gesture::default);
            for (index, reach) in reaches.iter().enumerate() {
                if now < (PULL_S + reach.delay_s).min(RELEASE_S + 0.9) {
                    self.gestures[index] = self.plan(reach);
                }
            }
            let holding = reaches.iter().zip(&self.gestures).filter(|(reach, _)| {
                ReachKind::PULLS.contains(&reach.kind) && (0.0..1.0).contains(&(now - PULL_S - reach.delay_s))
            });
            let held = holding.filter_map(|(reach, gesture)| Some((reach.dog as usize, gesture.at(now)?.at)));
            let held: Vec<_> = held.chain(self.responses.held(now)).collect();
            // Friction would hold a landed tangle still, but the solver lets it creep.
            if now < RELEASE_S + 0.6 || !held.is_empty() {
                self.tangle.step(&held);
            }
            self.steps += 1;
        }

        let (dropper, gatherer) = (&self.arms[round % self.arms.len()], &self.arms[(round + 1) % self.arms.len()]);
        let (over, away) = (Vec3::Z * 110.0, |arm: &Arm| arm.rest() * 1.4);
        let drop = Gesture::default().to(0.1, away(dropper), 20.0).to(0.7, over, 20.0).to(RELEASE_S, over, 60.0).to(
            RELEASE_S + 0.5,
            away(dropper),
            60.0,
        );
        let gather = Gesture::default().to(gather_s - 0.5, gatherer.rest(), 60.0).to(gather_s, Vec3::Z * 15.0, 60.0);
        let gather = gather.to(gather_s + 0.3, Vec3::Z * 25.0, 20.0).to(gather_s + 0.9, away(gatherer), 20.0);
        let squeeze = 1.0 - 0.75 * (1.0 - eased(t, 0.9, RELEASE_S) + eased(t, gather_s, gather_s + 0.3));
        let carried_to = away(dropper).with_z(0.0) * (1.0 - eased(t, 0.1, 0.7))
            + away(gatherer) * eased(t, gather_s + 0.3, gather_s + 0.9);

        let mut solids = Vec::new();
        self.table.pieces.solids(&self.tangle.carried(carried_to, squeeze), &Dog::ALL, &mut solids);
        let reaching = reaches.iter().zip(&self.gestures).map(|(reach, gesture)| (&self.arms[reach.player], gesture));
        self.responses.solids(t, &mut solids);
        for (arm, gesture) in reaching.chain([(dropper, &drop), (gatherer, &gather)]) {
            gesture.at(t).inspect(|&pinch| arm.solids(pinch, &mut solids));
        }
        Some(solids)
    }
}
