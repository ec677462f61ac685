//! What a game must be for the engine to referee it.

use std::fmt::Debug;

use base::seat::Seat;
use base::source::Source;
use image::RgbImage;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::journal::{Call, Entrant, Scorebook};
use super::judge::{Caller, Situation};
use super::narrator::Words;

/// A game, whole: its [`Rules`](super::journal::Rules), its [`Judging`](super::judge::Judging), its [`Words`],
/// and what is below. It is implemented by the game's state.
pub trait Game: Words {
    /// The game's own part of the board. It must hold nothing that the players may not see.
    type Standing: Data + Serialize;

    /// `secret_shows` while the last call's secret may still be seen on the table.
    fn standing(book: &Scorebook<Self>, secret_shows: bool) -> Self::Standing;

    /// A deed as the board lists it, with anything that the players must remember for themselves left blank.
    fn concealed(deed: &Self::Deed) -> Self::Deed {
        deed.clone()
    }

    /// A correction that was made from a concealed deed, with its blanks filled in from the real one.
    fn unconcealed(correction: Self::Deed, _real: &Self::Deed) -> Self::Deed {
        correction
    }

    /// What the referee, as a player, wants the child to move for it just now.
    fn referee_wants(_book: &Scorebook<Self>) -> Option<Self::Target> {
        None
    }

    /// What a referee who plays must know of the table from this deed on. It is an object, which joins the deed's
    /// note of places.
    fn referee_notes(_deed: &Self::Deed, _places: &Self::Places, _now: Situation<Self>) -> Option<Value> {
        None
    }

    /// What it takes to referee the clip of the last of these calls again.
    fn rerun(_calls: &[Call<Self>], _correction: Option<&Self::Deed>, _variant: &Self::Variant) -> Rerun {
        Rerun::default()
    }

    /// Works out a job that its tracker left to a [helper](base::helper).
    fn help(_order: &str, _image: &RgbImage) -> anyhow::Result<String> {
        anyhow::bail!("this game has no jobs")
    }

    /// A whole game on a simulated table.
    fn demo(seed: u64) -> anyhow::Result<Demo<Self>>;
}

/// Where the clip of a call starts, and how `pugeye referee` is to take it up.
#[derive(Default)]
pub struct Rerun {
    /// When the pieces came to rest, if that is on record.
    pub at_rest_s: Option<f64>,
    /// Whose turn it was then.
    pub starter: Option<usize>,
    pub flags: Vec<String>,
}

/// What a referee would be told before a real game, and nothing of the simulator's truth.
pub struct Demo<G: Game> {
    /// Delivers frames as fast as they are read.
    pub source: Box<dyn Source>,
    pub players: Vec<Entrant>,
    pub caller: Caller<G::Goal>,
}

/// The children who play in every game's demo. They sit opposite each other.
pub fn demo_children() -> (Vec<Entrant>, Vec<Seat>) {
    let seated = |(name, hour): (&str, u8)| Some(Entrant::new(name, Seat::try_from(hour).ok()?));
    [("Ana", 9), ("Ben", 3)].into_iter().filter_map(seated).map(|child| (child.clone(), child.seat)).unzip()
}

/// A plain value.
pub trait Data: Clone + Debug + PartialEq + Send + Sync + 'static {}

impl<T: Clone + Debug + PartialEq + Send + Sync + 'static> Data for T {}

/// A value that goes into a file.
pub trait Stored: Data + Serialize + DeserializeOwned {}

impl<T: Data + Serialize + DeserializeOwned> Stored for T {}

/// Stands for something that a game does not have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Never {}
