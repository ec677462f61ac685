//! Dog Rush

pub mod judge;
pub mod sight;
pub mod sim;
pub mod tracking;
