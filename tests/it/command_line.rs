//! How the program behaves in a terminal, and `pugeye doctor`.

use std::fs;
use std::process::Command;

use image::RgbImage;

/// ALSA finds no device when its configuration is empty.
pub const NO_SOUND: (&str, &str) = ("ALSA_CONFIG_PATH", "/dev/null");

/// The exit code, standard output and standard error of a run with no display, no sound and a home of its own.
pub fn pugeye(args: &[&str], environment: &[(&str, &str)]) -> (i32, String, String) {
    let home = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_pugeye"))
        .args(args)
        .env("PUGEYE_HOME", home.path())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .envs([NO_SOUND].iter().chain(environment).copied())
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn every_mistake_gets_one_line_with_its_remedy() {
    for (args, remedy) in [
        (&["camras"][..], "'cameras'"),
        (&["cameras", "--jsn"], "'--json'"),
        (&["voice", "say"], "<TEXT>"),
        (&["voice", "say", "hi", "--speed", "9"], "from 0.5 to 2"),
        (&["voice", "say", "hi", "--cue", "bark"], "match, miss, pull, win"),
        (&["voice", "download", "two\nlines"], "use en or fr"),
    ] {
        let (code, out, err) = pugeye(args, &[]);
        assert!(code != 0 && out.is_empty(), "{args:?}");
        assert!(err.lines().count() == 1 && err.contains(remedy), "{err}");
    }
}

#[test]
fn help_is_no_error() {
    let (code, out, err) = pugeye(&["--help"], &[]);
    assert!(code == 0 && out.contains("doctor") && err.is_empty());
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for command in ["voice", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(env!("CARGO_BIN_EXE_pugeye")).arg(command).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_stalled_download_and_leaves_nothing_behind() {
    let home = tempfile::tempdir().unwrap();
    // The shell writes the stand-in, because a file that this process has open for writing cannot be run.
    let stalled_curl = r"printf '#!/bin/sh\nkill -INT $PPID\nexec /bin/sleep 600\n' >curl && chmod +x curl";
    assert!(Command::new("sh").args(["-c", stalled_curl]).current_dir(&home).status().unwrap().success());
    let folder = home.path().to_str().unwrap();
    let (code, _, err) = pugeye(&["voice", "download"], &[("PATH", folder), ("PUGEYE_HOME", folder)]);
    assert_eq!((code, &*err), (130, ""));
    assert_eq!(fs::read_dir(home.path().join("data/voices")).unwrap().count(), 0);
}

#[test]
fn the_doctor_judges_the_light_and_the_frame_rate() {
    for (level, fps, finding) in [
        (128, 30, "Camera: good, 640×360 at 30 frames a second\nLight: good"),
        (10, 30, "switch on a lamp"),
        (255, 30, "is glare"),
        (128, 5, "is too slow"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        for name in ["1.bmp", "2.bmp"] {
            RgbImage::from_pixel(640, 360, [level; 3].into()).save(folder.path().join(name)).unwrap();
        }
        let (_, out, _) = pugeye(&["doctor", "--source", &format!("{}@{fps}", folder.path().display())], &[]);
        assert!(out.contains(finding) && out.contains("Data folder: good"), "{out}");
    }
}

#[test]
fn the_doctor_gives_a_fix_for_each_problem_and_no_library_adds_noise() {
    let folder = tempfile::tempdir().unwrap();
    let broken = folder.path().join("broken.mp4");
    fs::write(&broken, "not a video").unwrap();
    let broken = broken.to_str().unwrap();
    let (code, out, err) = pugeye(&["doctor", "--source", broken], &[("PUGEYE_HOME", broken), ("PATH", "")]);
    for fix in ["save it as MP4", "apt install espeak-ng", "connect a speaker", "from a desktop", "set PUGEYE_HOME"] {
        assert!(out.contains(fix), "{fix} is not in {out}");
    }
    assert_eq!((code, err.lines().count()), (1, 1), "{err}");
}
