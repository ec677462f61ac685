//! How the program behaves in a terminal, and `pugeye doctor`.

use std::fs;
use std::path::Path;
use std::process::Command;

use image::RgbImage;

/// ALSA finds no device when its configuration is empty.
pub const NO_SOUND: (&str, &str) = ("ALSA_CONFIG_PATH", "/dev/null");

pub const PUGEYE: &str = env!("CARGO_BIN_EXE_pugeye");

/// A program with no display, no desktop, no sound, and Pugeye's files in `home`.
pub fn isolated(program: &str, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.env("PUGEYE_HOME", home).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").envs([NO_SOUND]);
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/bus", home.display()));
    command
}

/// The variables that send every download to this proxy.
pub fn only_through(proxy: &str) -> [(&str, &str); 2] {
    [("ALL_PROXY", proxy), ("NO_PROXY", "")]
}

/// The exit code, standard output and standard error of an isolated run.
pub fn pugeye(args: &[&str], environment: &[(&str, &str)]) -> (i32, String, String) {
    let home = tempfile::tempdir().unwrap();
    let output = isolated(PUGEYE, home.path()).args(args).envs(environment.iter().copied()).output().unwrap();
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
        let output = Command::new(PUGEYE).arg(command).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_stalled_download_and_leaves_nothing_behind() {
    let (home, proxy) = (tempfile::tempdir().unwrap(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let mut command = isolated(PUGEYE, home.path());
    command.envs(only_through(&format!("http://{}", proxy.local_addr().unwrap())));
    let program = command.args(["voice", "download"]).stderr(std::process::Stdio::piped()).spawn().unwrap();
    let _stalled = proxy.accept().unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", program.id())]).status().unwrap().success());
    let output = program.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(130), Vec::new()));
    assert_eq!(fs::read_dir(home.path().join("data/voices")).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_picture_or_video_is_refused_under_a_cap_on_memory_and_processor_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut jpeg = crate::card::bytes("card.jpg");
    let size = jpeg.windows(2).position(|marker| marker == b"\xFF\xC0").unwrap() + 5;
    jpeg[size..size + 4].copy_from_slice(&[0x3F, 0, 0x3F, 0]);
    for (contents, limit) in
        [(&jpeg[..], "120 megapixels"), (b"YUV4MPEG2 W15000 H15000 F30:1\nFRAME\n", "64 megapixels")]
    {
        fs::write(folder.path().join("huge"), contents).unwrap();
        let capped = ["-c", "ulimit -d 600000 && ulimit -t 20 && exec \"$0\" verify huge --json", PUGEYE];
        let output = isolated("sh", folder.path()).args(capped).current_dir(&folder).output().unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && err.contains(limit), "{err}");
    }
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
