//! `pugeye demo`: a whole game on a simulated table, refereed from its pictures alone. Also `pugeye` on its own.

use anyhow::Result;
use clap::Parser;

use super::commentary::Commentary;
use super::doctor::check_display;
use crate::engine::Game;
use crate::engine::narrator::Narration;
use crate::engine::session::{Options, Session};
use crate::games::{self, with_game};
use crate::platform::native::window;
use crate::rules::GameKind;
use crate::ui::Opening;

#[derive(Parser)]
pub struct Args {
    #[arg(long, default_value_t = games::ALL[0], help = super::game::names())]
    game: GameKind,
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
        return in_terminal(&args);
    }
    let (asked, usual) = (args.commentary.narration(), Narration::default());
    window::open(Opening::Demo { game: args.game, seed: args.seed }, |settings| {
        if asked != usual {
            (settings.language, settings.detail) = (asked.language, asked.detail);
        }
        settings.voice = args.commentary.manner.over(&settings.voice);
    })
}

pub fn open_dashboard() -> Result<()> {
    if has_display() { window::open(Opening::Home, |_| {}) } else { in_terminal(&Args::try_parse_from(["demo"])?) }
}

fn has_display() -> bool {
    check_display().inspect_err(|_| eprintln!("pugeye: there is no display, so the demo runs in the terminal")).is_ok()
}

fn in_terminal(args: &Args) -> Result<()> {
    with_game!(args.game, G => referee::<G>(args))
}

fn referee<G: Game>(args: &Args) -> Result<()> {
    let (options, source) = Options::for_demo(G::demo(args.seed)?, args.seed);
    let tracker = G::tracker(&options.profile)?;
    let options = Options { narration: args.commentary.narration(), ..options };
    args.commentary.follow(Session::start(options, Some(tracker))?, source)
}
