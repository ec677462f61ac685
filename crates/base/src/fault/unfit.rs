//! What teaching can find wrong.

use rules::Color;

/// Why a box or a table will not do.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Unfit {
    #[error("the two pictures differ in shape: take both with the same camera, without moving it")]
    Reshaped,
    #[error("the picture of the empty table has pieces in it: clear the table, or swap the two pictures")]
    TableNotEmpty,
    #[error("the picture is too dark to show the pieces: switch on a lamp, or move nearer to a window")]
    TooDark,
    #[error("the picture is too bright to show the pieces: move the table out of the sun, or the lamp away")]
    TooBright,
    #[error("the pieces are too small in the picture: bring the camera nearer")]
    TooFar,
    #[error("the dogs show, but their leads cannot be told from the table: lay a plain cloth of another colour")]
    FaintLeads,
    #[error("only {0} leads were found: lay at least 3 side by side, apart, with every dog and ball in view")]
    FewLeads(usize),
    #[error("only {0} pugs were found: stand them all in view, apart, with the dice beside them")]
    FewPugs(usize),
    #[error("the dice show two colours: turn both to {0}")]
    TwoColors(Color),
    #[error("no die was found: put one in view with {0} on top")]
    NoDie(Color),
}
