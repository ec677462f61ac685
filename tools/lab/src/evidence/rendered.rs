//! Renders scrambles, and keeps what the referee's own sight finds in them.

use std::sync::Arc;

use anyhow::Result;
use base::source::Frame;
use dog_rush::learning::Learning;
use dog_rush::sim::physics::Ropes;
use dog_rush::sim::scramble::Prompted;
use dog_rush::tracking::average::Average;
use dog_rush::tracking::evidence::PullEvidence;
use dog_rush::tracking::glances::Glances;
use dog_rush::tracking::limits::TIMES;
use dog_rush::tracking::moment::RaceSight;
use sim::Random;
use vision::scene::Scene;

use super::cast::{self, Cast};
use super::truth::TrueScene;
use super::{Record, SCRAMBLES};
use crate::tables::Tables;

/// After the first pull: the race is seen for so long, and the dogs from so long on.
pub const RACE_S: f64 = 1.8;
pub const FOLLOWED_S: f64 = 0.3;
/// Rendering is dear, so frames are this far apart except around the first pull.
const SPARSE_S: f64 = 0.1;

struct Filming<'a> {
    cast: Cast,
    landed: Ropes,
    scene: Scene,
    rng: &'a mut Random,
    record: Record,
}

pub fn on_table(tables: &Tables, seed: u64) -> Result<Vec<Record>> {
    let rng = &mut Random::new(seed);
    let (mut table, mut seats, profile) = tables.set_for_rounds(rng)?;
    cast::reseat(rng, &mut table, &mut seats);
    let (mut learning, mut records) = (Learning::new(&profile), Vec::new());
    for _ in 0..SCRAMBLES {
        let cast = Cast::any(rng, &table, &seats);
        let record = Record { table: seed, seats: seats.clone(), dogs: cast.0.game.dogs.clone(), ..Record::default() };
        let step_s = 1.0 / tables.fps.unwrap_or_else(|| rng.pick(&[15.0, 20.0, 30.0, 30.0]));
        let mut filming =
            Filming { landed: cast.0.game.tangle.clone(), cast, scene: Scene::new(&profile), rng, record };
        if let Some(evidence) = filming.landing(&mut learning)? {
            records.push(filming.scramble(evidence, &learning, step_s)?);
        }
    }
    Ok(records)
}

impl Filming<'_> {
    fn frame(&mut self, t: f64) -> Result<Frame> {
        let (tangle, mut solids) = self.cast.at(t);
        let scramble = &self.cast.0.game;
        self.record.scenes.push(TrueScene::of(t, &scramble.table, [&self.landed, &tangle], &solids));
        scramble.table.pieces.solids(&tangle, &scramble.dogs, &mut solids);
        let frame = Frame { t, image: Arc::new(scramble.table.stage.shoot(&solids, self.rng)?.image) };
        self.scene.see(&frame)?;
        Ok(frame)
    }

    /// Unless the tangle cannot be seen.
    fn landing(&mut self, learning: &mut Learning) -> Result<Option<PullEvidence>> {
        let mut average = Average::default();
        for step in 0..3 {
            self.scene.area = learning.play_area();
            average.add(&self.frame(SPARSE_S * f64::from(step))?.image);
            learning.look_at_the_room(&self.scene)?;
        }
        let (image, mut in_play) = (Arc::new(average.image()), self.record.dogs.clone());
        in_play.sort();
        let (trace, _) = learning.trace(&image, &in_play)?;
        let tangle = trace.tangle();
        if 2 * tangle.leads.iter().filter(|lead| !lead.options.is_empty()).count() < in_play.len() {
            return Ok(None);
        }
        learning.learn(&tangle, &image);
        self.scene.area = learning.play_area();
        let evidence = PullEvidence::new(trace, image, &learning.profile);
        let lead_of = |&(at, width): &(glam::Vec2, f32)| {
            let misses = self.record.scenes[0].balls.iter().map(|ball| ball.at.distance(at)).enumerate();
            misses.filter(|miss| miss.1 < 0.7 * width).min_by(|a, b| a.1.total_cmp(&b.1)).map(|miss| miss.0)
        };
        self.record.leads = evidence.before.balls.iter().map(lead_of).collect();
        Ok(Some(evidence))
    }

    fn scramble(mut self, mut evidence: PullEvidence, learning: &Learning, step_s: f64) -> Result<Record> {
        let (profile, start_s) = (&learning.profile, f64::from(self.cast.0.game.start_s));
        let dense_s = -f64::from(self.rng.between(0.5, 1.1))..f64::from(self.rng.between(0.8, 1.3));
        let (mut sight, mut glances, mut t) = (RaceSight::default(), Glances::default(), self.scene.t);
        glances.know(&evidence.before, &evidence.image, t, self.record.dogs.len());
        let (landed_s, mut is_in_doubt, mut glanced_s, mut retraced_s) = (t, None, f64::MIN, start_s);
        let mut prompted: Option<Prompted> = None;
        while t - start_s < RACE_S
            || (is_in_doubt == Some(true) && prompted.as_ref().is_none_or(|it| t < it.during_s.end))
        {
            if prompted.is_none() && t - start_s > TIMES.longest_pull {
                prompted = self.cast.0.game.prompt(self.rng, t as f32, false);
            }
            t += match t - start_s {
                since_s if dense_s.contains(&since_s) => step_s,
                since_s if since_s > RACE_S => 2.0 * SPARSE_S,
                _ => SPARSE_S,
            };
            let frame = self.frame(t)?;
            if t - start_s < RACE_S + SPARSE_S {
                self.record.moments.push(sight.see(&frame, &self.scene, &evidence)?);
            }
            let first = self.cast.0.game.pulls.first().filter(|first| t - first.at_s > FOLLOWED_S);
            let ball = first.and_then(|first| self.record.leads.iter().position(|&lead| lead == Some(first.lead)));
            if let Some(ball) = ball.filter(|_| is_in_doubt.is_none()) {
                evidence.trace_ball(ball, profile)?;
                is_in_doubt = Some(!evidence.has_traced(ball));
            }
            if is_in_doubt == Some(true) && t - glanced_s > 0.19 {
                let dogs = glances.dogs(&self.scene, &frame.image, profile)?;
                self.record.glances.push(evidence.glance(&frame, &self.scene.arms, dogs));
                glanced_s = t;
            }
            if is_in_doubt == Some(true)
                && t - retraced_s > TIMES.retrace_every - 0.01
                && t - start_s < TIMES.longest_pull
            {
                self.record.retraces.push((t, evidence.retrace(&frame, &self.scene, landed_s, profile).finish()?));
                retraced_s = t;
            }
        }
        Ok(Record { landing: evidence.landing, pulls: self.cast.0.game.pulls, prompted, ..self.record })
    }
}
