//! The causes of errors in the user's language. The rest of the program words them in English, so each is known
//! here by a phrase.

use std::sync::LazyLock;

use crate::engine::narrator::{Catalogue, Language};

const IN_FRENCH: &str = include_str!("causes.fr.ftl");
static FRENCH: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new(Language::French, &[IN_FRENCH]));

/// The narrator's sentences that quote a cause.
const QUOTING: [&str; 3] = ["no-picture", "refused", "unsaved"];

/// The first phrase that is found wins, so the general ones come last.
const PHRASES: &[(&str, &str)] = &[
    ("is unplugged", "unplugged"),
    ("there is no camera", "unplugged"),
    ("there is no file, folder or camera", "unplugged"),
    ("is busy", "busy"),
    ("is not allowed to use", "not-permitted"),
    ("changed shape", "changed-shape"),
    ("is frozen on one picture", "frozen"),
    ("wants a login", "login"),
    ("refuses the login", "login"),
    ("does not answer: check its address", "no-answer"),
    ("gives no video", "no-video"),
    ("is a recording, not a live camera", "not-live"),
    ("use an address that starts with", "bad-address"),
    ("check the Wi-Fi", "phone-lost"),
    ("unplug it and plug it in again", "camera-lost"),
    ("the empty table has", "table-not-empty"),
    ("leads were found", "few-leads"),
    ("no ball was found", "few-leads"),
    ("pugs were found", "few-pugs"),
    ("the two pictures differ in shape", "changed-shape"),
    ("the dice show two colours", "two-colors"),
    ("no die was found", "no-die"),
    ("has no name: give one", "no-name"),
    ("must be one line of at most", "long-name"),
    ("are both in seat", "same-seat"),
    ("two players are called", "same-name"),
    ("this game is for at most", "too-many-players"),
    ("a game needs at least 2 players", "too-few-players"),
    ("play with 3 to 6 dogs", "few-dogs"),
    ("the game is over", "game-over"),
    ("that player is not in the game", "no-such-player"),
    ("the dice must be rolled first", "not-rolled"),
    ("there is no pug in that place", "no-pug"),
    ("the rules do not allow that there", "against-the-rules"),
    ("there is nothing to undo", "nothing-to-undo"),
    ("there is nothing to redo", "nothing-to-redo"),
    ("that question is no longer open", "question-closed"),
    ("is no longer held", "clip-gone"),
    ("no sound device works", "no-sound"),
    ("espeak-ng is missing", "no-espeak"),
    ("curl is missing", "no-curl"),
    ("check the internet connection", "offline"),
    ("another copy of Pugeye", "second-copy"),
    ("from a newer release", "newer-release"),
    ("there is no file called", "no-file"),
    ("needs heif-convert", "no-heif"),
    ("No space left on device", "disk-full"),
    ("Permission denied", "denied"),
    ("Read-only file system", "denied"),
    ("cannot read the photo", "bad-picture"),
    ("cannot play the video", "bad-picture"),
    ("cannot use the settings", "bad-settings"),
    ("cannot use the profile", "bad-profile"),
    ("cannot use the journal", "bad-journal"),
];

/// A cause that has no translation is announced as English.
pub fn translated(cause: &str, language: Language) -> String {
    match language {
        Language::English => cause.to_owned(),
        Language::French => in_french(cause).unwrap_or_else(|| worded("other", cause)),
    }
}

/// One of the narrator's lines, with any cause that it quotes translated.
pub fn translated_within(line: &str, language: Language) -> String {
    const GAP: &str = "\u{1}";
    let reworded = |id: &&str| {
        let sentence = FRENCH.text(id, &[("cause", GAP.into())]);
        let (before, after) = sentence.split_once(GAP)?;
        let cause = in_french(line.strip_prefix(before)?.strip_suffix(after)?)?;
        Some(format!("{before}{cause}{after}"))
    };
    match language {
        Language::English => line.to_owned(),
        Language::French => QUOTING.iter().find_map(reworded).unwrap_or_else(|| line.to_owned()),
    }
}

fn in_french(cause: &str) -> Option<String> {
    PHRASES.iter().find(|(phrase, _)| cause.contains(phrase)).map(|(_, id)| worded(id, cause))
}

fn worded(id: &str, english: &str) -> String {
    let command = english.split('`').nth(1).unwrap_or("none");
    FRENCH.text(&format!("cause-{id}"), &[("english", english.into()), ("command", command.into())])
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    fn source_under(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| source_under(&entry.unwrap().path())).collect(),
            Err(_) if path.ends_with("causes.rs") => String::new(),
            Err(_) => fs::read_to_string(path).unwrap_or_default(),
        }
    }

    #[test]
    fn each_phrase_is_still_in_use_and_has_its_translation() {
        let from_the_system = [28, 13, 30].map(|code| std::io::Error::from_raw_os_error(code).to_string());
        let in_use = source_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) + &from_the_system.concat();
        assert_eq!(FRENCH.faults(), [""; 0]);
        for (phrase, id) in PHRASES {
            assert!(in_use.contains(phrase), "no error says \"{phrase}\" any more");
            assert!(!worded(id, phrase).contains('{'), "{id}");
        }
    }

    #[test]
    fn the_advice_on_installing_is_that_of_this_system() {
        let advice = |remedy| translated(&format!("curl is missing; {remedy}"), Language::French);
        assert!(advice("run `brew install curl`").ends_with("lancez `brew install curl`"));
        assert!(advice("install curl").ends_with(": installez-le"));
    }

    #[test]
    fn an_unknown_cause_is_kept_whole() {
        assert!(translated("the moon is full", Language::French).ends_with("en anglais : the moon is full"));
        let line = FRENCH.text("refused", &[("cause", "the moon is full".into())]);
        assert_eq!(translated_within(&line, Language::French), line);
    }
}
