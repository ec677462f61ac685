//! Referees a recording to its end as the dashboard would, with the replay, a journal and a rematch after
//! each win. At each tenth of it, prints the time taken and the memory held. Linux only.
//!
//!     ffmpeg -stream_loop 9 -i game.mp4 -c copy evening.mp4
//!     lab long-evening dog-rush evening.mp4 Ana@6 Ben@9

use std::io::Write;
use std::time::Instant;

use anyhow::{Context, Result};
use base::source::Delivery;
use engine::Game;
use engine::journal::{Entrant, Keeping, Setup};
use engine::narrator::News;
use engine::session::{Command, Options, Session};
use pugeye::native::source;
use rules::GameKind;

#[derive(clap::Args)]
pub struct Args {
    game: GameKind,
    recording: String,
    players: Vec<Entrant>,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    if args.game == GameKind::DogRush {
        referee::<dog_rush::DogRush>(args, out)
    } else {
        referee::<tongues_out::TonguesOut>(args, out)
    }
}

fn referee<G: Game>(args: Args, out: &mut dyn Write) -> Result<()> {
    let journals = tempfile::tempdir()?;
    let mut recording = source::open(&args.recording)?;
    let tenth_s = recording.duration_s().context("the recording does not state its length")? / 10.0;
    let keeping = Keeping::Folder(journals.path().into());
    let options = Options { keeping, replay: true, ..Options::new(Setup::<G>::new(args.players)) };
    let tracker = G::tracker(&options.profile)?;
    let mut session = Session::start(options, Some(tracker))?;

    writeln!(out, "played s  taken s  calls  resident MB  peak MB")?;
    let (start, mut calls) = (Instant::now(), 0);
    for tenth in 1..=10 {
        let mut played_s = 0.0;
        while (tenth == 10 || played_s < f64::from(tenth) * tenth_s)
            && let Delivery::Frame(frame) = recording.read()?
        {
            played_s = frame.t;
            session.step(&frame)?;
            calls += session.take_announcements().iter().filter(|said| matches!(said.news, News::Played(_))).count();
            if session.winner().is_some() {
                session.command(Command::Rematch)?;
            }
        }
        let (taken_s, resident, peak) = (start.elapsed().as_secs_f64(), megabytes("VmRSS:")?, megabytes("VmHWM:")?);
        writeln!(out, "{played_s:>8.0} {taken_s:>8.1} {calls:>6} {resident:>12.0} {peak:>8.0}")?;
    }
    Ok(())
}

fn megabytes(field: &str) -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let value = status.lines().find_map(|line| line.strip_prefix(field)).context("the kernel does not report it")?;
    Ok(value.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6)
}
