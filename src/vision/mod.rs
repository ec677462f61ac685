//! What one frame shows, each thing with its doubt.

pub mod advice;
pub mod arms;
pub mod color;
pub mod cords;
pub mod leads;
pub mod network;
pub mod overlay;
mod reading;
mod stages;
pub mod toys;
mod unet;

pub use reading::{Doubt, Reading};
pub use stages::Stages;
