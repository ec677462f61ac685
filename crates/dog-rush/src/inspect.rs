//! The leads in one photo, as `inspect` and `verify` report them.

use anyhow::Result;
use image::RgbImage;
use rules::Dog;
use serde_json::{Value, json};
use vision::Stages;
use vision::seen::{Seen, or_nothing, position, positions, tenths};

use super::sight::leads::{self, Lead, Tangle};
use crate::Profile;

pub struct SeenLeads<'a> {
    pub tangle: Tangle,
    pub profile: &'a Profile,
    pub called: Option<Dog>,
}

impl<'a> SeenLeads<'a> {
    pub fn read(image: &RgbImage, profile: &'a Profile, called: Option<Dog>, stages: &mut Stages) -> Result<Self> {
        Ok(Self { tangle: leads::read(image, profile, &Dog::ALL, stages)?, profile, called })
    }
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
