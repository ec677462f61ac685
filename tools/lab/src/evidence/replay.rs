//! Judges stored scrambles frame by frame, as the referee would, and counts the verdicts.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use dog_rush::tracking::FOLLOW_S;
use dog_rush::tracking::after_pull::AfterPull;
use dog_rush::tracking::clues;
use dog_rush::tracking::finish::FinishOrder;
use dog_rush::tracking::tug::Tug;
use rayon::prelude::*;
use vision::Reading;
use vision::color::median;

use super::{FOLDER, Record, imagined, read};
use crate::measure::Share;

/// Pulls that are closer than this may fairly be asked about, and those closer than this may go either way.
const CLOSE_S: f64 = 0.1;
const LEVEL_S: f64 = 0.02;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value = FOLDER)]
    evidence: PathBuf,
    /// Replay the rendered tables that were learnt from as well
    #[arg(long)]
    all: bool,
    /// List each verdict that is not right
    #[arg(long)]
    verbose: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let rendered = read(&args.evidence, "rendered")?;
    let unrendered = imagined(&args.evidence, &rendered, Record::is_kept_out)?;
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

/// What the referee has seen by each later trace, beginning with nothing.
pub fn stages(record: &Record, tug: &Tug, judged_s: f64) -> impl Iterator<Item = AfterPull> {
    let ends = record.retraces.iter().map(|trace| trace.0).filter(move |&t| t > judged_s && t < tug.at_s + FOLLOW_S);
    [judged_s].into_iter().chain(ends).map(move |end_s| {
        let is_seen = |t: f64| t > judged_s && t <= end_s;
        AfterPull {
            glances: record.glances.iter().filter(|glance| is_seen(glance.t)).cloned().collect(),
            traces: record.retraces.iter().filter(|trace| is_seen(trace.0)).cloned().collect(),
        }
    })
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
    let Some((tugs, judged_s)) = judged else { return Verdict { outcomes: vec![(question, "missed")], delay_s: None } };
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
    if let Some(pull) = pulled.filter(|_| answer == "right" && !record.landing.looks.is_empty()) {
        let clues = Vec::from_iter(
            stages(record, &tugs[0], judged_s).map(|after| clues::of(&record.landing, &after, &tugs, 0)),
        );
        let readings =
            clues.iter().map(|it| clues::verdict(it, false)).chain(clues.last().map(|it| clues::verdict(it, true)));
        let named = readings.into_iter().find(Reading::is_sure);
        let answer =
            named.map_or("asked", |dog| if dog.best() == Some(&record.dogs[pull.lead]) { "right" } else { "wrong" });
        verdict.outcomes.push(("its dog", answer));
    }
    verdict
}
