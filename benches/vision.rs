//! How long a drop takes to solve. With `PUGEYE_CORDS` naming a folder of photos of cords, also `trace` beside
//! OpenCV's decoding of the same files.

use std::path::PathBuf;

use anyhow::Result;
use criterion::Criterion;
use dog_rush::sight::leads;
use dog_rush::sim::LeadsTable;
use opencv::imgcodecs;
use pugeye::native::source::read_photo;
use rules::Dog;
use sim::Random;
use vision::calibration;
use vision::{Stages, cords};

fn main() -> Result<()> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut drops = Vec::new();
    for seed in 0..10 {
        let rng = &mut Random::new(seed);
        let (table, defaults) = (LeadsTable::random(rng, [1280, 720], 15.0), dog_rush::Profile::embedded());
        let [empty, pieces] = table.calibration_photos(rng)?;
        let profile = calibration::learn(&defaults, &empty, &pieces).map_or(defaults, |learnt| learnt.profile);
        drops.push((table.drop(rng, 6)?.image, profile));
    }
    criterion.bench_function("solve ten 720p drops", |bench| {
        bench.iter(|| {
            drops
                .iter()
                .map(|(image, profile)| leads::read(image, profile, &Dog::ALL, &mut Stages::default()))
                .collect::<Vec<_>>()
        });
    });

    if let Some(folder) = std::env::var_os("PUGEYE_CORDS") {
        let files = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path());
        let photos: Vec<PathBuf> = files.filter(|path| pugeye::native::source::is_photo(path)).collect();
        criterion.bench_function("decode with OpenCV", |bench| {
            bench.iter(|| photos.iter().filter(|path| imgcodecs::imread_def(path).is_ok()).count());
        });
        criterion.bench_function("decode and trace", |bench| {
            bench.iter(|| {
                photos.iter().map(|path| cords::trace(&read_photo(path)?, &mut Stages::default())).collect::<Vec<_>>()
            });
        });
    }
    criterion.final_summary();
    Ok(())
}
