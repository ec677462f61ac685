//! Fits the weights of one judge on simulated tables, and shows how well its probabilities hold on other tables.

mod cases;
mod dogs;
mod pulls;
mod squeezes;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cases::Case;
use engine::judge::linear_model::Feature;
use rayon::prelude::*;

use crate::tables::Tables;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Judge {
    /// Which dog is on a pulled ball
    Dogs,
    /// Whether a hand has pulled a ball
    Pulls,
    /// Whether a tongue is a squeeze, and of which pug
    Squeezes,
}

#[derive(clap::Args)]
pub struct Args {
    judge: Judge,
    /// Of tables. Every third is kept out of the fit, to measure it
    #[arg(long)]
    count: u64,
    #[arg(long)]
    seed: u64,
    /// Where each table's evidence is kept, so that a run can be resumed. Empty it when the tracking changes
    #[arg(long, default_value = "target/evidence")]
    evidence: PathBuf,
    #[command(flatten)]
    tables: Tables,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    match args.judge {
        Judge::Dogs => args.fit(dogs::on_table, 0.3, "dog-rush/src/tracking/clues.toml", out),
        // One stay at a ball gives dozens of frames that are nearly alike, which are no more proof than a few.
        Judge::Pulls => args.fit(pulls::on_table, 3.0, "dog-rush/src/tracking/grip.toml", out),
        Judge::Squeezes => args.fit(squeezes::on_table, 0.3, "tongues-out/src/tracking/squeezes.toml", out),
    }
}

impl Args {
    /// Replaces the weights in a file under `crates/`.
    fn fit<F: Feature>(
        &self,
        on_table: fn(&Tables, u64) -> Result<Vec<Case<F>>>,
        ridge: f64,
        file: &str,
        out: &mut dyn Write,
    ) -> Result<()> {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates").join(file);
        let (judge, before) = (format!("{:?}", self.judge).to_lowercase(), fs::read_to_string(&file)?);
        let judge = if self.tables.edge { judge + " --edge" } else { judge };
        fs::create_dir_all(&self.evidence)?;
        let kept = |seed: u64| -> Result<Vec<Case<F>>> {
            let file = self.evidence.join(format!("{judge}-{seed}.json").replace(" -", ""));
            if !file.exists() {
                fs::write(&file, serde_json::to_vec(&on_table(&self.tables, seed)?)?)?;
            }
            Ok(serde_json::from_slice(&fs::read(file)?)?)
        };
        let tables: Vec<_> = (self.seed..self.seed + self.count).into_par_iter().map(kept).collect::<Result<_>>()?;
        let (kept_out, fitted): (Vec<_>, Vec<_>) = tables.iter().flatten().partition(|case| case.table % 3 == 0);
        let weights = cases::fit(&fitted, ridge)?;
        fs::write(file, format!("# lab fit {judge} --count {} --seed {}\n{weights}", self.count, self.seed))?;
        cases::report("fitted", &fitted, &weights, out)?;
        cases::report("kept out", &kept_out, &weights, out)?;
        cases::report("kept out, by the weights as they were", &kept_out, &before, out)
    }
}
