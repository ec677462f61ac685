//! The rows that a player by ear is taught are asked for, checked and put right.

use std::collections::HashSet;

use base::language::Language;
use engine::narrator::Narration;
use engine::tracking::Hand;
use sim::Random;

use super::*;

type Pugs = Vec<(PugId, Zone, Vec2)>;

fn by_ear() -> Options<TonguesOut> {
    with_needs(tongues(), 0, Needs { guidance: true, ..Needs::default() })
}

fn standing(places: impl IntoIterator<Item = Vec2>) -> Pugs {
    places.into_iter().zip(0..).map(|(at, pug)| (PugId(pug), Zone::Middle, at)).collect()
}

fn with(pug: usize, moved_by: Vec2) -> Pugs {
    let mut pugs = pugs_in_rows();
    pugs[pug].2 += moved_by;
    pugs
}

/// What is said once the pugs have stood like this for a while.
fn told(game: &mut Match<TonguesOut>, pugs: Pugs) -> String {
    game.stage().view.pugs = pugs;
    game.wait(2.0).iter().map(|event| event["text"].as_str().unwrap()).collect()
}

#[test]
fn each_fault_in_the_rows_is_told_with_its_remedy_until_they_are_right() {
    let mut game = Match::new(by_ear());
    assert!(game.last_words().starts_with("Stand the pugs in three rows of four, in front of Ana."));
    let circle =
        (0..12).map(|pug| Vec2::new(80.0, 60.0) + 50.0 * Vec2::from_angle(pug as f32 * std::f32::consts::FRAC_PI_6));
    let turned = pugs_in_rows().into_iter().map(|(_, _, at)| Vec2::new(at.y + 20.0, at.x - 25.0));
    for (pugs, advice) in [
        (pugs_in_rows()[1..].to_vec(), "I see 11 pugs in the middle, and there should be 12."),
        (standing(circle), "The pugs are not in rows yet."),
        (standing(turned), "Each row of four goes from Ana's left to right."),
        (with(0, Vec2::new(-16.0, -8.0)), "Line it up: Back row, far left."),
        (with(5, Vec2::new(85.0, 30.0)), "by this place: Near row, far right. Move it to the gap: Middle row, left."),
        (pugs_in_rows(), "Good, those are the three rows."),
    ] {
        assert_eq!(game.session.board().step.unwrap().id, "step-rows");
        let told = told(&mut game, pugs);
        assert!(told.contains(advice), "{told}");
    }
    assert!(game.last_words().ends_with("your parklet is the card just in front of you. Ana, your turn to roll."));
    game.see([roll(ANA, "red", "blue")]);
    assert!(game.session.board().step.is_none());
}

#[test]
fn the_rows_are_not_judged_under_a_hand_and_hold_nobody_up_for_ever() {
    let mut game =
        Match::new(Options { narration: Narration { language: Language::French, ..Narration::default() }, ..by_ear() });
    game.stage().view.hands = vec![Hand::moving(pugs_in_rows()[5].2 + 12.0, seat(BEN))];
    assert_eq!(told(&mut game, pugs_in_rows()[1..].to_vec()), "");
    game.stage().view.hands.clear();
    assert!(told(&mut game, pugs_in_rows()[1..].to_vec()).starts_with("Je vois 11 carlins au milieu"));
    assert_eq!(game.wait(40.0).len(), 1);
    assert!(game.last_words().ends_with("Ana, à toi de lancer les dés."));
}

#[test]
fn those_who_see_are_not_asked_for_rows_and_with_no_camera_rows_are_taken_on_trust() {
    let mut game = Match::new(tongues());
    assert_eq!(told(&mut game, pugs_in_rows()[1..].to_vec()), "");
    assert!(!game.last_words().contains("rows"));
    let said = Session::start(by_ear(), None).unwrap().take_announcements().remove(0).text;
    assert!(said.contains("three rows of four") && said.ends_with("Ana, your turn to roll."), "{said}");
}

#[test]
fn rows_that_are_askew_and_foreshortened_are_named_as_they_stand() {
    let rng = &mut Random::new(1);
    for _ in 0..50 {
        let (turn, squash) = (Vec2::from_angle(rng.around(0.45)), Vec2::new(1.0, rng.between(0.6, 1.0)));
        let mut at =
            |pug: u32| Vec2::new((pug % 4) as f32 - 1.5, 1.0 - (pug / 4) as f32) + rng.within(Vec2::splat(0.14));
        let pugs = standing((0..12).map(|pug| Vec2::new(80.0, 60.0) + 30.0 * squash * turn.rotate(at(pug))));
        let mut game = Match::new(by_ear());
        assert!(told(&mut game, pugs).starts_with("Good"), "{turn} {squash}");
        game.see([roll(ANA, "red", "red"), squeeze(ANA, 3, "blue")]);
        assert!(game.last_words().contains("Near row, far right."), "{}", game.last_words());
        game.see([squeeze(ANA, 8, "blue")]);
        assert!(game.last_words().contains("Back row, far left."), "{}", game.last_words());
    }
}

/// The names that are told as each of these pugs is squeezed, if `first` is what was seen at the first roll.
fn names(first: Pugs, later: Pugs) -> Vec<String> {
    let (mut game, count) = (Match::new(tongues()), later.len() as u32);
    game.stage().view.pugs = first;
    game.see([roll(ANA, "red", "red")]);
    game.stage().view.pugs = later;
    for (by, pug) in [ANA, BEN, CAL].into_iter().cycle().zip((0..count).step_by(2)) {
        game.see([roll(by, "red", "red"), squeeze(by, pug, "blue"), squeeze(by, pug + 1, "blue")]);
    }
    let sentences = game.heard.iter().flat_map(|heard| heard.text.split_inclusive('.'));
    let names: Vec<_> = sentences.filter(|sentence| sentence.contains(" row, ")).map(str::to_owned).collect();
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len(), "{names:?}");
    names
}

#[test]
fn no_two_pugs_get_one_name_though_one_was_hidden_or_something_else_passed_for_one() {
    let (rng, whole) = (&mut Random::new(2), names(pugs_in_rows(), pugs_in_rows()));
    assert_eq!(whole.len(), 12);
    for hidden in 0..12 {
        let (mut fewer, mut more) = (pugs_in_rows(), pugs_in_rows());
        fewer.remove(hidden);
        more.push((PugId(40), Zone::Middle, Vec2::new(5.0 + 12.0 * hidden as f32, 4.0)));
        assert_eq!((names(fewer, pugs_in_rows()), names(more, pugs_in_rows())), (whole.clone(), whole.clone()));
    }
    for seen in [9, 11, 12, 14].repeat(8) {
        let mut places: Vec<Vec2> = Vec::new();
        while places.len() < 14 {
            let at = Vec2::new(80.0, 60.0) + rng.within(Vec2::new(70.0, 50.0));
            places.extend(places.iter().all(|other| other.distance(at) > 15.0).then_some(at));
        }
        let named = names(standing(places[..seen].to_vec()), standing(places[..seen.max(12)].to_vec()));
        assert!(named.len() >= seen.min(12));
    }
}
