//! What passes between the engine and the page's JavaScript. `web/page/protocol.d.ts` is the other side.

use serde::{Deserialize, Serialize};

use super::hearing::Microphone;
use crate::fault::Fault;
use crate::hearing::{Heard, Vocabulary};
use crate::platform::web::host;
use crate::rules::GameKind;

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// A control was used. A chosen file's bytes come beside it.
    Control {
        key: String,
        value: String,
    },
    /// `covered` if a dialog is open.
    Key {
        key: String,
        covered: bool,
    },
    Cameras {
        cameras: Vec<Device>,
    },
    Trouble {
        trouble: Trouble,
    },
    /// The rate at which the clip was filmed. Its frames come with the table's times.
    Filmed {
        fps: f64,
    },
    /// The feed has no more frames.
    Ended,
    /// The browser would not store a file.
    Unstored,
    /// The browser would not store a deletion.
    Undeleted,
    Tick {
        elapsed_s: f64,
    },
    Microphone {
        microphone: Microphone,
    },
    /// `now_s` is on the sound's clock.
    Heard {
        heard: Vec<Heard>,
        now_s: f64,
    },
    /// Not `voiced` if the device has no voice that may be used.
    Spoken {
        number: u64,
        voiced: bool,
    },
}

#[derive(Clone, Deserialize)]
pub struct Device {
    pub id: String,
    pub label: String,
}

/// Why a feed has no picture.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trouble {
    Refused,
    Missing,
    Busy,
    Stopped,
    Insecure,
    Unreadable,
}

impl From<Trouble> for Fault {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::Refused => Self::BrowserRefused,
            Trouble::Missing => Self::BrowserNoCamera,
            Trouble::Busy => Self::BrowserBusy,
            Trouble::Stopped => Self::BrowserStalled,
            Trouble::Insecure => Self::BrowserInsecure,
            Trouble::Unreadable => Self::BrowserUnreadable,
        }
    }
}

/// What the screen on show needs of the browser, for as long as it goes on asking.
#[derive(Default, Serialize)]
pub struct Wants {
    pub feed: Option<Feed>,
    pub pace: Pace,
    /// Whether to hold the last seconds of the picture, and the part to hold on to for longer.
    pub replay: bool,
    pub finish: Option<(f64, f64)>,
    pub awake: bool,
    pub ticks: bool,
    /// The microphone is open while there is one.
    pub vocabulary: Option<Vocabulary>,
}

/// Where frames come from. A change starts it afresh.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Feed {
    /// With no `source`, the one that faces away.
    Camera {
        source: String,
        mirrored: bool,
    },
    Demo {
        game: GameKind,
        seed: u32,
    },
    /// The file that was chosen last.
    Photo {
        number: u32,
    },
    Clip {
        number: u32,
    },
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pace {
    #[default]
    None,
    Seldom,
    Newest,
    /// As many as the engine can take, with none lost to a moment's slow work.
    Steady,
}

/// What the browser is to do once.
#[derive(Serialize)]
#[serde(tag = "effect", rename_all = "kebab-case")]
pub enum Effect<'a> {
    Picture {
        name: &'a str,
        r#type: &'a str,
    },
    Forget {
        name: &'a str,
    },
    Download {
        name: &'a str,
        r#type: &'a str,
    },
    /// Asks for the camera again.
    Retry,
    ScrollUp,
    /// Samples of 32 bits, to be kept under this name.
    Sound {
        name: &'a str,
        rate: u32,
    },
    Cue {
        name: &'a str,
        volume: f32,
    },
    /// Cuts off what is being said. `Event::Spoken` follows.
    Speak {
        number: u64,
        phrases: Vec<Phrase>,
        rate: f32,
        volume: f32,
        /// Whether a voice that is not on the device may say it.
        online: bool,
    },
}

#[derive(Serialize)]
pub struct Phrase {
    pub text: String,
    pub language: String,
    /// A respelling, for a device that has no voice for that language.
    pub otherwise: Option<String>,
}

impl Effect<'_> {
    pub fn emit(self, bytes: &[u8]) {
        host::emit(&serde_json::to_string(&self).unwrap_or_default(), bytes);
    }
}
