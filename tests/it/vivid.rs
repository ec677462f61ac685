//! The real webcam path, against the kernel's `vivid` driver. `scripts/test-camera` runs these one at
//! a time in a virtual machine.
#![cfg(target_os = "linux")]

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use base::source::Frame;
use pugeye::native::source;

use crate::card::{interruption, next_frame};

fn succeeds(line: &str) -> bool {
    Command::new("sh").args(["-c", line]).stderr(Stdio::null()).status().unwrap().success()
}

/// A camera with this number. Its metadata node comes before it, and its output and touch nodes after.
fn plug_in(number: u32) {
    load_driver(&format!("vid_cap_nr={number}"));
}

fn load_driver(options: &str) {
    assert!(Path::new("/vivid.ko").exists(), "run this through scripts/test-camera");
    succeeds("rmmod vivid");
    assert!(succeeds(&format!("insmod /vivid.ko meta_cap_nr=0 vid_out_nr=7 meta_out_nr=8 touch_cap_nr=9 {options}")));
}

fn set_control(control: &str) -> bool {
    succeeds(&format!("v4l2-ctl --device /dev/video1 --set-ctrl {control}"))
}

fn shows_colour_bars(frame: &Frame) {
    let (width, height) = frame.image.dimensions();
    let bars = [0, 1, 2, 3, 4, 5, 6, 7].map(|bar| frame.image[(width * (2 * bar + 1) / 16, height * 9 / 10)].0);
    let bright = bars.map(|colour| colour.map(|level| u8::from(level > 100)));
    assert_eq!(bright, [[1, 1, 1], [1, 1, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1], [1, 0, 0], [0, 0, 1], [0, 0, 0]]);
}

#[test]
#[ignore = "needs scripts/test-camera"]
fn only_the_camera_is_listed_and_it_opens_by_number_or_name_in_the_listed_mode() {
    plug_in(1);
    let cameras = source::cameras();
    assert_eq!(cameras.iter().map(|camera| camera.number).collect::<Vec<_>>(), [1], "{cameras:?}");
    // At 720p it offers 12.5 frames a second at most, which nokhwa takes for 25.
    let mode = cameras[0].mode.as_deref().unwrap();
    assert!(mode.starts_with("640×") && mode.ends_with("YUYV"), "{mode}");
    for spec in ["1", "/dev/video1", "VIVID"] {
        let mut camera = source::open(spec).unwrap();
        let [first, second] = [(); 2].map(|()| next_frame(&mut *camera));
        let (width, height) = second.image.dimensions();
        let fps = mode.strip_prefix(&format!("{width}×{height} at ")).and_then(|rest| rest.split(' ').next()).unwrap();
        assert!(succeeds(&format!("v4l2-ctl --device /dev/video1 --get-parm | grep -q '({fps}/1)'")), "{mode}");
        assert!(fps.parse::<u32>().unwrap() >= 24, "{mode}");
        assert_eq!(source::cameras(), cameras, "listing works while it is in use");
        assert!(second.t > first.t);
        shows_colour_bars(&second);
    }
    assert!(source::open("0").err().unwrap().to_string().contains("there is no camera 0"));
}

#[test]
#[ignore = "needs scripts/test-camera"]
fn a_device_that_nokhwa_cannot_drive_is_read_through_opencv() {
    // As an HDMI capture card, it lists no frame rates.
    load_driver("vid_cap_nr=1 num_inputs=1 input_types=3 ccs_cap_mode=0");
    let cameras = source::cameras();
    assert!(cameras.len() == 1 && cameras[0].mode == Ok("its own format".into()), "{cameras:?}");
    shows_colour_bars(&next_frame(&mut *source::open("1").unwrap()));
}

#[test]
#[ignore = "needs scripts/test-camera"]
fn an_unplugged_camera_is_found_again_under_another_number() {
    plug_in(1);
    let mut camera = source::open("1").unwrap();
    let before = next_frame(&mut *camera);
    // vivid comes back as soon as it is closed, so unload it in the pause before the next try.
    let gone = (0..100).any(|_| {
        set_control("disconnect=1");
        (0..10).any(|_| succeeds("rmmod vivid"))
    });
    assert!(gone);
    interruption(&mut *camera, "is unplugged", shows_colour_bars);
    plug_in(4);
    let after = next_frame(&mut *camera);
    assert!(after.t > before.t);
    shows_colour_bars(&after);
}

#[test]
#[ignore = "needs scripts/test-camera"]
fn a_camera_that_stalls_for_good_is_let_go_and_opened_afresh() {
    plug_in(1);
    let mut camera = source::open("1").unwrap();
    assert!(set_control("percentage_of_dropped_buffers=100"));
    // A stream holds the driver for as long as it is open, so its count of users shows each fresh start.
    let is_held = || {
        std::thread::sleep(std::time::Duration::from_millis(20));
        std::fs::read_to_string("/sys/module/vivid/refcnt").unwrap().trim() != "0"
    };
    for held in [false, true, false] {
        assert!((0..5000).any(|_| is_held() == held), "held is never {held}");
    }
    interruption(&mut *camera, "has stopped sending", shows_colour_bars);
    assert!(set_control("percentage_of_dropped_buffers=0"));
    shows_colour_bars(&next_frame(&mut *camera));
}

#[test]
#[ignore = "needs scripts/test-camera"]
fn a_busy_camera_is_waited_for() {
    plug_in(1);
    let mut other = Command::new("v4l2-ctl")
        .args(["--device", "/dev/video1", "--stream-mmap"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It prints a mark for each frame.
    std::io::Read::read_exact(other.stderr.as_mut().unwrap(), &mut [0]).unwrap();
    let mut camera = source::open("1").unwrap();
    interruption(&mut *camera, "is busy", |_| panic!("a busy camera gave a frame"));
    other.kill().unwrap();
    other.wait().unwrap();
    shows_colour_bars(&next_frame(&mut *camera));
}

#[test]
#[ignore = "needs scripts/test-camera"]
fn refused_permission_says_how_to_grant_it() {
    plug_in(1);
    let output =
        Command::new(env!("CARGO_BIN_EXE_pugeye")).args(["doctor", "--source", "vivid"]).uid(1000).gid(1000).output();
    let out = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(out.contains("sudo usermod -aG video"), "{out}");
}
