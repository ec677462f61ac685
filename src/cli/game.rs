//! The flags that say which game is on the table, and how it looks.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, ensure};
use base::GameId;
use base::archive::Files;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use household::Listed;
use screens::{FromGame, GameScreen};
use serde_json::Value;
use vision::calibration::Profile;

use super::{calibrate, demo, inspect, referee, score};

/// What the commands do with one game.
#[derive(Clone, Copy)]
pub struct Game {
    pub id: GameId,
    add_flags: fn(Command) -> Command,
    pub referee: fn(&referee::Args) -> Result<()>,
    #[cfg(test)]
    pub check: fn(&referee::Args) -> Result<()>,
    pub demo: fn(&demo::Args) -> Result<()>,
    pub calibrate: fn(&calibrate::Args) -> Result<()>,
    pub inspect: fn(&inspect::Args) -> Result<()>,
    pub score: fn(&Files, &Value, &str) -> Result<score::Score>,
}

impl FromGame for Game {
    fn of<G: GameScreen>() -> Self {
        Self {
            id: G::id(),
            add_flags: G::Flags::augment_args,
            referee: referee::referee::<G>,
            #[cfg(test)]
            check: |args| args.options::<G>().map(drop),
            demo: demo::referee::<G>,
            calibrate: calibrate::calibrate::<G::Pieces>,
            inspect: inspect::inspect::<G>,
            score: score::score::<G>,
        }
    }
}

impl FromStr for Game {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let id = games::listed().named(name)?.id;
        Ok(games::all::<Self>().into_iter().find(|game| game.id == id).expect("it was found in the same list"))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.id.fmt(f)
    }
}

#[derive(Args)]
pub struct GameOnTable {
    #[arg(long = "game", value_name = "GAME", help = names())]
    pub kind: Game,
    /// A profile from `pugeye calibrate`
    #[arg(long, value_name = "FILE")]
    calibration: Option<PathBuf>,
}

impl GameOnTable {
    pub fn profile<G: Listed>(&self) -> Result<G::Profile> {
        Profile::open(self.calibration.as_deref())
    }
}

/// The help of `--game`.
pub fn names() -> String {
    games::all().iter().map(Game::to_string).collect::<Vec<_>>().join(" or ")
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
        games::all().iter().fold(command, |command, game: &Game| (game.add_flags)(command))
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
