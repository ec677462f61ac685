//! What set-up says when it has tried itself on the pictures that it was shown.

use base::fault::Unfit;
use image::RgbImage;
use rules::Color;

use crate::color;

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

/// The light's fault if it is poor, since that explains more than a count does.
pub fn unless_ill_lit(unfit: Unfit, picture: &RgbImage) -> Unfit {
    match Caution::about_light(picture) {
        Some(Caution::Dark) => Unfit::TooDark,
        Some(_) => Unfit::TooBright,
        None => unfit,
    }
}

impl Caution {
    pub(crate) fn about_light(picture: &RgbImage) -> Option<Self> {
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
