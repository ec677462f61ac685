//! Tongues Out!

pub mod judge;
pub mod sight;
pub mod sim;
pub mod tracking;
