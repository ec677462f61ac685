//! Learns a child's own way of saying a word, as the text that the speech model makes of it.

use anyhow::Result;
use base::language::Language;
use rules::Dog;
use serde::{Deserialize, Serialize};

use super::detector::Detector;
use super::vocabulary::listed;
use super::{OwnWords, Recogniser, Vocabulary, catalogue};

/// For each word. The oldest makes room.
const MOST_SPELLINGS: usize = 8;

/// The colours that are called.
pub fn colors(language: Language) -> [String; 6] {
    Dog::ALL.map(|dog| catalogue(language).color(&dog.into()))
}

/// The colours, the referee's name and the commands.
pub fn teachable(language: Language) -> Vec<String> {
    let ids = ["say-name", "say-score", "say-repeat", "say-pause", "say-resume", "say-undo"];
    let usual = |id| listed(&catalogue(language).plain(id)).next().map(str::to_owned);
    colors(language).into_iter().chain(ids.into_iter().filter_map(usual)).collect()
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Lesson {
    /// The model knows the word as it was said.
    Known,
    Learnt {
        spelling: String,
    },
    /// It sounds like another of the words, for which it must go on standing.
    Taken {
        other: String,
    },
    Unclear,
}

impl Lesson {
    /// From a recording in which one of the vocabulary's words is said once.
    pub fn of(word: &str, recording: &[f32], vocabulary: &Vocabulary, recogniser: &dyn Recogniser) -> Result<Self> {
        let mut detector = Detector::default();
        let earlier = detector.push(recording)?;
        let utterances = earlier.into_iter().chain(detector.finish());
        let longest = utterances.max_by(|one, other| (one.end - one.t).total_cmp(&(other.end - other.t)));
        let Some(said) = longest.filter(|said| said.end - said.t <= vocabulary.longest_s()) else {
            return Ok(Self::Unclear);
        };
        let text = recogniser.spell(&said.samples, vocabulary)?;
        let spelling = text.trim_matches([' ', '.', '!', '?', ',', '-', '"']).to_lowercase();
        // The model puts what it takes for noise in brackets.
        let is_a_word = spelling.chars().all(|letter| letter.is_alphanumeric() || " -'".contains(letter));
        Ok(match vocabulary.written(&spelling) {
            Some(known) if known.is_written(word) => Self::Known,
            Some(other) => Self::Taken { other: other.name.clone() },
            None if is_a_word && (1..=2).contains(&spelling.split_whitespace().count()) => Self::Learnt { spelling },
            None => Self::Unclear,
        })
    }

    pub fn keep(&self, word: &str, own: &mut OwnWords) {
        if let Self::Learnt { spelling } = self {
            let spellings = own.entry(word.to_owned()).or_default();
            spellings.push(spelling.clone());
            spellings.drain(..spellings.len().saturating_sub(MOST_SPELLINGS));
        }
    }
}
