//! A game of Tongues Out!, played by scripted children with fair memories.

use std::ops::Range;

use glam::{Mat3, Quat, Vec2, Vec3};
use rules::Color;
use serde::{Deserialize, Serialize};
use sim::Random;
use sim::film::{Film, Gesture, Script, eased};
use sim::hand::Arm;
use sim::render::Solid;

use super::pieces::{Die, Pug};
use super::{Layout, PugsTable, color_named, grip_on};

const ROLL_S: f32 = 3.0;
const SQUEEZE_S: f32 = 3.2;
const DITHER_S: f32 = 1.9;
/// When, in a squeeze, the tongue comes out and goes in again.
const OUT_S: Range<f32> = 1.1..1.95;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Truth {
    Roll { player: usize, colors: [Color; 2] },
    Reveal { player: usize, color: Color, taken: bool },
}

/// One squeeze as the camera has it, in pixels.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shown {
    pub during_s: Range<f32>,
    /// The pug's middle where it stood, and where it is held up.
    pub from: Vec2,
    pub at: Vec2,
    pub pug_px: f32,
    /// On whose parklet it stood.
    pub owner: Option<usize>,
}

#[derive(Clone, Copy)]
enum Move {
    Roll([Die; 2]),
    Squeeze {
        pug: usize,
        shown: Pug,
        put: Vec3,
    },
    /// A hand hovers over two pugs, and takes neither.
    Dither([Vec3; 2]),
}

pub struct Turns {
    pub table: PugsTable,
    /// As it was last posed.
    pub now: Layout,
    arms: Vec<Arm>,
    /// Each move's start and player, and the table before it.
    moves: Vec<(f32, usize, Layout, Move)>,
    last: Layout,
    end_s: f32,
    is_lively: bool,
    pub may_steal: bool,
    /// For each pug that has been collected, its player and its space on their parklet.
    kept: [Option<(usize, usize)>; 12],
    pub shown: Vec<Shown>,
    /// Each roll and reveal, with the time when its gesture starts and ends.
    pub truth: Vec<(Range<f32>, Truth)>,
}

impl Turns {
    /// One player for each of the table's parklets.
    pub fn film(table: PugsTable, fps: f64, rng: &mut Random) -> Film<Self> {
        Self::played(table, [false; 2], fps, rng)
    }

    /// These children dither, hold pugs high or close to themselves, and put them back carelessly.
    pub fn lively_film(table: PugsTable, may_steal: bool, fps: f64, rng: &mut Random) -> Film<Self> {
        Self::played(table, [true, may_steal], fps, rng)
    }

    /// The first child makes everyone's moves, as against Pugeye.
    pub fn film_alone(table: PugsTable, fps: f64, rng: &mut Random) -> Film<Self> {
        let arm = table.stage.arm_from(rng, 0, table.parklets[0].0.direction());
        let arms = vec![arm; table.parklets.len()];
        Self::played_by(arms, table, [false; 2], fps, rng)
    }

    fn played(table: PugsTable, manner: [bool; 2], fps: f64, rng: &mut Random) -> Film<Self> {
        let arms = (0..)
            .zip(&table.parklets)
            .map(|(number, (seat, _))| table.stage.arm_from(rng, number, seat.direction()))
            .collect();
        Self::played_by(arms, table, manner, fps, rng)
    }

    fn played_by(
        arms: Vec<Arm>,
        table: PugsTable,
        [is_lively, may_steal]: [bool; 2],
        fps: f64,
        rng: &mut Random,
    ) -> Film<Self> {
        let (stage, last) = (table.stage.clone(), table.set_up(rng));
        let (moves, shown, truth, kept) = Default::default();
        let mut game =
            Self { table, now: last.clone(), arms, moves, last, end_s: 1.5, is_lively, may_steal, kept, shown, truth };
        // A head start for everyone gives them pugs to steal from the first turn on.
        for player in (0..game.arms.len()).filter(|_| may_steal) {
            let pug = rng.pick(&game.pugs_of(None));
            game.last.pugs[pug].at = game.table.parklets[player].1.space(0).extend(0.0);
            game.kept[pug] = Some((player, 0));
        }
        game.now = game.last.clone();
        let mut player = 0;
        while !game.is_won() {
            if game.turn(player, rng) < 2 {
                player = (player + 1) % game.arms.len();
            }
        }
        Film::new(game, stage, fps)
    }

    /// Stops the game when a gesture ends, and the film soon after.
    pub fn end_at(&mut self, t: f32) {
        if let Some(next) = self.moves.iter().position(|(start, ..)| *start >= t) {
            (self.last, self.end_s) = (self.moves[next].2.clone(), t);
        }
    }

    /// The children wait this long after each roll and squeeze, to hear what is said.
    pub fn wait_for_the_calls(&mut self, seconds: f32) {
        for deed in 0..self.truth.len() {
            let during_s = self.truth[deed].0.clone();
            self.put_off(during_s.start, seconds);
        }
    }

    /// Puts off everything that starts after a time.
    fn put_off(&mut self, after_s: f32, seconds: f32) {
        let spans =
            self.truth.iter_mut().map(|deed| &mut deed.0).chain(self.shown.iter_mut().map(|it| &mut it.during_s));
        let next_s = self.moves.iter().map(|it| it.0).find(|&start| start > after_s).unwrap_or(self.end_s);
        spans.filter(|span| span.start >= next_s).for_each(|span| *span = span.start + seconds..span.end + seconds);
        self.moves.iter_mut().filter(|it| it.0 > after_s).for_each(|it| it.0 += seconds);
        self.end_s += seconds;
    }

    /// Before the next move, the dice are thrown again to the same colours, or the same pug is shown again.
    /// Nothing happens if the move at this time is of the other kind, or is a repeat itself.
    pub fn again(&mut self, rng: &mut Random, t: f32, is_a_roll: bool) {
        let next = self.moves.partition_point(|it| it.0 <= t);
        let Some(&(start_s, player, _, action)) = self.moves[..next].last().filter(|_| t < self.end_s) else { return };
        let Some(deed) = self.truth.iter().position(|deed| deed.0.start == start_s) else { return };
        let (next_s, layout) = self.moves.get(next).map_or((self.end_s, &self.last), |it| (it.0, &it.2));
        let (layout, wait_s) = (layout.clone(), next_s - self.truth[deed].0.end);
        let (action, seconds) = match action {
            Move::Roll(first) if is_a_roll => {
                let thrown = self.table.roll(rng);
                let dice = [0, 1].map(|die| Die { top: first[die].top, ..thrown[die] });
                let later = self.moves[next..].iter_mut().map(|it| &mut it.2).chain([&mut self.last]);
                later.filter(|layout| layout.dice[0].at == first[0].at).for_each(|layout| layout.dice = dice);
                (Move::Roll(dice), ROLL_S)
            }
            Move::Squeeze { pug, put, .. } if !is_a_roll => {
                let shown = layout.pugs[pug].shown(rng, self.arms[player].heading(put));
                (Move::Squeeze { pug, shown, put }, SQUEEZE_S)
            }
            _ => return,
        };
        self.put_off(t, seconds + wait_s);
        self.moves.insert(next, (next_s, player, layout, action));
        self.truth[deed].0.end = next_s + seconds;
    }

    /// At the end of the game.
    pub fn scores(&self) -> Vec<usize> {
        (0..self.arms.len()).map(|player| self.pugs_of(Some(player)).len()).collect()
    }

    fn is_won(&self) -> bool {
        self.scores().contains(&6) || self.pugs_of(None).is_empty()
    }

    /// Returns the number of matches.
    fn turn(&mut self, player: usize, rng: &mut Random) -> usize {
        let (mut dice, middle) = (self.table.roll(rng), self.pugs_of(None));
        // Kind dice keep the game short.
        dice.iter_mut()
            .for_each(|die| die.top = if rng.odds(0.7) { self.last.pugs[rng.pick(&middle)].color } else { die.top });
        self.add(
            player,
            ROLL_S,
            Move::Roll(dice),
            Truth::Roll { player, colors: dice.map(|die| color_named(die.top)) },
        );
        self.last.dice = dice;
        let (mut wanted, mut tried) = (dice.map(|die| die.top).to_vec(), None);
        for _ in 0..2 {
            let owner = (self.may_steal && rng.odds(0.6)).then(|| rng.below(self.arms.len()));
            let others = |owner| Vec::from_iter(self.pugs_of(owner).into_iter().filter(|&pug| Some(pug) != tried));
            let owner = owner.filter(|_| !others(owner).is_empty());
            let open = others(owner);
            if self.is_won() || open.is_empty() {
                break;
            }
            let remembered =
                open.iter().copied().find(|&pug| wanted.contains(&self.last.pugs[pug].color)).filter(|_| rng.odds(0.7));
            let pug = remembered.unwrap_or_else(|| rng.pick(&open));
            let standing = self.last.pugs[pug];
            let die = wanted.iter().position(|&color| color == standing.color);
            let taken = die.map(|die| wanted.remove(die)).is_some() && owner != Some(player);
            let space = (0..6).find(|&space| !self.kept.contains(&Some((player, space)))).unwrap_or_default();
            let mut put = if taken { self.table.parklets[player].1.space(space).extend(0.0) } else { standing.at };
            let mut shown = standing.shown(rng, self.arms[player].heading(standing.at));
            if self.is_lively {
                shown.at = shown.at.lerp(self.arms[player].rest(), rng.between(0.0, 0.6).powi(2));
                shown.at.z += 130.0 * rng.between(0.0, 1.0).powi(2);
                put += rng.within(Vec2::splat(0.12 * self.table.pieces.pug_length_mm)).extend(0.0);
                if rng.odds(0.25) {
                    let over = [(); 2].map(|()| self.last.pugs[rng.pick(&open)].at + Vec3::Z * 55.0);
                    self.moves.push((self.end_s, player, self.last.clone(), Move::Dither(over)));
                    self.end_s += DITHER_S;
                }
            }
            let (camera, pieces) = (&self.table.stage.camera, &self.table.pieces);
            let [from, at] = [standing, shown].map(|pug| camera.project(pieces.middle_of(&pug)));
            let during_s = self.end_s + OUT_S.start..self.end_s + OUT_S.end;
            self.shown.push(Shown {
                during_s,
                from,
                at,
                pug_px: pieces.pug_length_mm * camera.px_per_mm(shown.at),
                owner,
            });
            self.add(
                player,
                SQUEEZE_S,
                Move::Squeeze { pug, shown, put },
                Truth::Reveal { player, color: color_named(standing.color), taken },
            );
            (self.last.pugs[pug].at, tried) = (put, Some(pug));
            if taken {
                self.kept[pug] = Some((player, space));
            }
        }
        2 - wanted.len()
    }

    /// With `None`, those in the middle.
    fn pugs_of(&self, owner: Option<usize>) -> Vec<usize> {
        (0..self.kept.len()).filter(|&pug| self.kept[pug].map(|(player, _)| player) == owner).collect()
    }

    fn add(&mut self, player: usize, seconds: f32, action: Move, truth: Truth) {
        self.moves.push((self.end_s, player, self.last.clone(), action));
        self.truth.push((self.end_s..self.end_s + seconds, truth));
        self.end_s += seconds;
    }
}

impl Script for Turns {
    fn solids_at(&mut self, t: f32) -> Option<Vec<Solid>> {
        if t >= self.end_s {
            self.now = self.last.clone();
            return (t < self.end_s + 2.0).then(|| self.table.solids(&self.last));
        }
        let (start, player, before, action) =
            self.moves.iter().rev().find(|(start, ..)| *start <= t).or(self.moves.first())?;
        let (t, arm, mut layout) = (t - start, &self.arms[*player], before.clone());
        let start = Gesture::default().to(0.0, arm.rest(), 55.0);
        let gesture = match action {
            Move::Roll(landed) => {
                let (lying, shaken) =
                    (before.dice[0].at.midpoint(before.dice[1].at), landed[0].at.lerp(arm.rest(), 0.3).with_z(60.0));
                let gesture = start
                    .to(0.55, lying + Vec3::Z * 12.0, 70.0)
                    .to(0.75, lying + Vec3::Z * 12.0, 25.0)
                    .to(1.3, shaken, 25.0)
                    .to(1.8, arm.rest(), 55.0);
                for ((die, landed), side) in layout.dice.iter_mut().zip(landed).zip([-1.0, 1.0]) {
                    let (held, flight) =
                        (Vec3::X * side * self.table.pieces.die_half_mm, ((t - 1.3) / 0.6).clamp(0.0, 1.0));
                    die.at = die.at.lerp(lying + held, eased(t, 0.55, 0.75)).lerp(shaken + held, eased(t, 0.75, 1.3));
                    if t > 1.3 {
                        let spin = Mat3::from_axis_angle(Vec3::new(0.6, 0.8 * side, 0.0), 9.0 * (1.0 - flight));
                        *die = Die {
                            at: die.at.lerp(landed.at, flight.sqrt()),
                            turn: spin * landed.turn,
                            top: landed.top,
                        };
                    }
                }
                gesture
            }
            &Move::Dither([first, second]) => {
                let hovered = start.to(0.5, first, 50.0).to(0.7, first, 40.0).to(1.0, second, 50.0);
                hovered.to(1.3, second, 40.0).to(1.8, arm.rest(), 55.0)
            }
            &Move::Squeeze { pug, shown, put } => {
                let standing = before.pugs[pug];
                let (up, down) = (eased(t, 0.7, 1.05), eased(t, 2.0, 2.55));
                let turn = Quat::from_mat3(&standing.turn).slerp(Quat::from_mat3(&shown.turn), up - down);
                let tongue = eased(t, OUT_S.start, OUT_S.start + 0.15) - eased(t, OUT_S.end - 0.15, OUT_S.end);
                layout.pugs[pug] = Pug {
                    at: standing.at.lerp(shown.at, up).lerp(put, down),
                    turn: Mat3::from_quat(turn),
                    tongue,
                    ..standing
                };
                let [first, second, third] =
                    [standing, shown, Pug { at: put, ..standing }].map(|pug| grip_on(&self.table.pieces, &pug));
                let lifted = start.to(0.55, first.at, first.gap_mm + 20.0).to(0.7, first.at, first.gap_mm).to(
                    1.05,
                    second.at,
                    first.gap_mm,
                );
                lifted
                    .to(2.0, second.at, first.gap_mm)
                    .to(2.55, third.at, first.gap_mm)
                    .to(2.65, third.at, first.gap_mm + 20.0)
                    .to(3.1, arm.rest(), 55.0)
            }
        };
        let mut solids = self.table.solids(&layout);
        gesture.at(t).inspect(|&pinch| arm.solids(pinch, &mut solids));
        self.now = layout;
        Some(solids)
    }
}
