//! Measures whether every verdict and change of turn is heard, with real speech on a recorded game's own clock.
//! It fails if one is cut off or left out.
//!
//!     pugeye referee --game tongues-out --source game.mp4 --players Ana@6,Ben@9 --json > game.jsonl
//!     lab voice-keeps-up game.jsonl

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use base::language::{Language, Rank};
use engine::narrator::{Detail, Narration, Occasion, Utterance};
use pugeye::native::voice::Studio;
use speech::voice::{Agenda, SAMPLE_RATE, Speech, VoiceSettings};

use super::retell::{self, Moment};

#[derive(clap::Args)]
pub struct Args {
    /// What `pugeye referee --json` printed for each game
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long, default_value = "en")]
    language: Language,
    #[arg(long, default_value = "normal")]
    detail: Detail,
    /// One player cannot see, so each place must be heard too
    #[arg(long)]
    by_ear: bool,
    /// Use the natural voice, if it is downloaded
    #[arg(long)]
    natural: bool,
    /// Print each sentence that is heard, with its times
    #[arg(long)]
    transcript: bool,
}

/// A sentence that was said to its end.
struct Heard {
    speech: Speech,
    start_s: f64,
    end_s: f64,
}

#[derive(Default)]
struct Count {
    due: usize,
    heard: usize,
    /// Those that a correction, or the same news again, took the place of.
    replaced: usize,
    /// Those that ended before the next call was made.
    in_time: usize,
    /// The longest that one ran on after the next call.
    overrun_s: f64,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let mut studio = Studio::new(&VoiceSettings { natural: args.natural, ..VoiceSettings::default() });
    let narration = Narration { language: args.language, detail: args.detail, listener: 0 };
    let mut counts = [(); 3].map(|()| Count::default());
    for path in &args.games {
        let read = || {
            let text = std::fs::read_to_string(path)?;
            let events = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<Vec<_>, _>>()?;
            retell::utterances(&events, narration, args.by_ear)
        };
        let moments = read().with_context(|| format!("cannot read {}", path.display()))?;
        let heard = listen(&moments, &mut studio)?;
        for Heard { speech, start_s, end_s } in heard.iter().filter(|_| args.transcript) {
            writeln!(out, "{:7.2}: {start_s:7.2} to {end_s:7.2}  {}", moments[speech.utterance].t, speech.text)?;
        }
        tally(&moments, &heard, &mut counts);
    }
    for (kind, Count { due, heard, replaced, in_time, overrun_s }) in
        ["verdicts", "turns", "scores"].iter().zip(&counts)
    {
        writeln!(
            out,
            "{kind}: {heard} of {due} heard whole and {replaced} replaced; {in_time} before the next call, at worst {overrun_s:.1} s after it"
        )?;
    }
    ensure!(
        counts[..2].iter().all(|count| count.heard + count.replaced == count.due),
        "a verdict or a turn was not heard"
    );
    Ok(())
}

/// Follows the agenda as a voice does.
fn listen(moments: &[Moment], studio: &mut Studio) -> Result<Vec<Heard>> {
    let seconds = |samples: usize| samples as f64 / f64::from(SAMPLE_RATE);
    let (mut agenda, mut heard, mut start_s) = (Agenda::default(), Vec::new(), 0.0);
    for (index, Moment { t, utterance, .. }) in moments.iter().enumerate() {
        let was_silent = agenda.current().is_none();
        let is_cut = agenda.add(utterance.clone(), *t, 1.0);
        if is_cut || was_silent {
            start_s = t + utterance.cue.map_or(0.0, |cue| seconds(speech::voice::tune(cue).len()));
        }
        let next_t = moments.get(index + 1).map_or(f64::INFINITY, |next| next.t);
        while let Some(speech) = agenda.current().cloned() {
            let sound = studio.sound(&speech)?;
            let end_s = start_s + seconds(sound.iter().rposition(|&sample| sample != 0.0).unwrap_or(0));
            let is_new = heard.last().is_none_or(|last: &Heard| last.start_s != start_s);
            heard.extend((end_s <= next_t && is_new).then_some(Heard { speech, start_s, end_s }));
            if start_s + seconds(sound.len()) > next_t {
                break;
            }
            start_s += seconds(sound.len());
            agenda.finish();
        }
    }
    Ok(heard)
}

/// A verdict is all the needed sentences of its call.
fn tally(moments: &[Moment], heard: &[Heard], counts: &mut [Count; 3]) {
    let kind_of = |rank| match rank {
        Rank::Needed => Some(0),
        Rank::Turn => Some(1),
        Rank::Score(_) => Some(2),
        Rank::Teaching | Rank::Passing | Rank::Extra => None,
    };
    let is_a_call =
        |utterance: &Utterance| matches!(utterance.occasion, Occasion::Opening | Occasion::Verdict | Occasion::Finale);
    for (index, Moment { utterance, turn, .. }) in moments.iter().enumerate() {
        if utterance.occasion == Occasion::Opening {
            continue;
        }
        let next_call_s =
            moments[index + 1..].iter().find(|next| is_a_call(&next.utterance)).map_or(f64::INFINITY, |next| next.t);
        // A correction says whose turn it is even if that has not changed.
        let repeats_the_turn = !is_a_call(utterance) && moments[..index].last().is_some_and(|last| last.turn == *turn);
        for (kind, count) in counts.iter_mut().enumerate() {
            if repeats_the_turn && kind_of(Rank::Turn) == Some(kind) {
                continue;
            }
            let due = utterance.sentences.iter().filter(|sentence| kind_of(sentence.rank) == Some(kind)).count();
            let theirs =
                heard.iter().filter(|one| one.speech.utterance == index && kind_of(one.speech.rank) == Some(kind));
            let ends: Vec<_> = theirs.map(|one| one.end_s).collect();
            count.due += usize::from(due > 0);
            if let Some(end_s) = ends.last().filter(|_| ends.len() >= due) {
                count.heard += 1;
                count.in_time += usize::from(*end_s <= next_call_s);
                count.overrun_s = count.overrun_s.max(end_s - next_call_s);
            } else if due > 0 && kind_of(Rank::Turn) == Some(kind) {
                count.replaced += usize::from(is_turn_replaced(index, moments, heard));
            }
        }
    }
}

fn is_turn_replaced(index: usize, moments: &[Moment], heard: &[Heard]) -> bool {
    let turn_in =
        |index: usize| moments[index].utterance.sentences.iter().rfind(|sentence| sentence.rank == Rank::Turn);
    let Some(next) = (index + 1..moments.len()).find(|&next| turn_in(next).is_some()) else { return false };
    let is_heard = heard.iter().any(|one| one.speech.utterance == next && one.speech.rank == Rank::Turn);
    (moments[next].utterance.occasion == Occasion::Aside || turn_in(next) == turn_in(index))
        && (is_heard || is_turn_replaced(next, moments, heard))
}
