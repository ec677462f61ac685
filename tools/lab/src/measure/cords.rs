use std::io::Write;

use anyhow::Result;
use dog_rush::sim::cables::Cables;
use glam::Vec2;
use rayon::prelude::*;
use sim::{Random, render};
use vision::Stages;
use vision::cords::{self, length_of, resample};

use super::{Args, Share};

/// Shorter stretches, in their widths, only dip into the picture and are not scored.
const LEAST_LENGTH: f32 = 20.0;

struct Outcome {
    width_px: f32,
    traced: Vec<bool>,
    has_too_many: bool,
}

pub fn measure(args: &Args, out: &mut dyn Write) -> Result<()> {
    let photos = args.surfaces.as_deref().map(render::read_photos).transpose()?.unwrap_or_default();
    let outcome = |number: u64| {
        let Cables { image, paths, width_px } = Cables::random(&mut Random::new(args.seed + number), &photos)?;
        let found = cords::trace(&image, &mut Stages::default())?;
        let scored = paths.iter().filter(|path| length_of(path) > LEAST_LENGTH * width_px);
        let traced: Vec<bool> =
            scored.map(|path| found.iter().any(|cord| follows(&cord.path, path, width_px.max(8.0)))).collect();
        Ok(Outcome { width_px, traced, has_too_many: found.len() > paths.len() })
    };
    let outcomes: Vec<Outcome> = (0..args.count).into_par_iter().map(outcome).collect::<Result<_>>()?;
    for widths in [3.0..30.0, 3.0..6.0, 6.0..14.0, 14.0..30.0] {
        let alike = outcomes.iter().filter(|outcome| widths.contains(&outcome.width_px));
        let traced: Share = alike.flat_map(|outcome| outcome.traced.iter().copied()).collect();
        writeln!(out, "traced end to end, {} to {} px wide {traced}", widths.start, widths.end)?;
    }
    writeln!(
        out,
        "photos with a cord too many {}",
        outcomes.iter().map(|outcome| outcome.has_too_many).collect::<Share>()
    )?;
    Ok(())
}

/// Whether two paths keep within reach of each other for 95% of each.
fn follows(a: &[Vec2], b: &[Vec2], reach_px: f32) -> bool {
    let [a, b] = [a, b].map(|path| resample(path, 3.0));
    let keeps_to = |path: &[Vec2], other: &[Vec2]| {
        20 * path.iter().filter(|at| other.iter().all(|near| near.distance(**at) > reach_px)).count() <= path.len()
    };
    keeps_to(&a, &b) && keeps_to(&b, &a)
}
