//! What tracking tells the referee. Positions are in the picture's pixels and times in the source's seconds.

use glam::Vec2;

use crate::rules::{Color, Dog};
use crate::seat::Seat;
use crate::vision::Reading;

/// One finished gesture, or one change in the scene. Each is reported once.
#[derive(Debug, Clone, PartialEq)]
pub enum Observation {
    /// The picture has become useless, or with `None` usable again.
    Obstructed(Option<Obstruction>),

    /// A hand holds the leads over the table. It can be missed.
    LeadsHeld,
    /// A new tangle lies still. `all_in_view` is false if a dog or ball in play is outside the picture.
    Landed { all_in_view: bool },
    /// A ball has been pulled, but its dog is still in doubt. `Pulled` follows.
    PullInDoubt,
    /// The pulls of one round that began close together, earliest first. At most one for each `Landed`.
    Pulled(Pulls),
    /// A hand disturbed the tangle without pulling a ball.
    Stirred { by: Reading<Seat> },
    /// The leads of the last `Landed` have left the table, pulled or not.
    Gathered,

    /// Both dice were thrown and have stopped. A die that is out of view is `Absent`.
    Rolled { dice: [Reading<Color>; 2], by: Reading<Seat> },
    /// One squeeze showed a tongue.
    Revealed { color: Reading<Color>, pug: PugId, from: Place, at: Vec2, by: Reading<Seat> },
    /// A pug was held up for long enough to be squeezed, and put back with no tongue seen.
    Handled { pug: PugId, from: Place, by: Reading<Seat> },
    /// A pug that was lifted stands on the table again. `to` is `from` if it went back to its spot.
    PutDown { pug: PugId, from: Place, to: Place, moved_spot: bool },
    /// A pug stands on the table with its tongue out.
    TongueStuck { at: Vec2 },
    /// No hand is in view and the pugs stand still. Sent when the count of the middle changes.
    Counted { middle: usize },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstruction {
    /// The lens is covered, or the room is dark.
    Covered,
    /// The camera moved too far to be followed.
    Moved,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Pulls {
    /// Never empty.
    pub pulls: Vec<Pull>,
    /// Every lead as it lay before the pull, for the photo finish.
    pub leads: Vec<LeadPath>,
}

#[derive(Debug, Clone, PartialEq)]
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

/// The same number means the same pug. A pug whose identity was lost gets a new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PugId(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Middle,
    Parklet(Seat),
}

/// Where things are just now, for the live picture and for guiding a hand. It holds no secret:
/// no lead's path, and no hidden tongue.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct View {
    pub hands: Vec<Hand>,
    pub dogs: Vec<(Dog, Vec2)>,
    pub balls: Vec<Vec2>,
    pub dice: Vec<(Color, Vec2)>,
    pub tongues: Vec<(Color, Vec2)>,
    pub pugs: Vec<(PugId, Place, Vec2)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hand {
    pub fingertips: Vec2,
    /// Among the players' seats, or among all twelve if the tracker was given none.
    pub seat: Seat,
}
