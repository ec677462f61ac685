//! What a session is started with.

use std::path::PathBuf;

use base::source::Source;

use crate::journal::{Keeping, Setup};
use crate::judge::Caller;
use crate::narrator::Narration;
use crate::{Demo, Game};

pub struct Options<G: Game> {
    pub setup: Setup<G>,
    pub profile: G::Profile,
    pub keeping: Keeping,
    pub caller: Caller<G::Goal>,
    pub narration: Narration,
    /// Whether the set-up's seats are only guesses, so that each player is asked to wave.
    pub asks_seats: bool,
    /// Whether a new match opens with a practice round.
    pub practice: bool,
    /// A question that was open when this match was last on a screen.
    pub question: Option<super::Suspended>,
    /// Whether to hold the last seconds in memory, for the photo finish and for reporting a wrong call.
    pub replay: bool,
    /// Whether to hold the picture of each recent gesture even with no replay, for reporting a wrong call.
    pub album: bool,
    /// A folder for a picture and a clip of each photo finish.
    pub evidence: Option<PathBuf>,
}

impl<G: Game> Options<G> {
    /// The referee calls the goals, in English, and nothing is stored.
    pub fn new(setup: Setup<G>) -> Self {
        Self {
            setup,
            profile: G::default_profile(),
            keeping: Keeping::Nowhere,
            caller: Caller::Referee,
            narration: Narration::default(),
            asks_seats: false,
            practice: false,
            question: None,
            replay: false,
            album: false,
            evidence: None,
        }
    }

    /// The options for a simulated game, and its pictures.
    pub fn for_demo(demo: Demo<G>, seed: u64) -> (Self, Box<dyn Source>) {
        (Self { caller: demo.caller, ..Self::new(Setup { seed, ..Setup::new(demo.players) }) }, demo.source)
    }
}
