//! `pugeye doctor`

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base::folders;
use base::source::{Delivery, Frame};
use engine::tracking::Obstruction;
use image::{Pixel, RgbImage};
use vision::scene;

use crate::native::voice::{DefaultSpeaker, Playout, Speaker};
use crate::native::{log, source, voice};

/// Long enough for auto exposure to settle.
const WATCH_S: f64 = 2.0;
const MIN_FPS: f64 = 12.0;
const MIN_SHORT_SIDE_PX: u32 = 360;
const MIN_MEAN_LEVEL: f64 = 45.0;
const MAX_BLOWN_SHARE: f64 = 0.25;

#[derive(clap::Args)]
pub struct Args {
    /// The camera, stream or recording to check [default: the first camera]
    #[arg(long)]
    source: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let mut problems = 0;
    let mut report = |subject: &str, finding: Result<String>| match finding {
        Ok(finding) => println!("{subject}: good, {finding}"),
        Err(problem) => {
            problems += 1;
            println!("{subject}: PROBLEM, {problem:#}");
        }
    };
    match watch(args.source) {
        Ok((frame, fps)) => {
            report("Camera", judge_camera(&frame.image, fps));
            report("Light", judge_light(&frame.image));
            report("Picture", judge_picture(&frame.image));
        }
        Err(problem) => {
            report("Camera", Err(problem));
            println!("Light: not checked, for want of a picture");
        }
    }
    report("Voice", voice::check_synthesizer().map(|()| "espeak-ng works".into()));
    report("Sound", check_sound());
    report("Display", check_display());
    report("Settings folder", folders::config().and_then(check_folder));
    report("Data folder", folders::data().and_then(check_folder));
    if let Ok(path) = log::path() {
        println!("Log: {}", path.display());
    }
    ensure!(problems == 0, "{problems} of the checks failed: each line marked PROBLEM says what to do");
    Ok(())
}

/// The last frame of a short look, and the frame rate.
fn watch(spec: Option<String>) -> Result<(Frame, f64)> {
    let first_camera =
        || Some(source::cameras().into_iter().min_by_key(|camera| camera.mode.is_err())?.number.to_string());
    let spec =
        spec.or_else(first_camera).context("none was found: plug in a webcam, or give a phone's stream as --source")?;
    let mut source = source::open(&spec)?;
    let give_up = Instant::now() + Duration::from_secs(10);
    let (mut first_t, mut last, mut intervals) = (None, None::<Frame>, -1.0);
    while Instant::now() < give_up
        && last.as_ref().zip(first_t).is_none_or(|(last, first_t)| last.t - first_t < WATCH_S)
    {
        match source.read()? {
            Delivery::Frame(frame) => {
                first_t.get_or_insert(frame.t);
                last = Some(frame);
                intervals += 1.0;
            }
            Delivery::Interrupted(why) => bail!(why),
            Delivery::Ended => break,
        }
    }
    let (last, first_t) = last.zip(first_t).context("it gave no picture: try another source")?;
    let fps = intervals / (last.t - first_t).max(f64::EPSILON);
    Ok((last, fps))
}

fn judge_camera(picture: &RgbImage, fps: f64) -> Result<String> {
    let (width, height) = picture.dimensions();
    let mode = format!("{width}×{height} at {fps:.0} frames a second");
    ensure!(width.min(height) >= MIN_SHORT_SIDE_PX, "{mode} is too coarse: use a camera of 720p or more");
    ensure!(fps >= MIN_FPS, "{mode} is too slow: add light, close other programs, or try another USB port");
    Ok(mode)
}

fn judge_light(picture: &RgbImage) -> Result<String> {
    let levels: Vec<u8> = picture.pixels().step_by(7).map(|pixel| pixel.to_luma()[0]).collect();
    let mean = levels.iter().copied().map(f64::from).sum::<f64>() / levels.len() as f64;
    let blown = levels.iter().filter(|&&level| level >= 250).count() as f64 / levels.len() as f64;
    ensure!(mean >= MIN_MEAN_LEVEL, "the picture is dark: uncover the lens, or switch on a lamp");
    ensure!(
        blown <= MAX_BLOWN_SHARE,
        "{:.0}% of the picture is glare: turn the lamp away from the table, or draw the curtain",
        blown * 100.0
    );
    Ok(format!("brightness {:.0}%", mean / 2.55))
}

fn judge_picture(picture: &RgbImage) -> Result<String> {
    match scene::flaw_of(picture)? {
        Some(Obstruction::Grey) => {
            bail!("it has no colour: add light, or switch off the camera's filter or night mode")
        }
        Some(_) => bail!("it is blurred: wipe the lens, move the camera back, or switch off background blur"),
        None => Ok("neither blurred nor grey".into()),
    }
}

fn check_sound() -> Result<String> {
    DefaultSpeaker::default().connect(&Playout::default())?;
    Ok("a device opens; `pugeye voice say hello` tries it".into())
}

pub(super) fn check_display() -> Result<String> {
    if !cfg!(target_os = "linux") {
        return Ok("the system's own".into());
    }
    let named = |variable| env::var(variable).ok().filter(|name| !name.is_empty());
    let wayland = named("WAYLAND_DISPLAY")
        .map(|name| (PathBuf::from(named("XDG_RUNTIME_DIR").unwrap_or_default()).join(&name), name));
    // Only a display on this machine, such as `:0.0`, has a socket to look for.
    let x11_is_up = |name: &String| match name.strip_prefix(':').and_then(|local| local.split('.').next()) {
        Some(number) => PathBuf::from(format!("/tmp/.X11-unix/X{number}")).exists(),
        None => true,
    };
    (wayland.filter(|(socket, _)| socket.exists()).map(|(_, name)| format!("Wayland on {name}")))
        .or_else(|| named("DISPLAY").filter(x11_is_up).map(|name| format!("X11 on {name}")))
        .context("there is none: start Pugeye from a desktop, or use `pugeye referee`, which needs no window")
}

fn check_folder(folder: PathBuf) -> Result<String> {
    let probe = || {
        fs::create_dir_all(&folder)?;
        std::io::Write::write_all(&mut tempfile::tempfile_in(&folder)?, &[0; 1 << 16])
    };
    probe().map_err(|error| {
        anyhow!("cannot write in {} ({error}): make room, fix its permissions, or set PUGEYE_HOME", folder.display())
    })?;
    Ok(folder.display().to_string())
}
