//! `pugeye verify`

use std::path::PathBuf;

use anyhow::Result;
use dog_rush::inspect::SeenLeads;
use dog_rush::observation::Pull;
use dog_rush::{Profile, verify};
use engine::journal::to_the_millisecond;
use rules::Dog;
use serde_json::json;
use vision::seen::{Seen, position};

use super::photos::{self, Output, distinct_names, save_picture};
use super::{interrupted, progress_bar};
use crate::native::source;

const UNKNOWN_RATE: &str = "The clip does not say how fast it was filmed, and slow motion would hide a dead heat. \
    If it is slowed, add the rate to its name, as in round.mp4@240.";

#[derive(clap::Args)]
pub struct Args {
    /// A photo of the tangle, or a clip of the round. Slow motion takes the rate that it was filmed at: round.mp4@240
    #[arg(value_name = "PHOTO|CLIP")]
    file: PathBuf,
    /// The dog that was called
    #[arg(long, value_name = "COLOR")]
    called: Option<Dog>,
    #[command(flatten)]
    output: Output,
}

pub fn run(mut args: Args) -> Result<()> {
    let (profile, files) = (Profile::embedded(), [args.file]);
    // A person wants to see the answer; a program has asked for nothing but JSON.
    if args.output.overlay.is_none() && !args.output.json {
        args.output.overlay = Some(PathBuf::from("."));
    }
    let name = distinct_names(&files).concat();
    if source::is_photo(&files[0]) {
        photos::each(&files, &args.output, |photo, stages| {
            Ok(Box::new(SeenLeads::read(photo, &profile, args.called, stages)?))
        })?;
    } else {
        let mut clip = source::open_clip(&files[0])?;
        let bar = progress_bar("Watching", clip.duration_s().unwrap_or_default() as u64);
        let verdict = verify::clip(clip.as_mut(), args.called, |t| {
            bar.set_position(t as u64);
            !interrupted()
        })?;
        drop(bar);
        let seen = SeenLeads { tangle: verdict.tangle, profile: &profile, called: args.called };
        if args.output.json {
            let mut event = event(verdict.t, &verdict.pulls, args.called, seen.fields()["leads"].take());
            event["capture_fps"] = json!(verdict.capture_fps);
            println!("{event}");
        } else {
            seen.table().iter().chain(&sentences(&verdict.pulls, args.called)).for_each(|line| println!("{line}"));
            if verdict.capture_fps.is_none() && !verdict.pulls.is_empty() && !is_dead_heat(&verdict.pulls) {
                println!("{UNKNOWN_RATE}");
            }
        }
        if let Some(folder) = &args.output.overlay {
            save_picture(&verdict.picture, folder, &name)?;
        }
    }
    if let Some(folder) = args.output.overlay.filter(|_| !args.output.json) {
        println!("Drawn in {}.", folder.join(format!("{name}.png")).display());
    }
    Ok(())
}

fn is_dead_heat(pulls: &[Pull]) -> bool {
    matches!(pulls, [first, second, ..] if first.ties_with(second))
}

fn event(t: f64, pulls: &[Pull], called: Option<Dog>, leads: serde_json::Value) -> serde_json::Value {
    let t = to_the_millisecond(t);
    let Some(first) = pulls.first() else { return json!({"t": t, "event": "no_pull", "leads": leads}) };
    json!({
        "t": t,
        "event": "pull",
        "seat": first.by.best(),
        "pulled_at": to_the_millisecond(first.at_s),
        "called": called,
        "dog": first.dog.best(),
        "ball": position(first.ball),
        "sure": first.dog.is_sure() && !is_dead_heat(pulls),
        "dead_heat": is_dead_heat(pulls),
        "leads": leads,
    })
}

fn sentences(pulls: &[Pull], called: Option<Dog>) -> Vec<String> {
    let told = |pull: &Pull| {
        let side = pull.by.best().map_or("an unknown side".to_owned(), |seat| format!("{seat} o'clock"));
        let dog = pull.dog.best().map_or("a".to_owned(), |dog| format!("the {dog} dog's"));
        format!(
            "At {:.2} s, {dog} ball was pulled from {side}{}.",
            pull.at_s,
            if pull.dog.is_sure() { "" } else { " (unsure of the dog)" }
        )
    };
    let outcome = match (pulls.first(), called) {
        (None, _) => Some("No pull was seen."),
        _ if is_dead_heat(pulls) => Some("Too close to call."),
        (Some(first), Some(called)) if first.dog.is_sure() => Some(if first.dog.best() == Some(&called) {
            "The first pull was right."
        } else {
            "The first pull was wrong."
        }),
        _ => None,
    };
    pulls.iter().map(told).chain(outcome.map(str::to_owned)).collect()
}
