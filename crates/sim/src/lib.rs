//! Seeded tables and games with their truth, for the demo, tests and training.

pub mod clutter;
pub mod film;
pub mod hand;
pub mod head;
pub mod mishap;
pub mod onlookers;
pub mod person;
pub mod random;
pub mod render;

pub use random::Random;
