//! The command line: one file for each command.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

/// A webcam referee for Dog Rush and Tongues Out!
#[derive(Parser)]
#[command(name = "pugeye", version)]
struct Cli {}

/// Runs Pugeye as the `pugeye` program would. The first argument is the program's name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    Cli::parse_from(args);
    ExitCode::SUCCESS
}
