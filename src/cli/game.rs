//! The flags that say which game is on the table, and how it looks.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::calibration::Profile;
use crate::games::{self, Listed, with_game};
use crate::rules::GameKind;

#[derive(Args)]
pub struct GameOnTable {
    #[arg(long = "game", value_name = "GAME", help = names())]
    pub kind: GameKind,
    /// A profile from `pugeye calibrate`
    #[arg(long, value_name = "FILE")]
    calibration: Option<PathBuf>,
}

impl GameOnTable {
    pub fn profile(&self) -> Result<Profile> {
        Profile::open(self.kind, self.calibration.as_deref())
    }
}

/// The help of `--game`.
pub fn names() -> String {
    games::ALL.map(|game| game.to_string()).join(" or ")
}

/// The flags must be known before `--game` is, so every game's are accepted at first.
pub struct FlagsOfEveryGame(ArgMatches);

impl FlagsOfEveryGame {
    pub fn of<G: Listed>(&self) -> Result<G::Flags> {
        let own = G::Flags::augment_args(Command::new("own"));
        for flag in Self::augment_args(Command::new("all")).get_arguments() {
            let is_given = self.0.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
            let is_own = own.get_arguments().any(|own| own.get_id() == flag.get_id());
            ensure!(is_own || !is_given, "--{} is not for {}: leave it out", flag.get_long().unwrap_or(""), G::NAME);
        }
        Ok(G::Flags::from_arg_matches(&self.0)?)
    }
}

impl Args for FlagsOfEveryGame {
    fn augment_args(command: Command) -> Command {
        let add = |command, game| with_game!(game, G => <G as Listed>::Flags::augment_args(command));
        games::ALL.into_iter().fold(command, add)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for FlagsOfEveryGame {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.clone_from(matches);
        Ok(())
    }
}
