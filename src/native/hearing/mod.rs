//! Hearing's microphone, sound files and model on a real computer.

mod equipment;
mod live;
mod microphone;
mod model;
mod recorded;
mod sound_file;

pub use live::LiveListener;
pub use microphone::{Microphone, record};
pub use model::{SpeechModel, load_model};
pub use recorded::RecordedListener;
pub use sound_file::SoundFile;
