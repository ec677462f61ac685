//! A tangle as it lay before anyone pulled, as plain data.

use glam::Vec2;
use rules::Dog;
use serde::{Deserialize, Serialize};
use vision::calibration::Perspective;
use vision::color::median;
use vision::cords::length_of;

use crate::Profile;
use crate::sight::leads::{Lead, MultiPassTrace, Tangle};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Landing {
    /// Each ball's place and width. They keep their order through later looks.
    pub balls: Vec<(Vec2, f32)>,
    /// What each look made of it, and all of them together.
    pub looks: Vec<Tangle>,
    pub tangle: Tangle,
    pub in_play: Vec<Dog>,
    /// Whether set-up learnt any dog's outline.
    pub knows_outlines: bool,
    pub perspective: Perspective,
    pub picture: Vec2,
}

impl Landing {
    pub fn of(trace: &MultiPassTrace, balls: Vec<(Vec2, f32)>, picture: Vec2, profile: &Profile) -> Self {
        Self {
            balls,
            looks: trace.looks().into(),
            tangle: trace.tangle(),
            in_play: trace.in_play().into(),
            perspective: trace.oblique().or(profile.table.as_ref().map(|table| table.perspective)).unwrap_or_default(),
            knows_outlines: profile.pieces.as_ref().is_some_and(|leads| !leads.dogs.is_empty()),
            picture,
        }
    }

    /// Dogs may have been left in the box, but then the others are usually plain.
    pub fn lacks_a_ball(&self) -> bool {
        let leads = &self.tangle.leads;
        self.balls.len() < if leads.iter().all(Lead::is_sure) { leads.len() } else { self.in_play.len() }
    }

    pub fn is_at_a_ball(&self, at: Vec2, widths: f32) -> bool {
        self.balls.iter().any(|&(ball, width)| at.distance(ball) < widths * width)
    }

    pub fn on_table(&self, at: Vec2) -> Vec2 {
        self.perspective.table_from_image(at, self.picture)
    }

    /// On the table, if any was traced.
    pub fn lead_length(&self) -> Option<f32> {
        let routes = self.tangle.leads.iter().filter_map(|lead| lead.options.first());
        median(routes.map(|route| length_of(&Vec::from_iter(route.path.iter().map(|&at| self.on_table(at))))))
    }
}
