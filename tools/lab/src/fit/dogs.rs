//! Each dog's hypothesis for a pulled ball: at the pull, and again after each later trace.
//! Only the frames that the referee would trace are rendered, and the rest is physics alone.

use std::sync::Arc;

use anyhow::Result;
use dog_rush::Profile;
use dog_rush::learning::Learning;
use dog_rush::sight::leads::MultiPassTrace;
use dog_rush::sim::LeadsTable;
use dog_rush::sim::haul::{self, Haul};
use dog_rush::sim::physics::Ropes;
use dog_rush::tracking::clues::{self, Clues, DogFeature};
use dog_rush::tracking::evidence::PullEvidence;
use dog_rush::tracking::tug::Tug;
use dog_rush::tracking::{FOLLOW_S, RETRACE_EVERY_S};
use glam::{UVec2, Vec2, Vec3};
use image::RgbImage;
use rules::Dog;
use sim::Random;
use sim::hand::{Arm, Pinch};
use sim::render::{Part, Shot};
use vision::Stages;
use vision::calibration;

use super::cases::Case;
use crate::tables::Tables;

const DROPS: usize = 5;
/// Tracing is dear, so of each drop's doubtful pulls only this many are played.
const PLAYED: usize = 2;
const SEEN_EVERY_S: f32 = RETRACE_EVERY_S as f32 / 2.0;
/// From the edge most pulls are in doubt, and this share of children go on when they are told to.
const KEEPS_PULLING: f32 = 0.6;
const EXPOSURE_S: f32 = 0.01;

struct Table {
    table: LeadsTable,
    learning: Learning,
    is_at_the_edge: bool,
    seed: u64,
}

pub fn on_table(tables: &Tables, seed: u64) -> Result<Vec<Case<DogFeature>>> {
    let rng = &mut Random::new(seed);
    let made = if tables.edge { Some((tables.leads_table(rng), Profile::embedded())) } else { taught_from_above(rng)? };
    let Some((table, profile)) = made else { return Ok(Vec::new()) };
    let (mut table, mut cases) =
        (Table { table, learning: Learning::new(&profile), is_at_the_edge: tables.edge, seed }, Vec::new());
    for _ in 0..DROPS {
        table.table.looseness = rng.between(0.55, 1.1);
        cases.extend(table.every_pull_of_a_drop(rng)?);
    }
    Ok(cases)
}

fn taught_from_above(rng: &mut Random) -> Result<Option<(LeadsTable, Profile)>> {
    let tilt = 35.0 * rng.between(0.0, 1.0).powi(2);
    let make = if rng.odds(0.5) { LeadsTable::any } else { LeadsTable::random };
    let table = make(rng, [1280, 720], tilt);
    let ([empty, pieces], defaults) = (table.calibration_photos(rng)?, dog_rush::Profile::embedded());
    // Set-up refuses a table on which the leads cannot be seen.
    Ok(calibration::learn(&defaults, &empty, &pieces).ok().map(|learnt| (table, learnt.profile)))
}

impl Table {
    fn trace(&self, rng: &mut Random, tangle: &Ropes, dogs: &[Dog]) -> Result<(MultiPassTrace, RgbImage)> {
        let mut solids = Vec::new();
        self.table.pieces.solids(tangle, dogs, &mut solids);
        let image = self.table.stage.photo(&solids, rng)?;
        Ok((
            MultiPassTrace::of(&image, &self.learning.profile, &dogs[..tangle.leads().len()], &mut Stages::default())?,
            image,
        ))
    }

    fn every_pull_of_a_drop(&mut self, rng: &mut Random) -> Result<Vec<Case<DogFeature>>> {
        let (mut dogs, count) = (Dog::ALL, rng.pick(&[4, 6, 6, 6, 6]));
        rng.shuffle(&mut dogs);
        let tangle = self.table.throw(rng, count).settled();
        let (trace, image) = self.trace(rng, &tangle, &dogs)?;
        self.learning.learn(&trace.tangle(), &image);
        let mut evidence = PullEvidence::new(trace, Arc::new(image));
        let camera = &self.table.stage.camera;
        let balls: Vec<Option<usize>> =
            (0..count).map(|lead| evidence.ball_at(camera.project(tangle.ball(lead)))).collect();
        // Each pull has the looks that it would have had alone.
        let (mut traced, mut has_more): (Vec<Option<PullEvidence>>, _) = (vec![None; count], true);
        while balls.iter().zip(&traced).any(|(ball, traced)| ball.is_some() && traced.is_none()) {
            for (ball, traced) in balls.iter().zip(&mut traced).filter(|(_, traced)| traced.is_none()) {
                *traced = ball.filter(|&ball| !has_more || evidence.has_traced(ball)).map(|_| evidence.clone());
            }
            let is_wanted = balls.iter().zip(&traced).any(|(ball, traced)| ball.is_some() && traced.is_none());
            has_more = is_wanted && evidence.look_again(&self.learning.profile)?;
        }
        let (mut cases, mut played) = (Vec::new(), 0);
        for (lead, (ball, evidence)) in balls.iter().zip(traced).enumerate() {
            let (Some(ball), Some(mut evidence)) = (*ball, evidence) else { continue };
            let mut stages = vec![evidence.clues(ball)];
            // A plain lead is called at once, so nobody waits for what follows.
            if played < PLAYED && !evidence.has_traced(ball) {
                let mut note = |evidence: &PullEvidence| stages.push(evidence.clues(ball));
                self.pull(rng, &mut evidence, (&tangle, &dogs), (&balls, lead), &mut note)?;
                played += 1;
            }
            cases.extend(stages.iter().map(|known| self.case(known, dogs[lead])));
        }
        Ok(cases)
    }

    fn case(&self, known: &[(Dog, Clues)], truth: Dog) -> Case<DogFeature> {
        let features = clues::features(&Vec::from_iter(known.iter().map(|(_, clues)| clues)));
        Case::new(self.seed, features.into_iter().zip(known.iter().map(|(dog, _)| *dog == truth)))
    }

    /// Pulls one lead, and often a rival's just after it, adding to the evidence what a camera might see.
    fn pull(
        &self,
        rng: &mut Random,
        evidence: &mut PullEvidence,
        (tangle, dogs): (&Ropes, &[Dog]),
        (balls, lead): (&[Option<usize>], usize),
        after_each_trace: &mut dyn FnMut(&PullEvidence),
    ) -> Result<()> {
        let (build, camera, mut tangle) = (self.table.pieces.build, &self.table.stage.camera, tangle.clone());
        tangle.cling = rng.between(0.0, 0.4);
        let mut hauls = vec![Haul::any(rng, &tangle, lead, build.length_mm, 0.0)];
        if self.is_at_the_edge && rng.odds(KEEPS_PULLING) {
            hauls[0].go_on(rng, build.length_mm);
        }
        if rng.odds(0.4) {
            let (other, start_s) = ((lead + 1 + rng.below(balls.len() - 1)) % balls.len(), rng.between(0.1, 0.6));
            hauls.push(Haul::any(rng, &tangle, other, build.length_mm, start_s));
        }
        let mut tug = |haul: &Haul| {
            let from = camera.project(haul.from);
            let heading = (camera.project(haul.from + 0.2 * haul.way) - from).normalize_or_zero();
            let heading = heading.rotate(Vec2::from_angle(0.3 * rng.normal()));
            Some(Tug { heading, ..Tug::unseen(balls[haul.lead]?, from, 0.0) })
        };
        // A rival who starts after the race has been judged goes unnoticed.
        let tugs: Vec<Tug> = hauls.iter().filter(|haul| haul.during_s.0 < 0.25).filter_map(&mut tug).collect();
        let arm = |haul: &Haul| {
            let way = camera.project(haul.from + haul.way.with_z(0.0)) - camera.project(haul.from);
            let side = way.rotate(Vec2::from_angle(rng.normal()));
            self.table.stage.arm_from(rng, 0, side.normalize_or(Vec2::X))
        };
        let arms: Vec<Arm> = hauls.iter().map(arm).collect();
        let end_s = hauls.iter().map(|haul| haul.during_s.1).fold(0.0, f32::max) + 0.6;
        let end_s = end_s.min(FOLLOW_S as f32);
        let in_view: Vec<f32> =
            balls.iter().map(|_| rng.pick(&[0.0, 0.4, 0.7, 0.9, 0.9, 1.0, 1.0, 1.0, 1.0, 1.0])).collect();
        for step in 1..=(end_s / SEEN_EVERY_S) as u32 {
            let t = step as f32 * SEEN_EVERY_S;
            haul::play(&mut tangle, &hauls, t - SEEN_EVERY_S, t);
            evidence.after.follow(self.glimpse(rng, &tangle, dogs, &in_view), &tugs);
            if step % 2 == 0 {
                let shot = self.blurred_shot(rng, (&tangle, dogs), (&hauls, &arms), t)?;
                let hides = |at: Vec2, reach_px: f32| shows_an_arm(&shot, at, reach_px);
                let trace =
                    MultiPassTrace::in_passing(&shot.image, &self.learning.profile, &dogs[..balls.len()], &hides)?;
                evidence.after.add(trace, &self.learning.profile);
                after_each_trace(evidence);
            }
        }
        Ok(())
    }

    /// Where a glance might put the dogs, each of which is `in_view` for a share of the time.
    fn glimpse(&self, rng: &mut Random, tangle: &Ropes, dogs: &[Dog], in_view: &[f32]) -> Vec<(Dog, Vec2)> {
        let camera = &self.table.stage.camera;
        let blur_px = 0.2 * self.table.pieces.build.dog_reach_mm * camera.px_per_mm(Vec3::ZERO);
        let places: Vec<Vec2> = tangle.leads().map(|lead| camera.project(lead[0])).collect();
        let seen = |((&dog, &at), &in_view): ((&Dog, &Vec2), &f32)| {
            // Now and then one dog is taken for another.
            let at = if rng.odds(0.03) { rng.pick(&places) } else { at };
            let at = at + blur_px * Vec2::new(rng.normal(), rng.normal());
            (rng.odds(in_view) && at.clamp(Vec2::ZERO, camera.size()) == at).then_some((dog, at))
        };
        dogs.iter().zip(&places).zip(in_view).filter_map(seen).collect()
    }

    fn blurred_shot(
        &self,
        rng: &mut Random,
        (tangle, dogs): (&Ropes, &[Dog]),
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
            self.table.stage.shoot(&solids, rng)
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
