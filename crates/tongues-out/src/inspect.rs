//! The dice, tongues and pugs in one photo, as `inspect` reports them.

use anyhow::Result;
use image::RgbImage;
use serde_json::{Value, json};
use vision::Stages;
use vision::seen::{Seen, or_nothing, position};

use super::checking;
use super::sight::toys::{Patch, Toys};
use crate::Profile;

/// With as much of the profile as fitted them.
pub(super) struct SeenToys(Toys, Profile);

impl SeenToys {
    pub fn read(photo: &RgbImage, profile: &Profile, stages: &mut Stages) -> Result<Self> {
        let (toys, rest) = checking::read(photo, profile, stages)?;
        Ok(Self(toys, rest.unwrap_or_else(|| profile.clone())))
    }
}

impl Seen for SeenToys {
    fn fields(&self) -> Value {
        let patch = |patch: &Patch| {
            let color = patch.color(&self.1.palette);
            json!({"color": color.best(), "at": position(patch.at), "sure": color.is_sure(), "rival": color.candidates().get(1)})
        };
        json!({
            "dice": self.0.dice.iter().map(patch).collect::<Value>(),
            "tongues": self.0.tongues.iter().map(patch).collect::<Value>(),
            "pugs": self.0.plain_pugs().map(|pug| json!({"at": position(pug.at)})).collect::<Value>(),
        })
    }

    fn table(&self) -> Vec<String> {
        let row = |kind: &str, patch: &Patch| {
            let (color, at) = (patch.color(&self.1.palette), position(patch.at).to_string());
            let doubt = color.candidates().get(1).map_or("sure".to_owned(), |rival| format!("unsure: or {rival}"));
            format!("{kind:<8}{:<8}at {at:<12}{doubt}", color.best().map_or("", |name| name.name()))
        };
        let mut rows: Vec<String> = self.0.dice.iter().map(|die| row("die", die)).collect();
        rows.extend(self.0.tongues.iter().map(|tongue| row("tongue", tongue)));
        rows.extend(self.0.pug_px().map(|_| format!("{:<8}{}", "pugs", self.0.plain_pugs().count())));
        or_nothing(rows, "no dice, tongues or pugs")
    }

    fn overlay(&self, image: &RgbImage) -> RgbImage {
        self.0.overlay(image, &self.1)
    }
}
