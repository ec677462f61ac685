//! Measures real speech, with no sound card.

pub mod keeps_up;
pub mod latency;
mod retell;
