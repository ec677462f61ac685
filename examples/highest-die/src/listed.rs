//! What the settings, the history and the command line need.

use anyhow::Result;
use engine::session::Options;
use household::history::Digest;
use household::settings::Lineup;
use household::{Flags, Listed};
use image::RgbImage;
use serde_json::{Value, json};
use vision::seen::{Seen, or_nothing};
use vision::{Reading, Stages};

use super::HighestDie;
use super::profile::{Die, Profile};
use super::rules::{Deed, Variant};
use super::sight::{count_pips, white_in};

#[derive(clap::Args)]
pub struct NoFlags {}

impl Flags<HighestDie> for NoFlags {
    fn apply(self, _: &mut Options<HighestDie>) -> Result<()> {
        Ok(())
    }
}

impl Listed for HighestDie {
    type Pieces = Die;
    type Flags = NoFlags;

    fn variant(_: &Lineup) -> Result<Variant> {
        Ok(Variant {})
    }

    fn inspect<'a>(photo: &RgbImage, _: &'a Profile, _: &mut Stages) -> Result<Box<dyn Seen + 'a>> {
        Ok(Box::new(SeenPips(count_pips(&white_in(photo)?))))
    }

    fn digest(deed: &Deed, _: Option<&Deed>) -> Digest {
        let Deed::Roll { player, pips } = deed else { return Digest::default() };
        Digest {
            opens_round: *player == 0,
            shown: pips.to_string(),
            gist: format!("rolled {pips}"),
            ..Digest::default()
        }
    }
}

struct SeenPips(Reading<u8>);

impl Seen for SeenPips {
    fn fields(&self) -> Value {
        json!({ "pips": self.0.best(), "sure": self.0.is_sure() })
    }

    fn table(&self) -> Vec<String> {
        or_nothing(Vec::from_iter(self.0.best().map(|pips| format!("The die shows {pips}."))), "No die.")
    }

    fn overlay(&self, image: &RgbImage) -> RgbImage {
        image.clone()
    }
}
