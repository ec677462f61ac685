//! What the referee says and when, and what it hears. It has no sound device, clock or thread.

pub mod hearing;
pub mod voice;
