//! Fits the weights of one judge on simulated tables, and shows how well its probabilities hold on other tables.

mod cases;
mod dogs;
mod drops;
mod leads;
pub mod puzzles;
mod squeezes;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cases::Case;
use engine::judge::linear_model::Feature;
use rayon::prelude::*;

use crate::evidence::{self, Record, turns};

/// What the weights as they were count for. They stand for all the tables of earlier fits.
const RIDGE: f64 = 3.0;

#[derive(clap::Subcommand)]
pub enum Judge {
    /// Which dog is on a pulled ball, from the scrambles that `lab record` has rendered
    Dogs(Recorded),
    /// Whether a tangle is the last one pulled about or a new drop, from the unrendered ones
    Drops(Recorded),
    /// What each way through a tangle costs, from the drops that `lab puzzles` has traced
    Leads(leads::Args),
    /// Whether a tongue is a squeeze, and of which pug, from the turns that `lab record --turns` has rendered
    Squeezes {
        #[command(flatten)]
        recorded: Recorded,
        /// Also fit on so many tables of each view that are not drawn, with the errors of those that were
        #[arg(long, default_value_t = 0)]
        unrendered: u64,
    },
}

#[derive(clap::Args)]
pub struct Recorded {
    #[arg(long, default_value = evidence::FOLDER)]
    evidence: PathBuf,
}

pub fn run(judge: &Judge, out: &mut dyn Write) -> Result<()> {
    match judge {
        Judge::Dogs(Recorded { evidence }) => {
            let cases = cases_of(evidence::read(evidence, "rendered", |_| true)?, |records| {
                records.iter().flat_map(dogs::cases).collect()
            });
            fit(cases, "dogs", "dog-rush/src/tracking/clues.toml", out)
        }
        Judge::Drops(Recorded { evidence }) => {
            let records = evidence::imagined(evidence, &evidence::read(evidence, "rendered", |_| true)?, |_| true)?;
            fit(cases_of(records, drops::cases), "drops", "dog-rush/src/tracking/staying.toml", out)
        }
        Judge::Leads(args) => leads::fit(args, out),
        Judge::Squeezes { recorded, unrendered } => {
            let records = turns::read(&recorded.evidence)?;
            [(false, "squeezes"), (true, "squeezes-edge")].into_iter().try_for_each(|(is_from_the_edge, file)| {
                let cases = squeezes::all(&records, is_from_the_edge, *unrendered)?;
                fit(cases, "squeezes", &format!("tongues-out/src/tracking/{file}.toml"), out)
            })
        }
    }
}

/// Those to fit, and those to keep out.
fn cases_of<F: Feature>(records: Vec<Record>, on_table: fn(&[Record]) -> Vec<Case<F>>) -> [Vec<Case<F>>; 2] {
    let (kept_out, fitted) = records.into_iter().partition(Record::is_kept_out);
    [fitted, kept_out].map(|all: Vec<Record>| all.par_chunk_by(|a, b| a.table == b.table).flat_map(on_table).collect())
}

/// Replaces the weights in a file under `crates/`.
fn fit<F: Feature>(
    [fitted, kept_out]: [Vec<Case<F>>; 2],
    command: &str,
    file: &str,
    out: &mut dyn Write,
) -> Result<()> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates").join(file);
    let (before, [fitted, kept_out]) = (fs::read_to_string(&file)?, [&fitted, &kept_out].map(Vec::from_iter));
    let weights = cases::fit(&fitted, RIDGE, &before)?;
    fs::write(file, format!("# lab fit {command}\n{weights}"))?;
    cases::report("fitted", &fitted, &weights, out)?;
    cases::report("kept out", &kept_out, &weights, out)?;
    cases::report("kept out, by the weights as they were", &kept_out, &before, out)
}
