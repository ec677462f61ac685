//! A look that is not needed at once, and so can be left to a helper while the watching goes on.

use std::sync::Arc;

use anyhow::Result;
use base::helper::{self, Ticket};
use engine::journal::Rules;
use image::RgbImage;
use rules::Dog;
use serde::{Deserialize, Serialize};
use vision::arms::People;

use super::multi_pass::{Earlier, Framed};
use super::{MultiPassTrace, Tangle};
use crate::{DogRush, Profile};

#[derive(Clone, Serialize, Deserialize)]
pub enum Look {
    /// Another at a tangle as it lay, from this one of the angles.
    Again(Framed, usize),
    /// At the leads of these dogs while they are being pulled.
    InPassing(Vec<Dog>, People, Option<Earlier>),
}

#[derive(Clone, Serialize, Deserialize)]
struct Order {
    look: Look,
    profile: Profile,
    /// A stored profile leaves this out.
    were_dropped: bool,
}

#[derive(Clone)]
pub struct Job {
    order: Order,
    image: Arc<RgbImage>,
    ticket: Option<Ticket>,
}

impl Job {
    /// It goes to the helper, if one is idle.
    pub fn start(look: Look, image: Arc<RgbImage>, profile: &Profile) -> Self {
        let were_dropped = profile.pieces.as_ref().is_some_and(|leads| leads.were_dropped);
        let order = Order { look, profile: profile.clone(), were_dropped };
        let job = || {
            Some(helper::Job { game: DogRush::id(), order: serde_json::to_string(&order).ok()?, image: image.clone() })
        };
        Self { ticket: helper::hand_over(job), order, image }
    }

    pub fn is_away(&self) -> bool {
        self.ticket.as_ref().is_some_and(|ticket| ticket.get().is_none())
    }

    /// The helper's answer, or else the same worked out here.
    pub fn finish(&self) -> Result<Tangle> {
        let answer = self.ticket.as_ref().and_then(|ticket| serde_json::from_str(ticket.get()?.as_ref()?).ok());
        answer.map_or_else(|| self.order.carry_out(&self.image), Ok)
    }
}

impl Order {
    fn carry_out(&self, image: &RgbImage) -> Result<Tangle> {
        match &self.look {
            Look::Again(framed, angle) => framed.read(image, &self.profile, *angle),
            Look::InPassing(dogs, people, earlier) => MultiPassTrace::in_passing(
                image,
                &self.profile,
                dogs,
                &|at, reach_px| people.hide(at, reach_px),
                earlier.as_ref(),
            ),
        }
    }
}

/// The helper's side.
pub fn help(order: &str, image: &RgbImage) -> Result<String> {
    let mut order: Order = serde_json::from_str(order)?;
    order.profile.pieces.iter_mut().for_each(|leads| leads.were_dropped = order.were_dropped);
    Ok(serde_json::to_string(&order.carry_out(image)?)?)
}
