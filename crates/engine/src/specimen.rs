//! The picture of each gesture, for a report.

use std::sync::Arc;

use base::source::Frame;
use image::RgbImage;
use rules::Color;
use serde_json::Value;
use vision::blanking::Spread;

use super::judge::{Beat, Judging};

/// Makes a picture's entry in `photos.json` from the colours that the players gave, if they fit it.
pub type Labeller = Arc<dyn Fn(&[Color]) -> Option<Value> + Send + Sync>;

/// It shows the whole room, so it is only in memory. It is not compressed, since that would hold up a phone's verdict.
#[derive(Clone)]
pub struct Specimen {
    pub(crate) picture: Arc<RgbImage>,
    pub(crate) spread: Spread,
    pub(crate) label: Option<Labeller>,
}

/// Picks the frame that shows each gesture.
#[derive(Default)]
pub(super) struct Sampler {
    /// The round as it lay before any move.
    opening: Option<Specimen>,
}

impl Sampler {
    pub fn sample<G: Judging>(
        &mut self,
        observation: &G::Observation,
        view: &G::View,
        frame: &Frame,
        profile: &G::Profile,
    ) -> Option<Specimen> {
        let label = G::labeller(observation, view, profile, frame.image.height());
        let mut now = Specimen { picture: frame.image.clone(), spread: G::spread(observation, view), label };
        match G::beat(observation) {
            Some(Beat::RoundBegan) => Some(self.opening.insert(now).clone()),
            Some(Beat::Finished(_)) => self.opening.take().map(|Specimen { picture, spread, .. }| {
                now.spread.resting.extend(spread.resting);
                Specimen { picture, ..now }
            }),
            _ => (now.label.is_some() || G::reading(observation).is_some()).then_some(now),
        }
    }
}
