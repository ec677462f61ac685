//! `pugeye demo`: a whole game on a simulated table, refereed from its pictures alone.

use anyhow::Result;

use super::referee::Output;
use crate::journal::{Entrant, Setup};
use crate::referee::Caller;
use crate::rules::GameKind;
use crate::session::{Options, Session};
use crate::{sim, tracking};

#[derive(clap::Args)]
pub struct Args {
    /// dog-rush or tongues-out
    #[arg(long, default_value = "dog-rush")]
    game: GameKind,
    /// Which table and game to simulate
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Stay in the terminal
    #[arg(long)]
    headless: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<()> {
    let demo = sim::demo::start(args.game, args.seed)?;
    let players = demo.players.into_iter().map(|(name, seat)| Entrant { name, seat }).collect();
    let options = Options {
        caller: Caller::List(demo.calls),
        narration: args.output.narration(),
        ..Options::new(Setup { seed: args.seed, ..Setup::new(args.game, players) })
    };
    let tracker = tracking::start(&options.profile)?;
    args.output.follow(Session::start(options, Some(tracker))?, demo.source)
}
