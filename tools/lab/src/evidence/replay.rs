//! Judges stored scrambles frame by frame, as the referee would, and counts the verdicts.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use dog_rush::sim::scramble::TruePull;
use dog_rush::tracking::finish::FinishOrder;
use dog_rush::tracking::tug::Tug;
use rayon::prelude::*;
use rules::Dog;
use vision::Reading;
use vision::color::median;

use super::turns::{self, TurnRecord};
use super::{FOLDER, Record, imagined, is_kept_out, read, settling};
use crate::measure::{Share, play};

/// Pulls that are closer than this may fairly be asked about, and those closer than this may go either way.
const CLOSE_S: f64 = 0.1;
const LEVEL_S: f64 = 0.02;
const ROUND: &str = "the whole round";

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value = FOLDER)]
    evidence: PathBuf,
    /// Replay the tables that may have been learnt from as well
    #[arg(long)]
    all: bool,
    /// List each verdict that is not right
    #[arg(long)]
    verbose: bool,
    /// Replay the turns of Tongues Out! instead
    #[arg(long)]
    turns: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    if args.turns {
        return replay_turns(args, out);
    }
    let rendered = read(&args.evidence, "rendered", |_| true)?;
    let unrendered = imagined(&args.evidence, &rendered, if args.all { |_| true } else { is_kept_out })?;
    for (kind, records) in [("rendered", rendered), ("unrendered", unrendered)] {
        for (view, is_oblique) in [("above", false), ("the edge", true)] {
            let is_wanted = |record: &&Record| {
                (args.all || record.is_kept_out()) && record.landing.perspective.is_oblique() == is_oblique
            };
            let (records, started) = (Vec::from_iter(records.iter().filter(is_wanted)), Instant::now());
            let verdicts: Vec<Verdict> = records.par_iter().map(|record| judge(record)).collect();
            let pace = records.iter().filter_map(|it| Some(it.moments.last()?.t)).sum::<f64>()
                / started.elapsed().as_secs_f64();
            let delay_s = median(verdicts.iter().filter_map(|verdict| verdict.delay_s)).unwrap_or_default();
            writeln!(
                out,
                "{kind}, from {view}: {pace:.0} times real time, and a median of {delay_s:.2} s to know who pulled"
            )?;
            let mut counts: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
            for (record, verdict) in records.iter().zip(&verdicts) {
                for &(question, answer) in &verdict.outcomes {
                    counts.entry(question).or_default().push(answer);
                    if args.verbose && answer != "right" {
                        writeln!(out, "    {} {question}: {answer} {:?}", record.table, record.pulls)?;
                    }
                }
            }
            for (question, mut answers) in counts {
                answers.sort_unstable();
                let shares = answers
                    .chunk_by(|a, b| a == b)
                    .map(|same| format!("{} {}", same[0], Share(same.len(), answers.len())));
                writeln!(out, "  {question}: {}", Vec::from_iter(shares).join(", "))?;
            }
        }
    }
    Ok(())
}

fn replay_turns(args: &Args, out: &mut dyn Write) -> Result<()> {
    let records = turns::read(&args.evidence)?;
    for (view, is_from_the_edge) in [("above", false), ("the edge", true)] {
        let is_wanted =
            |it: &&TurnRecord| (args.all || is_kept_out(it.table)) && it.is_from_the_edge == is_from_the_edge;
        let (records, started) = (Vec::from_iter(records.iter().filter(is_wanted)), Instant::now());
        let outcomes = records.par_iter().map(|record| play::replayed_turns(record)).collect::<Result<Vec<_>>>()?;
        let pace =
            records.iter().filter_map(|it| Some(it.truths.last()?.t)).sum::<f64>() / started.elapsed().as_secs_f64();
        writeln!(out, "rendered, from {view}: {pace:.0} times real time")?;
        play::report(&outcomes.concat(), out)?;
    }
    Ok(())
}

struct Verdict {
    outcomes: Vec<(&'static str, &'static str)>,
    delay_s: Option<f32>,
}

/// The pulls, and when they were known.
pub fn race(record: &Record) -> Option<(Vec<Tug>, f64)> {
    let (mut finish, end_s) = (FinishOrder::default(), record.moments.last()?.t);
    let judged = record.moments.iter().find_map(|moment| {
        finish.see(moment.clone());
        Some((finish.pulls(&record.landing, &record.seats, moment.t == end_s)?, moment.t))
    });
    judged.or(finish.suspicion.map(|tug| (vec![tug], end_s)))
}

fn judge(record: &Record) -> Verdict {
    let judged = race(record);
    let Some(first) = record.pulls.first() else {
        let is_called = judged.as_ref().map(|(tugs, _)| !(tugs[0].may_be_another || tugs[0].is_mistakable));
        let answer = is_called.map_or("right", |is_called| if is_called { "wrong" } else { "asked" });
        return Verdict { outcomes: vec![("no pull", answer)], delay_s: None };
    };
    let question = match record.pulls.get(1) {
        _ if record.ball_of(first).is_none() => "who pulled a ball that was never found",
        Some(second) if second.at_s - first.at_s < CLOSE_S => "who won a close race",
        _ => "who pulled which ball",
    };
    let Some((tugs, judged_s)) = judged else {
        let questions = [question].into_iter().chain((!record.waving.is_empty()).then_some(ROUND));
        return Verdict { outcomes: questions.map(|question| (question, "missed")).collect(), delay_s: None };
    };
    let pulls = Vec::from_iter(tugs.iter().map(|tug| tug.pull(&record.seats, Reading::Absent)));
    let is_tied = pulls[1..].iter().any(|later| pulls[0].ties_with(later) && later.by != pulls[0].by);
    let level = || record.pulls.iter().filter(|pull| pull.at_s - first.at_s < LEVEL_S && pull.at_s < judged_s);
    let theirs = || level().filter(|pull| pulls[0].by.best() == Some(&record.seats[pull.player]));
    let pulled = theirs().find(|pull| record.ball_of(pull) == Some(tugs[0].ball));
    let answer = match pulled {
        _ if is_tied || !pulls[0].by.is_sure() => "asked who",
        _ if theirs().count() > 0 && tugs[0].may_be_another => "asked which",
        _ if pulls[1..].iter().any(|later| pulls[0].ties_with(later))
            && record.pulls.iter().filter(|it| it.player == first.player).count() < 2 =>
        {
            "wrong"
        }
        Some(_) if !tugs[0].may_be_another => "right",
        _ => "wrong",
    };
    let mut verdict = Verdict { outcomes: vec![(question, answer)], delay_s: Some((judged_s - first.at_s) as f32) };
    if let Some(pull) = pulled.filter(|_| answer == "right") {
        let answer = |named: Option<Dog>| {
            named.map_or("asked", |dog| if dog == record.dogs[pull.lead] { "right" } else { "wrong" })
        };
        let named = settling::dog_unasked(record, &tugs, judged_s).map(|(dog, _)| dog);
        verdict.outcomes.push(("its dog", answer(named)));
        if let Some(prompted) = record.prompted.as_ref().filter(|_| named.is_none()) {
            let question =
                if prompted.was_drawn_out { "its dog, once drawn out" } else { "its dog, once gathered instead" };
            verdict
                .outcomes
                .push((question, answer(settling::dog_drawn_out(record, &tugs, judged_s, pull.player, false))));
        }
    }
    // Only unrendered scrambles have the frames to see a wave in.
    if !record.waving.is_empty() {
        verdict.outcomes.push((ROUND, round(record, &tugs, judged_s, answer == "asked who")));
    }
    verdict
}

/// How the whole round ends, with children who mostly do as they are asked and never speak.
fn round(record: &Record, tugs: &[Tug], judged_s: f64, asks_who: bool) -> &'static str {
    let (first, obeys) = (record.pulls[0], record.prompted.as_ref().is_some_and(|it| it.was_drawn_out));
    let player_of = |tug: &Tug| {
        let by = tug.pull(&record.seats, Reading::Absent).by;
        record.seats.iter().position(|&seat| by == Reading::Sure(seat))
    };
    let Some(player) = (if asks_who { settling::waver(record).filter(|_| obeys) } else { player_of(&tugs[0]) }) else {
        return "asked who";
    };
    let theirs = tugs.iter().position(|tug| player_of(tug) == Some(player)).unwrap_or(0);
    let mut tugs = tugs.to_vec();
    tugs.swap(0, theirs);
    let (dog, right) = match settling::dog_unasked(record, &tugs, judged_s) {
        Some((dog, _)) if asks_who => (Some(dog), "right after a prompt"),
        Some((dog, t)) => (Some(dog), if t == judged_s { "right at once" } else { "right as it was pulled" }),
        None => (settling::dog_drawn_out(record, &tugs, judged_s, player, asks_who), "right after a prompt"),
    };
    let is_true = |pull: &TruePull| {
        pull.at_s - first.at_s < LEVEL_S && pull.player == player && Some(record.dogs[pull.lead]) == dog
    };
    if dog.is_none() {
        "asked its dog"
    } else if record.pulls.iter().any(is_true) {
        right
    } else {
        "wrong"
    }
}
