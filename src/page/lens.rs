//! What is known of the camera and the microphone, from one screen to the next.

use std::sync::Arc;

use glam::Vec2;
use image::RgbImage;

use super::hearing::Microphone;
use super::html::{Html, node};
use super::picture::{self, Overlay};
use super::protocol::{Device, Effect, Feed, Pace};
use crate::fault::Cause;
use crate::settings::Camera;
use crate::source::{Delivery, Frame};
use crate::ui::Shell;
use crate::vision::network::size_of;

#[derive(Default)]
pub struct Lens {
    pub cameras: Vec<Device>,
    /// `None` while there is trouble.
    pub frame: Option<Frame>,
    pub trouble: Option<Cause>,
    /// By which the frames were turned anticlockwise, from how the screen has them.
    pub quarter_turns: u8,
    /// Of a clip that says it.
    pub filmed_fps: Option<f64>,
    pub microphone: Microphone,
    feed: Option<Feed>,
}

impl Lens {
    pub fn take_in(&mut self, delivery: &Delivery) {
        match delivery {
            Delivery::Frame(frame) => (self.frame, self.trouble) = (Some(frame.clone()), None),
            Delivery::Interrupted(cause) => (self.frame, self.trouble) = (None, Some(cause.clone())),
            Delivery::Ended => {}
        }
    }

    /// Forgets what another feed showed, and returns whether this is one.
    pub fn turn_to(&mut self, feed: Option<&Feed>) -> bool {
        let is_other = self.feed.as_ref() != feed;
        if is_other {
            (self.frame, self.trouble, self.filmed_fps, self.feed) = (None, None, None, feed.cloned());
        }
        is_other
    }

    pub fn image(&self) -> Option<Arc<RgbImage>> {
        self.frame.as_ref().map(|frame| frame.image.clone())
    }

    pub fn size(&self) -> Option<Vec2> {
        self.frame.as_ref().map(|frame| size_of(&frame.image))
    }
}

impl From<&Camera> for Feed {
    fn from(camera: &Camera) -> Self {
        Self::Camera { source: camera.source.clone(), mirrored: camera.mirrored }
    }
}

impl Html<'_> {
    /// Keeps the camera open, and the screen on, since the phone may be out of reach.
    pub fn watch(&mut self, feed: Feed, pace: Pace) {
        (self.wants.feed, self.wants.pace, self.wants.awake) = (Some(feed), pace, true);
    }

    /// The live picture, the way round that the phone is held.
    pub fn viewfinder(&mut self, shell: &Shell) {
        let Some(size) = self.lens.size() else { return self.no_picture(shell) };
        let size = if self.lens.quarter_turns % 2 == 1 { Vec2::new(size.y, size.x) } else { size };
        self.picture(picture::live(shell).with("class", "live viewfinder"), Overlay::new(size));
    }

    /// Stands in for a picture that has not come.
    pub fn no_picture(&mut self, shell: &Shell) {
        let lens = self.lens;
        self.within(node("div.no-picture"), |html| {
            html.status(
                &lens.trouble.as_ref().map_or_else(|| shell.text("opening-camera"), |cause| shell.cause(cause)),
            );
            if lens.trouble.is_some() && html.button(&shell.text("try-again")) {
                Effect::Retry.emit(&[]);
            }
        });
    }
}
