//! `pugeye inspect`

use std::path::PathBuf;

use anyhow::Result;
use household::Listed;

use super::game::GameOnTable;
use super::photos::{self, Output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameOnTable,
    #[command(flatten)]
    output: Output,
    #[arg(value_name = "IMAGE", required = true)]
    images: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    (args.game.kind.inspect)(&args)
}

pub fn inspect<G: Listed>(args: &Args) -> Result<()> {
    let profile = &args.game.profile::<G>()?;
    photos::each(&args.images, &args.output, |image, stages| G::inspect(image, profile, stages))
}
