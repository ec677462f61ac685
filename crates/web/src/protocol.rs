//! What passes between the engine and the page's JavaScript. `web/page/protocol.d.ts` is the other side.

use std::sync::Arc;

use base::GameId;
use base::fault::Fault;
use screens::watch::{self, Feed};
use serde::{Deserialize, Serialize};
use speech::hearing::{Heard, Lesson, Vocabulary};

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// It comes before the first view.
    Device {
        device: screens::Device,
    },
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
    /// The Tab key has reached a control.
    Focus {
        name: String,
        is_on: Option<bool>,
    },
    Cameras {
        cameras: Vec<Camera>,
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
    /// A name. Its samples, of 32 bits, come beside it.
    Recorded {
        rate: u32,
    },
    Taught {
        lesson: Lesson,
    },
    Unrecorded,
    /// Not `voiced` if the device has no voice that may be used.
    Spoken {
        number: u64,
        voiced: bool,
    },
}

#[derive(Clone, Deserialize)]
pub struct Camera {
    pub id: String,
    pub label: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Microphone {
    Starting,
    Listening,
    Refused,
    Failed,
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
#[derive(Serialize)]
pub struct Wants {
    pub feed: Option<FeedOrder>,
    #[serde(flatten)]
    pub of_feed: watch::Wants,
    pub awake: bool,
    /// Whether the camera will be wanted again, so that it may wait open.
    pub standby: bool,
    /// The microphone is open while there is one.
    pub vocabulary: Option<Vocabulary>,
}

/// Where frames come from. A change starts it afresh.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum FeedOrder {
    /// The `source` is a device's id, or one of those that `CameraChoice` names.
    Camera {
        source: String,
        mirrored: bool,
    },
    Demo {
        game: GameId,
        seed: u64,
    },
    /// The file that was chosen last.
    Photo {
        number: u32,
    },
    Clip {
        number: u32,
    },
}

impl FeedOrder {
    pub fn of(feed: &Feed) -> Option<Self> {
        Some(match *feed {
            Feed::Camera(ref camera) => Self::Camera { source: camera.source.clone(), mirrored: camera.mirrored },
            Feed::Demo { game, seed } => Self::Demo { game, seed },
            Feed::Chosen { number, is_clip: true } => Self::Clip { number },
            Feed::Chosen { number, is_clip: false } => Self::Photo { number },
            Feed::File(_) => return None,
        })
    }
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
    AskForMicrophone,
    /// After the cue. A `word` is answered by `Event::Taught`, and with none a name by `Event::Recorded`.
    Record {
        seconds: f32,
        cue: &'a str,
        volume: f32,
        word: Option<&'a str>,
        vocabulary: Option<&'a Vocabulary>,
    },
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
    /// A recording of it, which was sent just before.
    pub sound: Option<String>,
}

/// It is given each effect as JSON, with any bytes that go with it.
#[derive(Clone)]
pub struct Outbox(pub Arc<Emit>);

type Emit = dyn Fn(&str, &[u8]) + Send + Sync;

impl Outbox {
    pub(crate) fn emit(&self, effect: &Effect, bytes: &[u8]) {
        self.0(&serde_json::to_string(effect).unwrap_or_default(), bytes);
    }
}
