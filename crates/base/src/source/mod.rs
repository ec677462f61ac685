//! Timestamped frames, wherever they come from.

mod address;
mod paced;
mod password;

use std::sync::Arc;

pub use address::TypedAddress;
use anyhow::Result;
use image::RgbImage;
pub use paced::Paced;
pub use password::{hide_passwords, without_secret};

use crate::fault::Cause;

#[derive(Clone)]
pub struct Frame {
    /// Seconds from the source's start. It never runs backwards.
    pub t: f64,
    pub image: Arc<RgbImage>,
}

pub enum Delivery {
    Frame(Frame),
    /// A live source has no picture just now, and keeps trying.
    Interrupted(Cause),
    Ended,
}

pub trait Source: Send {
    /// The next frame of a recording, or the newest of a live source. A live source answers within a second.
    fn read(&mut self) -> Result<Delivery>;

    /// The length of a recording in seconds, where it is known.
    fn duration_s(&self) -> Option<f64> {
        None
    }

    /// The frames a second at which a recording was filmed, where that is known. Otherwise it may be slow motion.
    fn capture_fps(&self) -> Option<f64> {
        None
    }

    /// Whether frames come at their own pace, and are lost when nobody reads them.
    fn is_live(&self) -> bool {
        false
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CameraInfo {
    /// What `open` takes.
    pub number: u32,
    pub name: String,
    /// The size and rate that it would be used at, or why it cannot be used.
    pub mode: Result<String, Cause>,
}
