//! The few words that could be meant.

use std::collections::BTreeMap;

use base::language::Language;
use serde::{Deserialize, Serialize};

use super::catalogue;

/// For a word, the ways in which the speech model wrote it down when a child said it. This is text, and no sound.
pub type OwnWords = BTreeMap<String, Vec<String>>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Vocabulary {
    pub language: Language,
    pub words: Vec<Word>,
}

/// One thing that can be said, which may take several words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Word {
    pub name: String,
    /// The other ways to say or write it.
    pub spellings: Vec<String>,
}

impl Word {
    pub fn new(name: &str) -> Self {
        Self { name: name.trim().to_owned(), spellings: Vec::new() }
    }

    /// Its name, and then its spellings.
    pub fn forms(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.spellings).map(String::as_str)
    }

    pub fn is_written(&self, text: &str) -> bool {
        self.forms().any(|form| same(form, text))
    }
}

impl Vocabulary {
    /// Each word gains the spellings that sound like it, and those that were taught.
    /// No spelling stands for two words, and of two words with one name the first is kept.
    pub fn new(language: Language, words: Vec<Word>, own: &OwnWords) -> Self {
        let mut vocabulary = Self { language, words: Vec::new() };
        let mut wanted = Vec::new();
        for word in words {
            if !word.name.is_empty() && vocabulary.written(&word.name).is_none() {
                vocabulary.words.push(Word::new(&word.name));
                wanted.push(word);
            }
        }
        let alike = catalogue(language).plain("same-words");
        for (index, word) in wanted.iter().enumerate() {
            let alike = alike.lines().filter(|line| listed(line).any(|one| same(one, &word.name))).flat_map(listed);
            let taught = own.iter().filter(|(name, _)| same(name, &word.name)).flat_map(|(_, spellings)| spellings);
            for spelling in word.spellings.iter().chain(taught).map(|spelling| spelling.trim()).chain(alike) {
                if !spelling.is_empty() && vocabulary.written(spelling).is_none() {
                    vocabulary.words[index].spellings.push(spelling.to_owned());
                }
            }
        }
        vocabulary
    }

    pub fn of(language: Language, names: &[impl AsRef<str>], own: &OwnWords) -> Self {
        Self::new(language, names.iter().map(|name| Word::new(name.as_ref())).collect(), own)
    }

    /// The word that this text stands for.
    pub fn written(&self, text: &str) -> Option<&Word> {
        self.words.iter().find(|word| word.is_written(text))
    }

    /// A voice that goes on for longer is talk.
    pub(super) fn longest_s(&self) -> f64 {
        let letters = self.words.iter().flat_map(Word::forms).map(|form| form.chars().count()).max();
        letters.map_or(0.0, |letters| (1.1 + 0.05 * letters as f64).min(3.0))
    }
}

pub(super) fn listed(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim)
}

fn same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
