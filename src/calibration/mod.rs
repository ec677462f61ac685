//! What this table, box and light look like.

mod calibrating;
mod learn;
mod perspective;
mod profile;
mod verdict;

pub use calibrating::{Calibrating, ShownColors, Spread};
pub use learn::{Learnt, Showing, learn};
pub use perspective::{Perspective, centred, focal_of};
pub use profile::{Dice, Leads, Lighting, Profile, Pugs, Swatch, Tabletop, Tongues};
pub use verdict::{Caution, Unfit};
