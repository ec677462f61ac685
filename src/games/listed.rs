//! What the program needs of a game beyond refereeing it. The window needs `ui::GameScreen` too.

use anyhow::Result;
use image::RgbImage;

use crate::calibration::{Calibrating, Profile};
use crate::engine::Game;
use crate::engine::judge::Caller;
use crate::engine::session::Options;
use crate::history::Digest;
use crate::rules::GameKind;
use crate::seen::Seen;
use crate::settings::Lineup;
use crate::vision::Stages;

pub trait Listed: Game<Profile = Profile> + Calibrating {
    const KIND: GameKind;

    type Flags: Flags<Self>;

    /// The house rules that the settings remember.
    fn variant(lineup: &Lineup) -> Result<Self::Variant>;

    fn caller(_lineup: &Lineup) -> Caller<Self::Goal> {
        Caller::Referee
    }

    /// What `pugeye inspect` reports.
    fn inspect<'a>(photo: &RgbImage, profile: &'a Profile, stages: &mut Stages) -> Result<Box<dyn Seen + 'a>>;

    /// `opening` is the last deed that opened a round.
    fn digest(deed: &Self::Deed, opening: Option<&Self::Deed>) -> Digest;
}

/// A game's own flags of `pugeye referee`.
pub trait Flags<G: Game>: clap::Args {
    fn apply(self, options: &mut Options<G>) -> Result<()>;
}
