//! Tells a recorded game again, from its events alone, in this build's words.

use std::sync::Arc;

use anyhow::{Context, Result};
use base::seat::Seat;
use base::source::Frame;
use dog_rush::DogRush;
use engine::Game;
use engine::journal::{Entrant, Needs, Setup};
use engine::narrator::{Narration, Occasion, Utterance};
use engine::session::{self, Command, Options, Session};
use engine::tracking::Tracker;
use glam::Vec2;
use image::RgbImage;
use serde_json::{Value, json};
use tongues_out::TonguesOut;
use tongues_out::observation::{PugId, View, Zone};

const PUGS: u32 = 12;

pub struct Moment {
    pub t: f64,
    pub utterance: Utterance,
    /// Whose turn it then is.
    pub turn: usize,
}

/// What there is to say at each moment. With `by_ear` the first player needs to hear the places.
pub fn utterances(events: &[Value], narration: Narration, by_ear: bool) -> Result<Vec<Moment>> {
    let start = events.first().filter(|first| first["event"] == "start").context("it has no start event")?;
    let names = start["scores"].as_object().context("it has no players")?.keys();
    let mut players: Vec<_> = names.zip(Seat::all()).map(|(name, seat)| Entrant::new(name, seat)).collect();
    players.iter_mut().take(1).for_each(|first| first.needs = Needs { guidance: by_ear, ..Needs::default() });
    if start["game"] == "dog-rush" {
        return retell::<DogRush>(events, Setup::new(players), narration, Default::default());
    }
    let steal = events.iter().any(|event| event["taken"] == true && !event["from"].is_null());
    let in_rows = |pug| (PugId(pug), Zone::Middle, 50.0 * Vec2::new((pug % 4) as f32, (pug / 4) as f32));
    let setup = Setup { variant: tongues_out::Variant { steal, against_pugeye: None }, ..Setup::new(players) };
    retell::<TonguesOut>(events, setup, narration, View { pugs: (0..PUGS).map(in_rows).collect(), ..View::default() })
}

fn retell<G: Game>(events: &[Value], setup: Setup<G>, narration: Narration, view: G::View) -> Result<Vec<Moment>> {
    let options = Options { narration, ..Options::new(setup.clone()) };
    let mut session = Session::start(options, Some(Box::new(StillTable::<G>(view))))?;
    let (image, mut moments) = (Arc::new(RgbImage::new(2, 2)), Vec::new());
    for moment in events.chunk_by(|a, b| a["t"] == b["t"]) {
        let t = moment[0]["t"].as_f64().context("an event has no time")?;
        session.step(&Frame { t, image: image.clone() })?;
        let mut asides = Vec::new();
        for event in moment {
            let calls = session.book().ledger().calls().len();
            match event["event"].as_str().unwrap_or_default() {
                "start" | "win" => {}
                "call" => session.command(Command::CallGoal(serde_json::from_value(event[G::GOAL_FIELD].clone())?))?,
                "correction" => {
                    let call = event["call"].as_u64().context("a correction names no call")? as usize;
                    let deed = event["now"].is_object().then(|| deed(&event["now"], call, &setup)).transpose()?;
                    session.command(Command::Correct { call, deed })?;
                }
                "pull" | "foul" | "void" | "roll" | "reveal" | "keep" => {
                    session.command(Command::Play(deed(event, calls, &setup)?))?
                }
                // Questions and remarks cannot be made again, so they keep their recorded words.
                _ => asides.push(Utterance {
                    occasion: Occasion::Aside,
                    ..Utterance::plain(event["text"].as_str().unwrap_or_default(), narration.language)
                }),
            }
        }
        let said = session::speech(&session.take_announcements()).into_iter().chain(asides);
        let turn = session.board().turn;
        moments.extend(said.reduce(Utterance::followed_by).map(|utterance| Moment { t, utterance, turn }));
    }
    Ok(moments)
}

/// Events do not say which pug was squeezed, so each place is named in turn.
fn deed<G: Game>(event: &Value, call: usize, setup: &Setup<G>) -> Result<G::Deed> {
    let number = |field: &str| event[field].as_str().and_then(|name| setup.player_called(name).ok());
    let mut deed = event.clone();
    deed["kind"] = if event["two_balls"] == true { json!("pull-two") } else { event["event"].clone() };
    (deed["player"], deed["owner"]) = (json!(number("player")), json!(number("from")));
    (deed["dice"], deed["pug"]) = (event["colors"].clone(), json!(call as u32 * 5 % PUGS));
    serde_json::from_value(deed).with_context(|| format!("this is no call: {event}"))
}

struct StillTable<G: Game>(G::View);

impl<G: Game> Tracker<G> for StillTable<G> {
    fn observe(&mut self, _: &Frame) -> Result<Vec<G::Observation>> {
        Ok(Vec::new())
    }

    fn watch(&mut self, _: G::Watch) {}

    fn view(&self) -> G::View {
        self.0.clone()
    }
}
