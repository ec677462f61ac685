//! The flags that say which game is on the table, and how it looks.

use std::path::PathBuf;

use anyhow::Result;

use crate::calibration::Profile;
use crate::rules::GameKind;

#[derive(clap::Args)]
pub struct Game {
    /// dog-rush or tongues-out
    #[arg(long = "game", value_name = "GAME")]
    pub kind: GameKind,
    /// A profile from `pugeye calibrate`
    #[arg(long, value_name = "FILE")]
    calibration: Option<PathBuf>,
}

impl Game {
    pub fn profile(&self) -> Result<Profile> {
        Profile::open(self.kind, self.calibration.as_deref())
    }
}
