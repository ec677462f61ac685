//! `pugeye trace`

use std::path::PathBuf;

use anyhow::Result;
use image::RgbImage;
use serde_json::{Value, json};
use vision::cords::{self, Cord, length_of};
use vision::seen::{Seen, or_nothing, position, positions, tenths};

use super::photos::{self, Output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: Output,
    #[arg(value_name = "IMAGE", required = true)]
    images: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    photos::each(&args.images, &args.output, |image, stages| Ok(Box::new(Cords(cords::trace(image, stages)?))))
}

struct Cords(Vec<Cord>);

impl Seen for Cords {
    fn fields(&self) -> Value {
        json!({"cords": self.0.iter().map(|cord| json!({"path": positions(&cord.path), "width": tenths(cord.width_px)})).collect::<Value>()})
    }

    fn table(&self) -> Vec<String> {
        let row = |cord: &Cord| {
            let (from, to) = (position(*cord.path.first()?), position(*cord.path.last()?));
            Some(format!("{:>6.0} px long {:>5.1} px wide   from {from} to {to}", length_of(&cord.path), cord.width_px))
        };
        or_nothing(self.0.iter().filter_map(row).collect(), "no cords")
    }

    fn overlay(&self, image: &RgbImage) -> RgbImage {
        Cord::overlay(image, &self.0)
    }
}
