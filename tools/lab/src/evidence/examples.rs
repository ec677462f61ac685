//! Training examples for the two judges of a pull, for `training/train_judge.py`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use dog_rush::sim::scramble::TruePull;
use dog_rush::tracking::dog_model::{self, GLANCES};
use dog_rush::tracking::limits::TIMES;
use dog_rush::tracking::pull_model::{Hypotheses, Owner, STEP_S, STEPS};
use dog_rush::tracking::tug::Tug;
use rayon::prelude::*;
use sim::Random;
use vision::set_net::Sequences;

use super::noise::Noise;
use super::{FOLDER, Record, is_kept_out, read};

/// Of each scramble.
const UNRENDERED_EXAMPLES: usize = 12;
const RENDERED_EXAMPLES: usize = 16;
/// In steps. No date is surer than this.
const DATING_ERROR: f32 = 0.35;

#[derive(clap::Args)]
pub struct Args {
    judge: Judge,
    #[arg(long, default_value = FOLDER)]
    evidence: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Judge {
    /// Who pulled which ball, and when
    Pulls,
    /// Which dog came with it
    Dogs,
}

/// Each example is a byte for its kind and for each of its four sides, and then every step's features and label.
pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let rendered = read(&args.evidence, "rendered", |_| true)?;
    let (noise, unrendered) = (Noise::of(&rendered), read(&args.evidence, "unrendered", |table| !is_kept_out(table))?);
    let example = match args.judge {
        Judge::Pulls => of_pulls,
        Judge::Dogs => of_dogs,
    };
    let examples = |(seed, record): (usize, &&Record)| {
        let rng = &mut Random::new(seed as u64);
        let one = |_| match record.moments.is_empty() {
            true => Some(bytes(0, example(&noise.imagine(rng, record), rng)?)),
            false => Some(bytes(1 + u8::from(record.is_kept_out()), example(record, rng)?)),
        };
        (0..if record.moments.is_empty() { UNRENDERED_EXAMPLES } else { RENDERED_EXAMPLES }).filter_map(one).collect()
    };
    let records = Vec::from_iter(unrendered.iter().chain(&rendered));
    let all: Vec<Vec<Vec<u8>>> = records.par_iter().enumerate().map(examples).collect();
    all.iter().flatten().try_for_each(|example| out.write_all(example))?;
    Ok(out.flush()?)
}

fn bytes(kind: u8, (features, labels): (Sequences, Vec<f32>)) -> Vec<u8> {
    let ([first, second, steps], count) = (features.shape, features.values.len() / labels.len());
    let mut bytes = vec![kind, first as u8, second as u8, steps as u8, count as u8];
    for (values, label) in features.values.chunks(count).zip(labels) {
        bytes.extend(values.iter().map(|value| (127.0 * value).round() as i8 as u8));
        bytes.push((255.0 * label).round() as u8);
    }
    bytes
}

/// The race as it stood at some moment, most often soon after the first pull.
fn of_pulls(record: &Record, rng: &mut Random) -> Option<(Sequences, Vec<f32>)> {
    let end_s = record.moments.last()?.t;
    let now_s = match record.pulls.first() {
        Some(first) if rng.odds(0.8) => first.at_s + f64::from(rng.scale(0.1, 1.8)),
        _ => end_s * f64::from(rng.between(0.3, 1.0)),
    };
    let moments = &record.moments[..record.moments.partition_point(|moment| moment.t <= now_s)];
    let hypotheses = Hypotheses::of(moments, &record.landing, if rng.odds(0.07) { &[] } else { &record.seats })?;
    let (owners, now_s) = (&hypotheses.owners, moments.last()?.t);
    let mut labels = vec![0.0; hypotheses.balls.len() * owners.len() * STEPS];
    for pull in record.pulls.iter().filter(|pull| pull.at_s <= now_s) {
        let Some(ball) = hypotheses.balls.iter().position(|&ball| Some(ball) == record.ball_of(pull)) else { continue };
        let off = |owner: usize| match owners[owner].bearing {
            glam::Vec2::ZERO => 0.8,
            bearing => bearing.angle_to(record.seats[pull.player].direction()).abs(),
        };
        let owner = (0..owners.len()).min_by(|&a, &b| off(a).total_cmp(&off(b)))?;
        let step = ((pull.at_s - hypotheses.start_s) / STEP_S).max(0.0) as f32;
        let bell = (0..STEPS).map(|other| (-0.5 * ((other as f32 - step) / DATING_ERROR).powi(2)).exp());
        let (own, total) = (&mut labels[(ball * owners.len() + owner) * STEPS..], bell.clone().sum::<f32>());
        own.iter_mut().zip(bell).for_each(|(label, share)| *label = share / total);
    }
    Some((hypotheses.features, labels))
}

/// The pulls that the referee would know of by its first glance, as they truly were.
pub fn true_tugs(record: &Record) -> Option<Vec<Tug>> {
    let known_s = record.glances.first()?.t - 0.15;
    let tug = |pull: &TruePull| {
        let (ball, seat) = (record.ball_of(pull)?, record.seats[pull.player]);
        let owner = Owner { seat: Some(seat), bearing: seat.direction() };
        Some(Tug { owner, ..Tug::unseen(ball, record.landing.balls[ball].0, pull.at_s) })
    };
    let (first, later) = record.pulls.split_first()?;
    Some([tug(first)?].into_iter().chain(later.iter().filter(|pull| pull.at_s < known_s).filter_map(tug)).collect())
}

fn of_dogs(record: &Record, rng: &mut Random) -> Option<(Sequences, Vec<f32>)> {
    let (tugs, glances) = (true_tugs(record)?, Vec::from_iter(record.glances_with(rng.odds(0.3)).cloned()));
    let unasked = glances.partition_point(|glance| glance.t - tugs[0].at_s < TIMES.keep_pulling).max(1);
    let most = if rng.odds(0.5) { unasked } else { glances.len() };
    let seen = 1 + rng.below(most).max(rng.below(most));
    // A later pull is never asked about.
    let tug = if seen > unasked || rng.odds(0.8) { 0 } else { tugs.len() - 1 };
    let features = dog_model::features(&record.landing, &glances[..seen], &tugs, tug)?;
    let pulled = record.dogs[record.leads[tugs[tug].ball]?];
    Some((features, record.landing.in_play.iter().flat_map(|&dog| [f32::from(dog == pulled); GLANCES]).collect()))
}
