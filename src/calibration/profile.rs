//! The stored form of a calibration.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::perspective::{Perspective, centred};
use crate::fault::Fault;
use crate::rules::{Color, GameKind};
use crate::storage;
use crate::vision::color;
use glam::{Vec2, Vec3};

const VERSION: i64 = 1;
const MOST_SWATCHES: usize = 64;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    version: i64,
    pub game: GameKind,
    /// The dogs' colours, or those of the dice and tongues.
    pub palette: Vec<Swatch>,
    pub table: Option<Table>,
    pub light: Option<Light>,
    pub leads: Option<Leads>,
    pub pugs: Option<Pugs>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    #[serde(flatten)]
    pub perspective: Perspective,
    /// Marks on the bare table that look like pieces, from the picture's middle and in picture heights.
    pub decoys: Vec<Vec2>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Light {
    /// The bare table's mean level, from 0 to 1.
    pub brightness: f32,
}

/// Sizes are in picture heights at the picture's middle.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Leads {
    pub length: f32,
    pub cord_width: f32,
    pub ball_width: f32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pugs {
    /// In picture heights at the picture's middle.
    pub length: f32,
    /// The dice's body, which serves as a white card if it is pale.
    pub die_rgb: Option<[u8; 3]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Swatch {
    pub name: Color,
    pub rgb: [u8; 3],
}

impl Profile {
    /// The defaults that are built into the program.
    pub fn embedded(game: GameKind) -> Self {
        let text = match game {
            GameKind::DogRush => include_str!("../../calibration/dog-rush.toml"),
            GameKind::TonguesOut => include_str!("../../calibration/tongues-out.toml"),
        };
        storage::parse_toml(text, VERSION).expect("the embedded profiles are checked by a test")
    }

    /// The profile at `path`, or the defaults without one.
    pub fn open(game: GameKind, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::embedded(game)) };
        let read = || {
            let profile: Self = storage::read_toml(path, VERSION)?;
            ensure!(profile.game == game, "it is for {}, not {game}", profile.game);
            profile.check()?;
            Ok(profile)
        };
        read().with_context(|| Fault::BadProfile { path: path.display().to_string() })
    }

    fn check(&self) -> Result<()> {
        let leads = self.leads.iter().flat_map(|leads| [leads.length, leads.cord_width, leads.ball_width]);
        let mut sizes = leads.chain(self.pugs.iter().map(|pugs| pugs.length));
        ensure!(sizes.all(|size| (1e-4..=20.0).contains(&size)), "a size in it is not between 0.0001 and 20");
        ensure!(
            self.table.iter().all(|table| table.perspective.growth.length() < 2.0),
            "its growth is not between -2 and 2"
        );
        ensure!(
            self.light.iter().all(|light| (0.0..=1.0).contains(&light.brightness)),
            "its brightness is not between 0 and 1"
        );
        ensure!(
            (2..=MOST_SWATCHES).contains(&self.palette.len()),
            "its palette needs from 2 to {MOST_SWATCHES} colours"
        );
        ensure!(
            self.palette.iter().all(|swatch| !swatch.name.name().is_empty()),
            "a colour in its palette has no name"
        );
        Ok(())
    }

    pub fn rgb_of(&self, name: &str) -> Option<Vec3> {
        self.palette.iter().find(|swatch| swatch.name.name() == name).map(|swatch| color::from_bytes(swatch.rgb))
    }

    pub fn die_rgb(&self) -> Option<Vec3> {
        self.pugs.as_ref()?.die_rgb.map(color::from_bytes)
    }

    /// Whether the bare table has a mark here that looks like a piece.
    pub fn is_decoy(&self, at_px: Vec2, picture: Vec2) -> bool {
        self.table.iter().flat_map(|table| &table.decoys).any(|decoy| decoy.distance(centred(at_px, picture)) < 0.006)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        storage::write_toml(path, self, VERSION)
            .with_context(|| format!("cannot write the profile {} (choose another place)", path.display()))
    }
}
