//! Referees the clip of a wrong call again.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use base::source::Delivery;
use clap::Parser;
use engine::journal::{Call, Keeping};
use engine::narrator::News;
use engine::report::Grade;
use engine::session::{Options, Session};
use household::Listed;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::cli::{Cli, Command, interrupted};
use crate::native::source;

/// A report comes from a stranger, so it may give no flag that opens a file or a device.
const FLAGS: [&str; 12] = [
    "--game",
    "--calibration",
    "--source",
    "--players",
    "--json",
    "--by-touch",
    "--seed",
    "--dogs",
    "--calls",
    "--touch",
    "--against-clock",
    "--steal",
];
/// Two calls this close together are of one gesture.
const SAME_MOMENT_S: f64 = 1.5;

#[derive(Deserialize)]
#[serde(bound = "")]
struct Notes<G: Listed> {
    clip_starts_at: f64,
    call: Call<G>,
    correction: Option<G::Deed>,
    replay: Vec<String>,
}

pub fn grade<G: Listed>(clip: &Path, notes: &Value, profile: G::Profile) -> Result<Grade> {
    let Notes::<G> { clip_starts_at, call, correction, replay } = Notes::deserialize(notes)?;
    let (session, asked_s) = referee(clip, Options { profile, ..options::<G>(&replay)? })?;
    let (ledger, due_s) = (session.book().ledger(), call.t - clip_starts_at);
    let kind = |deed: &G::Deed| json!(deed)["kind"].clone();
    let kinds: Vec<_> = correction.iter().chain([&call.deed]).map(kind).collect();
    let off_s = |call: &Call<G>| (call.t - due_s).abs();
    let alike = ledger.calls().iter().filter(|call| kinds.contains(&kind(&call.deed)));
    let found = alike.min_by(|one, other| off_s(one).total_cmp(&off_s(other)));
    let is_sure = !asked_s.iter().any(|t| (t - found.map_or(due_s, |found| found.t)).abs() < SAME_MOMENT_S);
    let Some(truth) = correction else {
        return Ok(Grade { is_right: found.is_none_or(|found| off_s(found) > SAME_MOMENT_S), is_sure });
    };
    // The clip's players are in another order, and are named after their numbers in the match.
    let name = |deed: &G::Deed| Some(ledger.players().get(json!(deed)["player"].as_u64()? as usize)?.name.clone());
    let colors = |deed: &G::Deed| {
        let mut colors = G::colors_seen(deed);
        colors.sort();
        colors
    };
    let is_it = |deed: &G::Deed| {
        let player = json!(truth)["player"].as_u64().map(|player| format!("P{player}"));
        kind(deed) == kind(&truth) && colors(deed) == colors(&truth) && name(deed) == player
    };
    Ok(found.map(|found| Grade { is_right: is_it(&found.deed), is_sure }).unwrap_or_default())
}

/// The source and the profile that the arguments name are not used.
fn options<G: Listed>(arguments: &[String]) -> Result<Options<G>> {
    let is_allowed = |word: &String| !word.starts_with('-') || FLAGS.contains(&word.as_str());
    ensure!(arguments.iter().all(is_allowed), "its replay has a flag that no report has");
    let words = ["pugeye"].into_iter().chain(arguments.iter().map(String::as_str));
    let args = match Cli::try_parse_from(words).ok().and_then(|cli| cli.command) {
        Some(Command::Referee(args)) => Some(args),
        _ => None,
    };
    Ok(Options { keeping: Keeping::Nowhere, ..args.context("its replay is damaged")?.options()? })
}

/// Also gives the time of each question. Nobody answers them.
fn referee<G: Listed>(clip: &Path, options: Options<G>) -> Result<(Session<G>, Vec<f64>)> {
    let (tracker, mut source) = (G::tracker(&options.profile)?, source::open_clip(clip)?);
    let (mut session, mut asked_s, mut t) = (Session::start(options, Some(tracker))?, Vec::new(), 0.0);
    while !session.has_ended() && !interrupted() {
        let delivery = source.read()?;
        if let Delivery::Frame(frame) = &delivery {
            t = frame.t;
        }
        session.receive(delivery)?;
        if session.take_announcements().iter().any(|one| matches!(one.news, News::Asked(_))) {
            asked_s.push(t);
            session.give_up_question();
        }
    }
    Ok((session, asked_s))
}
