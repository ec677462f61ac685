//! Which sounds are taken for a word, and when.

use base::language::Catalogue;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use speech::hearing::{Lesson, sentences};

use super::*;

const NOTHING: [&str; 0] = [];

#[test]
fn each_word_that_stands_alone_is_told_with_its_time_and_doubt() {
    let room = Room::lasting(9.0).word(RED, 1.0).word(OTHER, 3.0).word(RED_OR_BLUE, 5.0).word(BLUE, 7.0);
    assert_eq!(room.heard(), ["red 1.0", "? 5.0", "blue 7.0"]);
}

#[test]
fn a_word_is_heard_however_faint_and_at_either_end_of_a_file() {
    let faint = Room::lasting(2.0).word(RED, 1.0).0.iter().map(|sample| sample / 200.0).collect();
    assert_eq!(Room(faint).heard(), ["red 1.0"]);
    assert_eq!(Room::lasting(2.0).word(RED, 0.0).word(BLUE, 1.6).heard(), ["red 0.0", "blue 1.6"]);
    assert_eq!(Room::lasting(0.4).word(RED, 0.0).heard(), ["red 0.0"]);
    assert_eq!(Room(Vec::new()).heard(), NOTHING);
}

#[test]
fn a_colour_within_talk_is_no_call() {
    assert_eq!(Room::lasting(5.0).hum(RED, 1.0, 3.5, 0.3).heard(), NOTHING);
    assert_eq!(Room::lasting(5.0).hum(OTHER, 1.0, 2.0, 0.3).word(RED, 2.45).heard(), NOTHING);
    assert_eq!(Room::lasting(5.0).word(RED, 1.0).hum(OTHER, 1.55, 3.5, 0.3).heard(), NOTHING);
    assert_eq!(Room::lasting(5.0).word(RED, 1.0).word(BLUE, 1.9).heard(), ["red 1.0", "blue 1.9"]);
}

#[test]
fn a_word_must_be_clearer_while_people_are_talking() {
    let room = Room::lasting(9.0).word(NEARLY_RED, 1.0).word(OTHER, 3.0).word(NEARLY_RED, 5.0).word(RED, 7.0);
    assert_eq!(room.heard(), ["red 1.0", "? 5.0", "red 7.0"]);
}

#[test]
fn a_call_is_heard_through_clatter_and_over_a_television_and_its_echo_is_not() {
    assert_eq!(Room::lasting(4.0).hiss(0.5, 1.0, 0.5).word(RED, 1.0).hiss(1.4, 3.0, 0.5).heard(), ["red 1.0"]);
    assert_eq!(Room::lasting(8.0).hum(BLUE, 0.5, 8.0, 0.04).word(RED, 3.0).heard(), ["red 3.0"]);
    assert_eq!(Room::lasting(4.0).word(RED, 1.0).hum(RED, 1.4, 2.0, 0.02).heard(), ["red 1.0"]);
}

#[test]
fn a_word_is_handed_over_soon_after_its_end_and_the_referee_is_not_heard() {
    let room = Room::lasting(6.0).word(BLUE, 1.0).word(BLUE, 2.0).word(RED, 4.0);
    let (mut ear, mut heard, vocabulary) = (Ear::new(Box::new(ByPitch)), Vec::new(), colors());
    for block in room.0.chunks(160) {
        let speaking = (0.9..2.2).contains(&ear.now_s());
        heard.extend(ear.push(block, &vocabulary, speaking).unwrap());
        assert!(heard.len() == 1 || ear.now_s() < 4.4 + 0.42);
        ear.think_ahead(&vocabulary).unwrap();
    }
    assert_eq!(told(&heard), ["red 4.0"]);
}

proptest! {
    #![proptest_config(Config { cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn blocks_of_any_size_and_broken_samples_make_no_difference(block in 1..20_000_usize, broken in 0..8000_usize) {
        let mut room = Room::lasting(7.0).word(RED, 1.0).word(BLUE, 6.0);
        room.0[broken..][..3].copy_from_slice(&[f32::NAN, f32::INFINITY, -1e30]);
        let (mut ear, vocabulary) = (Ear::new(Box::new(ByPitch)), colors());
        let heard: Vec<_> = room.0.chunks(block).flat_map(|block| ear.push(block, &vocabulary, false).unwrap()).collect();
        prop_assert_eq!(told(&heard), ["red 1.0", "blue 6.0"]);
    }
}

#[test]
fn a_childs_own_way_of_saying_a_word_is_learnt_unless_it_is_another_word() {
    let said = |hz| Room::lasting(2.0).word(hz, 0.5).0;
    let lesson = |sound: &[f32]| Lesson::of("red", sound, &colors(), &ByPitch).unwrap();
    assert_eq!(lesson(&said(RED)), Lesson::Known);
    assert_eq!(lesson(&said(BLUE)), Lesson::Taken { other: "blue".into() });
    assert_eq!([lesson(&said(RED_OR_BLUE)), lesson(&Room::lasting(2.0).0)], [Lesson::Unclear, Lesson::Unclear]);

    let mut own = OwnWords::new();
    lesson(&said(OTHER)).keep("red", &mut own);
    let taught = Vocabulary::of(Language::English, &["Red", "blue"], &own);
    assert_eq!(told(&hear(&mut Ear::new(Box::new(ByPitch)), &said(OTHER), &taught)), ["Red 0.5"]);
}

#[test]
fn no_spelling_stands_for_two_words() {
    let vocabulary = Vocabulary::of(Language::French, &["vert", " Verre", "", "VERT", "3"], &OwnWords::new());
    let forms: Vec<Vec<_>> = vocabulary.words.iter().map(|word| word.forms().collect()).collect();
    assert_eq!(forms, [&["vert", "verte", "vers"][..], &["Verre"], &["3", "trois"]]);
}

#[test]
fn both_languages_have_the_same_sentences() {
    assert_eq!(Catalogue::ids(sentences(Language::English)), Catalogue::ids(sentences(Language::French)));
    assert!(Language::ALL.iter().all(|&language| speech::hearing::catalogue(language).faults().is_empty()));
}
