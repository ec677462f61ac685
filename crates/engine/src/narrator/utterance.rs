//! What there is to say at one moment, and how much each sentence of it matters.

use std::path::PathBuf;

use base::language::{Language, Rank, Sentence};

use crate::journal::Entrant;

/// The sound before a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Cue {
    /// Two bright rising notes.
    Match,
    /// A low, soft slide down.
    Miss,
    /// A quick whistle up.
    Pull,
    /// A fanfare.
    Win,
    /// A short pip, for a hand that is being guided.
    Beep,
    /// Three quick pips, when it is there.
    Found,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Utterance {
    pub sentences: Vec<Sentence>,
    pub language: Language,
    pub cue: Option<Cue>,
    pub occasion: Occasion,
    /// Those that may come up in it.
    pub names: Vec<Name>,
}

/// Of several at one moment, the last in this order counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occasion {
    /// A step for a hand that is being guided, or what it has come to.
    Hint,
    /// News that does not set the pace of play.
    Aside,
    /// A round or a turn begins.
    Opening,
    Verdict,
    /// No call follows, so there is time for all of it.
    Finale,
    /// Someone asked, so all else stops.
    Reply,
    /// What to try next. It waits its turn, and is then kept as a lesson is.
    Step,
    /// News in practice. What is needed of it is not cut off, even by a reply.
    Lesson,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Name {
    pub written: String,
    pub said_as: Option<String>,
    pub recording: Option<PathBuf>,
}

/// After each sentence.
pub const PAUSE_S: f64 = 0.28;
/// Before the words that follow a cue.
pub const CUE_S: f64 = 0.3;

/// With its pause, as espeak-ng says it, which is slower than most voices.
pub fn time_to_say_s(sentence: &str, language: Language) -> f64 {
    let letter_s = match language {
        Language::English => 0.078,
        Language::French => 0.085,
    };
    if sentence.is_empty() { 0.0 } else { sentence.chars().count() as f64 * letter_s + PAUSE_S }
}

impl Utterance {
    /// Words that cut off whatever is being said.
    pub fn plain(text: &str, language: Language) -> Self {
        let sentences = vec![Sentence::new(Rank::Passing, text.to_owned())];
        Self { sentences, language, cue: None, occasion: Occasion::Reply, names: Vec::new() }
    }

    /// A sound with no words, which cuts nothing off.
    pub fn sound(cue: Cue, language: Language) -> Self {
        Self { sentences: Vec::new(), language, cue: Some(cue), occasion: Occasion::Hint, names: Vec::new() }
    }

    /// With these players' names said as they wish.
    pub fn naming<'a>(mut self, players: impl IntoIterator<Item = &'a Entrant>) -> Self {
        let name = |Entrant { name, needs, .. }: &Entrant| Name {
            written: name.clone(),
            said_as: needs.said_as.clone().filter(|said| said.contains(char::is_alphanumeric)),
            recording: needs.recording.clone(),
        };
        self.names.extend(players.into_iter().map(name).filter(|name| !name.written.is_empty()));
        self
    }

    /// This and then the next, as one.
    pub fn followed_by(mut self, next: Self) -> Self {
        self.sentences.extend(next.sentences);
        Self {
            sentences: self.sentences,
            cue: next.cue.or(self.cue),
            occasion: next.occasion.max(self.occasion),
            ..next
        }
    }

    /// All of it, as it is written.
    pub fn text(&self) -> String {
        self.sentences.iter().map(|sentence| sentence.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}
