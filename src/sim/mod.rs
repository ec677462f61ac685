//! Seeded tables and games with their truth, for the demo, tests and training.

pub mod demo;
