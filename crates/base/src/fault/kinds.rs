//! The faults that a player can meet in the window or during a match.

use serde::Serialize;

use crate::seat::Seat;

/// Each is worded by the sentence of the same name in `en.ftl` and `fr.ftl`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "fault", rename_all = "kebab-case")]
pub enum Fault {
    // Cameras and streams
    NoCamera { number: u32 },
    NoSource { name: String },
    Unplugged { name: String },
    Busy { name: String },
    NotPermitted { name: String, system: &'static str },
    CameraFailed { name: String, error: String },
    DriverFailed { name: String, device: Device },
    Stalled { name: String, device: Device },
    Lost { name: String, device: Device },
    DamagedPictures { name: String, device: Device },
    Frozen { name: String, device: Device },
    ChangedShape { name: String, width: u32, height: u32 },
    BadAddress { name: String },
    NoAnswer { name: String },
    LoginNeeded { name: String },
    LoginRefused { name: String },
    NoVideo { name: String },
    NotLive { name: String },

    // In a browser
    BrowserRefused,
    BrowserNoCamera,
    BrowserNoMicrophone,
    BrowserBusy,
    BrowserStalled,
    BrowserInsecure,
    BrowserUnreadable,

    // Players and calls
    NoName { seat: Seat },
    LongName { seat: Seat, most: usize },
    SameSeat { one: String, other: String, seat: Seat },
    SameName { name: String },
    Away { name: String },
    AgainstTheRules,
    NoSuchCall,
    SeatingCorrected,
    NothingToUndo,
    NothingToRedo,
    QuestionClosed,
    CatchingUp,
    ClipGone,

    // The voice
    NoSound,
    NoEspeak { package: &'static str, command: &'static str },
    Offline { error: String },

    // Hearing
    NoMicrophone,
    MicrophoneLost,
    BadSpeechModel { path: String },

    // Files
    SecondCopy,
    NewerJournal,
    NewerFile { version: i64 },
    DiskFull,
    NoFile { path: String },
    NoHeif { package: &'static str, command: &'static str },
    BadPhoto { path: String },
    BadVideo { path: String },
    BadSettings { path: String },
    BadProfile { path: String },
    BadJournal { path: String },
    NoCall { path: String },
    NotBackup { path: String },
    BadBackup { path: String },
    LargeBackup,
}

/// What kind of live source is in trouble, which decides the remedy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Device {
    Camera,
    Stream,
}
