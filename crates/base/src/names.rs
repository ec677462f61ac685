//! People's names, however they were typed.

use unicode_normalization::UnicodeNormalization;

/// With single spaces, composed accents and nothing invisible, but for the joiners that Persian and Hindi need.
pub fn tidied(text: &str) -> String {
    let is_invisible = |sign: &char| matches!(sign, '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}');
    let visible: String = text.chars().filter(|sign| !is_invisible(sign)).nfc().collect();
    let words = visible.split(|sign: char| sign.is_whitespace() || sign.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// What all the ways of typing a name have in common.
pub fn folded(name: &str) -> String {
    tidied(name).to_lowercase()
}

pub fn same_name(one: &str, other: &str) -> bool {
    one == other || folded(one) == folded(other)
}
