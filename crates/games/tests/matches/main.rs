//! Whole matches from observations to journal and narration, with a script in place of the camera.
#![allow(clippy::unwrap_used)]

use pugeye_games as games;

mod against_clock;
mod against_pugeye;
mod blind;
mod guiding;
mod history;
mod journal;
mod narration;
mod needs;
mod pacing;
mod pausing;
mod places;
mod pulls;
mod rows;
mod seats;
mod session;
mod settling;
mod spoken;
mod squeezes;
mod suspending;
mod takes;

include!("table.rs");
