//! Putting the referee right: its calls, and what it learnt of the pieces.

use glam::Vec3;

use super::props::{TOY_RGB, dog_piece};
use super::*;

#[test]
fn any_call_of_a_long_match_is_corrected_in_two_taps() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    family.click("Play Dog Rush");
    for _ in 0..7 {
        family.see("Call a dog!");
        family.click("red");
        family.click("Drop again");
    }
    family.see("Call a dog!");
    for (correction, outcome) in [
        ("Call 1: Ana pulled red", "Ana has 2 bones."),
        ("Call 2: Ben pulled blue", "Ben has 1 bone."),
        ("Call 2: The call was blue", "Ben has 3 bones."),
        ("Call 2: The dog was Two balls", "Ben has 1 bone."),
        ("Call 1: It doesn't count", "Ana has 1 bone."),
        ("Call 2: It didn't happen", "Ben has 2 bones."),
        ("Call 3: Ana pulled red", "Ana has 2 bones."),
        ("Call 1: Ana pulled green", "Ana has 1 bone."),
    ] {
        family.props.stage().said.clear();
        family.clicks(&["Fix a call", correction]);
        family.hear(outcome);
    }
}

#[test]
fn a_call_made_meanwhile_does_not_move_the_list_of_corrections() {
    let mut family = Family::with_settings(SETTINGS);
    family.click("Play Tongues Out!");
    family.see("What the camera sees");
    family.happens([roll(6, ["red", "blue"])]);
    family.click("Fix a call");
    family.happens([squeeze(6, 1, &["red"])]);
    family.see("Ana has 1 pug.");
    assert!(family.shows("Call 1:") && !family.shows("Call 2:"));
}

#[test]
fn colours_are_put_right_by_keyboard() {
    let mut family = Family::with_settings(SETTINGS);
    family.props.stage().pieces = vec![dog_piece("pink", Vec3::Z, 60.0), dog_piece("purple", Vec3::X, 120.0)];
    family.clicks(&["Set up: Dog Rush", "Pieces"]);
    family.see("What the camera sees");
    family.click("The table is clear");
    family.lay_out(290..320);
    family.click("The pieces are out");
    family.see("Something is not a piece");

    family.choose("purple, off");
    family.choose("Piece 1, taken for the pink dog");
    family.hear("Now I know your purple.");
    let taught = ["purple", "pink"].map(|color| family.taught_rgb::<DogRush>(color));
    assert_eq!(taught, [Some([0, 0, 255]), Some([255, 0, 0])]);

    let known = family.profile::<DogRush>();
    family.choose("green, off");
    family.press(Key::Enter);
    family.hear("That looks like the table");
    assert_eq!(family.profile::<DogRush>(), known);
    (0..70).for_each(|_| family.press(Key::ArrowRight));
    family.press(Key::Enter);
    family.hear("Now I know your green.");
    assert_eq!(family.taught_rgb::<DogRush>("green"), Some(TOY_RGB));
}

#[test]
fn a_pause_puts_the_last_picture_away() {
    let mut family = Family::with_settings(SETTINGS);
    family.click("Play Tongues Out!");
    family.see("What the camera sees");
    family.click("Pause");
    family.until("put away", |family| !family.shows("What the camera sees"));
    family.click("Go on");
    family.see("What the camera sees");
}
