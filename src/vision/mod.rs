//! What one frame shows, each thing with its doubt.

mod reading;

pub use reading::{Doubt, Reading};
