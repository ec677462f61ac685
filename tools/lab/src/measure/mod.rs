//! Measures the referee on fresh simulated tables.

mod cocked;
mod cords;
mod drops;
mod hands;
mod moments;
mod obeyed;
mod obeyed_turns;
pub mod play;
mod races;

use std::fmt;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use image::RgbImage;
use rayon::prelude::*;
use sim::Random;
use vision::light;

use crate::evidence::turns::{self, imagined::TurnNoise};
use crate::tables::Tables;

/// Of each table.
const PICTURES: usize = 10;

#[derive(Clone, clap::ValueEnum)]
enum Suite {
    /// Which ball belongs to each dog
    Drops,
    /// Bare cables and ropes, as `trace` sees them
    Cords,
    /// Dice and tongues
    Moments,
    /// Rolls in which a die leans, and rolls in which none does
    Cocked,
    /// Whose each hand is, when one to three reach in
    Hands,
    /// Who pulled first, for gaps from 0 to 200 ms
    Races,
    /// Lively rounds of Dog Rush, through the whole referee
    Rounds,
    /// The same one at a time, with children who wave and pull a lead right out when they are asked to
    Obeyed,
    /// Lively turns of Tongues Out!, through the whole referee
    Turns,
    /// The same with children who wait for each call, and roll or show again when they are asked to
    ObeyedTurns,
}

#[derive(clap::Args)]
pub struct Args {
    suite: Suite,
    /// Pictures, ten to a table; for races, rounds at each gap; or rounds or turns, three to a table
    #[arg(long, default_value_t = 1000)]
    count: u64,
    #[command(flatten)]
    tables: Tables,
    /// Make each picture warmer, colder, brighter or dimmer than at set-up
    #[arg(long)]
    relit: bool,
    /// For races, the gaps between the two pulls in milliseconds
    #[arg(long, value_delimiter = ',', default_value = "0,40,70,100,130,160,200")]
    gaps: Vec<u64>,
    /// For hands, give each very dark skin
    #[arg(long)]
    dark: bool,
    /// Draw each picture that was misread into this folder
    #[arg(long)]
    misses: Option<PathBuf>,
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    /// For cords, a folder of pictures to use as three in ten of the desks
    #[arg(long)]
    surfaces: Option<PathBuf>,
    /// For obeyed turns, draw nothing, and make the errors of the turns that `lab record --turns` has kept in this folder
    #[arg(long)]
    unrendered: Option<PathBuf>,
}

impl Args {
    /// The outcomes of as many tables as it takes to make up the count.
    fn on_tables<T: Send>(
        &self,
        per_table: usize,
        on_table: impl Fn(&Self, u64) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let seeds = self.seed..self.seed + self.count.div_ceil(per_table as u64);
        let tables: Vec<_> = seeds.into_par_iter().map(|seed| on_table(self, seed)).collect::<Result<_>>()?;
        Ok(tables.into_iter().flatten().collect())
    }

    fn relight(&self, image: &mut RgbImage, rng: &mut Random) {
        let gain = (light::warmer(rng.between(-0.35, 0.55)) * rng.scale(0.5, 1.5)).to_array();
        if self.relit {
            image
                .iter_mut()
                .zip(gain.iter().cycle())
                .for_each(|(level, gain)| *level = (f32::from(*level) * gain) as u8);
        }
    }

    fn note_miss(&self, name: &str, overlay: impl FnOnce() -> RgbImage) -> Result<()> {
        if let Some(folder) = &self.misses {
            std::fs::create_dir_all(folder)?;
            overlay().save(folder.join(format!("{name}.jpg")))?;
        }
        Ok(())
    }
}

pub struct Share(pub usize, pub usize);

impl FromIterator<bool> for Share {
    fn from_iter<I: IntoIterator<Item = bool>>(cases: I) -> Self {
        cases.into_iter().fold(Self(0, 0), |Self(part, whole), holds| Self(part + usize::from(holds), whole + 1))
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}% ({}/{})", 100.0 * self.0 as f64 / self.1.max(1) as f64, self.0, self.1)
    }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    match args.suite {
        Suite::Drops => drops::measure(args, out),
        Suite::Cords => cords::measure(args, out),
        Suite::Moments => moments::measure(args, out),
        Suite::Cocked => cocked::measure(args, out),
        Suite::Hands => hands::measure(args, out),
        Suite::Races => races::measure(args, out),
        Suite::Rounds => play::measure(args, out, play::rounds),
        Suite::Obeyed => play::measure(args, out, obeyed::rounds),
        Suite::Turns => play::measure(args, out, play::turns),
        Suite::ObeyedTurns => {
            let noise = args.unrendered.as_ref().map(|evidence| TurnNoise::of(&turns::read(evidence)?)).transpose()?;
            let tables = if noise.is_some() { Tables::unrendered(args.tables.edge) } else { args.tables.clone() };
            play::measure(args, out, |_, seed| obeyed_turns::turns(&tables, seed, noise.clone()))
        }
    }
}
