//! What this table, box and light look like.

mod learn;
mod perspective;
mod profile;

pub use learn::{Learnt, learn, learn_face};
pub use perspective::{Perspective, centred};
pub use profile::{Profile, Swatch};
