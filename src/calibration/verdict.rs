//! What set-up says when it has tried itself on the pictures that it was shown.

use image::RgbImage;

use crate::rules::Color;
use crate::vision::color;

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

/// What will work badly, although there is enough to play.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Caution {
    #[error("The picture is dark, so expect questions. More light will help.")]
    Dark,
    #[error("Much of the picture is burnt out, so expect questions. Less light will help.")]
    Bright,
    #[error("Even side by side, not every lead is plain. Try a plain cloth of another colour, or a nearer camera.")]
    DoubtfulLeads,
    #[error("In this light {0} and {1} look alike, so expect questions about them. A white lamp will help.")]
    Alike(Color, Color),
    #[error("No die was found. Put both in view, and show each of their faces.")]
    NoDice,
    #[error("No tongue was found. Squeeze the pug with its face to the camera and your fingers behind its mouth.")]
    NoTongue,
    #[error("Something on the pugs looks like a tongue, so a tongue of its colour may be missed.")]
    Trimmed,
}

impl Unfit {
    /// The light's fault if it is poor, since that explains more than a count does.
    pub fn unless_ill_lit(self, picture: &RgbImage) -> Self {
        match Caution::about_light(picture) {
            Some(Caution::Dark) => Self::TooDark,
            Some(_) => Self::TooBright,
            None => self,
        }
    }
}

impl Caution {
    pub fn about_light(picture: &RgbImage) -> Option<Self> {
        let share = |wanted: fn(glam::Vec3) -> bool| {
            let pixels = picture.pixels().step_by(7).map(|pixel| f32::from(wanted(color::from_bytes(pixel.0))));
            pixels.sum::<f32>() * 7.0 / picture.pixels().len() as f32
        };
        if share(|rgb| rgb.max_element() > 0.3) < 0.002 {
            Some(Self::Dark)
        } else {
            (share(|rgb| rgb.min_element() > 0.98) > 0.25).then_some(Self::Bright)
        }
    }
}
