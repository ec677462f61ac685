//! Matches on the command line, and on disks that fail.
#![allow(dead_code, unused_imports, reason = "these tests need only some of what is included")]

mod accidents;
mod commands;
mod evidence;

include!("../../../crates/games/tests/matches/table.rs");
