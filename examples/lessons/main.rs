//! Renders the examples that a network is trained on. `scripts/train` runs it.

mod lesson;

use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

use clap::Parser;
use pugeye::sim::render;

#[derive(Parser)]
struct Args {
    subject: lesson::Subject,
    out: PathBuf,
    #[arg(long)]
    count: usize,
    #[arg(long)]
    seed: u64,
    /// A folder of pictures to use as table tops, beside the generated ones.
    #[arg(long)]
    surfaces: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let photos = args.surfaces.as_deref().map(render::read_photos).transpose()?.unwrap_or_default();
    lesson::write(args.subject, args.seed, args.count, &photos, &mut BufWriter::new(File::create(args.out)?))
}
