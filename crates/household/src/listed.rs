//! What the program needs of a game beyond refereeing it. The screens need `GameScreen` too.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use base::GameId;
use base::seat::Seat;
use engine::Game;
use engine::journal::Lines;
use engine::judge::Caller;
use engine::report::Grade;
use engine::session::Options;
use image::RgbImage;
use serde_json::Value;
use vision::Stages;
use vision::calibration::{Pieces, Profile};
use vision::seen::Seen;

use crate::class::FEWEST_PLAYERS;
use crate::history::{Digest, PastMatch};
use crate::settings::Lineup;

pub trait Listed: Game<Profile = Profile<<Self as Listed>::Pieces>> {
    type Pieces: Pieces;
    type Flags: Flags<Self>;

    /// The house rules that the settings remember.
    fn variant(lineup: &Lineup) -> Result<Self::Variant>;

    fn caller(_lineup: &Lineup) -> Caller<Self::Goal> {
        Caller::Referee
    }

    /// What `pugeye inspect` reports.
    fn inspect<'a>(photo: &RgbImage, profile: &'a Self::Profile, stages: &mut Stages) -> Result<Box<dyn Seen + 'a>>;

    /// Holds what `inspect` saw in a picture against its entry in `photos.json`. `None` if that is no such entry.
    fn grade(_label: &Value, _seen: &Value) -> Option<Grade> {
        None
    }

    /// `opening` is the last deed that opened a round.
    fn digest(deed: &Self::Deed, opening: Option<&Self::Deed>) -> Digest;
}

/// A game's own flags of `pugeye referee`.
pub trait Flags<G: Game>: clap::Args {
    fn apply(self, options: &mut Options<G>) -> Result<()>;
}

/// One game, for code that deals with any.
#[derive(Debug, Clone, Copy)]
pub struct Listing {
    pub id: GameId,
    pub most_players: usize,
    /// Whether a match can start with a lineup.
    pub check: fn(&Lineup) -> Result<()>,
    pub(crate) check_house_rules: fn(&Lineup) -> Result<()>,
    pub(crate) check_profile: fn(&str) -> Result<()>,
    pub(crate) read_match: fn(&Path, Lines) -> Result<Option<PastMatch>>,
}

impl Listing {
    pub fn of<G: Listed>() -> Self {
        let is_allowed = |&count: &usize| G::start(count, &Default::default()).is_ok();
        Self {
            id: G::id(),
            most_players: (FEWEST_PLAYERS..=Seat::all().count())
                .take_while(is_allowed)
                .last()
                .unwrap_or(FEWEST_PLAYERS),
            check: |lineup| lineup.setup::<G>().map(drop),
            check_house_rules: |lineup| G::variant(lineup).map(drop),
            check_profile: |text| G::Profile::parse(text).map(drop),
            read_match: |path, lines| PastMatch::new(path, &lines.ledger::<G>()?),
        }
    }
}

/// The games that the program has, in the order in which they are offered.
#[derive(Debug, Clone)]
pub struct Games(Arc<[Listing]>);

impl Games {
    pub fn new(all: impl IntoIterator<Item = Listing>) -> Self {
        Self(all.into_iter().collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Listing> {
        self.0.iter()
    }

    /// However its name is typed.
    pub fn named(&self, name: &str) -> Result<Listing> {
        let ids: Vec<_> = self.iter().map(|game| game.id).collect();
        let id = rules::by_name(&ids, "game", name.trim_end_matches('!'))?;
        Ok(self.0[ids.iter().take_while(|&&other| other != id).count()])
    }
}
