//! Eyes that see a simulated table with no picture, and make the errors that the camera's made on rendered ones.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::Result;
use base::source::Frame;
use glam::Vec2;
use sim::Random;
use sim::render::Solid;
use tongues_out::Profile;
use tongues_out::sight::attention::Attention;
use tongues_out::sight::camera::{CameraEyes, HELD_S};
use tongues_out::sight::toys::{PLAYED_WITHIN, Patch};
use tongues_out::sim::game::Turns;
use tongues_out::tracking::evidence::{Eyes, Finds, Moment};
use vision::arms::People;
use vision::calibration::{Perspective, focal_of};
use vision::color::median;
use vision::network::Region;
use vision::scene::{Bounds, HandTracker, PlayArea, Surroundings};

use super::finds::{Anchor, Find, FindNoise, anchors};
use super::truth::{BALL_WIDTH, TrueTable};
use super::{TurnRecord, blank};
use crate::evidence::is_kept_out;
use crate::evidence::noise::hands::{HandNoise, TrueHands};
use crate::evidence::noise::pool::Cursor;

#[derive(Default)]
pub struct TurnNoise {
    finds: FindNoise,
    hands: HandNoise,
}

struct Imagining {
    truths: Receiver<(TrueTable, People)>,
    noise: Arc<TurnNoise>,
    rng: Random,
    bounds: Bounds,
    pug_px: f32,
    before: Option<TrueTable>,
    anchors: Vec<(usize, Anchor)>,
    room: Vec<Vec<Find>>,
    surveys: usize,
    moved_s: f64,
    attention: Attention,
    hand_tracker: HandTracker,
    hand_cursors: BTreeMap<u8, Cursor>,
    cursors: BTreeMap<usize, Cursor>,
}

/// Shows those eyes the table.
pub struct Showing(Sender<(TrueTable, People)>);

impl TurnNoise {
    pub fn of(rendered: &[TurnRecord]) -> Result<Arc<Self>> {
        let mut noise = Self::default();
        for record in rendered.iter().filter(|record| !is_kept_out(record.table)) {
            noise.finds.learn(record)?;
            let frames = record.frames.iter().enumerate().filter_map(|(frame, seen)| {
                let hands = seen.moment.hands.iter().flatten().map(|&hand| (hand, None)).collect();
                let truth =
                    hands_of([&record.truths[frame.saturating_sub(1)], &record.truths[frame]], record.is_from_the_edge);
                seen.moment.hands.is_some().then_some((truth, hands))
            });
            noise.hands.learn(frames);
        }
        Ok(Arc::new(noise))
    }
}

fn hands_of([before, now]: [&TrueTable; 2], is_oblique: bool) -> TrueHands<'_> {
    let pieces = now.pieces.iter().filter(|it| it.is_lifted).map(|it| (it.at, BALL_WIDTH * it.axis.length())).collect();
    TrueHands { before: &before.hands, now: &now.hands, step_s: now.t - before.t, is_oblique, pieces }
}

impl Showing {
    /// The frame to give the tracker.
    pub fn show(&self, t: f64, game: &Turns, solids: &[Solid]) -> Result<Frame> {
        let (truth, people) = TrueTable::of(t, game, solids);
        self.0.send((truth, people.mask())).map_err(|_| anyhow::anyhow!("the eyes have closed"))?;
        Ok(blank(t))
    }
}

/// Those that make these errors, or with none a camera's.
pub fn eyes(
    noise: Option<Arc<TurnNoise>>,
    game: &Turns,
    profile: &Profile,
    seed: u64,
) -> (Box<dyn Eyes>, Option<Showing>) {
    match noise.map(|noise| Imagining::new(noise, game, seed)) {
        Some((eyes, showing)) => (Box::new(eyes), Some(showing)),
        None => (Box::new(CameraEyes::new(profile)), None),
    }
}

impl Imagining {
    fn new(noise: Arc<TurnNoise>, game: &Turns, seed: u64) -> (Self, Showing) {
        let (camera, (truth, _), (sender, truths)) =
            (&game.table.stage.camera, TrueTable::of(0.0, game, &[]), channel());
        let (picture, pugs) = (camera.size(), Vec::from_iter(truth.pieces.iter().filter(|it| !it.is_a_die)));
        let perspective = Perspective::tilted(camera.tilt(), focal_of(picture));
        let length = median(pugs.iter().map(|it| perspective.size_on_table(it.at, it.axis.length(), picture)));
        let places = Vec::from_iter(pugs.iter().map(|it| it.at));
        let area = length.and_then(|length| PlayArea::around(&places, PLAYED_WITHIN * length, perspective, picture));
        let mut rng = Random::new(seed);
        let eyes = Self {
            room: noise.finds.any_room(&mut rng, area.is_some()),
            bounds: Bounds { picture, window: Region { low: Vec2::ZERO, high: picture }, area },
            pug_px: median(pugs.iter().map(|it| it.axis.length())).unwrap_or(1.0),
            truths,
            noise,
            rng,
            before: None,
            anchors: Vec::new(),
            surveys: 0,
            moved_s: 0.0,
            attention: Attention::default(),
            hand_tracker: HandTracker::default(),
            hand_cursors: BTreeMap::new(),
            cursors: BTreeMap::new(),
        };
        (eyes, Showing(sender))
    }
}

impl Eyes for Imagining {
    fn see(&mut self, frame: &Frame, unsettled: &[Vec2], profile: &mut Profile) -> Result<Moment> {
        let ((now, people), t, bounds) = (self.truths.try_recv()?, frame.t, self.bounds);
        let before = self.before.replace(now.clone()).unwrap_or_else(|| now.clone());
        let truth = hands_of([&before, &now], bounds.area.is_some());
        let seen = self.noise.hands.imagine(&mut self.rng, &mut self.hand_cursors, truth);
        let mut hands = Vec::from_iter(seen.into_iter().map(|(hand, _)| hand));
        self.hand_tracker.follow(t, &mut hands, bounds.picture.min_element());
        hands.iter_mut().for_each(|hand| hand.is_resting = bounds.is_resting(hand, HELD_S));
        let has_arms = hands.iter().any(|hand| !hand.is_resting);
        let moved = (0..now.pieces.len()).filter(|&piece| now.has_moved(piece, &before));
        let moving = Vec::from_iter(moved.map(|piece| now.pieces[piece].at));
        self.moved_s = if has_arms || !moving.is_empty() { t } else { self.moved_s };
        let scene = Surroundings { t, bounds, hands: hands.clone(), people, has_arms, still_s: t - self.moved_s };
        let regions = self.attention.regions(&scene, &moving, unsettled, self.pug_px);
        self.surveys += usize::from(regions == [bounds.window]);
        self.anchors = anchors(&now, &before, bounds.area.is_some());
        let mut finds =
            (!regions.is_empty()).then(|| Finds { scene, regions, pug_px: self.pug_px, ..Finds::default() });
        if let Some(finds) = &mut finds {
            let around = (&self.anchors[..], &self.room[self.surveys % self.room.len()][..]);
            self.noise.finds.imagine(&mut self.rng, &mut self.cursors, around, finds, profile);
        }
        Ok(Moment { t, hands: Some(hands), finds, ..Moment::default() })
    }

    fn die_up_close(&mut self, die: &Patch, profile: &Profile) -> Result<Option<Patch>> {
        Ok(self.noise.finds.close_up(&mut self.rng, &self.anchors, die, profile))
    }
}
