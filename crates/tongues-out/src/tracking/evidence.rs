//! What sight finds in each frame, as plain data. Every roll and squeeze is judged from these alone, with no picture.

use anyhow::Result;
use base::seat::Seat;
use base::source::Frame;
use engine::tracking::{Hand, Obstruction, Tempo};
use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};
use vision::arms::DetectedHand;
use vision::network::Region;
use vision::scene::Surroundings;

use crate::Profile;
use crate::sight::toys::{Patch, Toys};

/// A camera, or whatever stands in for one.
pub trait Eyes: Send {
    /// The `unsettled` places are looked at, among others. What does not fit this table is dropped from the `profile`.
    fn see(&mut self, frame: &Frame, unsettled: &[Vec2], profile: &mut Profile) -> Result<Moment>;

    /// A closer look at a die of the last frame, as at a photo.
    fn die_up_close(&mut self, die: &Patch, profile: &Profile) -> Result<Option<Patch>>;

    /// For the live picture and for guidance.
    fn hands(&self, _seats: &[Seat]) -> Vec<Hand> {
        Vec::new()
    }

    fn tempo(&self) -> Tempo {
        Tempo::Handling
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Moment {
    pub t: f64,
    /// Set when the picture becomes useless, or with `Some(None)` usable again.
    pub obstruction: Option<Option<Obstruction>>,
    pub is_useless: bool,
    /// A knock, from the old picture to the new; or a move, after which nothing lies where it did.
    pub bump: Option<Affine2>,
    pub is_moved: bool,
    /// Unless the frame was a repeat.
    pub hands: Option<Vec<DetectedHand>>,
    /// Unless no part of the table was read.
    pub finds: Option<Finds>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Finds {
    pub scene: Surroundings,
    /// The parts of the picture that were read.
    pub regions: Vec<Region>,
    pub toys: Toys,
    /// The tongues whose places look as they did before any hand came, or only lie in its shadow.
    pub unchanged: Vec<Vec2>,
    pub pug_px: f32,
}

impl Finds {
    pub fn takes_in(&self, at: Vec2) -> bool {
        self.regions.iter().any(|region| region.contains(at))
    }

    pub fn is_whole(&self) -> bool {
        self.regions == [self.scene.bounds.window]
    }
}
