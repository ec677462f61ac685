//! A hand on a still tangle may be holding it, or only pointing. One that holds it cannot move without it.

use glam::Vec2;
use vision::scene::Scene;

use super::limits::{DISTANCES, TIMES};
use super::race::Race;
use crate::sight::leads::Tangle;

pub struct Holders {
    fingertips: Vec<Vec2>,
    /// When they were last still there, or something moved.
    held_s: f64,
    /// Whether the whole tangle was in the picture.
    pub all_in_view: bool,
}

/// Whether a place has been out of sight ever since then.
pub fn was_hidden(at: Vec2, scene: &Scene, since_s: f64) -> bool {
    scene.unseen(since_s).any(|tile| tile.distance(at) < 0.4 * DISTANCES.grasp * scene.window.size().y)
}

impl Holders {
    /// The hands that have hidden a part of some lead ever since the tangle stopped moving, if there are any.
    /// A tangle that is partly out of the picture may be held by a hand that is out of it too.
    pub fn of(tangle: &Tangle, scene: &Scene, since_s: f64, all_in_view: bool) -> Option<Self> {
        let grasp_px = DISTANCES.grasp * scene.window.size().y;
        let paths = tangle.leads.iter().filter_map(|lead| lead.options.first()).flat_map(|best| &best.path);
        let hidden: Vec<Vec2> = paths.copied().filter(|&at| was_hidden(at, scene, since_s)).collect();
        let tips = scene.reaching().map(|hand| hand.fingertips);
        let fingertips: Vec<Vec2> = tips.filter(|tip| hidden.iter().any(|at| at.distance(*tip) < grasp_px)).collect();
        (!fingertips.is_empty() || !all_in_view).then_some(Self { fingertips, held_s: scene.t, all_in_view })
    }

    pub fn have_let_go(&mut self, scene: &Scene, race: &Race) -> bool {
        let is_there =
            |at: Vec2| self.fingertips.iter().any(|was| was.distance(at) < DISTANCES.grasp * scene.window.size().y);
        // With no hand in view, the race does not look at its pieces.
        let is_carried = self.fingertips.is_empty() && scene.table_moved_s > self.held_s;
        if is_carried || scene.reaching().any(|hand| is_there(hand.fingertips)) || !race.lies_as_it_did() {
            self.held_s = scene.t;
        }
        scene.t - self.held_s > TIMES.let_go
    }
}
