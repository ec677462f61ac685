//! Each lesson on the page, with no camera, by a child who taps every three seconds.

use base::language::{Catalogue, Language};
use serde_json::Value;

use super::*;

const TAP_S: f64 = 3.0;
/// As espeak-ng speaks, which is slower than a browser's voices.
const LETTER_S: f64 = 0.085;
const PAUSE_S: f64 = 0.28;

/// The browser's voice.
#[derive(Default)]
struct Voice {
    /// The sentence under way, with its number and the time that it still needs.
    saying: Option<(u64, String, f64)>,
    heard_whole: Vec<String>,
}

impl Voice {
    fn speaks_for(&mut self, phone: &mut Phone, mut left_s: f64) {
        loop {
            if let Some(effect) = std::mem::take(&mut *phone.speech.lock().unwrap()).pop() {
                let effect: Value = serde_json::from_str(&effect).unwrap();
                let text: String =
                    effect["phrases"].as_array().unwrap().iter().filter_map(|it| it["text"].as_str()).collect();
                let length_s = (text.chars().count() as f64 * LETTER_S + PAUSE_S) / effect["rate"].as_f64().unwrap();
                self.saying = Some((effect["number"].as_u64().unwrap(), text, length_s));
            }
            let Some((number, text, length_s)) = self.saying.take_if(|saying| saying.2 <= left_s) else {
                return self.saying.iter_mut().for_each(|saying| saying.2 -= left_s);
            };
            left_s -= length_s;
            self.heard_whole.push(text);
            phone.page.handle(Event::Spoken { number, voiced: true }, Vec::new());
        }
    }
}

struct Lesson {
    phone: Phone,
    voice: Voice,
    words: Catalogue,
    /// The large picture at each tap, if it had changed.
    pictures: Vec<String>,
}

impl Lesson {
    fn of(game: &str, language: Language) -> Self {
        let words = engine::narrator::catalogue(language, &screens::sentences(language, &games::all()));
        let mut phone = Phone::new();
        phone.tap(&["Settings", if language == Language::French { "Language: Français" } else { "Language: English" }]);
        let play = words.text("play-game", &[("game", game.into())]);
        phone.tap(&[&words.plain("close"), &play, &words.plain("no-camera")]);
        (1..).zip(["Ana", "Ben"]).for_each(|(number, name)| {
            phone.fill(&words.text("name-of-player", &[("number", number.into())]), name);
        });
        phone.tap(&[&words.plain("learn-to-play")]);
        Self { phone, voice: Voice::default(), words, pictures: Vec::new() }
    }

    /// Before each tap that plays, a fidgety child asks for the score `fidgets` times.
    fn takes(&mut self, taps: &[&str], fidgets: usize) {
        for id in taps {
            for _ in 0..fidgets {
                self.ask_the_score();
            }
            self.voice.speaks_for(&mut self.phone, TAP_S);
            let has_picture = |button: &&Node| within(button).iter().any(|part| part.tag == "img");
            assert!(self.phone.buttons().iter().all(has_picture));
            let figures = within(&self.phone.tree)
                .into_iter()
                .find(|it| it.attributes.get("class").is_some_and(|it| it == "figures"));
            self.pictures.push(figures.unwrap().children.last().unwrap().children[0].attributes["src"].clone());
            self.phone.tap(&[&if id.starts_with("color-") { self.words.plain(id) } else { id.to_string() }]);
        }
        self.pictures.dedup();
        assert!(!self.phone.shows(&self.words.plain("end-practice")));
        (0..30).for_each(|_| self.ask_the_score());
    }

    fn ask_the_score(&mut self) {
        self.voice.speaks_for(&mut self.phone, TAP_S);
        self.phone.page.handle(Event::Key { key: "S".into(), covered: false }, Vec::new());
        self.phone.look();
    }

    /// In this order, each in its full or its short form.
    #[track_caller]
    fn was_heard_whole(&self, sentences: &[(&str, &str, &str)]) {
        let mut heard = self.voice.heard_whole.iter();
        for &(id, player, color) in sentences {
            let color = self.words.plain(&format!("color-{color}"));
            let dice = self.words.text("dice", &[("first", color.as_str().into()), ("second", color.as_str().into())]);
            let args = [("player", player), ("color", &color), ("dog", &color), ("dice", &dice)]
                .map(|(name, value)| (name, value.into()));
            let mut sentence = self.words.sentence(base::language::Rank::Needed, id, &args);
            if id.starts_with("turn-to") {
                sentence.short = self.words.about("whose-turn", player);
            }
            let is_it = |heard: &String| {
                [&sentence.text, &sentence.short].contains(&heard) || (id == "called" && heard.contains(&color))
            };
            assert!(heard.any(is_it), "{} is not in {:#?}", sentence.text, self.voice.heard_whole);
        }
    }
}

fn every_way() -> impl Iterator<Item = (Language, usize)> {
    Language::ALL.into_iter().flat_map(|language| [0, 6].map(|fidgets| (language, fidgets)))
}

#[test]
fn nothing_that_is_needed_of_the_lesson_in_tongues_out_is_cut_off() {
    for (language, fidgets) in every_way() {
        let mut lesson = Lesson::of("Tongues Out!", language);
        lesson.takes(&["color-red", "color-red", "color-red", "color-pink"].repeat(2), fidgets);
        let turn = |name| {
            [
                ("rolled", name, "red"),
                ("match", "", ""),
                ("revealed", name, "red"),
                ("miss", "", ""),
                ("revealed", name, "pink"),
            ]
        };
        let end = ["practice-over", "lesson-win", "tidy-pugs"].map(|id| (id, "", ""));
        lesson.was_heard_whole(
            &[&[("practice-begins", "", "")][..], &turn("Ana"), &turn("Ben"), &end, &[("turn-to-roll", "Ana", "")]]
                .concat(),
        );
        if fidgets > 0 {
            // A step that has not been done yet is needed too.
            let turn =
                |name| ["step-roll", "step-squeeze", "coach-take", "step-squeeze-again"].map(|id| (id, name, ""));
            lesson.was_heard_whole(&[&[("lesson-pugs", "", "")][..], &turn("Ana"), &turn("Ben")].concat());
        }
        let [roll, squeeze, rest @ ..] = &lesson.pictures[..] else { panic!() };
        assert_eq!(rest, [roll.clone(), squeeze.clone()]);
    }
}

#[test]
fn nothing_that_is_needed_of_the_lesson_in_dog_rush_is_cut_off() {
    for (language, fidgets) in every_way() {
        let mut lesson = Lesson::of("Dog Rush", language);
        lesson.takes(&["color-red", "Ben", "color-red"], fidgets);
        let ids = ["practice-begins", "called", "right-dog", "practice-over", "lesson-bones"];
        lesson.was_heard_whole(&ids.map(|id| (id, "Ben", "red")));
        if fidgets > 0 {
            let steps = [
                "lesson-leads",
                "step-gather",
                "step-call-and-drop",
                "step-follow",
                "step-pull",
                "coach-right",
                "turn-to-drop",
            ];
            lesson.was_heard_whole(&steps.map(|id| (id, "Ana", "")));
        }
        assert_eq!(lesson.pictures.len(), 2);
    }
}
