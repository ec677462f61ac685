//! The real program, with and without a display, and a window that is hidden.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use super::*;
use crate::command_line::{PUGEYE, isolated};

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn pugeye(home: &TempDir) -> Command {
    isolated(PUGEYE, home.path())
}

fn first_line(output: impl std::io::Read) -> String {
    BufReader::new(output).lines().next().unwrap().unwrap()
}

#[test]
fn with_no_display_it_says_so_and_starts_the_demo_in_the_terminal() {
    let home = tempfile::tempdir().unwrap();
    let mut program = Process(pugeye(&home).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    assert!(first_line(program.0.stderr.as_mut().unwrap()).contains("there is no display"));
    assert!(first_line(program.0.stdout.as_mut().unwrap()).starts_with("Let's play!"));
}

#[test]
fn the_real_window_keeps_score_to_the_winner() {
    const MISSING: &str = "this test needs Xvfb and xdotool: run `sudo apt install xvfb xdotool`";
    // A server that resets whenever xdotool leaves can refuse the program just then.
    let screen = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x640x24"];
    let server = Command::new("Xvfb").args(screen).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map(Process);
    let mut server = server.expect(MISSING);
    let display = format!(":{}", first_line(server.0.stdout.as_mut().unwrap()));
    let home = home_with(&without_camera(SETTINGS));
    let _program = Process(pugeye(&home).env("DISPLAY", &display).spawn().unwrap());
    let xdotool = |line: &str| {
        Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &display).output().expect(MISSING).status.success()
    };
    let repeat = |line: &str, done: &dyn Fn() -> bool| {
        let start = Instant::now();
        while !(xdotool(line) && done()) {
            assert!(start.elapsed() < 3 * PATIENCE, "{line} had no effect");
            std::thread::sleep(Duration::from_millis(100));
        }
    };
    let matches = home.path().join("data/matches");
    let winner = || History::read(&matches, &games::listed()).unwrap().matches.first()?.winner.clone();
    repeat("search --onlyvisible --name Pugeye windowfocus --sync", &|| true);
    repeat("key Tab", &|| true);
    repeat("key Return", &|| matches.exists());
    // The first answer is the yellow dog, then Ana, then the yellow dog.
    repeat("key 1", &|| winner().is_some());
    assert_eq!(winner().as_deref(), Some("Ana"));
}

#[test]
fn a_match_is_refereed_and_spoken_while_the_window_is_not_drawn() {
    let mut family = Family::with_settings(SETTINGS);
    family.clicks(&["Play Dog Rush", "red"]);
    family.see("Find the red dog!");
    let pulls = Pulls { pulls: vec![pull(6, Dog::Red, 1.0)], leads: Vec::new() };
    family.props.stage().queue([Observation::Landed { all_in_view: true }, Observation::Pulled(pulls)]);
    let start = Instant::now();
    while !family.props.stage().said.iter().any(|said| said.contains("Ana has 2 bones.")) {
        assert!(start.elapsed() < PATIENCE, "{:#?}", family.props.stage().said);
        std::thread::sleep(Duration::from_millis(3));
    }
    assert_eq!(family.history().matches[0].rounds[0].scores, [2, 2]);
}
