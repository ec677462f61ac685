//! What passes between the tracker and the judge of Tongues Out!

use base::seat::Seat;
use engine::tracking::{Hand, Mark, Obstruction, Ruler, Visible};
use glam::Vec2;
use rules::Color;
use serde::{Deserialize, Serialize};
use vision::Reading;

#[derive(Debug, Clone, PartialEq)]
pub enum Observation {
    /// The picture has become useless, or with `None` usable again.
    Obstructed(Option<Obstruction>),

    /// Both dice were thrown and have stopped. A die that is out of view or cocked is `Absent`.
    Rolled { dice: [Reading<Color>; 2], by: Reading<Seat> },
    /// One squeeze showed a tongue.
    Revealed { color: Reading<Color>, pug: PugId, from: Zone, at: Vec2, by: Reading<Seat> },
    /// A pug was held up for long enough to be squeezed, and put back with no tongue seen.
    Handled { pug: PugId, from: Zone, by: Reading<Seat> },
    /// A pug that was lifted stands on the table again. `to` is `from` if it went back to its spot.
    PutDown { pug: PugId, from: Zone, to: Zone, moved_spot: bool },
    /// A pug stands on the table with its tongue out.
    TongueStuck { at: Vec2 },
    /// No hand is in view and the pugs stand still. Sent when the count of the middle changes.
    Counted { middle: usize },
}

/// The same number means the same pug. A pug whose identity was lost gets a new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PugId(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Middle,
    Parklet(Seat),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Watch {
    /// The players sit here.
    Seats(Vec<Seat>),
    /// The players say that the last tongue had this colour.
    TongueWas(Color),
    /// The players say that the last roll showed these, in the order reported.
    DiceWere([Color; 2]),
}

/// It holds no tongue that is back in.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct View {
    pub hands: Vec<Hand>,
    /// Those whose colour is sure.
    pub dice: Vec<(Color, Vec2)>,
    pub unsure_dice: Vec<Vec2>,
    pub tongues: Vec<(Color, Vec2)>,
    pub pugs: Vec<(PugId, Zone, Vec2)>,
    pub ruler: Option<Ruler>,
}

impl View {
    /// Where the pugs of the middle stand.
    pub(crate) fn middle(&self) -> Vec<Vec2> {
        self.pugs.iter().filter(|pug| pug.1 == Zone::Middle).map(|pug| pug.2).collect()
    }

    pub(crate) fn all_dice(&self) -> impl Iterator<Item = Vec2> {
        self.dice.iter().map(|die| die.1).chain(self.unsure_dice.iter().copied())
    }
}

impl Visible for View {
    fn hands(&self) -> &[Hand] {
        &self.hands
    }

    fn ruler(&self) -> Option<Ruler> {
        self.ruler
    }

    fn marks(&self) -> Vec<Mark> {
        let colors = self.dice.iter().chain(&self.tongues).map(|(color, at)| Mark::Named(color.clone(), *at));
        self.pugs.iter().map(|&(_, _, at)| Mark::Dot(at)).chain(colors).collect()
    }
}
