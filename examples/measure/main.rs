//! Measures the referee on fresh simulated tables, which no network was trained on. `docs/benchmarks.md` has the results.

mod cords;
mod drops;
mod hands;
mod moments;
mod play;
mod races;
#[path = "../tables/mod.rs"]
mod tables;

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use image::RgbImage;
use sim::Random;
use tables::Tables;
use vision::light;

#[derive(Clone, clap::ValueEnum)]
enum Suite {
    /// Which ball belongs to each dog
    Drops,
    /// Bare cables and ropes, as `trace` sees them
    Cords,
    /// Dice and tongues
    Moments,
    /// Whose each hand is, when one to three reach in
    Hands,
    /// Who pulled first, for gaps from 0 to 200 ms
    Races,
    /// Lively rounds of Dog Rush, through the whole referee
    Rounds,
    /// Lively turns of Tongues Out!, through the whole referee
    Turns,
}

#[derive(Parser)]
struct Args {
    suite: Suite,
    /// Pictures, ten to a table; for races, rounds at each gap; or rounds or turns, three to a table
    #[arg(long, default_value_t = 1000)]
    count: u64,
    #[command(flatten)]
    tables: Tables,
    /// Make each picture warmer, colder, brighter or dimmer than at set-up
    #[arg(long)]
    relit: bool,
    /// Draw each picture that was misread into this folder
    #[arg(long)]
    misses: Option<PathBuf>,
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    /// For cords, a folder of pictures to use as three in ten of the desks
    #[arg(long)]
    surfaces: Option<PathBuf>,
}

impl Args {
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

struct Share(usize, usize);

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

fn main() -> Result<()> {
    let args = Args::parse();
    match args.suite {
        Suite::Drops => drops::measure(&args),
        Suite::Cords => cords::measure(&args),
        Suite::Moments => moments::measure(&args),
        Suite::Hands => hands::measure(&args),
        Suite::Races => races::measure(&args),
        Suite::Rounds => play::measure(&args, play::rounds),
        Suite::Turns => play::measure(&args, play::turns),
    }
}
