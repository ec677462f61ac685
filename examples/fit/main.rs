//! Fits the weights of one judge on simulated tables, and shows how well its probabilities hold on other tables.

mod cases;
mod dogs;
mod hauls;
mod pulls;
mod squeezes;
#[path = "../tables/mod.rs"]
#[expect(dead_code, reason = "some of the truth is only for measuring")]
mod tables;

use std::fmt::Write as _;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use cases::Case;
use clap::Parser;
use engine::judge::linear_model::LinearModel;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tables::Tables;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Judge {
    /// Which dog is on a pulled ball
    Dogs,
    /// Whether a hand has pulled a ball
    Pulls,
    /// Whether a tongue is a squeeze, and of which pug
    Squeezes,
}

#[derive(Parser)]
struct Args {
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

impl Args {
    fn gather<T: Serialize + DeserializeOwned + Send>(
        &self,
        on_table: impl Fn(u64) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        fs::create_dir_all(&self.evidence)?;
        let kept = |seed: u64| -> Result<Vec<T>> {
            let file = self.evidence.join(format!("{:?}-{seed}.json", self.judge));
            if !file.exists() {
                fs::write(&file, serde_json::to_vec(&on_table(seed)?)?)?;
            }
            Ok(serde_json::from_slice(&fs::read(file)?)?)
        };
        let tables: Vec<_> = (self.seed..self.seed + self.count).into_par_iter().map(kept).collect::<Result<_>>()?;
        Ok(tables.into_iter().flatten().collect())
    }
}

fn main() -> Result<()> {
    let args = Args::parse();
    let (cases, file) = match args.judge {
        Judge::Dogs => (dogs::cases(&args.gather(hauls::on_table)?), "dog_rush/tracking/clues.toml"),
        Judge::Pulls => (args.gather(|seed| pulls::on_table(&args.tables, seed))?, "dog_rush/tracking/grip.toml"),
        Judge::Squeezes => {
            (args.gather(|seed| squeezes::on_table(&args.tables, seed))?, "tongues_out/tracking/squeezes.toml")
        }
    };
    // One stay at a ball gives dozens of frames that are nearly alike, which are no more proof than a few.
    let ridge = if matches!(args.judge, Judge::Pulls) { 3.0 } else { 0.3 };
    let (kept_out, fitted): (Vec<&Case>, Vec<&Case>) = cases.iter().partition(|case| case.table % 3 == 0);
    let model = cases::fit(&fitted, ridge);
    cases::report("fitted", &fitted, &model);
    cases::report("kept out", &kept_out, &model);
    let file = format!("src/games/{file}");
    cases::report(
        "kept out, by the weights as they were",
        &kept_out,
        &LinearModel::embedded(&fs::read_to_string(&file)?),
    );
    let judge = format!("{:?}", args.judge).to_lowercase();
    let mut text =
        format!("# cargo run --release --example fit -- {judge} --count {} --seed {}\n", args.count, args.seed);
    for (feature, weight) in &model.0 {
        writeln!(text, "{feature} = {weight:.2}")?;
    }
    Ok(fs::write(file, text)?)
}
