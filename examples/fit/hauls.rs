//! Simulated pulls, quickly: only the frames that the referee would trace are rendered, and the rest is physics alone.

use std::sync::Arc;

use anyhow::Result;
use dog_rush::Profile;
use dog_rush::sight::leads::Study;
use dog_rush::sim::LeadsTable;
use dog_rush::sim::haul::{
    Haul, {self},
};
use dog_rush::sim::physics::Tangle;
use dog_rush::tracking::RETRACE_EVERY_S;
use dog_rush::tracking::clues::Clues;
use dog_rush::tracking::tug::Tug;
use dog_rush::tracking::witness::Witness;
use glam::{UVec2, Vec2, Vec3};
use image::RgbImage;
use rules::Dog;
use serde::{Deserialize, Serialize};
use sim::Chance;
use sim::hand::{
    Arm, Pinch, {self},
};
use sim::render::{Part, Shot};
use vision::Stages;
use vision::calibration::{self};

const DROPS: usize = 5;
/// Tracing is dear, so of each drop's doubtful pulls only this many are played.
const PLAYED: usize = 2;
const SEEN_EVERY_S: f32 = RETRACE_EVERY_S as f32 / 2.0;
const EXPOSURE_S: f32 = 0.01;

#[derive(Serialize, Deserialize)]
pub struct Round {
    pub table: u64,
    /// The place of the true dog among the clues, if it is there.
    pub truth: Option<usize>,
    /// Each dog's clues at the pull, and after each later trace.
    pub stages: Vec<Vec<Clues>>,
}

struct Table {
    table: LeadsTable,
    profile: Profile,
    seed: u64,
}

pub fn on_table(seed: u64) -> Result<Vec<Round>> {
    let chance = &mut Chance::new(seed);
    let tilt = 35.0 * chance.between(0.0, 1.0).powi(2);
    let make = if chance.odds(0.5) { LeadsTable::any } else { LeadsTable::random };
    let table = make(chance, [1280, 720], tilt, &[]);
    let ([empty, pieces], defaults) = (table.calibration_photos(chance)?, dog_rush::Profile::embedded());
    // Set-up refuses a table on which the leads cannot be seen.
    let Ok(learnt) = calibration::learn(&defaults, &empty, &pieces) else { return Ok(Vec::new()) };
    let (mut table, mut rounds) = (Table { table, profile: learnt.profile, seed }, Vec::new());
    for _ in 0..DROPS {
        table.table.looseness = chance.between(0.55, 1.1);
        rounds.extend(table.every_pull_of_a_drop(chance)?);
    }
    Ok(rounds)
}

impl Table {
    fn study(&self, chance: &mut Chance, tangle: &Tangle, dogs: &[Dog]) -> Result<(Study, RgbImage)> {
        let mut solids = Vec::new();
        self.table.pieces.solids(tangle, dogs, &mut solids);
        let image = self.table.stage.photo(&solids, chance)?;
        Ok((Study::of(&image, &self.profile, &dogs[..tangle.leads().len()], &mut Stages::default())?, image))
    }

    fn every_pull_of_a_drop(&self, chance: &mut Chance) -> Result<Vec<Round>> {
        let (mut dogs, count) = (Dog::ALL, chance.pick(&[4, 6, 6, 6, 6]));
        chance.shuffle(&mut dogs);
        let tangle = self.table.throw(chance, count).settled();
        let (study, image) = self.study(chance, &tangle, &dogs)?;
        let mut witness = Witness::new(study, Arc::new(image));
        let camera = &self.table.stage.camera;
        let balls: Vec<Option<usize>> =
            (0..count).map(|lead| witness.ball_at(camera.project(tangle.ball(lead)))).collect();
        // Each pull has the looks that it would have had alone.
        let (mut studied, mut has_more): (Vec<Option<Witness>>, _) = (vec![None; count], true);
        while balls.iter().zip(&studied).any(|(ball, studied)| ball.is_some() && studied.is_none()) {
            for (ball, studied) in balls.iter().zip(&mut studied).filter(|(_, studied)| studied.is_none()) {
                *studied = ball.filter(|&ball| !has_more || witness.has_studied(ball)).map(|_| witness.clone());
            }
            let is_wanted = balls.iter().zip(&studied).any(|(ball, studied)| ball.is_some() && studied.is_none());
            has_more = is_wanted && witness.look_again(&self.profile)?;
        }
        let (mut rounds, mut played) = (Vec::new(), 0);
        for (lead, (ball, witness)) in balls.iter().zip(studied).enumerate() {
            let (Some(ball), Some(mut witness)) = (*ball, witness) else { continue };
            let mut stages = vec![witness.clues(ball)];
            // A plain lead is called at once, so nobody waits for what follows.
            if played < PLAYED && !witness.has_studied(ball) {
                let mut note = |witness: &Witness| stages.push(witness.clues(ball));
                self.pull(chance, &mut witness, (&tangle, &dogs), (&balls, lead), &mut note)?;
                played += 1;
            }
            let truth = stages[0].iter().position(|dog| dog.0 == dogs[lead]);
            let stages = stages.into_iter().map(|all| all.into_iter().map(|dog| dog.1).collect()).collect();
            rounds.push(Round { table: self.seed, truth, stages });
        }
        Ok(rounds)
    }

    /// Pulls one lead, and often a rival's just after it, showing the witness what a camera might.
    fn pull(
        &self,
        chance: &mut Chance,
        witness: &mut Witness,
        (tangle, dogs): (&Tangle, &[Dog]),
        (balls, lead): (&[Option<usize>], usize),
        after_each_trace: &mut dyn FnMut(&Witness),
    ) -> Result<()> {
        let (build, camera, mut tangle) = (self.table.pieces.build, &self.table.stage.camera, tangle.clone());
        tangle.cling = chance.between(0.0, 0.4);
        let mut hauls = vec![Haul::any(chance, &tangle, lead, build.length_mm, 0.0)];
        if chance.odds(0.4) {
            let (other, start_s) = ((lead + 1 + chance.below(balls.len() - 1)) % balls.len(), chance.between(0.1, 0.6));
            hauls.push(Haul::any(chance, &tangle, other, build.length_mm, start_s));
        }
        let mut tug = |haul: &Haul| {
            let from = camera.project(haul.from);
            let heading = (camera.project(haul.from + 0.2 * haul.way) - from).normalize_or_zero();
            let heading = heading.rotate(Vec2::from_angle(0.3 * chance.normal()));
            Some(Tug { heading, ..Tug::unseen(balls[haul.lead]?, from, 0.0) })
        };
        // A rival who starts after the race has been judged goes unnoticed.
        let tugs: Vec<Tug> = hauls.iter().filter(|haul| haul.during_s.0 < 0.25).filter_map(&mut tug).collect();
        let arm = |haul: &Haul| {
            let way = camera.project(haul.from + haul.way.with_z(0.0)) - camera.project(haul.from);
            let side = way.rotate(Vec2::from_angle(chance.normal()));
            Arm::any(chance, 0, hand::edge_towards(camera, side))
        };
        let arms: Vec<Arm> = hauls.iter().map(arm).collect();
        let end_s = hauls.iter().map(|haul| haul.during_s.1).fold(0.0, f32::max) + 0.6;
        let in_view: Vec<f32> =
            balls.iter().map(|_| chance.pick(&[0.0, 0.4, 0.7, 0.9, 0.9, 1.0, 1.0, 1.0, 1.0, 1.0])).collect();
        for step in 1..=(end_s / SEEN_EVERY_S) as u32 {
            let t = step as f32 * SEEN_EVERY_S;
            haul::play(&mut tangle, &hauls, t - SEEN_EVERY_S, t);
            witness.aftermath.follow(self.glimpse(chance, &tangle, dogs, &in_view), &tugs);
            if step % 2 == 0 {
                let shot = self.blurred_shot(chance, (&tangle, dogs), (&hauls, &arms), t)?;
                let hides = |at: Vec2, reach_px: f32| shows_an_arm(&shot, at, reach_px);
                let trace = Study::in_passing(&shot.image, &self.profile, &dogs[..balls.len()], &hides)?;
                witness.aftermath.add(trace, &self.profile);
                after_each_trace(witness);
            }
        }
        Ok(())
    }

    /// Where a glance might put the dogs, each of which is `in_view` for a share of the time.
    fn glimpse(&self, chance: &mut Chance, tangle: &Tangle, dogs: &[Dog], in_view: &[f32]) -> Vec<(Dog, Vec2)> {
        let camera = &self.table.stage.camera;
        let blur_px = 0.2 * self.table.pieces.build.dog_reach_mm * camera.px_per_mm(Vec3::ZERO);
        let places: Vec<Vec2> = tangle.leads().map(|lead| camera.project(lead[0])).collect();
        let seen = |((&dog, &at), &in_view): ((&Dog, &Vec2), &f32)| {
            // Now and then one dog is taken for another.
            let at = if chance.odds(0.03) { chance.pick(&places) } else { at };
            let at = at + blur_px * Vec2::new(chance.normal(), chance.normal());
            (chance.odds(in_view) && at.clamp(Vec2::ZERO, camera.size()) == at).then_some((dog, at))
        };
        dogs.iter().zip(&places).zip(in_view).filter_map(seen).collect()
    }

    fn blurred_shot(
        &self,
        chance: &mut Chance,
        (tangle, dogs): (&Tangle, &[Dog]),
        (hauls, arms): (&[Haul], &[Arm]),
        t: f32,
    ) -> Result<Shot> {
        let mut shoot = |later_s: f32| {
            let (mut tangle, mut solids) = (tangle.clone(), Vec::new());
            haul::play(&mut tangle, hauls, t, t + later_s);
            self.table.pieces.solids(&tangle, dogs, &mut solids);
            for (haul, arm) in hauls.iter().zip(arms) {
                let gap_mm = 1.7 * self.table.pieces.build.ball_radius_mm;
                haul.hand_at(t + later_s).inspect(|&(_, at)| arm.solids(Pinch { at, gap_mm }, &mut solids));
            }
            self.table.stage.shoot(&solids, chance)
        };
        let mut shot = shoot(0.0)?;
        if hauls.iter().any(|haul| haul.hand_at(t).is_some()) {
            let later = shoot(EXPOSURE_S)?.image;
            shot.image.iter_mut().zip(later.iter()).for_each(|(level, later)| *level = level.midpoint(*later));
        }
        Ok(shot)
    }
}

/// As coarsely as the arms network would say.
fn shows_an_arm(shot: &Shot, at: Vec2, reach_px: f32) -> bool {
    let size = UVec2::from(shot.image.dimensions());
    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().any(|side| {
        let pixel = (at + side * (reach_px + 5.0)).as_uvec2().min(size - 1);
        matches!(shot.parts[(pixel.y * size.x + pixel.x) as usize], Part::Arm(_))
    })
}
