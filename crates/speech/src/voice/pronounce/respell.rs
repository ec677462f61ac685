//! Sounds, spelt so that an English or a French voice reads them right.

use base::language::Language;

const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];

/// `sounds` has the consonants of English and the vowels of Italian.
pub fn from_sounds(sounds: &str, language: Language) -> String {
    let respell = match language {
        Language::English => in_english,
        Language::French => in_french,
    };
    sounds.split(' ').map(respell).collect::<Vec<_>>().join(" ")
}

/// `pinyin` has a capital at the start of each syllable.
pub fn from_pinyin(pinyin: &str, language: Language) -> String {
    let spaced: String =
        pinyin.chars().flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain([letter])).collect();
    let spellings = [("zh", "j"), ("ch", "ch"), ("c", "ts"), ("q", "ch"), ("x", "sh"), ("ian", "yen"), ("ia", "ya")];
    from_sounds(&spelt(spaced.to_lowercase().trim(), &spellings), language)
}

fn in_english(word: &str) -> String {
    let spellings = [
        ("ing", "ing"),
        ("ai", "igh"),
        ("ao", "ow"),
        ("ei", "ay"),
        ("ou", "oh"),
        ("a", "ah"),
        ("i", "ee"),
        ("o", "oh"),
        ("u", "oo"),
    ];
    let (opening, rest) = word.strip_prefix("ai").map_or(("", word), |rest| ("eye", rest));
    // A last e would be silent.
    opening.to_owned() + &spelt(rest, &spellings) + if word.ends_with('e') { "h" } else { "" }
}

fn in_french(word: &str) -> String {
    let spellings = [
        ("ai", "aï"),
        ("ei", "eï"),
        ("ou", "o"),
        ("ge", "gué"),
        ("gi", "gui"),
        ("ch", "tch"),
        ("sh", "ch"),
        ("j", "dj"),
        ("s", "ss"),
        ("e", "é"),
        ("u", "ou"),
    ];
    // A last consonant would be silent or nasal.
    let is_closed = !word.is_empty() && !word.ends_with(VOWELS) && !word.ends_with("ng");
    spelt(word, &spellings).replacen("ss", if word.starts_with('s') { "s" } else { "ss" }, 1)
        + if is_closed { "e" } else { "" }
}

/// At each point the first spelling that fits is used.
fn spelt(mut sounds: &str, spellings: &[(&str, &str)]) -> String {
    let mut word = String::new();
    while let Some(letter) = sounds.chars().next() {
        let unchanged = &sounds[..letter.len_utf8()];
        let found = spellings.iter().find(|(sound, _)| sounds.starts_with(sound));
        let (sound, spelling) = found.copied().unwrap_or((unchanged, unchanged));
        word.push_str(spelling);
        sounds = &sounds[sound.len()..];
    }
    word
}
