//! From a first launch to the first call, and seats that are seen.

use super::*;
use vision::calibration::advice::Advice;

#[test]
fn the_first_call_takes_three_taps_and_no_typing() {
    for game in ["Dog Rush", "Tongues Out!"] {
        let mut family = Family::first_start();
        family.props.stage().arms = Some(Vec::new());
        let taps: [&str; 3] = [&format!("Play {game}"), "Use Kitchen", "Start!"];
        taps.into_iter().for_each(|name| family.tap(name));
        family.wave_when_asked("Player 1", 4);
        family.wave_when_asked("Player 2", 10);
        family.hear("Let's play!");
        if game == "Dog Rush" {
            family.round(&[(10, Dog::Red, 0.0)]);
            family.hear("Player 2 pulled the red dog.");
        } else {
            family.happens([roll(4, ["red", "blue"])]);
            family.hear("Player 1 rolled red and blue.");
        }
    }
}

#[test]
fn a_child_who_has_moved_is_found_again_from_the_menu() {
    let mut family = Family::with_settings(SETTINGS);
    family.props.stage().arms = Some(Vec::new());
    family.click("Play Dog Rush");
    family.wave_when_asked("Ana", 6);
    family.wave_when_asked("Ben", 12);
    family.clicks(&["Menu", "Ana has moved"]);
    family.wave_when_asked("Ana", 3);
    family.clicks(&["Menu", "Ben's seat, 12 o'clock: less"]);
    family.see("Ben's seat, 11 o'clock");
    family.click("Close");
    for (hour, outcome) in [(3, "Ana has 2 bones."), (11, "Ben has 3 bones.")] {
        family.click("red");
        family.round(&[(hour, Dog::Red, 0.0)]);
        family.see(outcome);
    }
}

#[test]
fn a_family_chooses_animals_wins_stickers_and_joins_by_face_without_opening_the_class() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    family.clicks(&["Set up: Dog Rush", "Needs: Ben", "panda"]);
    family.hear("panda");
    family.clicks(&["Close", "Start!"]);
    family.clicks(&["red", "Ben", "red", "red", "Ben", "red"]);
    family.hear("New stickers for Ben");
    assert!(family.control("Pick faces").is_none(), "nobody else is there to be picked");

    family.clicks(&["Menu", "Home", "Set up: Dog Rush"]);
    family.type_in("Name of player 2", "Cleo");
    family.clicks(&["Start!", "Menu", "Ben joins"]);
    family.hear("Ben joins the game.");
}

#[test]
fn a_good_picture_is_not_spoken_of_unless_it_was_bad() {
    let mut family = Family::with_settings(SETTINGS);
    family.clicks(&["Set up: Dog Rush", "Aim"]);
    family.while_time_passes(|family| family.shows("That's a good picture!") && family.props.stage().t > 30.0);
    assert!(!family.props.stage().said.iter().any(|said| said.contains("good picture")));
    for (advice, words) in [(vec![Advice::TooDark], "too dark"), (Vec::new(), "good picture")] {
        family.props.stage().advice = advice;
        family.while_time_passes(|family| family.props.stage().said.iter().any(|said| said.contains(words)));
    }
}

#[test]
fn teaching_is_offered_when_it_keeps_asking_and_the_match_goes_on_after_it() {
    let mut family = Family::with_settings(SETTINGS);
    family.click("Play Dog Rush");
    for _ in 0..3 {
        assert!(!family.shows("I keep having to ask"));
        family.click("red");
        family.round(&[(6, Dog::Red, 0.0), (12, Dog::Blue, 0.01)]);
        family.click("Drop again");
    }
    family.see("I keep having to ask");
    family.clicks(&["Menu", "Teach me your pieces"]);
    family.see("What the camera sees");
    family.clicks(&["The table is clear", "The pieces are out", "Next"]);
    family.hear("Let's go on with our game.");
    assert_eq!(family.history().matches[0].rounds.len(), 3);
}

#[test]
fn a_lost_camera_shows_its_remedy_over_a_photo_finish_and_can_be_taken_up_again() {
    let mut family = Family::with_settings(SETTINGS);
    family.clicks(&["Play Dog Rush", "red"]);
    family.round(&[(6, Dog::Red, 0.0)]);
    family.see("The photo finish");
    family.props.stage().trouble = Some(base::fault::Fault::Unplugged { name: "Kitchen".into() }.into());
    family.clicks(&["Keep score without a camera", "You pick", "Drop again"]);
    family.props.stage().trouble = None;
    family.clicks(&["Menu", "Use the camera", "red"]);
    family.round(&[(6, Dog::Red, 0.0)]);
    family.see("Ana has 3 bones.");
    assert_eq!(family.history().matches.len(), 1);
}
