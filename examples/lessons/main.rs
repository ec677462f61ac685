//! Renders the examples that a network is trained on. `scripts/train` runs it.

mod lesson;

use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

use clap::Parser;
use sim::render;

#[derive(Parser)]
struct Args {
    subject: lesson::Subject,
    out: PathBuf,
    #[arg(long)]
    count: usize,
    #[arg(long)]
    seed: u64,
    /// Folders of pictures to use as table tops, beside the generated ones.
    #[arg(long)]
    surfaces: Vec<PathBuf>,
    /// A folder of cut-out hands, from `training/pictures.py`.
    #[arg(long)]
    hands: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let (args, mut album) = (Args::parse(), lesson::Album::default());
    for folder in &args.surfaces {
        // A few choice pictures are not to be lost among many.
        let photos = render::read_photos(folder)?;
        album.surfaces.extend(photos.iter().cycle().take(photos.len().max(120)).cloned());
    }
    if let Some(folder) = &args.hands {
        let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            album.hands.push(image::open(path)?.into_rgba8().into());
        }
    }
    lesson::write(args.subject, args.seed, args.count, &album, &mut BufWriter::new(File::create(args.out)?))
}
