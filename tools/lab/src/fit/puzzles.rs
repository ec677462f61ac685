//! Looks at rendered drops, kept as plain data with their truth.

use std::path::{Path, PathBuf};

use anyhow::Result;
use dog_rush::checking;
use dog_rush::sight::leads::puzzle::Puzzle;
use dog_rush::sight::leads::{Exercise, MultiPassTrace};
use serde::{Deserialize, Serialize};
use sim::Random;

use crate::evidence;
use crate::tables::{Tables, stored};

/// How many leads each drop on a table has.
const DROPS: [usize; 5] = [4, 6, 6, 6, 6];
const LOOKS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Of tables, with five drops on each
    #[arg(long)]
    count: u64,
    #[arg(long)]
    seed: u64,
    /// Tables that are there already are not made again
    #[arg(long, default_value = evidence::FOLDER)]
    evidence: PathBuf,
    #[command(flatten)]
    tables: Tables,
}

#[derive(Serialize, Deserialize)]
pub struct Solved {
    pub table: u64,
    pub puzzle: Puzzle,
    /// For each dog and ball, whether they belong together.
    pub truth: Vec<Vec<bool>>,
}

pub fn record(args: &Args) -> Result<()> {
    stored::fill(&args.evidence.join("puzzles"), "", args.seed..args.seed + args.count, |seed| {
        Ok(postcard::to_stdvec(&on_table(&args.tables, seed)?)?)
    })
}

fn on_table(tables: &Tables, seed: u64) -> Result<Vec<Solved>> {
    let (rng, mut all) = (&mut Random::new(seed), Vec::new());
    let table = tables.leads_table(rng);
    let profile = checking::trusted(&tables.profile::<dog_rush::Leads>(&table.calibration_photos(rng)?));
    for count in DROPS {
        let drop = table.drop(rng, count)?;
        for Exercise { puzzle, dogs, balls } in MultiPassTrace::exercises(&drop.image, &profile, LOOKS)? {
            let truth = dogs.iter().map(|&dog| balls.iter().map(|&at| drop.dog_of_ball(at) == Some(dog)).collect());
            all.push(Solved { table: seed, puzzle, truth: truth.collect() });
        }
    }
    Ok(all)
}

/// In the order of their tables.
pub fn read(evidence: &Path) -> Result<Vec<Solved>> {
    stored::read(&evidence.join("puzzles"), "lab puzzles", |_| true, |bytes| Ok(postcard::from_bytes(bytes)?))
}
