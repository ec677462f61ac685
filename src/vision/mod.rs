//! What one frame shows, each thing with its doubt.

pub mod advice;
pub mod arms;
pub mod color;
pub mod cords;
pub mod flow;
pub mod light;
pub mod marks;
pub mod network;
pub mod overlay;
pub mod palette;
mod reading;
pub mod rings;
pub mod scene;
pub mod silhouette;
mod stages;
pub mod steadier;
mod unet;

pub use reading::{Doubt, Reading};
pub use stages::Stages;
