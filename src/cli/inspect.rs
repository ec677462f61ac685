//! `pugeye inspect`

use std::path::PathBuf;

use anyhow::Result;
use image::RgbImage;
use serde_json::{Value, json};

use super::game::GameOnTable;
use super::photos::{self, Output, Seen, position, positions, tenths};
use crate::calibration::Profile;
use crate::games::dog_rush::sight::leads::{self, Lead, Tangle};
use crate::games::tongues_out::sight::toys::{self, Patch, Toys};
use crate::rules::{Dog, GameKind};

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
    match args.game.kind {
        GameKind::DogRush => show_leads(&args.images, &args.output, profile, None),
        GameKind::TonguesOut => photos::each(&args.images, &args.output, |image, stages| {
            Ok(SeenToys(toys::read(image, profile, stages)?, profile))
        }),
    }
}

pub fn show_leads(images: &[PathBuf], output: &Output, profile: &Profile, called: Option<Dog>) -> Result<()> {
    photos::each(images, output, |image, stages| {
        Ok(SeenLeads { tangle: leads::read(image, profile, &Dog::ALL, stages)?, profile, called })
    })
}

pub struct SeenLeads<'a> {
    pub tangle: Tangle,
    pub profile: &'a Profile,
    pub called: Option<Dog>,
}

impl Seen for SeenLeads<'_> {
    fn fields(&self) -> Value {
        let lead = |lead: &Lead| {
            let best = lead.options.first();
            let rival = lead.rival().filter(|_| !lead.is_sure());
            json!({
                "dog": lead.dog,
                "ball": best.map(|best| position(best.ball)),
                "sure": lead.is_sure(),
                "path": positions(best.map_or(&[], |best| &best.path)),
                "dog_at": position(lead.dog_at),
                "margin": tenths(lead.margin),
                "rival": rival.map(|(ball, fork)| json!({"ball": position(ball), "parts_at": position(fork)})),
            })
        };
        json!({"leads": self.tangle.leads.iter().map(lead).collect::<Value>()})
    }

    fn table(&self) -> Vec<String> {
        let row = |lead: &Lead| {
            let ball = lead
                .options
                .first()
                .map_or("no ball found".to_owned(), |best| format!("ball at {}", position(best.ball)));
            let doubt = match lead.rival() {
                _ if lead.is_sure() => "sure".to_owned(),
                Some((ball, fork)) => {
                    format!("unsure: or the ball at {}, parting at {}", position(ball), position(fork))
                }
                None => "unsure".to_owned(),
            };
            format!("{:<8}{ball:<22}{doubt}{}", lead.dog, if self.called == Some(lead.dog) { "  (called)" } else { "" })
        };
        or_nothing(self.tangle.leads.iter().map(row).collect(), "no dogs")
    }

    fn overlay(&self, image: &RgbImage) -> RgbImage {
        self.tangle.overlay(image, self.profile)
    }
}

struct SeenToys<'a>(Toys, &'a Profile);

impl Seen for SeenToys<'_> {
    fn fields(&self) -> Value {
        let patch = |patch: &Patch| {
            let color = patch.color(&self.1.palette);
            json!({"color": color.best(), "at": position(patch.at), "sure": color.is_sure(), "rival": color.candidates().get(1)})
        };
        json!({
            "dice": self.0.dice.iter().map(patch).collect::<Value>(),
            "tongues": self.0.tongues.iter().map(patch).collect::<Value>(),
            "pugs": self.0.plain_pugs().map(|pug| json!({"at": position(pug.at)})).collect::<Value>(),
        })
    }

    fn table(&self) -> Vec<String> {
        let row = |kind: &str, patch: &Patch| {
            let (color, at) = (patch.color(&self.1.palette), position(patch.at).to_string());
            let doubt = color.candidates().get(1).map_or("sure".to_owned(), |rival| format!("unsure: or {rival}"));
            format!("{kind:<8}{:<8}at {at:<12}{doubt}", color.best().map_or("", |name| name.name()))
        };
        let mut rows: Vec<String> = self.0.dice.iter().map(|die| row("die", die)).collect();
        rows.extend(self.0.tongues.iter().map(|tongue| row("tongue", tongue)));
        rows.extend(self.0.pug_px().map(|_| format!("{:<8}{}", "pugs", self.0.plain_pugs().count())));
        or_nothing(rows, "no dice, tongues or pugs")
    }

    fn overlay(&self, image: &RgbImage) -> RgbImage {
        self.0.overlay(image, self.1)
    }
}

pub fn or_nothing(rows: Vec<String>, nothing: &str) -> Vec<String> {
    if rows.is_empty() { vec![nothing.to_owned()] } else { rows }
}
