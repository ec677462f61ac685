//! The command line: one file for each command, with its `Args` and its `run`.

// These stand in for the standard ones in every command, since what is printed may quote a file or its name.
macro_rules! println {
    ($($text:tt)+) => { std::println!("{}", crate::cli::terminal::printable(&format!($($text)+))) };
}
macro_rules! eprintln {
    ($($text:tt)+) => { std::eprintln!("{}", crate::cli::terminal::printable(&format!($($text)+))) };
}

mod backup;
mod calibrate;
mod cameras;
mod commentary;
mod demo;
mod doctor;
mod game;
mod hear;
mod history;
mod inspect;
mod listen;
mod needs;
mod photos;
mod referee;
mod score;
mod terminal;
mod trace;
mod verify;
mod voice;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
pub(crate) use terminal::{interrupted, progress_bar};

/// A webcam referee for Dog Rush and Tongues Out! With no command it opens its window.
#[derive(Parser)]
#[command(name = "pugeye", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Referee a game in the terminal, from a camera or a recording
    Referee(Box<referee::Args>),
    /// Watch the referee judge a simulated game
    Demo(demo::Args),
    /// Learn the table, the light and the pieces from two pictures
    Calibrate(calibrate::Args),
    /// Read the leads, or the dice and tongues, in photos
    Inspect(inspect::Args),
    /// Settle a Dog Rush dispute from a photo or a clip
    Verify(verify::Args),
    /// Referee the files from "That call was wrong" and "Check my box" again, and print the score
    Score(score::Args),
    /// Follow bare cords in photos
    Trace(trace::Args),
    /// Show, export or delete past matches
    History(history::Args),
    /// Save everything as one file, or restore it
    Backup(backup::Args),
    /// List the webcams
    Cameras(cameras::Args),
    /// Check the camera, light, sound, display and folders
    Doctor(doctor::Args),
    /// Try the voice, or download a natural one
    Voice(voice::Args),
    /// Pick out spoken words in sound files
    Hear(hear::Args),
}

fn dispatch(command: Option<Command>) -> Result<()> {
    match command {
        Some(Command::Referee(args)) => referee::run(*args),
        Some(Command::Demo(args)) => demo::run(args),
        Some(Command::Calibrate(args)) => calibrate::run(args),
        Some(Command::Inspect(args)) => inspect::run(args),
        Some(Command::Verify(args)) => verify::run(args),
        Some(Command::Score(args)) => score::run(args),
        Some(Command::Trace(args)) => trace::run(args),
        Some(Command::History(args)) => history::run(args),
        Some(Command::Backup(args)) => backup::run(args),
        Some(Command::Cameras(args)) => cameras::run(args),
        Some(Command::Doctor(args)) => doctor::run(args),
        Some(Command::Voice(args)) => voice::run(args),
        Some(Command::Hear(args)) => hear::run(args),
        None => demo::open_dashboard(),
    }
}

/// Runs Pugeye as the `pugeye` program would. The first argument is the program's name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    terminal::leave_quietly_when_stdout_closes();
    crate::native::log::start();
    match Cli::try_parse_from(args) {
        Ok(cli) => terminal::conclude(dispatch(cli.command)),
        Err(error) => terminal::conclude_usage(&error),
    }
}

#[cfg(test)]
mod tests;
