//! What only the native program has: cameras, sound, downloads and other programs.

mod equipment;
pub mod hearing;
pub(crate) mod log;
pub mod source;
pub(crate) mod system;
pub mod voice;

pub(crate) use equipment::Household;
