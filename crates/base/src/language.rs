//! Sentences looked up in Fluent files.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use rules::Color;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    #[value(name = "en", alias = "english")]
    English,
    #[serde(rename = "fr")]
    #[value(name = "fr", alias = "french")]
    French,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::French];

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::French => "fr",
        }
    }

    /// By its name or by a locale such as `fr-CA`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        match name.trim().to_lowercase().split(['-', '_', '.']).next()? {
            "en" | "english" | "anglais" => Some(Self::English),
            "fr" | "french" | "français" | "francais" => Some(Self::French),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sentence {
    pub text: String,
    /// For quick play. If it is empty, nothing is said then.
    pub short: String,
    pub rank: Rank,
}

/// What becomes of a sentence when time is short.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rank {
    /// A verdict, or something else without which the game cannot be followed. It is not cut off.
    Needed,
    /// Whose turn it is. It is carried over until it is said or out of date.
    Turn,
    /// This player's score. It waits for a quiet moment, until it is said or out of date.
    Score(usize),
    /// Part of a lesson. It gives way to a call, and then goes on.
    Teaching,
    /// It matters only until the next news.
    Passing,
    /// It is left out unless there is time for it.
    Extra,
}

impl Sentence {
    /// One that has no shorter form.
    pub fn new(rank: Rank, text: String) -> Self {
        Self { short: text.clone(), text, rank }
    }
}

/// The sentences of some Fluent files in one language.
pub struct Catalogue {
    bundle: FluentBundle<FluentResource>,
    language: Language,
    faults: Vec<String>,
}

impl Catalogue {
    pub fn new(language: Language, sources: &[&str]) -> Self {
        let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(language.tag().parse()));
        // Voices and braille displays stumble on the marks that isolate a name's direction.
        bundle.set_use_isolating(false);
        let mut faults = Vec::new();
        for &source in sources {
            let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(rest, errors)| {
                faults.extend(errors.iter().map(ToString::to_string));
                rest
            });
            faults.extend(bundle.add_resource(resource).err().iter().flatten().map(ToString::to_string));
        }
        Self { bundle, language, faults }
    }

    /// Syntax errors and repeated ids in the files, for a test to find.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    /// A missing sentence comes out as its id in braces, as a missing argument does.
    pub fn text(&self, id: &str, args: &[(&str, FluentValue)]) -> String {
        let Some(pattern) = self.bundle.get_message(id).and_then(|message| message.value()) else {
            return format!("{{{id}}}");
        };
        let by_name: FluentArgs = args.iter().cloned().collect();
        let text = self.bundle.format_pattern(pattern, Some(&by_name), &mut Vec::new()).into_owned();
        args.iter().fold(text, |text, (_, value)| match (self.language, value) {
            (Language::French, FluentValue::String(word)) => elided_before(word, text),
            _ => text,
        })
    }

    /// Its form for quick play is the one whose id ends in `-short`, if there is one.
    pub fn sentence(&self, rank: Rank, id: &str, args: &[(&str, FluentValue)]) -> Sentence {
        let short_id = format!("{id}-short");
        let short_id = if self.bundle.has_message(&short_id) { &short_id } else { id };
        Sentence { text: self.text(id, args), short: self.text(short_id, args), rank }
    }

    pub fn has(&self, id: &str) -> bool {
        self.bundle.has_message(id)
    }

    pub fn plain(&self, id: &str) -> String {
        self.text(id, &[])
    }

    /// A sentence about a `$player`.
    pub fn about(&self, id: &str, player: &str) -> String {
        self.text(id, &[("player", player.into())])
    }

    /// A colour from another edition keeps the name that it was given.
    pub fn color(&self, color: &Color) -> String {
        let id = format!("color-{color}");
        if self.bundle.has_message(&id) { self.plain(&id) } else { color.to_string() }
    }

    /// The ids that a Fluent file defines, for comparing its translations.
    pub fn ids(source: &str) -> Vec<&str> {
        let definitions = source.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_alphabetic()));
        definitions.filter_map(|line| Some(line.split_once('=')?.0.trim())).collect()
    }
}

/// French shortens a few little words before a vowel, which a sentence cannot know of the word that it is given.
fn elided_before(word: &str, mut text: String) -> String {
    const ELISIONS: [(&str, &str); 5] = [("de", "d'"), ("du", "de l'"), ("le", "l'"), ("la", "l'"), ("que", "qu'")];
    if !word.to_lowercase().starts_with(|first| "aàâeéèêëiîïoôœuùû".contains(first)) {
        return text;
    }
    let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
    for (whole, short) in ELISIONS {
        text = text.replace(&format!(" {whole} {word}"), &format!(" {short}{word}"));
        if let Some(rest) = text.strip_prefix(&format!("{} {word}", capital(whole))) {
            text = format!("{}{word}{rest}", capital(short));
        }
    }
    text
}
