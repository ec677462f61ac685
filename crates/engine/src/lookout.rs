//! Watches the table outside a match: who waves, where the pieces are, and what the referee would read.

use anyhow::Result;
use base::seat::Seat;
use base::source::Frame;
use rules::Color;
use vision::Reading;

use super::judge::Judging;
use super::specimen::{Sampler, Specimen};
use super::tracking::{Hand, Mark, Tracker, Visible};

/// A hand that stays this long is waving, not passing.
const WAVE_S: f64 = 0.7;

pub struct Lookout {
    look: Box<Look>,
    /// Each seat with a hand in view, and since when.
    hands_since: Vec<(Seat, f64)>,
}

type Look = dyn FnMut(&Frame) -> Result<Glimpse> + Send;

/// What one frame showed.
#[derive(Clone, Default)]
pub struct Glimpse {
    pub hands: Vec<Hand>,
    pub marks: Vec<Mark>,
    pub waving: Vec<Seat>,
    pub trials: Vec<Trial>,
}

/// A gesture that would have been scored in a match.
#[derive(Clone)]
pub struct Trial {
    pub reading: Reading<Color>,
    pub specimen: Option<Specimen>,
}

impl Lookout {
    pub fn new<G: Judging>(mut tracker: Box<dyn Tracker<G>>, profile: G::Profile) -> Self {
        let mut sampler = Sampler::default();
        let look = move |frame: &Frame| {
            let (observations, view, mut trials) = (tracker.observe(frame)?, tracker.view(), Vec::new());
            for observation in &observations {
                let specimen = sampler.sample::<G>(observation, &view, frame, &profile);
                trials.extend(G::reading(observation).map(|reading| Trial { reading, specimen }));
            }
            Ok(Glimpse { hands: view.hands().to_vec(), marks: view.marks(), waving: Vec::new(), trials })
        };
        Self { look: Box::new(look), hands_since: Vec::new() }
    }

    pub fn step(&mut self, frame: &Frame) -> Result<Glimpse> {
        let glimpse = (self.look)(frame)?;
        // A waving arm strays into the seats on either side.
        let near = |one: Seat, other: Seat| one.direction().dot(other.direction()) > 0.8;
        let since = |seat| self.hands_since.iter().find(|held| near(held.0, seat)).map_or(frame.t, |held| held.1);
        self.hands_since = glimpse.hands.iter().map(|hand| (hand.seat, since(hand.seat))).collect();
        let waving = self.hands_since.iter().filter(|(_, since)| frame.t - since >= WAVE_S).map(|&(seat, _)| seat);
        Ok(Glimpse { waving: waving.collect(), ..glimpse })
    }
}
