//! Simulated pulls, quickly: the tangles before and after are rendered and traced, and the pull itself is physics alone.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::RgbImage;
use pugeye::calibration::{self, Profile};
use pugeye::games::dog_rush::sight::leads::Study;
use pugeye::games::dog_rush::sim::LeadsTable;
use pugeye::games::dog_rush::sim::physics::{STEPS_PER_SECOND, Tangle};
use pugeye::games::dog_rush::tracking::clues::Clues;
use pugeye::games::dog_rush::tracking::tug::Tug;
use pugeye::games::dog_rush::tracking::witness::Witness;
use pugeye::rules::{Dog, GameKind};
use pugeye::sim::Chance;
use pugeye::sim::film::eased;
use pugeye::vision::Stages;
use serde::{Deserialize, Serialize};

const DROPS: usize = 5;
/// Tracing is dear, so only this many pulls of each drop are traced afterwards too.
const TRACED_AFTER: usize = 1;
const SEEN_EVERY_S: f32 = 0.2;

#[derive(Serialize, Deserialize)]
pub struct Round {
    pub table: u64,
    /// The place of the true dog among the clues, if it is there.
    pub truth: Option<usize>,
    pub at_once: Vec<Clues>,
    pub at_last: Vec<Clues>,
}

/// One hand's way with one ball: yanked, drawn aside or lifted, near or far.
struct Haul {
    lead: usize,
    from: Vec3,
    way: Vec3,
    during_s: (f32, f32),
}

impl Haul {
    fn any(chance: &mut Chance, tangle: &Tangle, lead: usize, length_mm: f32, start_s: f32) -> Self {
        let from = tangle.ball(lead);
        let heading =
            (from.xy().normalize_or_zero() * chance.between(0.0, 1.2) + chance.direction()).normalize_or(Vec2::X);
        let height = if chance.odds(0.3) { chance.between(40.0, 220.0) } else { chance.between(0.0, 20.0) };
        let way = (heading * length_mm * chance.between(0.12, 0.95)).extend(height);
        Self { lead, from, way, during_s: (start_s, start_s + chance.between(0.35, 1.2)) }
    }

    fn hand_at(&self, t: f32) -> Option<(usize, Vec3)> {
        let (start, end) = self.during_s;
        (start..end + 0.1).contains(&t).then(|| (self.lead, self.from + self.way * eased(t, start, end)))
    }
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
    let ([empty, pieces], defaults) = (table.calibration_photos(chance)?, Profile::embedded(GameKind::DogRush));
    // Set-up refuses a table on which the leads cannot be seen.
    let Ok(learnt) = calibration::learn(&defaults, &empty, &pieces) else { return Ok(Vec::new()) };
    let (mut table, mut rounds) = (Table { table, profile: learnt.profile, seed }, Vec::new());
    for _ in 0..DROPS {
        table.table.looseness = chance.between(0.6, 1.15);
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
        let (mut rounds, mut traced_after) = (Vec::new(), 0);
        for (lead, (ball, witness)) in balls.iter().zip(studied).enumerate() {
            let (Some(ball), Some(mut witness)) = (*ball, witness) else { continue };
            let at_once = witness.clues(ball);
            let (after, tugs) = self.pull(chance, &mut witness, (&tangle, &dogs), &balls, lead);
            // A plain lead is called at once, so nobody waits for what follows.
            if traced_after < TRACED_AFTER && !witness.has_studied(ball) {
                witness.add_aftermath(self.study(chance, &after, &dogs)?.0.tangle(), &tugs);
                traced_after += 1;
            }
            let clues = |all: Vec<(Dog, Clues)>| all.into_iter().map(|dog| dog.1).collect();
            let truth = at_once.iter().position(|dog| dog.0 == dogs[lead]);
            rounds.push(Round {
                table: self.seed,
                truth,
                at_once: clues(at_once),
                at_last: clues(witness.clues(ball)),
            });
        }
        Ok(rounds)
    }

    /// Pulls one lead, and often a rival's just after it, showing the witness the dogs as a camera might.
    fn pull(
        &self,
        chance: &mut Chance,
        witness: &mut Witness,
        (tangle, dogs): (&Tangle, &[Dog]),
        balls: &[Option<usize>],
        lead: usize,
    ) -> (Tangle, Vec<Tug>) {
        let (build, camera, mut tangle) = (self.table.pieces.build, &self.table.stage.camera, tangle.clone());
        tangle.cling = chance.between(0.0, 0.4);
        let mut hauls = vec![Haul::any(chance, &tangle, lead, build.length_mm, 0.0)];
        if chance.odds(0.4) {
            let (other, start_s) = ((lead + 1 + chance.below(balls.len() - 1)) % balls.len(), chance.between(0.1, 0.6));
            hauls.push(Haul::any(chance, &tangle, other, build.length_mm, start_s));
        }
        let tug = |haul: &Haul| {
            let from = camera.project(haul.from);
            let heading = (camera.project(haul.from + 0.2 * haul.way) - from).normalize_or_zero();
            Some(Tug { heading, ..Tug::unseen(balls[haul.lead]?, from, 0.0) })
        };
        // A rival who starts after the race has been judged goes unnoticed.
        let tugs: Vec<Tug> = hauls.iter().filter(|haul| haul.during_s.0 < 0.25).filter_map(tug).collect();
        let end_s = hauls.iter().map(|haul| haul.during_s.1).fold(0.0, f32::max) + 0.55;
        let in_view: Vec<f32> =
            balls.iter().map(|_| chance.pick(&[0.0, 0.4, 0.7, 0.9, 0.9, 1.0, 1.0, 1.0, 1.0, 1.0])).collect();
        let blur_px = 0.2 * build.dog_reach_mm * camera.px_per_mm(Vec3::ZERO);
        for step in 1..(end_s * STEPS_PER_SECOND) as u32 {
            let t = step as f32 / STEPS_PER_SECOND;
            tangle.step(&hauls.iter().filter_map(|haul| haul.hand_at(t)).collect::<Vec<_>>());
            if step % (SEEN_EVERY_S * STEPS_PER_SECOND) as u32 == 0 {
                let places: Vec<Vec2> = tangle.leads().map(|lead| camera.project(lead[0])).collect();
                let mut seen = Vec::new();
                for ((&dog, &at), &in_view) in dogs.iter().zip(&places).zip(&in_view) {
                    // Now and then one dog is taken for another.
                    let at = if chance.odds(0.03) { chance.pick(&places) } else { at };
                    let at = at + blur_px * Vec2::new(chance.normal(), chance.normal());
                    seen.extend(
                        (chance.odds(in_view) && at.clamp(Vec2::ZERO, camera.size()) == at).then_some((dog, at)),
                    );
                }
                witness.follow(seen, &tugs);
            }
        }
        (tangle, tugs)
    }
}
