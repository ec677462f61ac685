//! What passes between the tracker and the judge of Dog Rush.

use base::seat::Seat;
use engine::tracking::{Hand, Mark, Obstruction, Ruler, Visible};
use glam::Vec2;
use rules::Dog;
use serde::{Deserialize, Serialize};
use vision::Reading;

#[derive(Debug, Clone, PartialEq)]
pub enum Observation {
    /// The picture has become useless, or with `None` usable again.
    Obstructed(Option<Obstruction>),

    /// A hand holds the leads over the table. It can be missed.
    LeadsHeld,
    /// A tangle lies there whose drop was not seen, so it is no round.
    LeftLying,
    /// A new tangle lies still. `all_in_view` is false if a dog or ball in play is outside the picture.
    Landed { all_in_view: bool },
    /// A ball has been pulled, but its dog is still in doubt. `Pulled` follows.
    PullInDoubt { by: Reading<Seat> },
    /// The pulls of one round that began close together, earliest first. At most one for each `Landed`.
    Pulled(Pulls),
    /// After `Pulled` left its dog in doubt, this dog has come to that seat. It may be sent again.
    PulledOut { dog: Dog, by: Reading<Seat> },
    /// A hand disturbed the tangle without pulling a ball.
    Stirred { by: Reading<Seat> },
    /// The leads of the last `Landed` have left the table, pulled or not.
    Gathered,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Pulls {
    /// A tracker never reports it empty.
    pub pulls: Vec<Pull>,
    /// Every lead as it lay before the pull, for the photo finish.
    pub leads: Vec<LeadPath>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pull {
    pub by: Reading<Seat>,
    pub dog: Reading<Dog>,
    /// Where the ball lay.
    pub ball: Vec2,
    pub at_s: f64,
    /// How far `at_s` may be off, either way.
    pub error_s: f64,
}

impl Pull {
    /// How much later another pull came, if both were dated well enough to say.
    pub fn gap_ms(&self, later: &Self) -> Option<f64> {
        const MOST_ERROR_S: f64 = 0.25;
        (self.error_s.max(later.error_s) < MOST_ERROR_S).then_some((later.at_s - self.at_s) * 1000.0)
    }

    /// Whether a later pull is too close to this one to call.
    pub fn ties_with(&self, later: &Self) -> bool {
        /// The hair off 70 ms keeps rounding from moving the boundary.
        const DEAD_HEAT_S: f64 = 0.070 - 1e-9;
        // Even when it is as far off as it may be, the gap must be nearer to a win than to none.
        later.at_s - self.at_s < DEAD_HEAT_S.max(DEAD_HEAT_S / 2.0 + self.error_s.max(later.error_s))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct LeadPath {
    pub dog: Dog,
    /// From the dog to the ball.
    pub path: Vec<Vec2>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Watch {
    /// The players sit here.
    Seats(Vec<Seat>),
    /// These dogs are in play.
    Dogs(Vec<Dog>),
    /// In the touch game hands may rest on the leads and feel along them.
    Feeling(bool),
}

/// It holds no lead's path.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct View {
    pub hands: Vec<Hand>,
    pub dogs: Vec<(Dog, Vec2)>,
    pub balls: Vec<Vec2>,
    /// The middle of the leads as they last lay still, between rounds too.
    pub leads: Option<Vec2>,
    pub ruler: Option<Ruler>,
}

impl Visible for View {
    fn hands(&self) -> &[Hand] {
        &self.hands
    }

    fn ruler(&self) -> Option<Ruler> {
        self.ruler
    }

    fn marks(&self) -> Vec<Mark> {
        let dogs = self.dogs.iter().map(|&(dog, at)| Mark::Named(dog.into(), at));
        self.balls.iter().copied().map(Mark::Ring).chain(dogs).collect()
    }
}
