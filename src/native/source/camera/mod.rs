//! Webcams: finding them, and finding them again.

mod feed;
mod formats;
mod stall;

use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Result, bail};
use base::fault::{Device, Fault};
use base::source::CameraInfo;
use nokhwa::utils::ApiBackend;

use super::live::{Live, Outage};

// macOS ends a program that asks for the camera without saying why.
#[cfg(target_os = "macos")]
embed_plist::embed_info_plist!("Info.plist");

/// Windows words its errors in the user's language, so they are known by their codes.
const WINDOWS_DENIED: &str = "0x80070005";
/// The hardware could not start, another program took it, or another program has it open.
const WINDOWS_BUSY: [&str; 3] = ["0xc00d3704", "0xc00d3ea3", "0x80070020"];
const WINDOWS_UNPLUGGED: &str = "0xc00d3ea2";

/// The colour cameras. Each is probed, so call this away from the window's thread. One that is in use is not disturbed.
pub fn cameras() -> Vec<CameraInfo> {
    let describe = |(number, name): (u32, String)| {
        let mode = match formats::ranked(number) {
            Ok(formats) => Ok(formats?.first().map_or_else(|| "its own format".to_owned(), formats::mode_name)),
            Err(error) => Err(explain(&error, "it").cause),
        };
        Some(CameraInfo { number, name, mode })
    };
    nodes().into_iter().filter_map(describe).collect()
}

pub fn open_number(number: u32) -> Result<Live> {
    let camera = cameras().into_iter().find(|camera| camera.number == number);
    start(camera.ok_or(Fault::NoCamera { number })?)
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
    Live::start(label.clone(), Device::Camera, move || {
        let mut trouble = Outage::from(Fault::Unplugged { name: label.clone() });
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
    if cfg!(target_os = "macos") { numbered_by_id(found) } else { numbered_as_found(&found) }
}

/// OpenCV opens a Mac's cameras, and counts them in the order of their ids.
fn numbered_by_id(mut found: Vec<nokhwa::utils::CameraInfo>) -> Vec<(u32, String)> {
    found.sort_by_key(nokhwa::utils::CameraInfo::misc);
    (0..).zip(found.iter().map(|node| node.human_name().trim().to_owned())).collect()
}

fn numbered_as_found(found: &[nokhwa::utils::CameraInfo]) -> Vec<(u32, String)> {
    let mut nodes: Vec<_> = found
        .iter()
        .filter_map(|node| Some((node.index().as_index().ok()?, node.human_name().trim().to_owned())))
        .collect();
    nodes.sort();
    nodes
}

/// nokhwa gives the causes of its errors only as text.
fn explain(error: &anyhow::Error, label: &str) -> Outage {
    let text = error.to_string().to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let name = label.to_owned();
    if error.is::<stall::Stalled>() {
        Outage::passing(Fault::Stalled { name, device: Device::Camera })
    } else if says(&["denied", "not permitted", WINDOWS_DENIED]) || !nokhwa::nokhwa_check() {
        Fault::NotPermitted { name, system: std::env::consts::OS }.into()
    } else if says(&["busy"]) || says(&WINDOWS_BUSY) {
        Outage::passing(Fault::Busy { name })
    } else if says(&["no such", WINDOWS_UNPLUGGED]) {
        Fault::Unplugged { name }.into()
    } else {
        Fault::CameraFailed { name, error: error.to_string() }.into()
    }
}

#[cfg(test)]
mod tests {
    use nokhwa::utils::{CameraIndex, CameraInfo};

    use super::*;

    #[test]
    fn a_macs_cameras_are_numbered_in_the_order_of_their_ids() {
        let found = [(0, "FaceTime HD", "47B4B64B"), (1, "C920", "0x1420000046d082d")];
        let found = found.map(|(index, name, id)| CameraInfo::new(name, "", id, CameraIndex::Index(index)));
        assert_eq!(numbered_by_id(found.into()), [(0, "C920".to_owned()), (1, "FaceTime HD".to_owned())]);
    }

    #[test]
    fn an_error_from_windows_is_known_in_any_language() {
        for (error, advice) in [
            ("Ressources matérielles insuffisantes. (0xC00D3704)", "close the other program"),
            ("Accès refusé. (0x80070005)", "not allowed"),
            ("Le périphérique n'est plus présent. (0xC00D3EA2)", "is unplugged"),
        ] {
            assert!(explain(&anyhow::anyhow!(error), "it").cause.to_string().contains(advice), "{error}");
        }
    }
}
