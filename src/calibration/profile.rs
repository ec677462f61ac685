//! The stored form of a calibration.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};
use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::Calibrating;
use super::perspective::{Perspective, centred};
use crate::fault::Fault;
use crate::games::with_game;
use crate::rules::{Color, Dog, GameKind};
use crate::storage;
use crate::vision::color;
use crate::vision::light::{Light, Thumbnail};
use crate::vision::marks::Marks;
use crate::vision::rings::Rings;
use crate::vision::silhouette::Silhouette;

const VERSION: i64 = 1;
const MOST_SWATCHES: usize = 64;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    version: i64,
    pub game: GameKind,
    /// The dogs' colours, or those of the dice and tongues.
    pub palette: Vec<Swatch>,
    pub table: Option<Tabletop>,
    pub light: Option<Lighting>,
    pub leads: Option<Leads>,
    pub pugs: Option<Pugs>,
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

/// Sizes are in picture heights at the picture's middle.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Leads {
    pub length: f32,
    pub cord_width: f32,
    pub ball_width: f32,
    #[serde(default)]
    pub ball_rgbs: Vec<[u8; 3]>,
    /// Each is marked where its lead is tied on.
    #[serde(default)]
    pub dogs: BTreeMap<Dog, Silhouette>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Pugs {
    /// In picture heights at the picture's middle.
    pub length: f32,
    /// The dice's body in the light of set-up. It serves as a white card if it is pale.
    pub die_rgb: Option<[u8; 3]>,
    pub look: Option<Rings>,
    /// Whether the network does not know these pugs, so that they are found by their look.
    #[serde(default)]
    pub are_strange: bool,
    pub dice: Option<Dice>,
    pub tongues: Option<Tongues>,
    /// Collars and the like that were taken for tongues: each one's colour, and how plain it seemed.
    #[serde(default)]
    pub trimmings: Vec<([u8; 3], f32)>,
    #[serde(default)]
    pub marks: Marks,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Dice {
    /// In pug lengths.
    pub width: f32,
    /// Whether the network does not know these dice, so that they are found by their look.
    pub are_strange: bool,
    /// How the top of a die that lies flat leans.
    pub level: Option<Vec2>,
}

/// The tongues that were shown, of which the network may make less than of those that it was trained on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tongues {
    pub shown: u16,
    pub plainness: f32,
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

impl Profile {
    /// The defaults that are built into the program.
    pub fn embedded(game: GameKind) -> Self {
        let text = with_game!(game, G => G::DEFAULT_PROFILE);
        storage::parse_toml(text, VERSION).expect("the embedded profiles are checked by a test")
    }

    /// The profile at `path`, or the defaults without one.
    pub fn open(game: GameKind, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::embedded(game)) };
        Self::read_for(Some(game), path)
    }

    /// A profile of any game.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_for(None, path)
    }

    fn read_for(game: Option<GameKind>, path: &Path) -> Result<Self> {
        let read = || {
            let profile: Self = storage::read_toml(path, VERSION)?;
            let game = game.unwrap_or(profile.game);
            ensure!(profile.game == game, "it is for {}, not {game}", profile.game);
            profile.check()?;
            Ok(profile)
        };
        read().with_context(|| Fault::BadProfile { path: path.display().to_string() })
    }

    fn check(&self) -> Result<()> {
        let leads = self.leads.iter().flat_map(|leads| [leads.length, leads.cord_width, leads.ball_width]);
        let mut dogs = self.leads.iter().flat_map(|leads| leads.dogs.values());
        let leads = leads.chain(dogs.clone().map(|dog| dog.square));
        ensure!(dogs.all(Silhouette::is_sound), "a dog's shape in it is empty or too large");
        let mut sizes =
            leads.chain(self.pugs.iter().flat_map(|pugs| [pugs.length, pugs.dice.map_or(1.0, |dice| dice.width)]));
        ensure!(sizes.all(|size| (1e-4..=20.0).contains(&size)), "a size in it is not between 0.0001 and 20");
        ensure!(
            self.table.iter().all(|table| table.perspective.growth.length() < 2.0),
            "its growth is not between -2 and 2"
        );
        ensure!(
            self.light.iter().all(|light| (0.0..=1.0).contains(&light.brightness)),
            "its brightness is not between 0 and 1"
        );
        let mut tongues = self.pugs.iter().flat_map(|pugs| pugs.tongues);
        ensure!(tongues.all(|it| (0.01..=1.0).contains(&it.plainness)), "its plainness is not between 0.01 and 1");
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

    /// Whether it holds anything that depends on the table, the camera or the lamp.
    pub fn knows_a_table(&self) -> bool {
        self.table.is_some() || self.light.is_some()
    }

    /// What still holds when the box has moved to another table, or the camera to another place.
    pub fn on_another_table(&self) -> Self {
        let pugs = self.pugs.clone().map(|pugs| Pugs {
            die_rgb: None,
            dice: pugs.dice.map(|dice| Dice { level: None, ..dice }),
            marks: Marks::default(),
            ..pugs
        });
        Self { table: None, light: None, leads: None, pugs, ..self.clone() }
    }

    /// What still holds of another box: the palette, less what was learnt from this one's dice and tongues.
    pub fn untaught(&self) -> Self {
        let defaults = Self::embedded(self.game);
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
