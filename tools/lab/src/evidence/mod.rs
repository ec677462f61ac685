//! What sight finds in a scramble for the balls, kept as plain data with its truth. Judges replay it with no picture.
//! `turns` does the same for Tongues Out!

mod cast;
pub mod examples;
mod noise;
mod rendered;
pub mod replay;
pub mod settling;
mod truth;
pub mod turns;
mod unrendered;

use std::path::{Path, PathBuf};

use anyhow::Result;
use base::seat::Seat;
use dog_rush::sight::leads::Tangle;
use dog_rush::sim::scramble::{Prompted, TruePull};
use dog_rush::tracking::after_pull::Glance;
use dog_rush::tracking::landing::Landing;
use dog_rush::tracking::moment::Moment;
use noise::Noise;
use rayon::prelude::*;
use rules::Dog;
use serde::{Deserialize, Serialize};
use sim::Random;
use truth::TrueScene;

use crate::tables::{Tables, stored};

pub const FOLDER: &str = "target/evidence";
/// On each table.
const SCRAMBLES: usize = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub table: u64,
    pub seats: Vec<Seat>,
    pub landing: Landing,
    pub moments: Vec<Moment>,
    /// These two follow the first pull, if its dog was in doubt.
    pub glances: Vec<Glance>,
    pub retraces: Vec<(f64, Tangle)>,
    /// The frames after a prompt to wave, if there was one.
    #[serde(skip)]
    pub waving: Vec<Moment>,
    /// The rest is the truth: each lead's dog, each ball's lead, and every frame.
    pub dogs: Vec<Dog>,
    pub leads: Vec<Option<usize>>,
    pub pulls: Vec<TruePull>,
    pub prompted: Option<Prompted>,
    pub scenes: Vec<TrueScene>,
}

#[derive(clap::Args)]
pub struct Args {
    /// Of tables, with four scrambles on each
    #[arg(long)]
    count: u64,
    #[arg(long)]
    seed: u64,
    /// Keep only the truth, which is a hundred times as quick. It gets the rendered scrambles' errors when it is used
    #[arg(long)]
    unrendered: bool,
    /// Play three turns of Tongues Out! on each table instead
    #[arg(long, conflicts_with = "unrendered")]
    turns: bool,
    /// Tables that are there already are not made again
    #[arg(long, default_value = FOLDER)]
    evidence: PathBuf,
    #[command(flatten)]
    tables: Tables,
}

pub fn record(args: &Args) -> Result<()> {
    let seeds = args.seed..args.seed + args.count;
    if args.turns {
        let on_table = |seed| Ok(postcard::to_stdvec(&turns::on_table(&args.tables, seed, None)?)?);
        return stored::fill(&args.evidence.join(turns::KIND), "", seeds, on_table);
    }
    let folder = args.evidence.join(if args.unrendered { "unrendered" } else { "rendered" });
    let on_table = if args.unrendered { unrendered::on_table } else { rendered::on_table };
    stored::fill(&folder, ".json", seeds, |seed| Ok(serde_json::to_vec(&on_table(&args.tables, seed)?)?))
}

/// Nothing learns from every fourth table.
pub fn is_kept_out(table: u64) -> bool {
    table.is_multiple_of(4)
}

/// The records of one kind from the `wanted` tables, in their order.
pub fn read(evidence: &Path, kind: &str, wanted: fn(u64) -> bool) -> Result<Vec<Record>> {
    stored::read(&evidence.join(kind), "lab record", wanted, |bytes| Ok(serde_json::from_slice(bytes)?))
}

/// The unrendered scrambles that are `wanted`, with the errors that sight made in the `rendered` ones.
pub fn imagined(evidence: &Path, rendered: &[Record], wanted: fn(u64) -> bool) -> Result<Vec<Record>> {
    let (noise, truths) = (Noise::of(rendered), read(evidence, "unrendered", wanted)?);
    let imagine = |(seed, truth): (usize, Record)| noise.imagine(&mut Random::new(seed as u64), &truth);
    Ok(truths.into_par_iter().enumerate().map(imagine).collect())
}

impl Record {
    pub fn is_kept_out(&self) -> bool {
        is_kept_out(self.table)
    }

    /// With or without the time that a wave took.
    pub fn glances_with(&self, the_wave: bool) -> impl Iterator<Item = &Glance> {
        let wave_s = self.prompted.as_ref().filter(|_| !the_wave).map_or(0.0..0.0, |it| it.during_s.start..it.waved_s);
        self.glances.iter().filter(move |glance| !wave_s.contains(&glance.t))
    }

    /// Unless it was not found when the leads landed.
    pub fn ball_of(&self, pull: &TruePull) -> Option<usize> {
        self.leads.iter().position(|&lead| lead == Some(pull.lead))
    }

    /// Where they truly are, with their widths.
    pub fn balls_at(&self, t: f64) -> Vec<(glam::Vec2, f32)> {
        self.scenes[self.scene_at(t)].balls.iter().map(|ball| (ball.at, ball.width_px)).collect()
    }

    fn scene_at(&self, t: f64) -> usize {
        self.scenes.partition_point(|scene| scene.t < t - 1e-6)
    }
}
