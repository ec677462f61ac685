//! Webcams: finding them, and finding them again.

mod feed;
mod formats;
mod stall;

use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use nokhwa::utils::ApiBackend;

use super::live::{Live, Trouble, stalled};

const REMEDY: &str = "unplug it and plug it in again";
const HOW_TO_PERMIT: &str = if cfg!(target_os = "linux") {
    "run `sudo usermod -aG video $USER`, then log out and in again"
} else {
    "allow it under Privacy, Camera in the system's settings"
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CameraInfo {
    /// What [`crate::source::open`] takes.
    pub number: u32,
    pub name: String,
    /// The size and rate that it would be used at, or why it cannot be used.
    pub mode: Result<String, String>,
}

/// The colour cameras. Each is probed, so call this away from the window's thread. One that is in use is not disturbed.
pub fn cameras() -> Vec<CameraInfo> {
    let describe = |(number, name): (u32, String)| {
        let mode = match formats::ranked(number) {
            Ok(formats) => Ok(formats?.first().map_or_else(|| "its own format".to_owned(), formats::mode_name)),
            Err(error) => Err(explain(&error, "it").message),
        };
        Some(CameraInfo { number, name, mode })
    };
    nodes().into_iter().filter_map(describe).collect()
}

pub fn open_number(number: u32) -> Result<Live> {
    let camera = cameras().into_iter().find(|camera| camera.number == number);
    start(camera.with_context(|| format!("there is no camera {number}: plug one in, or see `pugeye cameras`"))?)
}

/// The camera with this name or part of a name, in any letter case.
pub fn open_named(name: &str) -> Result<Option<Live>> {
    let wanted = name.trim().to_lowercase();
    let mut found = cameras();
    found.retain(|camera| camera.name.to_lowercase().contains(&wanted));
    if found.iter().any(|camera| camera.name.to_lowercase() == wanted) {
        found.retain(|camera| camera.name.to_lowercase() == wanted);
    }
    // Without permission, a camera cannot be told from its metadata node of the same name.
    if found.len() > 1 && found.iter().any(|camera| camera.mode.is_ok()) {
        bail!("{} cameras are called \"{name}\": give a number from `pugeye cameras`", found.len());
    }
    found.into_iter().next().map(start).transpose()
}

fn start(camera: CameraInfo) -> Result<Live> {
    let label = format!("the camera {}", camera.name);
    // A camera that is plugged in again can get another number, but must not be mixed up with its twin.
    let twins: Vec<_> = cameras().into_iter().filter(|other| other.number != camera.number).collect();
    Live::start(label.clone(), REMEDY, move || {
        let mut trouble = Trouble::from(format!("{label} is unplugged: plug it in again"));
        for (number, name) in nodes() {
            if name != camera.name || twins.iter().any(|twin| twin.number == number && twin.name == name) {
                continue;
            }
            let feed = formats::ranked(number)
                .and_then(|formats| formats.map(|formats| feed::connect(number, &formats, &label)).transpose());
            match feed {
                Ok(Some(feed)) => return Ok(feed),
                Ok(None) => {}
                Err(error) => trouble = explain(&error, &label),
            }
        }
        Err(trouble)
    })
}

/// Everything that the system calls a camera, metadata nodes among them.
fn nodes() -> Vec<(u32, String)> {
    if !nokhwa::nokhwa_check() {
        let (answer, answered) = mpsc::channel();
        nokhwa::nokhwa_initialize(move |granted| answer.send(granted).unwrap_or_default());
        // macOS is asking the user.
        let _ = answered.recv_timeout(Duration::from_secs(60));
    }
    let found = nokhwa::query(ApiBackend::Auto).unwrap_or_default();
    let mut nodes: Vec<_> = found
        .iter()
        .filter_map(|node| Some((node.index().as_index().ok()?, node.human_name().trim().to_owned())))
        .collect();
    nodes.sort();
    nodes
}

/// nokhwa gives the causes of its errors only as text.
fn explain(error: &anyhow::Error, label: &str) -> Trouble {
    let text = error.to_string().to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    if error.is::<stall::Stalled>() {
        Trouble { message: stalled(label, REMEDY), worth_waiting: true }
    } else if says(&["denied", "not permitted"]) || !nokhwa::nokhwa_check() {
        format!("this account is not allowed to use {label}: {HOW_TO_PERMIT}").into()
    } else if says(&["busy"]) {
        Trouble { message: format!("{label} is busy: close the other program that is using it"), worth_waiting: true }
    } else if says(&["no such"]) {
        format!("{label} is unplugged: plug it in again").into()
    } else {
        format!("{label} does not work ({error}): {REMEDY}").into()
    }
}
