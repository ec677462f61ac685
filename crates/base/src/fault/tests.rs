use std::io;

use anyhow::anyhow;
use rules::Illegal;

use super::*;

fn in_french(error: impl Into<anyhow::Error>) -> String {
    Cause::from(error.into()).worded(Language::French)
}

/// The id and the fields of each `Fault`, read from its definition.
fn every_fault() -> Vec<Sentence> {
    let body = include_str!("kinds.rs").split_once("pub enum Fault {").unwrap().1.split_once("\n}").unwrap().0;
    let variants = body.lines().map(str::trim).filter(|line| line.starts_with(char::is_uppercase));
    let sentence = |line: &str| {
        let name = line.chars().take_while(|letter| letter.is_alphabetic());
        let id: String =
            name.flat_map(|letter| letter.is_uppercase().then_some('-').into_iter().chain([letter])).collect();
        let fields = line.split(' ').filter_map(|word| word.strip_suffix(':'));
        Sentence { id: id[1..].to_lowercase(), args: fields.map(|field| (field.to_owned(), "x".into())).collect() }
    };
    variants.map(sentence).collect()
}

#[test]
fn every_fault_has_a_whole_sentence_in_both_languages() {
    assert!(ENGLISH.faults().is_empty() && FRENCH.faults().is_empty() && every_fault().len() > 40);
    for sentence in every_fault() {
        for text in [&ENGLISH, &FRENCH].map(|words| sentence.worded(words, "x")) {
            assert!(!text.contains('{'), "{}: {text}", sentence.id);
        }
    }
    for id in include_str!("foreign.rs").split('"').skip(1).step_by(2) {
        assert!(Catalogue::ids(IN_FRENCH).contains(&id), "{id}");
    }
}

#[test]
fn the_root_of_an_error_is_told_and_failing_that_its_context() {
    let of_journal = |root: anyhow::Error| in_french(root.context(Fault::BadJournal { path: "a.jsonl".into() }));
    assert_eq!(of_journal(Fault::SecondCopy.into()), "un autre Pugeye se sert de cette partie : fermez-le");
    assert_eq!(of_journal(io::Error::from(io::ErrorKind::StorageFull).into()), "le disque est plein");
    assert_eq!(of_journal(Cause::from(anyhow!(Illegal::GameOver)).into()), "la partie est finie");
    assert!(of_journal(anyhow!("line 2 is damaged")).starts_with("je ne peux ni lire ni écrire cette partie"));
}

#[test]
fn words_in_an_error_do_not_choose_its_sentence() {
    assert!(in_french(anyhow!("the moon is busy")).ends_with("en anglais : the moon is busy"));
    assert!(in_french(Fault::SameName { name: "is unplugged".into() }).starts_with("deux joueurs ont le même nom"));
}

#[test]
fn the_advice_on_installing_is_that_of_this_system() {
    let missing = |command| Fault::NoEspeak { package: "espeak-ng", command };
    assert!(in_french(missing("brew install")).ends_with("lancez `brew install espeak-ng`"));
    assert_eq!(missing("none").to_string(), "espeak-ng is missing, so nothing is spoken: install espeak-ng");
}

#[test]
fn a_password_is_in_neither_language() {
    let cause = Cause::from(anyhow!("cannot open rtsp://ana:hunter2@phone.test/live"));
    assert!(Language::ALL.iter().all(|&language| !cause.worded(language).contains("hunter2")));
}
