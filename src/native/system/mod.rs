//! What each operating system does in its own way.

mod awake;
mod program;

pub use awake::Awake;
pub use program::Program;
