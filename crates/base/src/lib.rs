//! What every other part of Pugeye stands on: seats, frames, languages, faults and files.

pub mod archive;
pub mod background;
pub mod clock;
pub mod disk;
pub mod fault;
pub mod folders;
mod game_id;
pub mod helper;
pub mod language;
pub mod names;
pub mod seat;
pub mod source;
pub mod storage;

pub use game_id::GameId;
