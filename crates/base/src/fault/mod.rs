//! Errors as types, worded in the user's language by the Fluent files beside this one.

mod foreign;
mod kinds;
mod unfit;

use std::fmt;
use std::sync::LazyLock;

use fluent_bundle::FluentValue;
pub use kinds::{Device, Fault};
use serde_json::Value;
pub use unfit::Unfit;

use crate::language::{Catalogue, Language};
use crate::source::hide_passwords;

const IN_ENGLISH: &str = include_str!("en.ftl");
const IN_FRENCH: &str = include_str!("fr.ftl");
static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new(Language::English, &[IN_ENGLISH]));
static FRENCH: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new(Language::French, &[IN_FRENCH]));

/// Any error, kept so that it can be told later and in either language. It holds no password.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{english}")]
pub struct Cause {
    /// With all its context.
    english: String,
    sentence: Sentence,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Sentence {
    id: String,
    args: Vec<(String, String)>,
}

impl Cause {
    /// Part of a sentence. An error of no known type is announced as English.
    pub fn worded(&self, language: Language) -> String {
        match language {
            Language::English => self.english.clone(),
            Language::French => self.sentence.worded(&FRENCH, &self.english),
        }
    }

    /// The same kind of cause, with other English.
    pub fn reworded(self, english: String) -> Self {
        Self { english, ..self }
    }

    /// Its sentence's id, which says what went wrong and names nobody.
    pub fn kind(&self) -> &str {
        &self.sentence.id
    }
}

impl From<&anyhow::Error> for Cause {
    /// The root says most. Failing that, the context says what could not be done.
    fn from(error: &anyhow::Error) -> Self {
        let root = error.root_cause();
        let sentence = (root.downcast_ref().map(|cause: &Self| cause.sentence.clone()))
            .or_else(|| root.downcast_ref().map(Sentence::of))
            .or_else(|| foreign::sentence_for(root).map(Sentence::plain))
            .or_else(|| error.downcast_ref().map(Sentence::of));
        Self { english: hide_passwords(&format!("{error:#}")), sentence: sentence.unwrap_or(Sentence::plain("other")) }
    }
}

impl From<anyhow::Error> for Cause {
    fn from(error: anyhow::Error) -> Self {
        Self::from(&error)
    }
}

impl From<Fault> for Cause {
    fn from(fault: Fault) -> Self {
        anyhow::Error::new(fault).into()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Sentence::of(self).worded(&ENGLISH, ""))
    }
}

impl std::error::Error for Fault {}

impl Sentence {
    fn plain(id: &str) -> Self {
        Self { id: id.to_owned(), args: Vec::new() }
    }

    fn of(fault: &Fault) -> Self {
        let Ok(Value::Object(mut fields)) = serde_json::to_value(fault) else { return Self::plain("other") };
        let id = fields.remove("fault").map(as_text).unwrap_or_default();
        Self { id, args: fields.into_iter().map(|(name, value)| (name, as_text(value))).collect() }
    }

    fn worded(&self, words: &Catalogue, detail: &str) -> String {
        let fields = self.args.iter().map(|(name, value)| (name.as_str(), FluentValue::from(value)));
        words.text(&self.id, &fields.chain([("detail", detail.into())]).collect::<Vec<_>>())
    }
}

fn as_text(value: Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests;
