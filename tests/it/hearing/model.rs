//! The real speech model, on espeak-ng's voice.

use std::path::Path;
use std::process::Command;

use base::language::Language;
use pugeye::native::hearing::{SoundFile, load_model};
use serde_json::Value;
use speech::hearing::{BASE, Ear, OwnWords, Vocabulary, Word, colors};

use crate::command_line::pugeye;

#[test]
#[ignore = "downloads the speech model"]
fn the_model_is_fetched_and_hears_words_but_not_talk() {
    let (home, folder) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join("hearing"), tempfile::tempdir().unwrap());
    let english = ["yellow", "blue", "green", "purple", "mine is the red one", "banana"];
    for (language, words, said, known) in [
        ("en-us", &[][..], &english[..], 4),
        // espeak-ng's French is hard to follow, so these are long and unlike each other.
        (
            "fr",
            &["--language", "fr", "--words", "bonjour,au revoir,d'accord"],
            &["au revoir", "d'accord", "merci beaucoup"],
            2,
        ),
    ] {
        let files: Vec<_> = said.iter().map(|text| folder.path().join(text).display().to_string()).collect();
        for (text, file) in said.iter().zip(&files) {
            let spoken = Command::new("espeak-ng").args(["-v", language, "-s", "140", "-w", file, text]).status();
            assert!(spoken.unwrap().success());
        }
        let args = [&["hear", "--json"], words, &files.iter().map(String::as_str).collect::<Vec<_>>()].concat();
        let (code, out, err) = pugeye(&args, &[("PUGEYE_HOME", home.to_str().unwrap())]);
        assert_eq!((code, out.lines().count()), (0, said.len()), "{err}");
        for (index, line) in out.lines().enumerate() {
            let line: Value = serde_json::from_str(line).unwrap();
            let sure = line["words"].as_array().unwrap().iter().filter(|word| word["sure"] == true);
            let sure: Vec<_> = sure.map(|word| word["word"].as_str().unwrap()).collect();
            assert_eq!(sure, Vec::from_iter((index < known).then_some(said[index])), "{line}");
        }
    }
    a_colour_is_heard_in_each_of_its_forms(&home.join("data/hearing").join(BASE.name), folder.path());
}

fn a_colour_is_heard_in_each_of_its_forms(model: &Path, folder: &Path) {
    let forms = |name: String| Word { spellings: vec![format!("{name} dog"), format!("the {name} dog")], name };
    let vocabulary = Vocabulary::new(Language::English, colors(Language::English).map(forms).into(), &OwnWords::new());
    let (mut ear, path) = (Ear::new(Box::new(load_model(Some(model)).unwrap())), folder.join("form.wav"));
    for (said, word) in [("the green dog", "green"), ("blue dog", "blue"), ("the purple dog", "purple")] {
        assert!(Command::new("espeak-ng").args(["-s", "140", said, "-w"]).arg(&path).status().unwrap().success());
        let (mut file, mut heard) = (SoundFile::open(&path).unwrap(), Vec::new());
        while let Some(samples) = file.read().unwrap() {
            heard.extend(ear.push(&samples, &vocabulary, false).unwrap());
        }
        heard.extend(ear.finish(&vocabulary).unwrap());
        let heard: Vec<_> = heard.iter().map(|heard| (heard.word.as_deref(), heard.sure)).collect();
        assert_eq!(heard, [(Some(word), true)], "{said}");
    }
}
