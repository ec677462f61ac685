//! What a match knows of the table and the box: as much of the stored profile as fits, and what its own drops have shown.

use anyhow::Result;
use image::RgbImage;
use rules::{Color, Dog};
use vision::Stages;
use vision::calibration::Perspective;
use vision::network::size_of;
use vision::scene::{PlayArea, Scene};

use crate::sight::leads::{MultiPassTrace, Survey, Tangle};
use crate::{Leads, Profile, checking};

/// How far a dog's colour moves towards what each likely reading shows.
const COLOR_WEIGHT: f32 = 0.4;
const ASK_EVERY_S: f64 = 0.5;
/// Of the play area before a usual stand, in picture widths.
const USUAL_HALF_DEPTH: f32 = 0.42;

pub struct Learning {
    /// What is read with.
    pub profile: Profile,
    /// The same without anything that was learnt in this match.
    taught: Profile,
    /// How many readings that has not fitted, until it has fitted one or been set aside.
    misfits: Option<u8>,
    survey: Survey,
    area: Option<PlayArea>,
    /// When the room was last looked at.
    asked_s: f64,
}

impl Learning {
    pub fn new(stored: &Profile) -> Self {
        let taught = checking::trusted(stored);
        Self {
            profile: taught.clone(),
            misfits: taught.knows_a_table().then_some(0),
            taught,
            survey: Survey::default(),
            area: None,
            asked_s: f64::MIN,
        }
    }

    /// After the camera has been moved.
    pub fn start_again(&mut self) {
        *self = Self::new(&self.taught);
    }

    /// Holds the profile against the first plain readings. Later ones, of pulled and heaped leads, would tell less.
    /// Also returns whether its table has just been set aside.
    pub fn trace(&mut self, image: &RgbImage, in_play: &[Dog]) -> Result<(MultiPassTrace, bool)> {
        let stages = &mut Stages::default();
        let Some(misfits) = self.misfits else {
            return Ok((MultiPassTrace::of(image, &self.profile, in_play, stages)?, false));
        };
        let (trace, rest) = checking::trace(image, &self.profile, in_play, stages)?;
        let likely = trace.tangle().leads.iter().filter(|lead| lead.is_likely()).count();
        self.misfits = match rest {
            _ if 2 * likely < in_play.len() => Some(misfits),
            None => None,
            // One bad reading must not cost a good profile.
            Some(_) if misfits == 0 => Some(1),
            Some(rest) => {
                *self = Self::new(&rest);
                return Ok((trace, true));
            }
        };
        Ok((trace, false))
    }

    /// The children wave before any leads are dropped, so until then the room must tell where the camera is.
    pub fn look_at_the_room(&mut self, scene: &Scene) -> Result<()> {
        if self.profile.table.is_some() || !self.survey.is_empty() || scene.t - self.asked_s < ASK_EVERY_S {
            return Ok(());
        }
        self.asked_s = scene.t;
        if scene.looks_oblique()? {
            let (tilt, picture) = (Perspective::of_a_stand(scene.picture), scene.picture);
            self.profile.set_perspective(tilt);
            self.area = PlayArea::around(&[picture / 2.0], USUAL_HALF_DEPTH * picture.x / picture.y, tilt, picture);
        }
        Ok(())
    }

    /// Takes in a tangle that has just landed. What was taught is better measured, and stands for as long as it fits.
    pub fn learn(&mut self, tangle: &Tangle, image: &RgbImage) {
        if self.taught.knows_a_table() {
            return;
        }
        let Self { survey, profile, .. } = self;
        survey.add(tangle, size_of(image));
        let sizes = survey.lead_length().zip(survey.cord_width()).zip(survey.ball_width());
        profile.pieces = sizes.map(|((length, cord_width), ball_width)| {
            let (ball_rgbs, dogs) = Default::default();
            Leads { length, cord_width, ball_width, ball_rgbs, dogs, were_dropped: true }
        });
        profile.table = None;
        // From above, the sizes of balls and cords in each picture tell a slight tilt better.
        if sizes.is_some() || survey.perspective.is_oblique() {
            profile.set_perspective(survey.perspective);
        }
        for lead in tangle.leads.iter().filter(|lead| lead.is_likely()) {
            profile.teach(&Color::new(&lead.dog.to_string()), lead.rgb, COLOR_WEIGHT);
        }
        self.area = self.survey.play_area();
    }

    pub fn play_area(&self) -> Option<PlayArea> {
        self.area
    }
}
