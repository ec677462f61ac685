//! Lively games, refereed with nobody there to answer.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

use anyhow::Result;
use base::seat::Seat;
use base::source::Delivery;
use dog_rush::DogRush;
use engine::Game;
use engine::journal::{Entrant, Setup};
use engine::judge::{Caller, Judging};
use engine::session::{Options, Session};
use engine::tracking::Tracker;
use glam::Vec2;
use serde_json::{Value, json};
use tongues_out::TonguesOut;
use tongues_out::sim::game::Truth;

use super::{Args, Share};
use crate::evidence::turns::TurnRecord;
use crate::tables::{Lively, PER_TABLE, Play, Round};

/// What should have been called, and what came of it.
pub type Outcome = (&'static str, &'static str);

pub fn measure(
    args: &Args,
    out: &mut dyn Write,
    on_table: impl Fn(&Args, u64) -> Result<Vec<Outcome>> + Sync,
) -> Result<()> {
    report(&args.on_tables(PER_TABLE, on_table)?, out)
}

pub fn report(outcomes: &[Outcome], out: &mut dyn Write) -> Result<()> {
    let mut counts = BTreeMap::<Outcome, usize>::new();
    outcomes.iter().for_each(|&outcome| *counts.entry(outcome).or_default() += 1);
    for (&(kind, outcome), &count) in &counts {
        let all = outcomes.iter().filter(|other| other.0 == kind).count();
        writeln!(out, "{kind} {outcome} {}", Share(count, all))?;
    }
    Ok(())
}

pub fn rounds(args: &Args, seed: u64) -> Result<Vec<Outcome>> {
    let Lively { seats, profile, mut film, truth } = args.tables.rounds(seed)?;
    let caller = Caller::List(truth.iter().map(|round| round.pulls[0].0.dog).collect());
    let tracker = DogRush::tracker(&profile)?;
    let events = referee(Options { caller, ..options(&seats, profile) }, tracker, || film.read())?;
    let outcome = |(number, round): (usize, &Round)| {
        let until_s = truth.get(number + 1).map_or(f64::MAX, |next| next.during_s.start);
        let mut calls = during(&events, &["pull", "ask", "foul"], &(round.during_s.start..until_s));
        // An earlier round's question may come back during this one.
        calls.retain(|call| call["question"].as_str().is_none_or(|words| !words.starts_with("Let's go back")));
        let (first, at_s, ball) = round.pulls[0];
        let outcome = match calls[..] {
            [] => "missed",
            [call]
                if time_of(call) > at_s && call["player"] == name(first.player) && call["dog"] == json!(first.dog) =>
            {
                "right"
            }
            _ if calls.iter().all(|call| call["event"] == "ask") => "asked",
            _ => "wrong",
        };
        if outcome != "right" {
            let (player, kind, dog) = (first.player, first.kind, first.dog);
            note(format!("{seed} at {at_s:.1} s: {player} {kind:?} {dog} at {ball:.0}; {outcome} {}", json!(calls)));
        }
        ("rounds", outcome)
    };
    Ok(truth.iter().enumerate().map(outcome).collect())
}

pub fn turns(args: &Args, seed: u64) -> Result<Vec<Outcome>> {
    let Lively { seats, profile, mut film, truth } = args.tables.turns(seed)?;
    let tracker = TonguesOut::tracker(&profile)?;
    let events = referee(turn_options(&seats, profile, truth.may_steal), tracker, || film.read())?;
    Ok(of_turns(seed, &events, &truth))
}

pub fn replayed_turns(record: &TurnRecord) -> Result<Vec<Outcome>> {
    let ((tracker, mut frames), play) = (record.tracker()?, &record.play);
    let options = turn_options(&record.seats, record.profile()?, play.may_steal);
    let events = referee(options, Box::new(tracker), || Ok(frames.next().map_or(Delivery::Ended, Delivery::Frame)))?;
    Ok(of_turns(record.table, &events, play))
}

pub fn turn_options(seats: &[Seat], profile: tongues_out::Profile, may_steal: bool) -> Options<TonguesOut> {
    let mut options = options::<TonguesOut>(seats, profile);
    options.setup.variant.steal = may_steal;
    options.setup.players.iter_mut().for_each(|player| player.needs.head_start = may_steal.into());
    options
}

fn of_turns(seed: u64, events: &[Value], truth: &Play) -> Vec<Outcome> {
    let (mut outcomes, mut accounted_for) = (Vec::new(), Vec::new());
    for (when, deed) in &truth.deeds {
        let (kind, event, player, answers) = match deed {
            Truth::Roll { player, colors: [a, b] } => ("rolls", "roll", player, [json!([a, b]), json!([b, a])]),
            Truth::Reveal { player, color, .. } => ("reveals", "reveal", player, [json!(color), json!(color)]),
        };
        let (calls, apology) =
            (during(events, &[event], when), if event == "roll" { "see you roll" } else { "missed a squeeze" });
        let is_right = |call: &Value| {
            call["player"] == name(*player) && answers.iter().any(|it| [&call["colors"], &call["color"]].contains(&it))
        };
        let later = during(events, &["say"], &(when.start..when.end + 7.0));
        let is_owned_up_to =
            later.iter().filter_map(|remark| remark["text"].as_str()).any(|text| text.contains(apology));
        let outcome = match calls.first() {
            _ if !during(events, &["ask"], when).is_empty() => "asked",
            Some(call) if is_right(call) => "right",
            Some(_) => "wrong",
            None if is_owned_up_to => "missed, and said so",
            None => "missed",
        };
        let shown = truth.shown.iter().find(|shown| when.contains(&f64::from(shown.during_s.start)));
        let is_outside = shown.is_some_and(|shown| shown.at.clamp(Vec2::ZERO, truth.picture) != shown.at);
        let kind = if is_outside { "reveals held outside the picture" } else { kind };
        if outcome != "right" {
            let at = shown.map(|shown| format!(" at {:.0}", shown.at)).unwrap_or_default();
            note(format!("{seed} at {:.1} s: {deed:?}{at}; {outcome} {}", when.start, json!(calls)));
        }
        if let Some((call, shown)) = calls.first().zip(shown) {
            let is_right = call["from"] == json!(shown.owner.map(name));
            if !is_right {
                note(format!("{seed} at {:.1} s: from {:?}, and not {}", when.start, shown.owner, call["from"]));
            }
            let kind = if shown.owner.is_some() { "pugs from a parklet" } else { "pugs from the middle" };
            outcomes.push((kind, if is_right { "placed rightly" } else { "placed wrongly" }));
        }
        accounted_for.extend(calls.first().copied());
        outcomes.push((kind, outcome));
    }
    for call in during(events, &["roll", "reveal"], &(0.0..f64::MAX)) {
        let is_invented = !accounted_for.contains(&call);
        if is_invented {
            note(format!("{seed}: invented {call}"));
        }
        outcomes.push(("calls", if is_invented { "invented" } else { "of something" }));
    }
    outcomes
}

/// Says what went wrong, if anyone is reading.
pub fn note(mistake: String) {
    let _ = writeln!(io::stderr(), "{mistake}");
}

fn name(player: usize) -> String {
    format!("Player {player}")
}

pub fn options<G: Game>(seats: &[Seat], profile: G::Profile) -> Options<G> {
    let players = seats.iter().enumerate().map(|(player, &seat)| Entrant::new(name(player), seat));
    Options { profile, ..Options::new(Setup::new(players.collect())) }
}

fn referee<G: Game>(
    options: Options<G>,
    tracker: Box<dyn Tracker<G>>,
    mut read: impl FnMut() -> Result<Delivery>,
) -> Result<Vec<Value>> {
    let (mut session, mut events) = (Session::start(options, Some(tracker))?, Vec::new());
    while let Delivery::Frame(frame) = read()? {
        session.step(&frame)?;
        events.extend(session.take_announcements().into_iter().map(|news| news.json));
    }
    session.receive(Delivery::Ended)?;
    events.extend(session.take_announcements().into_iter().map(|news| news.json));
    Ok(events)
}

fn time_of(event: &Value) -> f64 {
    event["t"].as_f64().unwrap_or(0.0)
}

fn during<'a>(events: &'a [Value], kinds: &[&str], when: &Range<f64>) -> Vec<&'a Value> {
    let is_wanted = |event: &&Value| kinds.iter().any(|kind| event["event"] == *kind) && when.contains(&time_of(event));
    events.iter().filter(is_wanted).collect()
}
