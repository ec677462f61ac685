//! Follows a game of Tongues Out!: each roll, each squeeze, and where every pug goes.

mod dice;
mod origin;
mod pug_tracker;
mod squeezes;
mod thrower;
mod trail;
mod verdict;

use std::collections::VecDeque;

use anyhow::Result;
use base::seat::Seat;
use base::source::Frame;
use engine::tracking::{Obstruction, Ruler, Tempo, Tracker};
use glam::{Vec2, Vec3};
use image::RgbImage;
pub use origin::OriginHypothesis;
use rules::Color;
pub use verdict::SqueezeFeature;
use vision::arms::DetectedHand;
use vision::light::Light;
use vision::network::Region;
use vision::scene::Scene;
use vision::{Reading, Stages, color};

use super::observation::{Observation, View, Watch};
use super::sight::toys::{self, Sight, Toys};
use super::{checking, teaching};
use crate::Profile;

/// Looking goes on for this long after a place was last seen to move.
const LINGER_S: f64 = 0.5;
/// The least time between looks. Faster cameras add nothing here.
const LOOK_EVERY_S: f64 = 0.055;
/// A held pug and its tongue lie within this many picture heights of the fingertips.
const HELD_REACH: f32 = 0.2;
/// A pug from a parklet is shown where it stood, for about this long.
const HELD_S: f64 = 2.2;
const PUGS_IN_A_HAND: f32 = 2.0;

pub struct TurnTracker {
    /// As much of the stored profile as fits this table.
    profile: Profile,
    stored: Profile,
    was_taught: bool,
    scene: Scene,
    seats: Vec<Seat>,
    pug_px: Option<f32>,
    /// As the pieces last showed it.
    light: Light,
    /// Where things have lately been happening, and when.
    busy: VecDeque<(f64, Region)>,
    looked_s: f64,
    surveyed_s: f64,
    has_started: bool,
    /// The camera has been moved, and the table has not been seen at rest since.
    is_lost: bool,
    dice: dice::Dice,
    pug_tracker: pug_tracker::PugTracker,
    squeezes: squeezes::Squeezes,
    trails: trail::Trails,
}

/// One look at a part of the table.
struct Look<'a> {
    t: f64,
    sight: Sight<'a>,
    toys: Toys,
    regions: Vec<Region>,
    scene: &'a Scene,
    trails: &'a trail::Trails,
    seats: &'a [Seat],
    pug_px: f32,
}

impl Look<'_> {
    fn takes_in(&self, at: Vec2) -> bool {
        self.regions.iter().any(|region| region.contains(at))
    }

    /// Whether something at this place would have been seen.
    fn shows(&self, at: Vec2) -> bool {
        self.takes_in(at) && !self.scene.arms.hide(at, 0.3 * self.pug_px)
    }

    /// The nearest hand within this many pug lengths.
    fn hand_near(&self, at: Vec2, lengths: f32) -> Option<&DetectedHand> {
        let hands = self.scene.reaching().filter(|hand| hand.fingertips.distance(at) < lengths * self.pug_px);
        hands.min_by(|a, b| a.fingertips.distance(at).total_cmp(&b.fingertips.distance(at)))
    }

    fn seat_near(&self, at: Vec2, lengths: f32) -> Option<Reading<Seat>> {
        self.hand_near(at, lengths).map(|hand| hand.seat(self.seats))
    }

    /// Whether this place looks as it did before any hand came, or only lies in its shadow.
    fn is_unchanged(&self, at: Vec2) -> bool {
        let around = |image: &RgbImage| {
            [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                .map(|side| color::at(image, at + side * 0.04 * self.pug_px))
                .into_iter()
                .sum::<Vec3>()
                / 5.0
        };
        self.scene.at_rest().is_some_and(|rest| {
            let (was, now) = (around(rest), around(self.sight.image));
            let shade = (now.element_sum() / was.element_sum().max(0.01)).clamp(0.6, 1.05);
            now.distance(was * shade) < 0.05
        })
    }

    /// A closer look at a die, as at a photo. The table as it lay before can mislead the network.
    fn second_opinion(&self, die: toys::Patch) -> Result<toys::Patch> {
        let Some(again) = (Sight { at_rest: None, ..self.sight }).die_up_close(&die)? else { return Ok(die) };
        let [was, now] = [die, again].map(|die| die.color(&self.sight.profile.palette));
        let is_no_news = !now.is_sure() && was.best() == now.best();
        Ok(toys::Patch { at: die.at, top: again.top, ..if is_no_news { die } else { again } })
    }

    fn is_at_rest(&self) -> bool {
        !self.scene.has_arms() && self.scene.still_s() > 0.3 && self.regions == [self.scene.window]
    }
}

impl TurnTracker {
    pub fn new(profile: Profile) -> Self {
        let mut scene = Scene::new(&profile);
        (scene.held_reach, scene.held_s) = (HELD_REACH, HELD_S);
        Self {
            scene,
            stored: profile.clone(),
            profile,
            was_taught: false,
            seats: Vec::new(),
            pug_px: None,
            light: Light::default(),
            busy: VecDeque::new(),
            looked_s: f64::MIN,
            surveyed_s: f64::MIN,
            has_started: false,
            is_lost: false,
            dice: dice::Dice::default(),
            pug_tracker: pug_tracker::PugTracker::default(),
            squeezes: squeezes::Squeezes::default(),
            trails: trail::Trails::default(),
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

    /// Around the fingertips and whatever else moves; and the whole table a few times whenever it comes to rest.
    fn regions_to_read(&mut self, pug_px: f32) -> Vec<Region> {
        let scene = &self.scene;
        let around = |at: Vec2, lengths: f32| Region { low: at - lengths * pug_px, high: at + lengths * pug_px };
        let loose = Region::merged(scene.moving.iter().map(|&at| around(at, 1.0)));
        self.busy.extend(loose.into_iter().map(|region| (scene.t, region)));
        self.busy.retain(|(t, _)| scene.t - t < LINGER_S);
        if scene.t - self.looked_s < LOOK_EVERY_S {
            return Vec::new();
        }
        let is_survey_due = scene.t - self.surveyed_s > if scene.still_s() < 2.5 { 0.45 } else { 3.0 };
        if is_survey_due && (!scene.has_arms() || scene.t - self.surveyed_s > 1.0) {
            self.surveyed_s = scene.t;
            return vec![scene.window];
        }
        let tips = scene.reaching().map(|hand| around(hand.fingertips, 1.5));
        let unsettled = self.dice.unsettled().chain(self.pug_tracker.unsettled(scene.t)).map(|at| around(at, 0.9));
        Region::merged(self.busy.iter().map(|(_, region)| *region).chain(tips).chain(unsettled))
    }

    /// Looks again at each held pug that shows no plain tongue.
    fn look_closer(&self, sight: Sight, toys: &mut Toys) -> Result<()> {
        let (sight, pug_px) = (Sight { light: toys.light, ..sight }, sight.pug_px);
        for hand in self.scene.reaching() {
            let is_near = |at: Vec2, lengths: f32| at.distance(hand.fingertips) < lengths * pug_px;
            let Some(held) = toys.plain_pugs().map(|pug| pug.at).find(|&at| is_near(at, 0.7)) else { continue };
            if toys.tongues.iter().any(|tongue| tongue.strength > 0.85 && is_near(tongue.at, 1.5)) {
                continue;
            }
            let close = sight.tongues_up_close(held)?;
            for tongue in close.into_iter().filter(|tongue| tongue.at.distance(held) < pug_px) {
                match toys.tongues.iter_mut().find(|seen| seen.at.distance(tongue.at) < 0.4 * pug_px) {
                    Some(seen) if seen.strength < tongue.strength => *seen = tongue,
                    Some(_) => {}
                    None => toys.tongues.push(tongue),
                }
            }
        }
        Ok(())
    }

    fn teach(&mut self, name: &Color, patch: &toys::Patch) {
        teaching::correct(&mut self.profile, name, patch);
        self.was_taught |= teaching::correct(&mut self.stored, name, patch);
    }
}

impl Tracker<super::TonguesOut> for TurnTracker {
    fn observe(&mut self, frame: &Frame) -> Result<Vec<Observation>> {
        let mut news: Vec<Observation> = self.scene.see(frame)?.map(Observation::Obstructed).into_iter().collect();
        if let Some(bump) = self.scene.bump {
            self.pug_tracker.shift(bump);
            self.dice.shift(bump);
            self.squeezes.shift(bump);
            self.pug_px = self.pug_px.map(|px| px * bump.matrix2.determinant().abs().sqrt());
        }
        if self.scene.is_useless() {
            self.dice.forget_hands();
        }
        let moved = Some(Obstruction::Moved);
        if self.scene.obstruction == moved || news.contains(&Observation::Obstructed(moved)) {
            // Nothing lies where it did, so whatever seems to have been moved or thrown has not.
            (self.dice, self.pug_px, self.is_lost) = (dice::Dice::default(), None, true);
        }
        if !self.scene.is_repeat {
            self.trails.follow(frame.t, &self.scene.arms.hands);
        }
        if self.scene.is_useless() || self.scene.is_repeat || self.scene.is_blurred {
            return Ok(news);
        }
        let frame = &self.scene.readable(frame);
        // A bead that a shoulder has hidden until now would look new, as a tongue does.
        self.scene.clear_the_table(&frame.image);
        if self.pug_px.is_none() && frame.t - self.surveyed_s > 0.7 {
            let (toys, rest) = checking::read(&frame.image, &self.profile, &mut Stages::default())?;
            if let Some(rest) = rest {
                self.profile = rest;
                self.scene.forget_the_table();
            }
            self.pug_px = toys.pug_px().filter(|_| toys.plain_pugs().count() >= checking::FEWEST_PUGS);
            self.scene.area = toys.play_area(self.scene.picture);
            self.light = toys.light;
            self.surveyed_s = if self.pug_px.is_some() { f64::MIN } else { frame.t };
        }
        let Some(pug_px) = self.pug_px else { return Ok(news) };
        let regions = self.regions_to_read(pug_px);
        if regions.is_empty() {
            return Ok(news);
        }
        self.looked_s = frame.t;
        let light = self.profile.light_in(&frame.image).unwrap_or(self.light);
        let sight = Sight {
            image: &frame.image,
            at_rest: self.scene.at_rest(),
            profile: &self.profile,
            pug_px,
            light,
            is_from_the_edge: self.scene.area.is_some(),
        };
        let mut toys = sight.read_each(&regions)?;
        self.light = toys.light;
        self.look_closer(sight, &mut toys)?;
        let look = Look {
            t: frame.t,
            sight,
            toys,
            regions,
            scene: &self.scene,
            trails: &self.trails,
            seats: &self.seats,
            pug_px,
        };

        let is_afresh = self.is_lost && look.regions == [self.scene.window];
        if self.pug_tracker.is_empty() || is_afresh || (!self.has_started && look.is_at_rest()) {
            self.pug_tracker.take_stock(&look, self.has_started);
            self.is_lost &= self.scene.has_arms();
        }
        news.extend(self.pug_tracker.see(&look).into_iter().filter(|_| self.has_started && !self.is_lost));
        news.extend(self.dice.see(&look)?);
        let squeezed = self.squeezes.see(&look, &mut self.pug_tracker, &self.profile.palette);
        if squeezed.iter().any(|news| matches!(news, Observation::Revealed { .. })) {
            news.extend(self.dice.play_on());
        }
        news.extend(squeezed);
        self.has_started |=
            news.iter().any(|news| matches!(news, Observation::Rolled { .. } | Observation::Revealed { .. }));
        Ok(news)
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
        if self.scene.has_arms() || !self.busy.is_empty() { Tempo::Handling } else { Tempo::Waiting }
    }

    fn arms(&self) -> Option<&[DetectedHand]> {
        Some(&self.scene.arms.hands)
    }

    fn view(&self) -> View {
        let read = |patch: &toys::Patch| (patch.color(&self.profile.palette), patch.at);
        let named = |(color, at): (Reading<Color>, Vec2)| Some((color.best()?.clone(), at));
        let (sure, unsure): (Vec<_>, Vec<_>) = self.dice.lying().iter().map(read).partition(|die| die.0.is_sure());
        View {
            hands: self.scene.hands(&self.seats),
            dice: sure.into_iter().filter_map(named).collect(),
            unsure_dice: unsure.into_iter().map(|(_, at)| at).collect(),
            tongues: self.squeezes.showing(self.scene.t).iter().map(read).filter_map(named).collect(),
            pugs: self.pug_tracker.places(),
            ruler: self.pug_px.map(|pug_px| Ruler {
                picture: self.scene.picture,
                perspective: self.scene.area.map(|area| area.perspective).unwrap_or_default(),
                hand_px: PUGS_IN_A_HAND * pug_px,
            }),
        }
    }

    fn taught(&self) -> Option<Profile> {
        self.was_taught.then(|| self.stored.clone())
    }
}
