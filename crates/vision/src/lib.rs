//! What one frame shows, each thing with its doubt.

pub mod arms;
pub mod blanking;
pub mod calibration;
pub mod color;
pub mod cords;
pub mod flow;
pub mod light;
pub mod marks;
pub mod network;
pub mod overlay;
pub mod palette;
pub mod perceptron;
pub mod pixels;
mod reading;
pub mod rings;
pub mod scene;
pub mod seen;
pub mod set_net;
pub mod silhouette;
mod stages;
pub mod steadier;
pub mod template;
pub mod unet;

pub use reading::{Doubt, Reading};
pub use stages::Stages;
