//! Makes training data, fits weights and measures the referee. `docs/benchmarks.md` has the results.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they panic on a closed pipe")]

mod data;
mod fit;
mod long_evening;
mod measure;
mod reaches;
mod tables;
mod voice;

use std::io::{self, Write};

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(name = "lab", about)]
enum Command {
    /// Render a network's training data to standard output, for `scripts/train`
    Data(data::Args),
    /// Fit a linear model's weights on simulated tables, and show how its probabilities hold on others
    Fit(fit::Args),
    /// Measure the referee on fresh simulated tables, which no network was trained on
    Measure(measure::Args),
    /// List each reach in a recording, to check the arms network on real hands
    Reaches(reaches::Args),
    /// Referee a long recording with replay, journal and rematches, and show time and memory (Linux only)
    LongEvening(long_evening::Args),
    /// Time a call to its first spoken sample, without the sound card's buffer, for each voice that is installed
    VoiceLatency,
    /// Speak recorded games on their own clocks, and fail if a verdict or a change of turn is not heard
    VoiceKeepsUp(voice::keeps_up::Args),
}

fn main() -> Result<()> {
    run(Command::parse(), &mut io::stdout())
}

fn run(command: Command, out: &mut dyn Write) -> Result<()> {
    let result = match command {
        Command::Data(args) => data::run(&args, out),
        Command::Fit(args) => fit::run(&args, out),
        Command::Measure(args) => measure::run(&args, out),
        Command::Reaches(args) => reaches::run(&args, out),
        Command::LongEvening(args) => long_evening::run(args, out),
        Command::VoiceLatency => voice::latency::run(out),
        Command::VoiceKeepsUp(args) => voice::keeps_up::run(&args, out),
    };
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    result.or_else(|error| if error.downcast_ref().is_some_and(is_closed_pipe) { Ok(()) } else { Err(error) })
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE_TABLE: [&str; 7] = ["lab", "measure", "hands", "--count", "10", "--height", "180"];

    #[test]
    fn a_measure_depends_only_on_its_seed_and_finds_most_hands() {
        let [first, again] = [(); 2].map(|()| {
            let mut out = Vec::new();
            run(Command::parse_from(ONE_TABLE), &mut out).unwrap();
            String::from_utf8(out).unwrap()
        });
        assert_eq!(first, again);
        let (percent, _) = first.strip_prefix("all hands: found ").unwrap().split_once('%').unwrap();
        assert!(percent.parse::<f32>().unwrap() > 50.0, "{first}");
    }

    #[test]
    fn a_closed_pipe_is_no_error_but_a_full_disk_is() {
        let (_, mut closed) = io::pipe().unwrap();
        run(Command::parse_from(ONE_TABLE), &mut closed).unwrap();
        run(Command::parse_from(ONE_TABLE), &mut [0; 8].as_mut_slice()).unwrap_err();
    }
}
