//! What this table, box and light look like.

mod profile;

pub use profile::Profile;
