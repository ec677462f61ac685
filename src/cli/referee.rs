//! `pugeye referee`: referees a game from a camera or a recording, in the terminal.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::commentary::Commentary;
use super::game::Game;
use crate::engine::journal::{Keeping, Party, Setup};
use crate::engine::judge::Caller;
use crate::engine::narrator::Narration;
use crate::engine::session::{Options, Session};
use crate::engine::tracking;
use crate::rules::{Dog, GameKind};
use crate::source;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: Game,
    /// A camera's number or name, a stream's URL, a video file or a folder of frames
    #[arg(long)]
    source: String,
    /// In turn order, each with the clock position where their arm enters the picture: Ana@6,Ben@9
    #[arg(long, required = true, num_args = 1.., value_name = "NAME@SEAT")]
    players: Vec<Party>,
    /// Dog Rush: the colour called at each drop, void ones included [default: the referee calls]
    #[arg(long, value_delimiter = ',', value_name = "COLORS")]
    calls: Vec<Dog>,
    /// Dog Rush: the dogs in play [default: all six]
    #[arg(long, value_delimiter = ',', value_name = "COLORS")]
    dogs: Vec<Dog>,
    /// Dog Rush house rule: players who start with 2 or 3 bones, as in Ana=3
    #[arg(long, value_delimiter = ',', value_name = "NAME=BONES")]
    head_start: Vec<String>,
    /// Dog Rush house rule: the touch game, with this long for each drop
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, default_missing_value = "30")]
    touch: Option<u16>,
    /// Dog Rush: save a picture and a clip of each round here
    #[arg(long, value_name = "DIR")]
    evidence: Option<PathBuf>,
    /// Tongues Out!: a matching pug is taken from an opponent's parklet
    #[arg(long)]
    steal: bool,
    /// Makes the referee's own calls the same each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the match to this file, or go on with the match that is in it
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// The player from whose seat the pugs' places are named [default: the first]
    #[arg(long, value_name = "NAME")]
    listener: Option<String>,
    #[command(flatten)]
    commentary: Commentary,
}

pub fn run(args: Args) -> Result<()> {
    let mut setup = args.setup()?;
    let listener = args.listener.as_deref().map(|name| player_called(name, &setup)).transpose()?.unwrap_or(0);
    let profile = args.game.profile()?;
    let source = source::open(&args.source)?;
    setup.recording_ms = source.duration_s().map(|seconds| (seconds * 1000.0) as u64);
    let tracker = tracking::start(&profile)?;
    let options = Options {
        profile,
        keeping: args.journal.map_or(Keeping::Nowhere, Keeping::File),
        caller: Caller::List(args.calls),
        narration: Narration { listener, ..args.commentary.narration() },
        evidence: args.evidence,
        ..Options::new(setup)
    };
    args.commentary.follow(Session::start(options, Some(tracker))?, source)
}

impl Args {
    pub(super) fn setup(&self) -> Result<Setup> {
        let dog_rush = self.game.kind == GameKind::DogRush;
        let for_this_game = [
            ("--calls", dog_rush || self.calls.is_empty()),
            ("--dogs", dog_rush || self.dogs.is_empty()),
            ("--head-start", dog_rush || self.head_start.is_empty()),
            ("--touch", dog_rush || self.touch.is_none()),
            ("--evidence", dog_rush || self.evidence.is_none()),
            ("--steal", !dog_rush || !self.steal),
        ];
        for (flag, fits) in for_this_game {
            ensure!(fits, "{flag} is not for {}: leave it out", self.game.kind);
        }
        let players = self.players.iter().flat_map(|party| party.0.clone()).collect();
        let mut setup = Setup { touch_s: self.touch, steal: self.steal, ..Setup::new(self.game.kind, players) };
        setup.seed = self.seed.unwrap_or(setup.seed);
        if !self.dogs.is_empty() {
            setup.dogs.clone_from(&self.dogs);
        }
        for head_start in &self.head_start {
            let parsed = head_start.rsplit_once('=').and_then(|(name, bones)| Some((name, bones.trim().parse().ok()?)));
            let (name, bones) = parsed.context("write a head start as a name and 1 to 3 bones, such as Ana=3")?;
            setup.head_starts.push((player_called(name, &setup)?, bones));
        }
        setup.check()?;
        Ok(setup)
    }
}

fn player_called(name: &str, setup: &Setup) -> Result<usize> {
    let found = setup.players.iter().position(|player| player.is_called(name));
    found.with_context(|| format!("nobody is called {name}: use a name from --players"))
}
