//! Every screen, with its controller. A screen describes itself to a [`form::Form`], which a front end draws.

mod app;
pub mod art;
mod box_check;
mod classroom;
mod device;
pub mod dispute;
mod download;
mod equipment;
pub mod form;
mod game;
mod hearing;
mod history;
mod home;
pub mod job;
mod looks;
pub mod needs;
pub mod picture;
pub mod play;
mod preferences;
mod preview;
pub mod prompt;
mod setup;
mod shell;
mod survey;
mod transfer;
pub mod watch;

pub use app::{App, Opening};
use app::{Destination, Screen};
pub use device::{Device, System};
pub use equipment::{Browser, CameraChoice, Equipment, Sight};
pub use game::{FromGame, GameEntry, GameScreen};
pub use hearing::Hearing;
pub use job::Job;
pub use shell::{Folders, Redraw, Shell, capitalised, sentences};
pub use survey::{Piece, Survey};
