//! Speech made phrase by phrase, so that the first is heard while the rest is still being made.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

use anyhow::Result;
use speech::voice::{Download, Piece, Speech};

use super::piper::Piper;
use super::{NATURAL_VOICES, NaturalVoice, SAMPLE_RATE, VoiceSettings, espeak, recording};

const MAX_TEXT_CHARS: usize = 4000;
/// A new call waits for the phrase that is being made.
const MAX_PHRASE_BYTES: usize = 60;
/// A natural voice takes about 9 ms a letter on two cores, and nothing is heard until the first phrase is made.
const MAX_OPENING_BYTES: usize = 18;
/// A breath before one of these sounds natural.
const JOINING_WORDS: [&str; 16] =
    ["and", "but", "or", "with", "on", "in", "at", "from", "where", "et", "mais", "ou", "avec", "sur", "dans", "à"];
/// Games repeat their phrases. This is about 10 MB.
const MAX_REMEMBERED_SAMPLES: usize = 120 * SAMPLE_RATE as usize;
/// A speaker in a hurry shortens the pauses more than the words.
const PAUSE_HASTE: i32 = 3;
const PEAK: f32 = 0.85;

/// Cuts after punctuation, and between words where there is none.
fn phrases(text: &str) -> Vec<String> {
    let text: String = text.chars().take(MAX_TEXT_CHARS).collect();
    let mut phrases: Vec<String> = Vec::new();
    for word in text.split(|letter: char| letter.is_whitespace() || letter.is_control()).filter(|word| !word.is_empty())
    {
        // French sets its marks off with a space.
        let is_mark = !word.contains(char::is_alphanumeric);
        match phrases.last_mut() {
            Some(phrase) if is_mark || (ending(phrase).is_none() && phrase.len() < MAX_PHRASE_BYTES) => {
                phrase.extend([" ", word]);
            }
            None if is_mark => {}
            _ => phrases.push(word.to_owned()),
        }
    }
    phrases
}

/// Cuts a long first phrase in two, before a joining word if one is well placed.
fn with_short_opening(mut phrases: Vec<String>) -> Vec<String> {
    let Some(first) = phrases.first_mut().filter(|first| first.len() > MAX_OPENING_BYTES) else { return phrases };
    let joins = |gap: usize| first[gap + 1..].split(' ').next().is_some_and(|word| JOINING_WORDS.contains(&word));
    // Neither part should be a scrap.
    let allowed = 8..=MAX_OPENING_BYTES.min(first.len() - 8);
    let gaps = first.match_indices(' ').map(|(gap, _)| gap).filter(|gap| allowed.contains(gap));
    if let Some(gap) = gaps.max_by_key(|&gap| joins(gap)) {
        let rest = first.split_off(gap);
        phrases.insert(1, rest.trim_start().to_owned());
    }
    phrases
}

/// The mark that ends a phrase.
pub fn ending(phrase: &str) -> Option<char> {
    phrase.chars().last().filter(|mark| ".!?,:;".contains(*mark))
}

fn only_mark(word: &str) -> Option<char> {
    ending(word).filter(|_| !word.contains(char::is_alphanumeric))
}

/// What is made in one go.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Phrase {
    /// With the mark that ends it. For a name, it is said if nothing better can be.
    words: String,
    name: Option<NameSound>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum NameSound {
    Foreign { text: String, language: &'static str },
    Recorded(PathBuf),
}

fn as_words(piece: &Piece) -> String {
    match piece {
        Piece::Words(words) | Piece::Foreign { respelt: words, .. } => words.clone(),
        Piece::Recording { otherwise, .. } => otherwise.iter().map(as_words).collect(),
    }
}

pub struct Synthesizer {
    settings: VoiceSettings,
    loaded: HashMap<&'static str, Piper>,
    /// By the phrase, its language and the bits of its haste.
    remembered: HashMap<(Phrase, &'static str, u32), Vec<f32>>,
}

impl Synthesizer {
    pub fn new(settings: VoiceSettings) -> Self {
        Self { settings, loaded: HashMap::new(), remembered: HashMap::new() }
    }

    pub fn set(&mut self, settings: VoiceSettings) {
        self.settings = settings;
        self.remembered.clear();
    }

    /// Loads the natural voice before the first call, if there is no doubt which one that will need.
    /// Its first run is slow, so that is got over with too, unless a call is waiting by then.
    pub fn warm_up(&mut self, is_call_waiting: impl Fn() -> bool) {
        let usable: Vec<_> = NATURAL_VOICES.iter().filter_map(|voice| self.natural(voice.language)).collect();
        if let [voice] = usable[..]
            && !self.loaded.contains_key(voice.name)
            // A failure is reported by the first call.
            && let Ok(piper) = self.load(voice)
            && !is_call_waiting()
        {
            let _ = piper.speak("a", 1.0);
        }
    }

    /// The pieces to speak a sentence in.
    pub fn phrases(&self, speech: &Speech) -> Vec<Phrase> {
        let mut all: Vec<Phrase> = Vec::new();
        for piece in &speech.pieces {
            let name = match piece {
                Piece::Words(words) => {
                    // A mark after a name sets the pause after it.
                    if let (Some(name), Some(mark)) =
                        (all.last_mut(), words.split_whitespace().next().and_then(only_mark))
                    {
                        name.words.push(mark);
                    }
                    let is_natural_opening = all.is_empty() && self.natural(speech.language.tag()).is_some();
                    let cut = if is_natural_opening { with_short_opening(phrases(words)) } else { phrases(words) };
                    all.extend(cut.into_iter().map(|words| Phrase { words, name: None }));
                    continue;
                }
                Piece::Foreign { text, language, .. } => NameSound::Foreign { text: text.clone(), language },
                Piece::Recording { path, .. } => NameSound::Recorded(path.clone()),
            };
            all.push(Phrase { words: as_words(piece), name: Some(name) });
        }
        all
    }

    pub fn speak(&mut self, phrase: &Phrase, speech: &Speech) -> Result<Vec<f32>> {
        let (language, speed) = (speech.language.tag(), self.settings.speed * speech.haste);
        let key = (phrase.clone(), language, speech.haste.to_bits());
        if let Some(samples) = self.remembered.get(&key) {
            return Ok(samples.clone());
        }
        let foreign = match &phrase.name {
            // It is not remembered, because it may be recorded again.
            Some(NameSound::Recorded(path)) if path.exists() => {
                return Ok(self.tidied(&recording::read(path)?, phrase, speech));
            }
            Some(NameSound::Recorded(_)) => return self.speak(&Phrase { name: None, ..phrase.clone() }, speech),
            Some(NameSound::Foreign { text, language }) => espeak::speak_foreign(text, language, speed).ok(),
            None => None,
        };
        let samples = match (foreign, self.natural(language)) {
            (Some(name), _) => name,
            (None, Some(voice)) => self.load(voice)?.speak(&phrase.words, speed)?,
            (None, None) => espeak::speak(&phrase.words, language, speed)?,
        };
        if self.remembered.values().map(Vec::len).sum::<usize>() > MAX_REMEMBERED_SAMPLES {
            self.remembered.clear();
        }
        let samples = self.tidied(&samples, phrase, speech);
        Ok(self.remembered.entry(key).or_insert(samples).clone())
    }

    /// With nothing but espeak-ng's own voice.
    pub fn speak_plainly(&self, phrase: &Phrase, speech: &Speech) -> Result<Vec<f32>> {
        let speed = self.settings.speed * speech.haste;
        Ok(self.tidied(&espeak::speak(&phrase.words, speech.language.tag(), speed)?, phrase, speech))
    }

    fn tidied(&self, samples: &[f32], phrase: &Phrase, speech: &Speech) -> Vec<f32> {
        tidy(samples, &phrase.words, self.settings.speed * speech.haste.powi(PAUSE_HASTE))
    }

    fn load(&mut self, voice: &'static NaturalVoice) -> Result<&Piper> {
        // Each voice takes some 100 MB, so only one is kept.
        self.loaded.retain(|&name, _| name == voice.name);
        Ok(match self.loaded.entry(voice.name) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Piper::load(voice)?),
        })
    }

    fn natural(&self, language: &str) -> Option<&'static NaturalVoice> {
        NaturalVoice::of(language).ok().filter(|voice| self.settings.natural && voice.is_downloaded())
    }
}

/// Evens out the loudness, and swaps the synthesiser's own silences for the pause that the punctuation asks for.
fn tidy(samples: &[f32], phrase: &str, speed: f32) -> Vec<f32> {
    let peak = samples.iter().fold(0.01, |peak: f32, sample| peak.max(sample.abs()));
    let is_audible = |sample: &f32| sample.abs() > 0.005 * peak;
    let start = samples.iter().position(is_audible).unwrap_or(0);
    let end = samples.iter().rposition(is_audible).map_or(0, |last| last + 1);
    let pause_s = match ending(phrase) {
        Some('.' | '!' | '?') => 0.28,
        Some(_) => 0.14,
        None => 0.03,
    };
    let pause = std::iter::repeat_n(0.0, (pause_s / speed * SAMPLE_RATE as f32) as usize);
    samples[start..end].iter().map(|sample| sample * PEAK / peak).chain(pause).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_opening_is_cut_where_a_speaker_would_breathe() {
        let cut = |text| with_short_opening(phrases(text));
        assert_eq!(cut("Leo wins with four bones!"), ["Leo wins", "with four bones!"]);
        assert_eq!(cut("Ana rolled red and yellow."), ["Ana rolled red", "and yellow."]);
        assert_eq!(cut("Find the blue dog!"), ["Find the blue dog!"]);
        assert_eq!(cut("Anticonstitutionnellementéééé !"), ["Anticonstitutionnellementéééé !"]);
    }

    #[test]
    fn phrases_end_at_punctuation_in_both_languages() {
        assert_eq!(phrases("Red! Ben won by 0.2 s, well done."), ["Red!", "Ben won by 0.2 s,", "well done."]);
        assert_eq!(phrases("Rouge\u{a0}! Ana : 3"), ["Rouge !", "Ana :", "3"]);
        assert!(phrases(" \0 ... ").is_empty());
        assert!(phrases(&"dog ".repeat(500)).iter().all(|phrase| phrase.len() < MAX_PHRASE_BYTES + 5));
    }
}
