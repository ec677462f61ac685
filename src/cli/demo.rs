//! `pugeye demo`: a whole game on a simulated table, refereed from its pictures alone. Also `pugeye` on its own.

use anyhow::Result;
use clap::Parser;
use engine::Game;
use engine::narrator::Narration;
use engine::session::{Options, Session};
use screens::Opening;

use super::commentary::Commentary;
use super::doctor::check_display;
use super::game;
use crate::window;

#[derive(Parser)]
pub struct Args {
    #[arg(long, default_value_t = games::all::<game::Game>()[0], help = game::names())]
    game: game::Game,
    /// Which table and game to simulate
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Stay in the terminal
    #[arg(long)]
    headless: bool,
    #[command(flatten)]
    commentary: Commentary,
}

pub fn run(args: Args) -> Result<()> {
    if args.headless || args.commentary.needs_terminal() || !has_display() {
        return (args.game.demo)(&args);
    }
    let (asked, usual) = (args.commentary.narration(), Narration::default());
    window::open(Opening::Demo { game: args.game.id, seed: args.seed }, |settings| {
        if asked != usual {
            (settings.language, settings.detail) = (asked.language, asked.detail);
        }
        settings.voice = args.commentary.manner.over(&settings.voice);
    })
}

pub fn open_dashboard() -> Result<()> {
    if has_display() {
        return window::open(Opening::Home, |_| {});
    }
    Args::try_parse_from(["demo"]).map(|args| (args.game.demo)(&args))?
}

fn has_display() -> bool {
    check_display().inspect_err(|_| eprintln!("pugeye: there is no display, so the demo runs in the terminal")).is_ok()
}

pub fn referee<G: Game>(args: &Args) -> Result<()> {
    let (options, source) = Options::for_demo(G::demo(args.seed)?, args.seed);
    let tracker = G::tracker(&options.profile)?;
    let options = Options { narration: args.commentary.narration(), ..options };
    args.commentary.follow(Session::start(options, Some(tracker))?, source)
}
