//! The sounds of Arabic and Hebrew names, whose writing leaves most vowels out.

/// Each line is a name and its sounds.
const COMMON_NAMES: &str = include_str!("names.txt");

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Consonant(&'static str),
    /// A consonant that also stands for a vowel.
    Weak(&'static str, char),
    /// A letter that bears a vowel, which is `a` unless another is written.
    Seat,
    Vowel(char),
}

/// Also returns whether every word is a common name, so that no vowel was guessed.
pub fn sounds(name: &str) -> (String, bool) {
    let words: Vec<_> = name.split_whitespace().map(|word| (looked_up(word), word)).collect();
    let sounds: Vec<_> =
        words.iter().map(|&(known, word)| known.map_or_else(|| guessed(word), str::to_owned)).collect();
    (sounds.join(" "), words.iter().all(|(known, _)| known.is_some()))
}

fn looked_up(word: &str) -> Option<&'static str> {
    let word = bare(word);
    COMMON_NAMES
        .lines()
        .filter_map(|line| line.split_once(' '))
        .find(|(name, _)| bare(name) == word)
        .map(|known| known.1)
}

/// Without vowel marks, and with the letters that typists mix up made one.
fn bare(word: &str) -> String {
    let letters = word.chars().filter(|letter| matches!(letter, 'א'..='ת' | 'ء'..='غ' | 'ف'..='ي' | 'ٱ'..='ۓ'));
    letters
        .map(|letter| match letter {
            'أ' | 'إ' | 'آ' => 'ا',
            'ة' | 'ہ' => 'ه',
            'ى' | 'ی' => 'ي',
            'ک' => 'ك',
            other => other,
        })
        .collect()
}

/// Puts an `a` wherever consonants could not be said without one.
fn guessed(word: &str) -> String {
    let signs = signs(word);
    let is_vowel = |letter: char| "aeiou".contains(letter);
    let (mut sounds, mut closes_syllable) = (String::new(), false);
    for (index, &sign) in signs.iter().enumerate() {
        let (next, follows_vowel) = (signs.get(index + 1), sounds.ends_with(is_vowel));
        let sign = match (sign, next) {
            (Sign::Seat, Some(Sign::Vowel(_))) => continue,
            (Sign::Seat, Some(Sign::Weak(..))) if index == 0 => continue,
            (Sign::Seat, _) => Sign::Vowel('a'),
            (Sign::Weak(_, 'o'), Some(Sign::Vowel('o'))) => continue,
            (Sign::Weak(consonant, _), Some(Sign::Vowel(_))) => Sign::Consonant(consonant),
            (Sign::Weak(_, vowel), _) if sounds.ends_with(vowel) => continue,
            (Sign::Weak(consonant, _), Some(_)) if index == 0 || follows_vowel => Sign::Consonant(consonant),
            (Sign::Weak(_, vowel), _) => Sign::Vowel(vowel),
            _ => sign,
        };
        match sign {
            Sign::Consonant(consonant) => {
                let needs_vowel = !sounds.is_empty() && !follows_vowel && (!closes_syllable || next.is_none());
                sounds.extend(needs_vowel.then_some('a'));
                closes_syllable = follows_vowel || needs_vowel;
                sounds.push_str(consonant);
            }
            Sign::Vowel(vowel) if !sounds.ends_with(vowel) => sounds.push(vowel),
            _ => {}
        }
    }
    sounds
}

fn signs(word: &str) -> Vec<Sign> {
    const DAGESH: char = '\u{5bc}';
    let letters: Vec<_> = word.chars().collect();
    let sign = |(index, &letter): (usize, &char)| {
        let after = &letters[index + 1..];
        let is_dotted =
            after.iter().take_while(|mark| ('\u{5b0}'..='\u{5c7}').contains(mark)).any(|&mark| mark == DAGESH);
        let (is_hard, is_last) = (index == 0 || is_dotted, bare(&String::from_iter(after)).is_empty());
        Some(Sign::Consonant(match letter {
            'א' | 'ע' | 'ا' | 'أ' | 'آ' | 'ع' | 'ى' | 'ة' | 'ء' | 'ئ' | 'ؤ' => return Some(Sign::Seat),
            'ה' | 'ه' | 'ہ' if is_last => return Some(Sign::Seat),
            'ו' if is_dotted => return Some(Sign::Vowel('u')),
            'ו' => return Some(Sign::Weak("v", 'o')),
            'و' => return Some(Sign::Weak("w", 'u')),
            'י' | 'ي' | 'ی' => return Some(Sign::Weak("y", 'i')),
            '\u{5b2}' | '\u{5b7}' | '\u{5b8}' | '\u{64e}' => return Some(Sign::Vowel('a')),
            '\u{5b1}' | '\u{5b5}' | '\u{5b6}' | 'ے' => return Some(Sign::Vowel('e')),
            '\u{5b4}' | '\u{650}' | 'إ' => return Some(Sign::Vowel('i')),
            '\u{5b3}' | '\u{5b9}' => return Some(Sign::Vowel('o')),
            '\u{5bb}' | '\u{64f}' => return Some(Sign::Vowel('u')),
            'ב' if is_hard => "b",
            'כ' if is_hard => "k",
            'פ' if is_hard => "p",
            'ب' => "b",
            'چ' => "ch",
            'ד' | 'د' | 'ض' | 'ڈ' => "d",
            'פ' | 'ף' | 'ف' => "f",
            'ג' | 'غ' | 'گ' => "g",
            'ה' | 'ه' | 'ح' | 'ہ' | 'ھ' => "h",
            'ج' | 'ژ' => "j",
            'ק' | 'ق' | 'ك' | 'ک' => "k",
            'ח' | 'כ' | 'ך' | 'خ' => "kh",
            'ל' | 'ل' => "l",
            'מ' | 'ם' | 'م' => "m",
            'נ' | 'ן' | 'ن' | 'ں' => "n",
            'پ' => "p",
            'ר' | 'ر' | 'ڑ' => "r",
            'ס' | 'س' | 'ص' => "s",
            'ש' | 'ش' => "sh",
            'ט' | 'ת' | 'ت' | 'ط' | 'ٹ' => "t",
            'ث' => "th",
            'צ' | 'ץ' => "ts",
            'ב' => "v",
            'ז' | 'ز' | 'ذ' | 'ظ' => "z",
            _ => return None,
        }))
    };
    letters.iter().enumerate().filter_map(sign).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vowels_are_read_where_they_are_written_and_guessed_elsewhere() {
        let names = ["תמר", "אברהם", "נועה", "דָּוִד", "רוּת", "אור", "حسن", "سارة", "سمير", "مَرْيَم"];
        let said = ["tamar", "avraham", "noa", "david", "rut", "or", "hasan", "sara", "samir", "maryam"];
        assert_eq!(names.map(guessed), said);
    }

    #[test]
    fn a_common_name_is_known_however_it_is_typed_and_is_listed_once() {
        for typed in ["أحمد", "احمد", "أَحْمَد"] {
            assert_eq!(sounds(typed), ("ahmad".to_owned(), true));
        }
        for (name, said) in COMMON_NAMES.lines().map(|line| line.split_once(' ').unwrap()) {
            assert_eq!(looked_up(name), Some(said));
        }
    }
}
