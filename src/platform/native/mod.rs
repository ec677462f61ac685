//! What only the native program has.

pub mod imaging;
pub(crate) mod log;
