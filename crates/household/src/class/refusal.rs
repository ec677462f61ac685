//! Why a class was left as it was.

use base::language::Catalogue;
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "refusal", rename_all = "kebab-case")]
pub enum Refusal {
    NoName,
    LongName {
        name: String,
        most: usize,
    },
    SameName {
        name: String,
    },
    SameId {
        name: String,
    },
    NobodyNew,
    /// In rows.
    LongList {
        most: usize,
    },
    /// With the file's name.
    NotAList {
        name: String,
    },
    ClassFull {
        most: usize,
    },
    /// The child, group or match is no longer there.
    Gone,
    TooFew,
    TableFull {
        most: usize,
    },
    TournamentOn,
    TooLate,
    Newer,
}

impl Refusal {
    /// `words` must hold the class's [`sentences`](super::sentences).
    pub fn worded(&self, words: &Catalogue) -> String {
        let fields = serde_json::to_value(self).unwrap_or_default();
        let text = |key: &str| fields[key].as_str().unwrap_or_default();
        let args = [("name", text("name").into()), ("most", fields["most"].as_u64().unwrap_or_default().into())];
        words.text(&format!("class-{}", text("refusal")), &args)
    }
}
