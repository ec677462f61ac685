//! Makes training data, fits weights and measures the referee. `docs/benchmarks.md` has the results.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they panic on a closed pipe")]

mod data;
mod evidence;
mod fit;
#[cfg(feature = "native")]
mod long_evening;
mod measure;
#[cfg(feature = "native")]
mod reaches;
mod tables;
#[cfg(feature = "native")]
mod voice;

use std::io::{self, Write};

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(name = "lab", about)]
enum Command {
    /// Render a network's training data to standard output, for `scripts/train`
    Data(data::Args),
    /// Play scrambles for the balls of Dog Rush or turns of Tongues Out!, and keep what sight finds in them
    Record(evidence::Args),
    /// Judge what was recorded with no picture, and count the verdicts
    Replay(evidence::replay::Args),
    /// Write a judge's examples from the recorded scrambles to standard output, for `scripts/train`
    Examples(evidence::examples::Args),
    /// Trace drops of leads, and keep what the search is given in each
    Puzzles(fit::puzzles::Args),
    /// Fit a small model's weights on simulated tables, and show how its probabilities hold on others
    #[command(subcommand)]
    Fit(fit::Judge),
    /// Measure the referee on fresh simulated tables, which no network was trained on
    Measure(measure::Args),
    /// List each reach in a recording, to check the arms network on real hands
    #[cfg(feature = "native")]
    Reaches(reaches::Args),
    /// Referee a long recording with replay, journal and rematches, and show time and memory (Linux only)
    #[cfg(feature = "native")]
    LongEvening(long_evening::Args),
    /// Time a call to its first spoken sample, without the sound card's buffer, for each voice that is installed
    #[cfg(feature = "native")]
    VoiceLatency,
    /// Speak recorded games on their own clocks, and fail if a verdict or a change of turn is not heard
    #[cfg(feature = "native")]
    VoiceKeepsUp(voice::keeps_up::Args),
}

fn main() -> Result<()> {
    run(Command::parse(), &mut io::stdout())
}

fn run(command: Command, out: &mut dyn Write) -> Result<()> {
    let result = match command {
        Command::Data(args) => data::run(&args, out),
        Command::Record(args) => evidence::record(&args),
        Command::Replay(args) => evidence::replay::run(&args, out),
        Command::Examples(args) => evidence::examples::run(&args, out),
        Command::Puzzles(args) => fit::puzzles::record(&args),
        Command::Fit(args) => fit::run(&args, out),
        Command::Measure(args) => measure::run(&args, out),
        #[cfg(feature = "native")]
        Command::Reaches(args) => reaches::run(&args, out),
        #[cfg(feature = "native")]
        Command::LongEvening(args) => long_evening::run(args, out),
        #[cfg(feature = "native")]
        Command::VoiceLatency => voice::latency::run(out),
        #[cfg(feature = "native")]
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
    fn scrambles_are_kept_as_plain_data_and_judged_again_with_no_picture() {
        let (folder, mut out) = (tempfile::tempdir().unwrap(), Vec::new());
        let commands = [
            "record --count 2 --seed 1 --height 360 --fps 10 --uncalibrated",
            "record --count 5 --seed 0 --unrendered",
            "replay --all",
        ];
        for words in commands {
            let words =
                ["lab"].into_iter().chain(words.split(' ')).chain(["--evidence", folder.path().to_str().unwrap()]);
            run(Command::parse_from(words), &mut out).unwrap();
        }
        let out = String::from_utf8(out).unwrap();
        let (rendered, unrendered) = out.split_once("unrendered").unwrap();
        let is_right = |line: &str| line.contains("who pulled which ball") && line.contains("right");
        assert!(rendered.lines().any(is_right) && unrendered.lines().any(is_right), "{out}");
    }

    #[test]
    fn turns_are_called_from_their_evidence_as_from_their_pictures_and_others_are_played_with_its_errors() {
        let (folder, table) = (tempfile::tempdir().unwrap(), "--seed 9510002 --height 540 --untaught");
        let evidence = folder.path().to_str().unwrap();
        let said = |words: String| {
            let mut out = Vec::new();
            run(Command::parse_from(["lab"].into_iter().chain(words.split(' '))), &mut out).unwrap();
            String::from_utf8(out).unwrap()
        };
        said(format!("record --turns --count 1 {table} --evidence {evidence} --films {evidence}"));
        let pictured = said(format!("measure turns --count 3 {table} --films {evidence}"));
        assert!(pictured.contains("reveals right"), "{pictured}");
        let replayed = said(format!("replay --turns --all --evidence {evidence}"));
        assert!(replayed.contains(&pictured), "{replayed}");
        let unrendered = said(format!("measure obeyed-turns --count 12 --unrendered {evidence}"));
        assert!(unrendered.contains("turns right"), "{unrendered}");
    }

    #[test]
    fn puzzles_are_kept_as_plain_data_and_prices_are_fitted_on_them() {
        let (folder, mut out) = (tempfile::tempdir().unwrap(), Vec::new());
        let (evidence, prices) = (folder.path().to_str().unwrap(), folder.path().join("prices.json"));
        let puzzles = ["lab", "puzzles", "--count", "2", "--seed", "16", "--uncalibrated", "--evidence", evidence];
        run(Command::parse_from(puzzles), &mut out).unwrap();
        let fit = [
            "lab",
            "fit",
            "leads",
            "--passes=1",
            "--rate=0.03",
            "--evidence",
            evidence,
            "--out",
            prices.to_str().unwrap(),
        ];
        run(Command::parse_from(fit), &mut out).unwrap();
        let out = String::from_utf8(out).unwrap();
        let (_, after) = out.split_once("after pass 1, from above: right ").unwrap();
        assert!(after.split_once('%').unwrap().0.parse::<f32>().unwrap() > 60.0, "{out}");
        let fitted: serde_json::Value = serde_json::from_slice(&std::fs::read(prices).unwrap()).unwrap();
        let built_in = serde_json::to_string(&*dog_rush::sight::leads::puzzle::PRICER).unwrap();
        assert_ne!(fitted, serde_json::from_str::<serde_json::Value>(&built_in).unwrap());
    }

    #[test]
    fn a_closed_pipe_is_no_error_but_a_full_disk_is() {
        let (_, mut closed) = io::pipe().unwrap();
        run(Command::parse_from(ONE_TABLE), &mut closed).unwrap();
        run(Command::parse_from(ONE_TABLE), &mut [0; 8].as_mut_slice()).unwrap_err();
    }
}
