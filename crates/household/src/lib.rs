//! What a family or a class keeps from one day to the next: settings, past matches and the class list.

pub mod backup;
pub mod class;
mod folders;
pub mod history;
mod listed;
pub mod settings;

pub use folders::Folders;
pub use listed::{Flags, Games, Listed, Listing};
