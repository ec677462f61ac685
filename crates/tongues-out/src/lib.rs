//! Tongues Out!: roll two colours, then find the pugs whose tongues match them.

pub mod checking;
mod coaching;
mod flags;
mod grid;
mod inspect;
mod journal;
pub mod judge;
mod label;
pub mod observation;
mod places;
mod profile;
mod rows;
mod screen;
pub mod sight;
pub mod sim;
pub mod solo;
pub mod teaching;
pub mod tracking;
mod words;

use ::sim::Random;
use anyhow::Result;
use engine::journal::{Call, Ruling, Scorebook};
use engine::judge::Caller;
use engine::report::Grade;
use engine::{Demo, Game, Rerun};
use household::Listed;
use household::history::Digest;
use household::settings::Lineup;
use image::RgbImage;
pub use journal::{Deed, Variant};
pub use places::Spot;
pub use profile::{Profile, Pugs};
use rules::{self, Color};
pub use screen::Lesson;
use serde::Serialize;
use serde_json::Value;
use vision::Stages;
use vision::seen::Seen;
pub use words::Target;

#[derive(Debug, Clone, PartialEq)]
pub struct TonguesOut(rules::tongues_out::Game);

/// The last roll and the squeezes since. They stay until the next roll.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Standing {
    pub dice: Option<[Color; 2]>,
    pub attempts: Vec<Attempt>,
    /// 0 when the dice must be rolled.
    pub attempts_left: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Attempt {
    /// `None` once the tongue is back in.
    pub color: Option<Color>,
    /// A miss, a match or a take.
    pub ruling: Ruling,
}

impl Game for TonguesOut {
    type Standing = Standing;

    fn standing(book: &Scorebook<Self>, tongue_is_out: bool) -> Standing {
        let (mut attempts, attempts_left) = (Vec::new(), book.game().0.attempts_left());
        for call in book.ledger().calls().iter().rev().filter(|call| call.outcome.ruling != Ruling::Ignored) {
            let color = match &call.deed {
                Deed::Roll { dice, .. } => return Standing { dice: Some(dice.clone()), attempts, attempts_left },
                Deed::Reveal { color, .. } if attempts.is_empty() && tongue_is_out => Some(color.clone()),
                Deed::Reveal { .. } | Deed::Keep { .. } => None,
                Deed::Seating(_) => continue,
            };
            attempts.insert(0, Attempt { color, ruling: call.outcome.ruling });
        }
        Standing { dice: None, attempts: Vec::new(), attempts_left }
    }

    /// No colour of a palette is without a name.
    fn concealed(deed: &Deed) -> Deed {
        match *deed {
            Deed::Reveal { owner, pug, .. } => Deed::Reveal { color: Color::new(""), owner, pug },
            _ => deed.clone(),
        }
    }

    fn unconcealed(mut correction: Deed, real: &Deed) -> Deed {
        if let (Deed::Reveal { color, .. }, Deed::Reveal { color: shown, .. }) = (&mut correction, real)
            && color.name().is_empty()
        {
            color.clone_from(shown);
        }
        correction
    }

    fn referee_wants(book: &Scorebook<Self>) -> Option<Target> {
        solo::wanted(book).map(Target::Spot)
    }

    fn referee_notes(deed: &Deed, table: &coaching::Table, now: engine::judge::Situation<Self>) -> Option<Value> {
        solo::note(deed, &table.places, now)
    }

    fn rerun(calls: &[Call<Self>], _: Option<&Deed>, variant: &Variant) -> Rerun {
        let roll = calls.iter().rfind(|call| matches!(call.deed, Deed::Roll { .. }));
        Rerun {
            at_rest_s: roll.map(|roll| roll.t),
            starter: roll.or(calls.last()).and_then(|call| call.outcome.player),
            flags: Vec::from_iter(variant.steal.then(|| "--steal".to_owned())),
        }
    }

    fn demo(seed: u64) -> Result<Demo<Self>> {
        let (rng, (players, seats)) = (&mut Random::new(seed), engine::demo_children());
        let film = sim::game::Turns::film(sim::PugsTable::homely(rng, &seats), 15.0, rng);
        Ok(Demo { source: Box::new(film), players, caller: Caller::Referee })
    }
}

impl Listed for TonguesOut {
    type Pieces = Pugs;
    type Flags = flags::TonguesOutFlags;

    fn variant(lineup: &Lineup) -> Result<Variant> {
        lineup.house_rules()
    }

    fn inspect<'a>(photo: &RgbImage, profile: &'a Profile, stages: &mut Stages) -> Result<Box<dyn Seen + 'a>> {
        Ok(Box::new(inspect::SeenToys::read(photo, profile, stages)?))
    }

    fn grade(label: &Value, seen: &Value) -> Option<Grade> {
        label::grade(label, seen)
    }

    fn digest(deed: &Deed, roll: Option<&Deed>) -> Digest {
        let faces = |deed: Option<&Deed>| match deed {
            Some(Deed::Roll { dice: [first, second], .. }) => format!("{first} {second}"),
            _ => String::new(),
        };
        match deed {
            Deed::Roll { dice: [first, second], .. } => {
                let gist = format!("{first} and {second}");
                Digest { opens_round: true, wanted: faces(Some(deed)), gist, ..Digest::default() }
            }
            Deed::Reveal { color, .. } => {
                let gist = format!("showed {color}");
                Digest { wanted: faces(roll), shown: color.to_string(), gist, ..Digest::default() }
            }
            Deed::Keep { .. } => Digest { gist: "kept a pug".into(), ..Digest::default() },
            Deed::Seating(_) => Digest::default(),
        }
    }
}
