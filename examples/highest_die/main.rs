//! A third game, made without touching the engine: it referees a simulated match and prints the narration.
//! `docs/new-game.md` walks through it.
//!
//!     cargo run --release --example highest_die -- 1

mod game;

use anyhow::Result;
use game::HighestDie;
use pugeye::engine::Game;
use pugeye::engine::judge::Judging;
use pugeye::engine::session::{Options, Session};

fn main() -> Result<()> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    let (options, mut camera) = Options::for_demo(HighestDie::demo(seed)?, seed);
    let tracker = HighestDie::tracker(&options.profile)?;
    let mut session = Session::start(options, Some(tracker))?;
    while session.winner().is_none() && !session.has_ended() {
        session.receive(camera.read()?)?;
        session.take_announcements().iter().for_each(|announcement| println!("{}", announcement.text));
    }
    Ok(())
}
