//! A sentence into pieces that a voice can say, whatever script its names are in.

mod abjad;
mod respell;

use std::path::PathBuf;

use any_ascii::{any_ascii, any_ascii_char};
use base::language::Language;
use engine::narrator::Name;
use serde::Serialize;
use unicode_script::{Script, UnicodeScript};

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Piece {
    /// In the sentence's own language.
    Words(String),
    /// Best said by a voice of the `language` with this tag. With no such voice, `respelt` is said as words.
    Foreign { text: String, language: &'static str, respelt: String },
    /// A WAV file, and what to say if it cannot be played.
    Recording { path: PathBuf, otherwise: Vec<Piece> },
}

pub(super) fn pieces(text: &str, language: Language, names: &[Name]) -> Vec<Piece> {
    let (mut pieces, mut words, mut rest) = (Vec::new(), String::new(), text);
    while let Some((at, name)) = first_name(rest, names) {
        words.push_str(&rest[..at]);
        rest = &rest[at + name.written.len()..];
        let said = name.said_as.as_ref().unwrap_or(&name.written);
        match &name.recording {
            Some(path) => {
                pieces.extend(by_script(&std::mem::take(&mut words), language));
                pieces.push(Piece::Recording { path: path.clone(), otherwise: by_script(said, language) });
            }
            None => words.push_str(said),
        }
    }
    pieces.extend(by_script(&(words + rest), language));
    mend_seams(pieces)
}

/// The longest of those that come first, so that Mary Lou is not taken for Mary.
fn first_name<'a>(text: &str, names: &'a [Name]) -> Option<(usize, &'a Name)> {
    let first_at = |name: &'a Name| {
        let is_whole = |&at: &usize| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + name.written.len()..].starts_with(char::is_alphanumeric)
        };
        Some((text.match_indices(&name.written).map(|(at, _)| at).find(is_whole)?, name))
    };
    let named = names.iter().filter(|name| !name.written.is_empty());
    named.filter_map(first_at).min_by_key(|(at, name)| (*at, std::cmp::Reverse(name.written.len())))
}

/// Left on its own beside a name, the `'s` of English or the `d'` of French would be read as a letter.
fn mend_seams(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let last = pieces.len().saturating_sub(1);
    for (index, piece) in pieces.iter_mut().enumerate() {
        let Piece::Words(words) = piece else { continue };
        if index > 0 && words.starts_with("'s") {
            words.drain(..2);
        }
        if index < last && words.ends_with('\'') {
            words.replace_range(words.len() - 1.., "e ");
        }
    }
    pieces
}

fn by_script(text: &str, language: Language) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (script, run) in runs(text) {
        let piece = match script {
            Script::Latin => Piece::Words(plainer(&run)),
            Script::Arabic | Script::Hebrew => {
                let (sounds, is_known) = abjad::sounds(&run);
                let respelt = respell::from_sounds(&sounds, language);
                match language_of(script, &run).filter(|_| !is_known) {
                    Some(language) => Piece::Foreign { text: run, language, respelt },
                    None => Piece::Words(respelt),
                }
            }
            _ => {
                let latin = any_ascii(&run);
                let respelt = if script == Script::Han { respell::from_pinyin(&latin, language) } else { latin };
                match language_of(script, &run) {
                    Some(language) => Piece::Foreign { text: run, language, respelt },
                    None => Piece::Words(respelt),
                }
            }
        };
        match (pieces.last_mut(), piece) {
            (Some(Piece::Words(words)), Piece::Words(more)) => words.push_str(&more),
            (_, piece) => pieces.push(piece),
        }
    }
    pieces
}

/// Punctuation and digits count as Latin. Marks, and spaces within one script, stay with the letter before them.
fn runs(text: &str) -> Vec<(Script, String)> {
    let script_of = |letter: char| match letter.script() {
        Script::Katakana => Some(Script::Hiragana),
        Script::Inherited => None,
        // Such as the marks that lengthen a kana or an Arabic letter, and those that set the direction.
        Script::Common if !letter.is_ascii() && (letter.is_alphabetic() || is_invisible(letter)) => None,
        Script::Common | Script::Unknown => Some(Script::Latin),
        script => Some(script),
    };
    let mut runs: Vec<(Script, String)> = Vec::new();
    for (at, letter) in text.char_indices().filter(|&(_, letter)| !is_invisible(letter)) {
        let next = || text[at..].trim_start().chars().find_map(script_of);
        let script = if letter == ' ' { next() } else { script_of(letter) };
        match runs.last_mut() {
            Some((last, run)) if script.is_none_or(|script| script == *last) => run.push(letter),
            Some((Script::Latin, run)) if letter == ' ' => run.push(letter),
            _ => runs.push((script.filter(|_| letter != ' ').unwrap_or(Script::Latin), letter.into())),
        }
    }
    runs
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// A voice spells out a word that has a letter which it does not know, such as those of Vietnamese.
fn plainer(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.chars() {
        match letter {
            // A decomposed é is the one accent that changes a French word.
            '\u{301}' if plain.ends_with('e') => plain.replace_range(plain.len() - 1.., "é"),
            // Two of these would start espeak-ng's own notation.
            '[' | ']' => plain.push(' '),
            ..='\u{17f}' => plain.push(letter),
            _ if letter.is_alphabetic() || letter.script() == Script::Inherited => {
                plain.push_str(any_ascii_char(letter));
            }
            _ => plain.push(letter),
        }
    }
    plain
}

/// The language that a name in this script most likely belongs to.
fn language_of(script: Script, name: &str) -> Option<&'static str> {
    let has_any = |letters: &str| name.to_lowercase().contains(|letter| letters.contains(letter));
    Some(match script {
        Script::Arabic if has_any("ٹڈڑںےہھ") => "ur",
        Script::Arabic if has_any("پچژگکی") => "fa",
        Script::Arabic => "ar",
        Script::Cyrillic if has_any("іїєґ") => "uk",
        Script::Cyrillic if has_any("ђјљњћџ") => "sr",
        Script::Cyrillic => "ru",
        Script::Armenian => "hy",
        Script::Bengali => "bn",
        Script::Devanagari => "hi",
        Script::Ethiopic => "am",
        Script::Georgian => "ka",
        Script::Greek => "el",
        Script::Gujarati => "gu",
        Script::Gurmukhi => "pa",
        Script::Han => "zh",
        Script::Hangul => "ko",
        Script::Hebrew => "he",
        Script::Hiragana => "ja",
        Script::Kannada => "kn",
        Script::Malayalam => "ml",
        Script::Myanmar => "my",
        Script::Oriya => "or",
        Script::Sinhala => "si",
        Script::Tamil => "ta",
        Script::Telugu => "te",
        Script::Thai => "th",
        _ => return None,
    })
}
