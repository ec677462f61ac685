//! How tangles are misread. An unrendered one is given every doubt and mistake of a rendered one, lead for lead.

use dog_rush::sight::leads::{Lead, Pairing, Tangle};
use dog_rush::tracking::landing::Landing;
use glam::Vec2;
use rules::Dog;
use sim::Random;
use vision::network::Region;

use crate::evidence::Record;

/// Of a traced lead's length, as a factor.
const LENGTH_ERROR: f32 = 1.1;
/// In ball widths. What is found further from a ball is something else.
const FOUND: f32 = 0.7;

#[derive(Default)]
pub struct TraceNoise(Vec<Traced>);

struct Traced {
    landing: Landing,
    /// The truth: each lead's dog, and its ball with its width.
    dogs: Vec<Dog>,
    balls: Vec<(Vec2, f32)>,
    /// The leads whose balls were found.
    found: Vec<Option<usize>>,
}

impl TraceNoise {
    pub fn learn(&mut self, record: &Record) {
        let (landing, dogs, found) = (record.landing.clone(), record.dogs.clone(), record.leads.clone());
        self.0.push(Traced { landing, dogs, balls: record.balls_at(0.0), found });
    }

    /// Replaces the true tangle, and takes away the balls that were never found.
    pub fn misread(&self, rng: &mut Random, record: &mut Record) {
        let is_like = |it: &&Traced| {
            it.dogs.len() == record.dogs.len()
                && it.landing.perspective.is_oblique() == record.landing.perspective.is_oblique()
        };
        let like = Vec::from_iter(self.0.iter().filter(is_like));
        if like.is_empty() {
            return;
        }
        let (traced, stretch) = (rng.pick(&like), rng.scale(1.0 / LENGTH_ERROR, LENGTH_ERROR));
        let looks = traced.landing.looks.iter().map(|look| traced.transposed(look, record, stretch)).collect();
        let tangle = traced.transposed(&traced.landing.tangle, record, stretch);
        (record.landing.tangle, record.landing.looks) = (tangle, looks);
        record.landing.knows_outlines = traced.landing.knows_outlines;
        for lost in (0..record.dogs.len()).rev().filter(|&lead| !traced.found.contains(&Some(lead))) {
            record.leads.remove(lost);
            record.landing.balls.remove(lost);
            record.moments.iter_mut().for_each(|moment| _ = moment.balls.remove(lost));
        }
    }
}

impl Traced {
    /// One of its readings, as it would be of the true tangle in a `record`.
    fn transposed(&self, reading: &Tangle, record: &Record, stretch: f32) -> Tangle {
        let truth = &record.landing.tangle;
        let lead = |read: &Lead| {
            let own = truth.lead(record.dogs[self.dogs.iter().position(|&dog| dog == read.dog)?])?;
            let path = Vec::from_iter(own.options[0].path.iter().map(|&at| own.dog_at.lerp(at, stretch)));
            let option = |option: &Pairing| {
                let lead = self.balls.iter().position(|(at, width)| at.distance(option.ball) < FOUND * width);
                let ball = lead.map_or(own.dog_at, |lead| record.landing.balls[lead].0);
                Pairing { ball, path: path.clone(), regret: option.regret }
            };
            Some(Lead { options: read.options.iter().map(option).collect(), margin: read.margin, ..own.clone() })
        };
        let extent = Region::around(truth.leads.iter().flat_map(|lead| lead.options[0].path.clone()), 0.0);
        Tangle { leads: reading.leads.iter().filter_map(lead).collect(), extent, ..Tangle::default() }
    }
}
