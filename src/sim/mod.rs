//! Seeded tables and games with their truth, for the demo, tests and training.

pub mod cables;
pub mod chance;
mod clutter;
pub mod demo;
pub mod dog_rush;
pub mod film;
mod hand;
pub mod lessons;
pub mod render;
pub mod tongues_out;

pub use chance::Chance;
