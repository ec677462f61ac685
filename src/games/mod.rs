//! One folder for each game.

pub mod dog_rush;
pub mod tongues_out;
