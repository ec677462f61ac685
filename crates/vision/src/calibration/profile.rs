//! The stored form of a calibration.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use base::fault::Fault;
use base::{GameId, storage};
use glam::{Vec2, Vec3};
use image::RgbImage;
use rules::Color;
use serde::{Deserialize, Serialize, Serializer};

use super::Pieces;
use super::perspective::{Perspective, centred};
use crate::color;
use crate::light::{Light, Thumbnail};
use crate::rings::Rings;

const VERSION: i64 = 1;
const MOST_SWATCHES: usize = 64;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "P: Pieces")]
pub struct Profile<P> {
    version: i64,
    game: GameId,
    /// The colours that the game tells apart.
    pub palette: Vec<Swatch>,
    pub table: Option<Tabletop>,
    pub light: Option<Lighting>,
    /// The game's own part, once its box has been taught.
    #[serde(flatten, skip_deserializing, default = "Option::default", serialize_with = "in_its_section")]
    pub pieces: Option<P>,
}

fn in_its_section<P: Pieces, S: Serializer>(pieces: &Option<P>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map([(P::SECTION, pieces)])
}

/// The game that a profile's text is for.
pub fn game_of_profile(text: &str) -> Result<GameId> {
    storage::parse_toml::<toml::Table>(text, VERSION)?;
    storage::parse_section(text, "game")?.context("it names no game")
}

/// For the sizes of a game's pieces, in picture heights.
pub fn check_sizes(sizes: impl IntoIterator<Item = f32>) -> Result<()> {
    ensure!(sizes.into_iter().all(|size| (1e-4..=20.0).contains(&size)), "a size in it is not between 0.0001 and 20");
    Ok(())
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tabletop {
    #[serde(flatten)]
    pub perspective: Perspective,
    /// Marks on the bare table that look like pieces, from the picture's middle and in picture heights.
    pub decoys: Vec<Vec2>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lighting {
    /// The bare table's mean level, from 0 to 1.
    pub brightness: f32,
    /// The bare table, by which later light is measured.
    pub table: Option<Thumbnail>,
    /// What the light at set-up multiplied colours by, and the spread of its warmth.
    pub lamp: Option<(Vec3, f32)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Swatch {
    pub name: Color,
    /// In white light.
    pub rgb: [u8; 3],
    /// The die's face, if the colour was taught from one.
    pub face: Option<Rings>,
    /// The shade of a tongue of this colour, if one was shown.
    pub moulded: Option<[u8; 3]>,
}

impl Swatch {
    pub fn new(name: Color, rgb: [u8; 3]) -> Self {
        Self { name, rgb, face: None, moulded: None }
    }
}

impl<P: Pieces> Profile<P> {
    /// The defaults that are built into the program.
    pub fn embedded() -> Self {
        Self::parse(P::DEFAULT_PROFILE).expect("the embedded profiles are checked by a test")
    }

    /// The profile at `path`, or the defaults without one.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::embedded()) };
        let profile = storage::read_text(path).and_then(|text| Self::parse(&text));
        profile.with_context(|| Fault::BadProfile { path: path.display().to_string() })
    }

    pub fn parse(text: &str) -> Result<Self> {
        let shared: Self = storage::parse_toml(text, VERSION)?;
        ensure!(shared.game == GameId::new(P::GAME), "it is for {}, not {}", shared.game, P::GAME);
        let profile = Self { pieces: storage::parse_section(text, P::SECTION)?, ..shared };
        profile.check().map(|()| profile)
    }

    fn check(&self) -> Result<()> {
        self.pieces.iter().try_for_each(P::check)?;
        ensure!(
            self.table.iter().all(|table| table.perspective.growth.length() < 5.0),
            "its growth is not between -5 and 5"
        );
        ensure!(
            self.table.iter().all(|table| (0.1..=10.0).contains(&table.perspective.focal)),
            "its focal length is not between 0.1 and 10"
        );
        ensure!(
            self.light.iter().all(|light| (0.0..=1.0).contains(&light.brightness)),
            "its brightness is not between 0 and 1"
        );
        let is_a_lamp = |&(gain, doubt): &(Vec3, f32)| {
            gain.to_array().iter().all(|gain| (0.01..=10.0).contains(gain)) && (0.0..=2.0).contains(&doubt)
        };
        ensure!(self.light.iter().flat_map(|light| &light.lamp).all(is_a_lamp), "its lamp is not between 0.01 and 10");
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

    /// Moves a colour `weight` of the way to what was seen, or adds it to the palette.
    pub fn teach(&mut self, name: &Color, rgb: Vec3, weight: f32) -> &mut Swatch {
        let index = self.palette.iter().position(|swatch| swatch.name == *name).unwrap_or_else(|| {
            self.palette.push(Swatch::new(name.clone(), color::to_bytes(rgb)));
            self.palette.len() - 1
        });
        let swatch = &mut self.palette[index];
        swatch.rgb = color::to_bytes(color::from_bytes(swatch.rgb).lerp(rgb, weight));
        swatch
    }

    /// The tilt that it knows, if that is from the table's edge.
    pub fn oblique(&self) -> Option<Perspective> {
        self.table.as_ref().map(|table| table.perspective).filter(Perspective::is_oblique)
    }

    pub fn set_perspective(&mut self, perspective: Perspective) {
        let decoys = self.table.take().map(|table| table.decoys).unwrap_or_default();
        self.table = Some(Tabletop { perspective, decoys });
    }

    /// Whether it holds anything that depends on the table, the camera or the lamp.
    pub fn knows_a_table(&self) -> bool {
        self.table.is_some() || self.light.is_some()
    }

    /// What still holds when the box has moved to another table, or the camera to another place.
    pub fn on_another_table(&self) -> Self {
        let pieces = self.pieces.clone().and_then(P::on_another_table);
        Self { table: None, light: None, pieces, ..self.clone() }
    }

    /// What still holds of another box: the palette, less what was learnt from this one's dice and tongues.
    pub fn untaught(&self) -> Self {
        let defaults = Self::embedded();
        let usual = |swatch: &Swatch| {
            let usual = defaults.rgb_of(swatch.name.name()).filter(|_| swatch.face.is_some());
            Swatch::new(swatch.name.clone(), usual.map_or(swatch.rgb, color::to_bytes))
        };
        Self { palette: self.palette.iter().map(usual).collect(), ..defaults.clone() }
    }

    /// The light at set-up.
    pub fn lamp(&self) -> Light {
        let unknown = Light::default();
        let lamp = self.light.as_ref().and_then(|light| light.lamp);
        lamp.map_or(unknown, |(gain, doubt)| Light { gain, doubt: unknown.doubt.with_x(doubt), ..unknown })
    }

    /// The light in a picture of the table that was set up.
    pub fn light_in(&self, image: &RgbImage) -> Option<Light> {
        Some(Light::on_table(image, self.light.as_ref()?.table.as_ref()?, self.lamp()))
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
