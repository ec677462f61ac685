//! Pasting from another program into the real window.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use super::*;
use crate::command_line::{PUGEYE, isolated};

const MISSING: &str = "this needs Xvfb, xdotool and xclip, which scripts/test installs";

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// The real window cannot be read, so its keys are found in one that can.
fn keys_that_paste_and_add(settings: &str) -> Vec<&'static str> {
    let (mut family, mut keys) = (Family::with_settings(settings), Vec::new());
    for (name, then) in [("Class", "Return"), ("Type names, or paste a list", "ctrl+v"), ("Add to the class", "Return")]
    {
        family.see(name);
        while !family.control(name).is_some_and(|control| control.is_focused()) {
            assert!(keys.len() < 90, "Tab does not reach {name}");
            family.press(Key::Tab);
            keys.push("Tab");
        }
        keys.push(then);
        if then == "Return" {
            family.press(Key::Enter);
        }
    }
    keys
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs an X server")]
fn names_on_the_systems_clipboard_are_pasted_into_the_real_window() {
    let screen = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x640x24"];
    let mut server =
        Running(Command::new("Xvfb").args(screen).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(MISSING));
    let display = format!(":{}", BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap());
    let on_display = |program: &str, line: &str| {
        let mut command = Command::new(program);
        command.args(line.split(' ')).env("DISPLAY", &display).stdout(Stdio::null()).stderr(Stdio::null());
        command
    };
    let xdotool = |line: &str| on_display("xdotool", line).status().expect(MISSING).success();
    let mut copier =
        Running(on_display("xclip", "-quiet -selection clipboard").stdin(Stdio::piped()).spawn().expect(MISSING));
    copier.0.stdin.take().unwrap().write_all("Tomi\r\nZoé\r\n李明\r\n".as_bytes()).unwrap();

    let settings = without_camera(SETTINGS);
    let keys = keys_that_paste_and_add(&settings);
    let paste = |pause: Duration| {
        let family = Family::with_settings(&settings);
        let _program = Running(isolated(PUGEYE, family.home.path()).env("DISPLAY", &display).spawn().unwrap());
        let start = Instant::now();
        while !xdotool("search --onlyvisible --name Pugeye windowfocus --sync") {
            assert!(start.elapsed() < 3 * PATIENCE, "no window opened");
            std::thread::sleep(pause);
        }
        std::thread::sleep(4 * pause);
        for key in &keys {
            assert!(xdotool(&format!("key {key}")));
            std::thread::sleep(pause);
        }
        std::thread::sleep(4 * pause);
        family.class().children.into_iter().map(|child| child.name).collect::<Vec<_>>()
    };
    // On a busy machine two keys can fall in one frame, and count as one.
    let pasted = [200, 800, 2500].map(Duration::from_millis).into_iter().map(paste).find(|names| !names.is_empty());
    assert_eq!(pasted.unwrap_or_default(), ["Tomi", "Zoé", "李明"]);
}
