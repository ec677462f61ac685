//! What a family can send of their table: a wrong call or a box check, as one file with the room blanked out.

use std::sync::Arc;

use anyhow::Result;
use base::archive::{self, Files};
use image::{Rgb, RgbImage};
use rules::Color;
use serde_json::{Map, Value, json};
use vision::blanking::{KeptArea, Spread};
use vision::pixels;

use crate::session::{Still, avi};
use crate::{Game, Specimen};

pub const VERSION: i64 = 1;
pub const NOTES: &str = "report.json";
pub const PROFILE: &str = "profile.toml";
pub const CLIP: &str = "clip.avi";
pub const LABELS: &str = "photos.json";

const QUALITY: i32 = 92;
const CLIP_QUALITY: i32 = 85;

/// Its pictures still show the room, and the only way to get at them is `blank`.
pub struct Report {
    game: &'static str,
    notes: Value,
    profile: String,
    /// Each with the colours that the players say it shows.
    gestures: Vec<(Specimen, Option<Vec<Color>>)>,
    views: Vec<(&'static str, Arc<RgbImage>)>,
    /// With where the pieces were during it.
    clip: (Vec<Still>, Vec<Spread>),
}

/// The file, and every picture that is in it.
pub struct Blanked {
    pub contents: Vec<u8>,
    pub pictures: Vec<Still>,
    pub clip: Vec<Still>,
}

/// How the referee's reading of a picture or a clip compares with the players' word.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Grade {
    pub is_right: bool,
    pub is_sure: bool,
}

impl Report {
    /// `notes` is an object, and must name nobody.
    pub fn new<G: Game>(mut notes: Value, profile: &G::Profile) -> Result<Self> {
        (notes["version"], notes["release"]) = (json!(VERSION), json!(env!("CARGO_PKG_VERSION")));
        let (gestures, views, clip) = Default::default();
        Ok(Self { game: G::NAME, notes, profile: toml::to_string(profile)?, gestures, views, clip })
    }

    pub fn add(&mut self, specimen: Specimen, truth: Option<Vec<Color>>) {
        self.gestures.push((specimen, truth));
    }

    /// One of the pictures that calibration takes. It is kept where the gestures were.
    pub fn add_view(&mut self, name: &'static str, picture: Arc<RgbImage>) {
        self.views.push((name, picture));
    }

    pub(crate) fn add_clip(&mut self, stills: Vec<Still>, spreads: Vec<Spread>) {
        self.clip = (stills, spreads);
    }

    /// A picture in which no piece was found is left out. A clip takes some seconds.
    pub fn blank(self) -> Result<Blanked> {
        let (mut pictures, mut labels) = (Vec::new(), Map::new());
        for (Specimen { picture, spread, label }, truth) in &self.gestures {
            let Some(area) = KeptArea::around(&[spread], picture.dimensions()) else { continue };
            let name = format!("{:02}.jpg", pictures.len() + 1);
            let label = label.as_ref().filter(|_| spread.held.is_none_or(|at| area.contains(at)));
            labels.extend(label.zip(truth.as_ref()).and_then(|(label, truth)| Some((name.clone(), label(truth)?))));
            pictures.push((name, blanked(picture, &area)?));
        }
        let spreads: Vec<_> = self.gestures.iter().map(|(specimen, _)| &specimen.spread).collect();
        let size = self.gestures.first().map(|(specimen, _)| specimen.picture.dimensions());
        if let Some(area) = size.and_then(|size| KeptArea::around(&spreads, size)) {
            for (name, picture) in &self.views {
                pictures.push((format!("{name}.jpg"), blanked(picture, &area)?));
            }
        }
        let clip = self.blanked_clip()?;

        let in_table = |name: &str| format!("{}/table/{name}", self.game);
        let mut files: Files = pictures.iter().map(|(name, still)| (in_table(name), still.jpeg.to_vec())).collect();
        if !labels.is_empty() {
            files.insert(in_table(LABELS), serde_json::to_vec_pretty(&labels)?);
        }
        if !clip.is_empty() {
            files.insert(CLIP.into(), avi::encode(&clip)?);
        }
        files.extend([(NOTES.into(), serde_json::to_vec_pretty(&self.notes)?), (PROFILE.into(), self.profile.into())]);
        Ok(Blanked { contents: archive::pack(&files)?, pictures: pictures.into_iter().map(|it| it.1).collect(), clip })
    }

    fn blanked_clip(&self) -> Result<Vec<Still>> {
        let (stills, spreads) = &self.clip;
        let Some(last) = stills.last() else { return Ok(Vec::new()) };
        let Some(area) = KeptArea::around(&Vec::from_iter(spreads), last.size) else { return Ok(Vec::new()) };
        let area = area.squared();
        let blanked = |still: &Still| {
            let jpeg = pixels::to_jpeg(&area.blanked(&pixels::from_jpeg(&still.jpeg)?, Rgb([0; 3])), CLIP_QUALITY)?;
            Ok(Still { jpeg: jpeg.into(), ..*still })
        };
        stills.iter().map(blanked).collect()
    }
}

fn blanked(picture: &RgbImage, area: &KeptArea) -> Result<Still> {
    let jpeg = pixels::to_jpeg(&area.blanked(picture, area.table_color(picture)), QUALITY)?;
    Ok(Still { t: 0.0, size: picture.dimensions(), jpeg: jpeg.into() })
}
