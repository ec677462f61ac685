//! How every command behaves in a terminal: errors, exit codes, Ctrl-C and progress.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::{self, ExitCode};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use base::source::hide_passwords;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use speech::voice::Download;

const EXIT_USAGE: u8 = 2;
const EXIT_INTERRUPTED: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether Ctrl-C was pressed. Until a command first asks, Ctrl-C ends the program at once, as does a second one.
pub(crate) fn interrupted() -> bool {
    static LISTEN: Once = Once::new();
    LISTEN.call_once(|| {
        // This fails only inside a program that has a handler of its own.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                process::exit(EXIT_INTERRUPTED.into());
            }
        });
    });
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A bar of `steps` steps, drawn on standard error if that is a terminal, and cleared when dropped.
/// Print through its `suspend`.
pub(crate) fn progress_bar(label: &str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style).with_message(label.to_owned()).with_finish(ProgressFinish::AndClear)
}

/// Ctrl-C stops it.
pub(super) fn download_with_bar(label: &str, wanted: &dyn Download) -> anyhow::Result<()> {
    let bar = progress_bar(label, wanted.size_bytes());
    wanted.download(&mut |bytes| {
        bar.set_position(bytes);
        if interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

/// `println!` panics once the reader of a pipe has left, as `head` does.
pub(super) fn leave_quietly_when_stdout_closes() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            match panic.payload_as_str().and_then(|text| text.strip_prefix("failed printing to stdout: ")) {
                Some(cause) if cause.contains("pipe") => process::exit(0),
                Some(cause) => {
                    complain(&format!("cannot write the output: {cause}; send it somewhere else"));
                    process::exit(1)
                }
                None => report(panic),
            }
        }));
    });
}

pub(super) fn conclude(outcome: anyhow::Result<()>) -> ExitCode {
    match outcome {
        _ if INTERRUPTED.load(Ordering::Relaxed) => EXIT_INTERRUPTED.into(),
        Err(error) if !error.chain().any(is_closed_pipe) => {
            complain(&format!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

pub(super) fn conclude_usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        return conclude(error.print().map_err(Into::into));
    }
    complain(&usage_line(error));
    EXIT_USAGE.into()
}

/// Keeps clap's cause and tips, and drops its usage block.
pub(super) fn usage_line(error: &clap::Error) -> String {
    let report = error.to_string();
    let paragraphs = report.trim_start_matches("error: ").split("\n\n").map(str::trim);
    let told: Vec<_> =
        paragraphs.take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more")).collect();
    format!("{} (add --help to see what is allowed)", told.join("; "))
}

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    let from_csv = |error: &csv::Error| match error.kind() {
        csv::ErrorKind::Io(error) => Some(error.kind()),
        _ => None,
    };
    let kind = (error.downcast_ref().map(io::Error::kind))
        .or_else(|| error.downcast_ref().and_then(serde_json::Error::io_error_kind))
        .or_else(|| error.downcast_ref().and_then(from_csv));
    kind == Some(io::ErrorKind::BrokenPipe)
}

fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "pugeye: {}", one_safe_line(message));
}

/// A message can quote what was typed, and a control character in that would garble the terminal.
pub(super) fn one_safe_line(message: &str) -> String {
    let parts: Vec<_> = message.split(char::is_control).map(str::trim).filter(|part| !part.is_empty()).collect();
    hide_passwords(&parts.join(" "))
}

/// With each control character but the newline spelt out as JSON does, so a line of JSON still means the same.
pub(super) fn printable(text: &str) -> String {
    let spelt = |sign: char| match sign.is_control() && sign != '\n' {
        true => format!("\\u{:04x}", u32::from(sign)),
        false => sign.to_string(),
    };
    text.chars().map(spelt).collect()
}
