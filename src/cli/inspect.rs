//! `pugeye inspect`

use std::path::PathBuf;

use anyhow::Result;

use super::game::GameOnTable;
use super::photos::{self, Output};
use crate::games::{Listed, with_game};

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
    let profile = &args.game.profile()?;
    photos::each(
        &args.images,
        &args.output,
        |image, stages| with_game!(profile.game, G => G::inspect(image, profile, stages)),
    )
}
