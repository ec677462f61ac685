//! Follows a game of Tongues Out!: each roll, each squeeze, and where every pug goes. It sees no picture itself.

mod dice;
pub mod evidence;
mod limits;
mod look;
mod member;
mod origin;
mod pug_tracker;
mod squeezes;
mod thrower;
mod trail;
mod verdict;

use anyhow::Result;
use base::seat::Seat;
use base::source::Frame;
use engine::tracking::{Ruler, Tempo, Tracker};
use evidence::{Eyes, Finds};
use glam::Vec2;
use look::Look;
pub use origin::OriginHypothesis;
use rules::Color;
pub use verdict::SqueezeFeature;
use vision::Reading;
use vision::arms::DetectedHand;

use super::observation::{Observation, View, Watch};
use super::sight::camera::CameraEyes;
use super::sight::toys::Patch;
use super::teaching;
use crate::Profile;

const PUGS_IN_A_HAND: f32 = 2.0;

pub struct TurnTracker {
    eyes: Box<dyn Eyes>,
    /// As much of the stored profile as fits this table.
    profile: Profile,
    stored: Profile,
    was_taught: bool,
    seats: Vec<Seat>,
    t: f64,
    ruler: Option<Ruler>,
    has_started: bool,
    /// The camera has been moved, and the table has not been seen at rest since.
    is_lost: bool,
    dice: dice::Dice,
    pug_tracker: pug_tracker::PugTracker,
    squeezes: squeezes::Squeezes,
    trails: trail::Trails,
}

impl TurnTracker {
    pub fn new(profile: Profile) -> Self {
        Self::with_eyes(Box::new(CameraEyes::new(&profile)), profile)
    }

    pub fn with_eyes(eyes: Box<dyn Eyes>, profile: Profile) -> Self {
        let (was_taught, seats, t, ruler, has_started, is_lost) = Default::default();
        let ((dice, pug_tracker, squeezes, trails), stored) = (Default::default(), profile.clone());
        Self {
            eyes,
            profile,
            stored,
            was_taught,
            seats,
            t,
            ruler,
            has_started,
            is_lost,
            dice,
            pug_tracker,
            squeezes,
            trails,
        }
    }

    /// Believes a tongue only after many looks, so that fitting sees how the evidence grows.
    pub fn hesitant(mut self) -> Self {
        self.squeezes.is_hesitant = true;
        self
    }

    /// Where each tongue was that was weighed in this frame, and its hypotheses, for fitting the weights.
    pub fn tongues_weighed_at(&self, t: f64) -> impl Iterator<Item = (Vec2, &[OriginHypothesis])> {
        self.squeezes.weighed_at(t)
    }

    fn follow(&mut self, finds: &Finds) -> Result<Vec<Observation>> {
        let look = Look { t: self.t, finds, profile: &self.profile, trails: &self.trails, seats: &self.seats };
        let bounds = finds.scene.bounds;
        let perspective = bounds.area.map(|area| area.perspective).unwrap_or_default();
        self.ruler = Some(Ruler { picture: bounds.picture, perspective, hand_px: PUGS_IN_A_HAND * finds.pug_px });
        if self.pug_tracker.is_empty() || (self.is_lost && look.is_whole()) || (!self.has_started && look.is_at_rest())
        {
            self.pug_tracker.take_stock(&look, self.has_started);
            self.is_lost &= finds.scene.has_arms;
        }
        let mut news = self.pug_tracker.see(&look);
        news.retain(|_| self.has_started && !self.is_lost);
        news.extend(self.dice.see(&look, |die| self.eyes.die_up_close(die, &self.profile))?);
        let squeezed = self.squeezes.see(&look, &mut self.pug_tracker);
        if squeezed.iter().any(|news| matches!(news, Observation::Revealed { .. })) {
            news.extend(self.dice.play_on());
        }
        news.extend(squeezed);
        self.has_started |=
            news.iter().any(|news| matches!(news, Observation::Rolled { .. } | Observation::Revealed { .. }));
        Ok(news)
    }

    fn teach(&mut self, name: &Color, patch: &Patch) {
        teaching::correct(&mut self.profile, name, patch);
        self.was_taught |= teaching::correct(&mut self.stored, name, patch);
    }
}

impl Tracker<super::TonguesOut> for TurnTracker {
    fn observe(&mut self, frame: &Frame) -> Result<Vec<Observation>> {
        let unsettled = Vec::from_iter(self.dice.unsettled().chain(self.pug_tracker.unsettled(frame.t)));
        let moment = self.eyes.see(frame, &unsettled, &mut self.profile)?;
        if let Some(bump) = moment.bump {
            self.pug_tracker.shift(bump);
            self.dice.shift(bump);
            self.squeezes.shift(bump);
        }
        if moment.is_useless {
            self.dice.forget_hands();
        }
        if moment.is_moved {
            // Nothing lies where it did, so whatever seems to have been moved or thrown has not.
            (self.dice, self.ruler, self.is_lost) = (dice::Dice::default(), None, true);
        }
        if let Some(hands) = &moment.hands {
            self.t = moment.t;
            self.trails.follow(moment.t, hands);
        }
        let seen = moment.finds.map(|finds| self.follow(&finds)).transpose()?;
        Ok(moment.obstruction.map(Observation::Obstructed).into_iter().chain(seen.into_iter().flatten()).collect())
    }

    fn watch(&mut self, watch: Watch) {
        match watch {
            Watch::Seats(seats) => {
                self.pug_tracker.follow_seats(&seats);
                self.seats = seats;
            }
            Watch::TongueWas(name) => {
                if let Some((pug, patch)) = self.squeezes.last() {
                    self.pug_tracker.remember(pug, name.clone());
                    self.teach(&name, &patch);
                }
            }
            Watch::DiceWere(names) => {
                for (name, patch) in names.iter().zip(self.dice.lying().to_vec()) {
                    self.teach(name, &patch);
                }
            }
        }
    }

    fn tempo(&self) -> Tempo {
        self.eyes.tempo()
    }

    fn arms(&self) -> Option<&[DetectedHand]> {
        Some(self.trails.newest())
    }

    fn view(&self) -> View {
        let read = |patch: &Patch| (patch.color(&self.profile.palette), patch.at);
        let named = |(color, at): (Reading<Color>, Vec2)| Some((color.best()?.clone(), at));
        let (sure, unsure): (Vec<_>, Vec<_>) = self.dice.lying().iter().map(read).partition(|die| die.0.is_sure());
        View {
            hands: self.eyes.hands(&self.seats),
            dice: sure.into_iter().filter_map(named).collect(),
            unsure_dice: unsure.into_iter().map(|(_, at)| at).collect(),
            tongues: self.squeezes.showing(self.t).iter().map(read).filter_map(named).collect(),
            pugs: self.pug_tracker.places(),
            ruler: self.ruler,
        }
    }

    fn taught(&self) -> Option<Profile> {
        self.was_taught.then(|| self.stored.clone())
    }
}
