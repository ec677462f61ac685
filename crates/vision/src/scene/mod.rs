//! The cheap look at every frame: what moves, where the people are, and whether the camera can still see.

mod area;
mod background;
mod border;
mod clarity;
mod hands;
mod mishaps;
mod motion;
mod report;
mod surroundings;
mod upright;

use std::sync::Arc;

use anyhow::Result;
pub use area::PlayArea;
use background::{Activity, BackgroundModel};
use base::seat::Seat;
use base::source::Frame;
pub use border::window_of;
pub use clarity::flaw_of;
use glam::{Affine2, Vec2};
pub use hands::HandTracker;
use image::RgbImage;
use motion::Change;
pub use report::{Hand, Obstruction};
use surroundings::RESTING;
pub use surroundings::{Bounds, Surroundings};
pub use upright::Upright;

use super::arms::{self, Arms, DetectedHand};
use super::flow::Landmarks;
use super::network::{Region, size_of};
use crate::calibration::Profile;

/// Nobody keeps this still, so what does has become part of the table.
const FROZEN_S: f64 = 3.0;
/// A camera's first frames are often dark or torn.
const WARM_UP_S: f64 = 0.15;
const OBSTRUCTED_S: f64 = 0.7;
/// A border is looked for during this long after the whole picture has changed, and must then stay for half of it.
const REFRAMED_S: f64 = 1.0;
/// A camera that was swung away is reported for this long, while tracking goes on with whatever it sees.
const MOVE_REPORTED_S: f64 = 5.0;
/// Motion within this many picture heights of someone, or of the edge, is put down to the players.
const FIDGET_REACH: f32 = 0.12;
const RIM: f32 = 0.2;
/// Arms that hide this share of the picture change as much of it, with their shadows, as a move of the camera does.
const BLOCKING: f32 = 0.2;

#[derive(Default)]
pub struct Scene {
    pub t: f64,
    /// The time since the frame before.
    pub step_s: f64,
    pub picture: Vec2,
    /// The picture without any plain border.
    pub window: Region,
    /// Set by the game, if it is seen from the table's edge.
    pub area: Option<PlayArea>,
    pub arms: Arc<Arms>,
    /// Points of the picture where a piece may have moved since the frame before.
    pub moving: Vec<Vec2>,
    /// When a piece last moved, or a hand that is not resting.
    pub moved_s: f64,
    /// When something last moved in the middle of the table, away from everyone.
    pub table_moved_s: f64,
    /// So many more points of the small view may change in a still scene, as in a steadied clip.
    pub shimmer: usize,
    /// What lies within this many picture heights of a reaching hand may be held in it.
    pub held_reach: f32,
    /// A hand that keeps still at the edge for this long may be holding something up, and not resting.
    pub held_s: f64,
    /// Set for one frame after a knock: from the old picture to the new.
    pub bump: Option<Affine2>,
    pub obstruction: Option<Obstruction>,
    /// Whether the newest frame was the one before it, sent again.
    pub is_repeat: bool,
    pub is_blurred: bool,
    reported: Option<Obstruction>,
    move_reported_until_s: f64,
    previous: Option<Arc<RgbImage>>,
    /// When each pixel of the small view last changed.
    changed_s: Vec<f64>,
    started_s: f64,
    background: Option<BackgroundModel>,
    /// The small view and the whole frame when nothing but people last moved, to tell a knock by.
    steady: Option<(Arc<RgbImage>, Arc<RgbImage>)>,
    /// When anything else last moved, also at the edge.
    shaken_s: f64,
    compared_s: f64,
    found_arms_s: f64,
    usual_brightness: Option<f32>,
    seeing_s: f64,
    hands: HandTracker,
    repeats: mishaps::Repeats,
    focus: mishaps::Focus,
    clarity: clarity::Clarity,
    /// When most of the picture last changed at once.
    upheaval_s: f64,
    /// Since when the picture has had another border than the window allows for.
    reframed_s: Option<f64>,
    /// The newest frame, if its border has been painted black.
    blacked_out: Option<Frame>,
}

impl Scene {
    pub fn new<P>(profile: &Profile<P>) -> Self {
        Self { usual_brightness: profile.light.as_ref().map(|light| light.brightness), ..Self::default() }
    }

    pub fn still_s(&self) -> f64 {
        self.t - self.moved_s
    }

    /// The newest frame, small.
    pub fn view(&self) -> Option<&Arc<RgbImage>> {
        self.previous.as_ref()
    }

    /// The frame that was seen last, as it is to be read.
    pub fn readable(&self, frame: &Frame) -> Frame {
        self.blacked_out.as_ref().unwrap_or(frame).clone()
    }

    /// Each part of the table as it was when it last lay still and open.
    pub fn at_rest(&self) -> Option<&RgbImage> {
        self.background.as_ref().map(|background| &background.image)
    }

    /// Clears that picture of people who were there from the start. Only from above is there table all round them to tell by.
    pub fn clear_the_table(&mut self, image: &RgbImage) {
        if let (Some(background), Some(view), None) = (&mut self.background, &self.previous, self.area) {
            background.remove_first_ghosts(self.t, view, image);
        }
    }

    /// A frame with the people taken out, wherever the table under them has been seen since `since_s`.
    pub fn uncover(&self, image: &RgbImage, since_s: f64) -> RgbImage {
        self.background.as_ref().map_or_else(|| image.clone(), |background| background.uncover(image, since_s))
    }

    /// Places that someone has hidden ever since `since_s`.
    pub fn unseen(&self, since_s: f64) -> impl Iterator<Item = Vec2> {
        self.background.iter().flat_map(move |background| background.unseen(since_s))
    }

    /// Places that have changed after `since_s`, and that nobody hides now.
    pub fn changed_since(&self, since_s: f64) -> impl Iterator<Item = Vec2> {
        let (scale, width) = (self.picture_from_view(), arms::view_size(self.window).x as usize);
        let changed = self.changed_s.iter().enumerate().filter(move |(_, changed_s)| **changed_s > since_s);
        changed
            .map(move |(pixel, _)| scale.transform_point2(Vec2::new((pixel % width) as f32, (pixel / width) as f32)))
            .filter(|&at| !self.arms.hide(at, 0.0))
    }

    pub fn report_a_move(&mut self) {
        self.move_reported_until_s = self.t + MOVE_REPORTED_S;
    }

    /// The table in view is not the one that the profile knew.
    pub fn forget_the_table(&mut self) {
        self.usual_brightness = None;
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { picture: self.picture, window: self.window, area: self.area }
    }

    pub fn depth(&self, at: Vec2) -> f32 {
        self.bounds().depth(at)
    }

    pub fn surroundings(&self) -> Surroundings {
        let (hands, people) = (self.arms.hands.clone(), self.arms.people.clone());
        Surroundings {
            t: self.t,
            bounds: self.bounds(),
            hands,
            people,
            has_arms: self.has_arms(),
            still_s: self.still_s(),
        }
    }

    /// The hands that are not resting at the edge.
    pub fn reaching(&self) -> impl Iterator<Item = &DetectedHand> {
        self.arms.hands.iter().filter(|hand| !hand.is_resting)
    }

    /// Whether the newest frame is plainly from the table's edge. It is for a game that has no pieces in view to tell by.
    pub fn looks_oblique(&self) -> Result<bool> {
        let Some((view, background)) = self.previous.as_ref().zip(self.background.as_ref()) else { return Ok(false) };
        arms::looks_oblique(view, &background.view)
    }

    /// Whether anyone is reaching over the table.
    pub fn has_arms(&self) -> bool {
        self.reaching().any(|hand| hand.strength > 0.25)
            || self.arms.points().any(|at| self.depth(at) > 1.2 * RESTING.1)
    }

    pub fn hands(&self, seats: &[Seat]) -> Vec<Hand> {
        let seated = |hand: &DetectedHand| {
            let seat = *arms::seat_towards(hand.owner, seats).best()?;
            Some(Hand {
                fingertips: self.arms.front_of(hand),
                seat,
                is_idle: !hand.has_moved || hand.stayed_s > RESTING.0,
            })
        };
        let is_unmatched = |faded: &&DetectedHand| self.arms.hands.iter().all(|hand| !hand.is_owned_from(faded.owner));
        self.arms
            .hands
            .iter()
            .chain(self.hands.faded(self.found_arms_s).filter(is_unmatched))
            .filter_map(seated)
            .collect()
    }

    /// Returns news of an obstruction, if there is any.
    pub fn see(&mut self, frame: &Frame) -> Result<Option<Option<Obstruction>>> {
        self.bump = None;
        self.fit(frame);
        // A border's colour would be taken for the light's, unless that is measured against the bare table's.
        let misleads = self.usual_brightness.is_none() && self.window != Region::whole(&frame.image);
        self.blacked_out =
            misleads.then(|| Frame { t: frame.t, image: Arc::new(border::blacked_out(&frame.image, self.window)) });
        let frame = &self.readable(frame);
        let view = Arc::new(arms::view_of(&frame.image, self.window)?);
        let previous = self.previous.clone().unwrap_or_else(|| view.clone());
        let change = Change::between(&previous, &view);
        let changed: Vec<usize> = change.pixels().collect();
        self.is_repeat = self.repeats.is_one(frame, changed.len());
        if self.is_repeat {
            return Ok(None);
        }
        (self.step_s, self.t) = (frame.t - self.t, frame.t);
        if changed.len() > view.len() / 3 / 3 {
            (self.shaken_s, self.upheaval_s) = (frame.t, frame.t);
        }
        changed.iter().for_each(|&pixel| self.changed_s[pixel] = frame.t);

        let is_blind = self.is_blind(&view);
        if !is_blind {
            self.seeing_s = frame.t;
            self.clarity.see(frame.t, &frame.image, self.window, &view)?;
        }
        let flaw = self.clarity.lasting_flaw().filter(|_| !is_blind);
        if is_blind || flaw.is_some() {
            let covered = (frame.t - self.seeing_s > OBSTRUCTED_S).then_some(Obstruction::Covered);
            self.obstruction = flaw.or(covered).or(self.obstruction);
            (self.moved_s, self.table_moved_s, self.shaken_s) = (frame.t, frame.t, frame.t);
            (self.arms, self.is_blurred) = (Arc::default(), true);
        } else {
            self.obstruction = None;
            let was_blurred = self.is_blurred;
            self.is_blurred = self.focus.is_lost(frame.t, &frame.image, self.window) || self.clarity.flaw().is_some();
            self.look_for_a_knock(&view, frame)?;
            let is_afresh = self.bump.is_some() || self.obstruction.is_some() || self.t - self.started_s < WARM_UP_S;
            let kept = self.background.take().filter(|_| !is_afresh);
            let mut background =
                kept.unwrap_or_else(|| BackgroundModel::new(frame.t, &view, &frame.image, self.window));
            background.remove_ghosts(self.t, &view, &frame.image);
            self.find_arms(&view, &background, !changed.is_empty() || is_afresh)?;
            // Every edge changes when the focus goes and when it comes back.
            if !(self.is_blurred || was_blurred) {
                let sharp: Vec<usize> = changed.into_iter().filter(|&pixel| change.is_sharp(pixel)).collect();
                self.note_motion(&sharp, &background);
                background.update((self.t, self.step_s), &view, &frame.image, &self.activities(&sharp, &background));
            }
            self.background = Some(background);
        }
        self.previous = Some(view);
        let report = self.obstruction.or((frame.t < self.move_reported_until_s).then_some(Obstruction::Moved));
        Ok((std::mem::replace(&mut self.reported, report) != report).then_some(report))
    }

    /// Starts again if the picture has another size, or another border.
    fn fit(&mut self, frame: &Frame) {
        let (picture, t) = (size_of(&frame.image), frame.t);
        let is_resized = picture != self.picture;
        // Only a picture that can be seen shows where its border ends.
        let is_due = self.seeing_s == self.t && (self.t - self.upheaval_s < REFRAMED_S || self.reframed_s.is_some());
        let window = if is_resized || is_due { window_of(&frame.image) } else { self.window };
        let is_reframed = window.low.distance(self.window.low).max(window.high.distance(self.window.high)) > 8.0;
        self.reframed_s = is_reframed.then(|| self.reframed_s.unwrap_or(t));
        let is_in_play = self.background.is_some() && self.t - self.started_s > REFRAMED_S;
        if is_resized || self.reframed_s.is_some_and(|since_s| !is_in_play || t - since_s > REFRAMED_S / 2.0) {
            let is_rescaled = is_resized && picture.angle_to(self.picture).abs() < 0.01;
            *self = Self {
                picture,
                window,
                area: self.area.filter(|_| is_rescaled),
                bump: (is_resized && self.previous.is_some()).then(|| Affine2::from_scale(picture / self.picture)),
                t,
                moved_s: t,
                table_moved_s: t,
                shaken_s: t,
                seeing_s: t,
                started_s: t,
                changed_s: vec![f64::MIN; arms::view_size(window).element_product() as usize],
                usual_brightness: self.usual_brightness,
                shimmer: self.shimmer,
                held_reach: self.held_reach,
                held_s: self.held_s,
                obstruction: self.obstruction,
                reported: self.reported,
                move_reported_until_s: if is_in_play && !is_rescaled { t + MOVE_REPORTED_S } else { 0.0 },
                upheaval_s: t,
                ..Self::default()
            };
        }
    }

    /// Whether nothing in the newest frame is to be believed.
    pub fn is_useless(&self) -> bool {
        self.obstruction.is_some() || self.clarity.flaw() == Some(Obstruction::Grey)
    }

    fn is_blind(&self, view: &RgbImage) -> bool {
        let limit = 255.0 * self.usual_brightness.map_or(0.09, |usual| (0.3 * usual).clamp(0.04, 0.13));
        view.iter().filter(|&&level| f32::from(level) > limit).count() < view.len() / 500
    }

    /// From the small view's pixels to the picture's.
    fn picture_from_view(&self) -> Affine2 {
        let scale = self.window.size() / arms::view_size(self.window);
        Affine2::from_translation(self.window.low + 0.5 * scale - 0.5) * Affine2::from_scale(scale)
    }

    /// Once for each time that things stop.
    fn look_for_a_knock(&mut self, view: &Arc<RgbImage>, frame: &Frame) -> Result<()> {
        // From the table's edge, an arm that is raised near the lens can fill the picture.
        let is_blocked = self.area.is_some() && self.arms.share() > BLOCKING;
        if self.is_blurred || is_blocked || (self.t - self.shaken_s <= 0.25 && self.steady.is_some()) {
            return Ok(());
        }
        let steady = self.steady.replace((view.clone(), frame.image.clone()));
        let Some((was, image)) = steady.filter(|_| self.compared_s < self.shaken_s) else { return Ok(()) };
        self.compared_s = self.t;
        let change = Change::between(&was, view);
        let changed = change.pixels().count();
        if changed > 60 {
            let (bump, scale) =
                (Landmarks::of(&image)?.find_in(&frame.image, Affine2::IDENTITY)?, self.picture_from_view());
            // Hands that hide most of the landmarks can fake a knock, but then it explains little.
            let explains = |bump: &Affine2| {
                let knocked = motion::knocked(&was, scale.inverse() * *bump * scale);
                10 * Change::between(&knocked, view).pixels().count() < 6 * changed
            };
            self.bump = bump.filter(explains);
            let unexplained = change.pixels().filter(|&it| change.is_sharp(it) || !motion::is_shaded([&was, view], it));
            if bump.is_none() && unexplained.count() > view.len() / 3 / 2 {
                (self.obstruction, self.move_reported_until_s) = (Some(Obstruction::Moved), self.t + MOVE_REPORTED_S);
            }
        }
        Ok(())
    }

    fn find_arms(&mut self, view: &RgbImage, background: &BackgroundModel, has_changed: bool) -> Result<()> {
        if has_changed || (!self.arms.is_empty() && self.t - self.found_arms_s > 0.2) {
            let is_lively =
                |at: Vec2| self.t - self.changed_s[at.y as usize * view.width() as usize + at.x as usize] < FROZEN_S;
            let mut arms =
                Arms::find(view.clone(), &background.view, self.window, self.picture, self.area.is_some(), is_lively)?;
            self.hands.follow(self.t, &mut arms.hands, self.window.size().min_element());
            for hand in &mut arms.hands {
                hand.is_resting = self.bounds().is_resting(hand, self.held_s);
            }
            (self.arms, self.found_arms_s) = (Arc::new(arms), self.t);
        }
        Ok(())
    }

    fn note_motion(&mut self, pixels: &[usize], background: &BackgroundModel) {
        let (scale, width, height) =
            (self.picture_from_view(), background.view.width() as usize, self.window.size().min_element());
        let place = |&pixel: &usize| scale.transform_point2(Vec2::new((pixel % width) as f32, (pixel / width) as f32));
        let points: Vec<Vec2> =
            pixels.iter().filter(|&&pixel| !background.is_restless(background.tile_of(pixel))).map(place).collect();
        let is_enough = |points: &mut dyn Iterator<Item = &Vec2>| points.nth(2 + self.shimmer).is_some();
        let moving: Vec<Vec2> = points.iter().copied().filter(|&at| !self.arms.hide(at, 0.04 * height)).collect();
        let apart = || moving.iter().filter(|&&at| !self.arms.hide(at, FIDGET_REACH * height));
        let is_by_a_reach = |at: &&Vec2| self.reaching().any(|hand| hand.fingertips.distance(**at) < 0.2 * height);
        let (is_shaken, table_moves) =
            (is_enough(&mut apart()), is_enough(&mut apart().filter(|&&at| self.depth(at) > RIM)));
        let moves = is_shaken || is_enough(&mut points.iter().filter(is_by_a_reach));
        for (has_happened, when) in
            [(is_shaken, &mut self.shaken_s), (table_moves, &mut self.table_moved_s), (moves, &mut self.moved_s)]
        {
            *when = if has_happened { self.t } else { *when };
        }
        self.moving = moving;
    }

    fn activities(&self, moving: &[usize], background: &BackgroundModel) -> Vec<Activity> {
        let reach_px = self.held_reach * self.window.size().min_element();
        let activity = |place: Region| {
            let middle = place.low.midpoint(place.high);
            Activity {
                moves: false,
                is_covered: self.arms.hide(middle, 0.7 * place.size().x),
                is_by_a_hand: self.reaching().any(|hand| hand.fingertips.distance(middle) < reach_px),
            }
        };
        let (mut activities, mut counts): (Vec<Activity>, Vec<usize>) =
            background.places().map(|place| (activity(place), 0)).unzip();
        for tile in moving.iter().map(|&pixel| background.tile_of(pixel)) {
            counts[tile] += 1;
            activities[tile].moves = counts[tile] > self.shimmer / 20;
        }
        activities
    }
}
