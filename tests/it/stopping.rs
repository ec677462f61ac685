//! The real program, stopped in the middle of its work by Ctrl-C or `kill -9`.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Instant;
use std::{fs, thread};

use dog_rush::sim::LeadsTable;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use sim::Random;
use tempfile::TempDir;

use crate::command_line::{PUGEYE, isolated};

const REFEREE: &str = "referee --game dog-rush --players Ana@6,Ben@9 --dogs red,blue,green --seed 1 --json";

/// A folder whose `frames` cut from the bare table to one tangle after another, so that each brings a call.
fn tangles(count: usize, frames_each: usize) -> TempDir {
    let (folder, rng) = (tempfile::tempdir().unwrap(), &mut Random::new(5));
    let (table, frames) = (LeadsTable::homely(rng), folder.path().join("frames"));
    fs::create_dir(&frames).unwrap();
    let bare = table.stage.photo(&[], &mut Random::new(0)).unwrap();
    (0..frames_each.min(3)).for_each(|frame| bare.save(frames.join(format!("0-{frame}.jpg"))).unwrap());
    for tangle in 0..count {
        let photo = folder.path().join(format!("{tangle}.jpg"));
        table.drop(rng, 6).unwrap().image.save(&photo).unwrap();
        (0..frames_each)
            .for_each(|frame| fs::hard_link(&photo, frames.join(format!("{}-{frame}.jpg", tangle + 1))).unwrap());
    }
    folder
}

/// The program, and its lines of JSON as they come.
fn start(folder: &TempDir, args: &str) -> (Child, impl Iterator<Item = Value> + use<>) {
    let mut command = isolated(PUGEYE, folder.path());
    command.args(args.split_whitespace()).current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    (child, lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()))
}

/// Returns how many more lines came.
fn press_ctrl_c(child: Child, lines: impl Iterator<Item = Value>) -> usize {
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let (more, output) = (lines.count(), child.wait_with_output().unwrap());
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(130), ""));
    more
}

#[test]
fn ctrl_c_stops_a_batch_of_photos_after_a_whole_line() {
    let folder = tangles(1, 0);
    let (child, mut lines) = start(&folder, &format!("inspect --game dog-rush --json {}", "0.jpg ".repeat(2000)));
    assert!(lines.next().unwrap()["leads"].is_array());
    assert!(press_ctrl_c(child, lines) < 1999);
}

#[test]
fn ctrl_c_stops_a_match_and_its_journal_goes_on() {
    let folder = tangles(1, 5000);
    let args = format!("{REFEREE} --source frames@5 --journal match.jsonl");
    let (child, mut events) = start(&folder, &args);
    assert!(events.any(|event| event["event"] == "call"));
    press_ctrl_c(child, events);
    let (mut child, mut events) = start(&folder, &args);
    let opening = events.next().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(opening["resumed"], true);
}

#[test]
fn long_work_shows_a_progress_bar_in_a_terminal() {
    let folder = tangles(1, 3);
    for (args, label) in [
        (format!("{REFEREE} --source frames@1"), "Refereeing"),
        ("inspect --game dog-rush 0.jpg 0.jpg 0.jpg".to_owned(), "Photos"),
    ] {
        // `script` lends the program a terminal.
        let mut command = isolated("script", folder.path());
        command.args(["--quiet", "--command", &format!("\"$PUGEYE\" {args}"), "/dev/null"]);
        let output = command.envs([("PUGEYE", PUGEYE), ("TERM", "xterm")]).current_dir(&folder).output().unwrap();
        let screen = String::from_utf8_lossy(&output.stdout);
        assert!(screen.contains(label) && screen.contains("%, "), "{screen}");
    }
}

fn is_journalled(event: &Value) -> bool {
    event["event"] == "call" || event["event"] == "void"
}

/// Half the kills come at a random moment of the run, start-up included, and half straight after a random call.
fn survives_kills(kills: usize, seed: u64) {
    let (folder, mut rng) = (tangles(3, 3), StdRng::seed_from_u64(seed));
    let path = folder.path().join("match.jsonl");
    let referee = || start(&folder, &format!("{REFEREE} --source frames@1 --journal match.jsonl"));
    let entries = || -> Vec<String> {
        let text = fs::read_to_string(&path).unwrap_or_default();
        text.split_inclusive('\n').skip(1).filter(|line| line.ends_with('\n')).map(str::to_owned).collect()
    };
    let run_to_the_end = || {
        let (mut child, events) = referee();
        let calls: Vec<_> = events.filter(is_journalled).collect();
        assert!(child.wait().unwrap().success());
        calls
    };
    let started = Instant::now();
    let (all_calls, all_entries, whole_run) = (run_to_the_end(), entries(), started.elapsed());
    assert!(all_calls.len() >= 5 && all_calls.len() == all_entries.len(), "{all_calls:?}");

    let mut saved = all_entries.len();
    for kill in 0..kills {
        if saved == all_entries.len() {
            fs::remove_file(&path).unwrap();
            saved = 0;
        }
        let (mut child, events) = referee();
        let (mut calls, mut announced) = (events.filter(is_journalled), Vec::new());
        if kill % 2 == 0 {
            thread::sleep(whole_run.mul_f64(rng.random_range(0.0..0.9)));
        } else {
            announced.extend(calls.by_ref().take(rng.random_range(1..=2)));
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        announced.extend(calls);

        let on_disk = entries();
        assert!(all_entries.starts_with(&on_disk), "kill {kill} left {on_disk:?}");
        assert!(on_disk.len() >= saved + announced.len(), "kill {kill} lost a call");
        assert!(all_calls[saved..].starts_with(&announced), "after {saved} calls came {announced:?}");
        saved = on_disk.len();
    }
    assert_eq!((run_to_the_end(), entries()), (all_calls[saved..].to_vec(), all_entries));
}

#[test]
fn a_match_that_is_killed_and_resumed_ends_as_an_unbroken_one() {
    survives_kills(4, 0);
}

#[test]
#[ignore = "takes over a minute"]
fn the_program_loses_nothing_to_200_kills() {
    thread::scope(|scope| {
        for seed in [1, 2] {
            scope.spawn(move || survives_kills(100, seed));
        }
    });
}
