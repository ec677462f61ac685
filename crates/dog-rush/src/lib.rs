//! Dog Rush: be the first to pull the ball of the dog that was called.

pub mod checking;
mod coaching;
mod demo;
mod flags;
pub mod inspect;
mod journal;
pub mod judge;
mod label;
pub mod learning;
pub mod observation;
mod photo_finish;
mod profile;
mod rota;
mod screen;
pub mod sight;
pub mod sim;
pub mod solo;
mod teaching;
pub mod tracking;
pub mod verify;
mod words;

use anyhow::Result;
use engine::journal::{Call, Deed as _, Scorebook};
use engine::judge::Caller;
use engine::report::Grade;
use engine::{Demo, Game, Rerun};
use household::Listed;
use household::history::Digest;
use household::settings::Lineup;
use image::RgbImage;
pub use journal::{Deed, Sighting, Variant, VoidReason};
pub use profile::{Leads, Profile};
use rules::{self, Dog};
pub use screen::Lesson;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vision::Stages;
use vision::seen::Seen;
pub use words::Target;

/// Each takes one dog from the list of calls, and so does the last round's tangle if a clip opens on it.
const DROPS_IN_A_CLIP: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub struct DogRush {
    rules: rules::dog_rush::Game,
    /// `None` in the touch game, where everyone plays by touch and takes turns.
    rota: Option<rota::Rota>,
}

/// What the settings remember besides the players.
#[derive(Serialize, Deserialize)]
#[serde(default)]
struct HouseRules {
    #[serde(deserialize_with = "household::settings::words")]
    dogs: Vec<Dog>,
    touch_s: Option<u16>,
    players_call: bool,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self { dogs: Dog::ALL.to_vec(), touch_s: None, players_call: false }
    }
}

impl Game for DogRush {
    type Standing = ();

    fn standing(_: &Scorebook<Self>, _: bool) {}

    fn rerun(calls: &[Call<Self>], correction: Option<&Deed>, variant: &Variant) -> Rerun {
        let Some(call) = calls.last() else { return Rerun::default() };
        let list = |dogs: &[Dog]| dogs.iter().map(Dog::to_string).collect::<Vec<_>>().join(",");
        let called = correction.into_iter().chain([&call.deed]).find_map(Deed::goal);
        let flags = [
            ("--dogs", Some(list(&variant.dogs))),
            ("--calls", called.map(|dog| list(&[dog; DROPS_IN_A_CLIP]))),
            ("--touch", variant.touch_s.map(|seconds| seconds.to_string())),
            ("--against-clock", variant.against_clock.then(|| variant.dogs.len().to_string())),
        ];
        Rerun {
            at_rest_s: call.deed.sighting().map(|seen| seen.pulled_at - seen.reaction_s),
            starter: call.outcome.player,
            flags: flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten().collect(),
        }
    }

    fn help(order: &str, image: &RgbImage) -> Result<String> {
        sight::leads::job::help(order, image)
    }

    fn demo(seed: u64) -> Result<Demo<Self>> {
        Ok(demo::film(seed))
    }
}

impl Listed for DogRush {
    type Pieces = Leads;
    type Flags = flags::DogRushFlags;

    fn variant(lineup: &Lineup) -> Result<Variant> {
        let HouseRules { dogs, touch_s, .. } = lineup.house_rules()?;
        let ahead = lineup.players.iter().enumerate().filter(|(_, player)| player.head_start > 0);
        let head_starts = ahead.map(|(index, player)| (index, player.head_start.saturating_add(1))).collect();
        Ok(Variant { dogs, head_starts, touch_s, against_clock: false })
    }

    fn caller(lineup: &Lineup) -> Caller<Dog> {
        let players_call = lineup.house_rules().is_ok_and(|house: HouseRules| house.players_call);
        if players_call { Caller::Players } else { Caller::Referee }
    }

    fn inspect<'a>(photo: &RgbImage, profile: &'a Profile, stages: &mut Stages) -> Result<Box<dyn Seen + 'a>> {
        Ok(Box::new(inspect::SeenLeads::read(photo, profile, None, stages)?))
    }

    fn grade(label: &Value, seen: &Value) -> Option<Grade> {
        label::grade(label, seen)
    }

    fn digest(deed: &Deed, _: Option<&Deed>) -> Digest {
        let (shown, gist) = match deed {
            Deed::Pull { called, dog, .. } => (Some(*dog), format!("pulled {dog} for {called}")),
            Deed::PullTwo { called, dog, .. } => (*dog, format!("pulled two balls for {called}")),
            Deed::Foul { .. } => (None, "fouled".into()),
            Deed::Void { .. } | Deed::Seating(_) => (None, String::new()),
        };
        let [wanted, shown] = [deed.goal(), shown].map(|dog| dog.map(|dog| dog.to_string()).unwrap_or_default());
        let reaction_s = deed.sighting().map(|seen| seen.reaction_s);
        Digest { opens_round: !deed.changes_players(), wanted, shown, reaction_s, gist }
    }
}
