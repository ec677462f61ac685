//! What this table, box and light look like.

pub mod advice;
mod learn;
mod perspective;
mod pieces;
mod profile;
mod verdict;

pub use learn::{Learnt, Showing, learn};
pub use perspective::{Perspective, centred, focal_of};
pub use pieces::{Pieces, ShownColors, Spread};
pub use profile::{Lighting, Profile, Swatch, Tabletop, check_sizes, game_of_profile};
pub use verdict::{Caution, unless_ill_lit};
