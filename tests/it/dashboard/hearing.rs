//! Switching hearing on, teaching it a word, and speaking to the referee.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use base::fault::Fault;
use screens::Hearing;
use speech::hearing::{Heard, HearingSettings, Lesson, Listener, Vocabulary};
use speech::voice::Download;

use super::*;

struct Model(AtomicBool);

static MODEL: Model = Model(AtomicBool::new(false));

impl Download for Model {
    fn size_bytes(&self) -> u64 {
        5_000_000
    }

    fn is_downloaded(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn download(&self, _: &mut dyn FnMut(u64) -> ControlFlow<()>) -> Result<()> {
        self.0.store(true, Ordering::Relaxed);
        Ok(())
    }
}

impl Hearing for Props {
    fn model(&self) -> Option<&'static dyn Download> {
        Some(&MODEL)
    }

    fn listen(&self, _: &HearingSettings) -> Result<Box<dyn Listener>> {
        Ok(Box::new(self.clone()))
    }

    fn learn(&self, _: &str, _: &Vocabulary, _: &HearingSettings) -> Result<Lesson> {
        Ok(Lesson::Learnt { spelling: "wed".into() })
    }

    fn referee_is_speaking(&self) -> bool {
        false
    }
}

impl Listener for Props {
    fn listen(&mut self, vocabulary: &Vocabulary, _: bool, _: f64) -> Result<Vec<Heard>> {
        let spoken = self.stage().words_spoken.replace(Vec::new()).unwrap();
        ensure!(spoken != ["unplugged"], Fault::MicrophoneLost);
        let heard =
            |text| Heard { word: vocabulary.written(text).map(|word| word.name.clone()), sure: true, t: 0.0, end: 0.0 };
        Ok(spoken.into_iter().map(heard).collect())
    }

    fn now_s(&self) -> f64 {
        0.0
    }
}

#[test]
fn hearing_is_off_until_it_is_switched_on_and_the_game_outlives_the_microphone() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    let say = |family: &Family, word| family.props.stage().words_spoken = Some(vec![word]);
    say(&family, "wed");
    family.click("Play Dog Rush");
    family.see("Call a dog!");
    assert!(!family.shows("listen") && !family.shows("Listening"));

    family.clicks(&[
        "Menu",
        "Settings",
        "Listen to the players. No sound is stored or sent.",
        "Download hearing (5 MB)",
    ]);
    family.see("Teach me how");
    family.click("referee");
    family.see("I will take it for \"referee\"");
    family.click("Forget the taught words");
    family.click("red");
    family.see("I will take it for \"red\"");
    family.click("Close");
    family.see("Listening");
    family.hear("Find the red dog!");
    assert_eq!(family.settings().hearing.own_words, [("red".into(), vec!["wed".into()])].into());

    say(&family, "unplugged");
    family.see("The microphone has stopped");
    family.until("no more listening", |family| !family.shows("Listening"));
    family.click("Drop again");
    family.see("Call a dog!");
}
