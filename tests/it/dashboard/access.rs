//! Playing without a mouse, without sight or without hearing.

use base::fault::Fault;
use base::language::{Catalogue, Language};
use egui::accesskit::Live;
use screens::sentences;
use vision::calibration::advice::Advice;

use super::*;

impl Family {
    /// Presses Tab until the voice names the control.
    #[track_caller]
    pub(super) fn tab_to(&mut self, name: &str) {
        self.see(name.trim_end_matches(", off"));
        self.props.stage().said.clear();
        let heard = (0..90).any(|_| {
            self.press(Key::Tab);
            self.props.stage().said.last().is_some_and(|said| said == name)
        });
        assert!(heard, "{name} is not among {:?}", self.props.stage().said);
    }

    #[track_caller]
    pub(super) fn choose(&mut self, name: &str) {
        self.tab_to(name);
        self.press(Key::Enter);
    }
}

#[test]
fn a_match_is_played_from_the_first_start_by_ear_and_keyboard_alone() {
    let mut family = Family::first_start();
    for name in ["Play Dog Rush", "Use Kitchen", "Pieces", "The table is clear"] {
        family.choose(name);
    }
    family.press(Key::Enter);
    family.hear("I found 6 leads.");
    family.press(Key::Enter);
    family.tab_to("Name of player 1");
    family.window.event(egui::Event::Text("Ana".into()));
    family.choose("House rule: the touch game, for blind players, off");
    family.choose("Start!");
    family.hear("Ana, your turn to drop.");
    family.see("Call a dog!");

    for (key, answer) in [
        (Key::Q, "Call a dog! 1: yellow. 2: blue. 3: red."),
        (Key::T, "Ana, your turn to drop."),
        (Key::S, "Ana has 1 bone. Player 2 has 1 bone."),
        (Key::R, "Ana has 1 bone."),
        (Key::A, "I see no dog on the table."),
        (Key::Num3, "Find the red dog!"),
        (Key::D, "Find the red dog!"),
        (Key::G, "I can't see that on the table."),
        (Key::P, "The game is paused."),
        (Key::P, "Off we go again!"),
        (Key::H, "R: Say that again."),
        (Key::T, "Ana, your turn to drop."),
    ] {
        family.press(key);
        family.hear(answer);
    }
    for (hour, dog, outcome) in
        [(6, Dog::Red, "Ana has 2"), (12, Dog::Blue, "Player 2 has no"), (6, Dog::Red, "Ana has 3")]
    {
        family.round(&[(hour, dog, 0.0)]);
        family.hear(outcome);
        family.see("Call a dog!");
        family.press(Key::Num3);
        family.hear("Find the red dog!");
    }
    family.happens([Observation::Landed { all_in_view: true }]);
    family.while_time_passes(|family| family.shows("Time is up."));
    family.press(Key::Num3);
    family.hear("Find the red dog!");
    family.happens([Observation::Landed { all_in_view: true }]);
    let doubtful = Pull { dog: Reading::Absent, ..pull(6, Dog::Red, family.props.stage().t) };
    family.happens([Observation::Pulled(Pulls { pulls: vec![doubtful], leads: Vec::new() })]);
    family.hear("Ana, did the red dog come? 1: Yes.");
    family.see("Ana, did the red dog come?");
    family.press(Key::Num1);
    family.hear("Ana wins the game!");
}

#[test]
fn the_camera_is_aimed_from_where_the_user_waved() {
    for (hour, direction) in [(6, "to your right"), (12, "to your left"), (3, "towards you"), (9, "away from you")] {
        let mut family = Family::with_settings(SETTINGS);
        family.props.stage().advice = vec![Advice::OutOfView { across: 1, down: 0 }];
        family.clicks(&["Set up: Dog Rush", "Aim"]);
        family.see("the right of its picture");
        family.choose("Directions from my place");
        family.wave(hour, "I see where you are.");
        family.while_time_passes(|family| family.props.stage().said.iter().any(|said| said.contains(direction)));
        family.hear(direction);
        family.press(Key::Tab);
        family.press(Key::R);
        family.hear(direction);
    }
}

#[test]
fn the_referee_can_be_asked_while_a_dialog_is_open() {
    let mut family = Family::with_settings(SETTINGS);
    family.clicks(&["Play Dog Rush", "Menu"]);
    family.props.stage().said.clear();
    family.press(Key::S);
    family.hear("Ana has 1 bone. Ben has 2 bones.");
    assert!(family.shows("Join the match"));
}

#[test]
fn causes_are_shown_and_spoken_in_french() {
    let mut family = Family::with_settings(&in_french(SETTINGS));
    family.clicks(&["Préparer: Dog Rush", "jaune", "bleu", "rouge", "vert", "C'est parti !"]);
    family.see("Il faut de trois à six chiens.");
    family.clicks(&["rouge", "C'est parti !"]);
    family.see("Ce que voit la caméra");
    family.press(Key::U);
    family.hear("il n'y a rien à défaire");
    family.see("il n'y a rien à défaire");
    family.props.stage().trouble = Some(Fault::Unplugged { name: "the camera Kitchen".into() }.into());
    family.hear("je ne trouve pas la caméra");
    family.see("je ne trouve pas la caméra");
    assert!(!family.shows("unplugged"));
}

#[test]
fn a_hand_is_guided_to_the_dice_by_two_keys() {
    let mut family = Family::with_settings(SETTINGS);
    family.props.stage().view.dice = vec![(Color::new("red"), glam::Vec2::new(160.0, 150.0))];
    family.props.stage().view.hands = vec![Hand::moving(glam::Vec2::new(160.0, 20.0), seat(12))];
    family.click("Play Tongues Out!");
    family.see("What the camera sees");
    family.press(Key::G);
    family.hear("4: The dice.");
    family.press(Key::Num4);
    family.hear("Forward");
}

#[test]
fn the_touch_game_guides_whoever_has_the_turn_without_being_asked() {
    let mut family = Family::with_settings(&SETTINGS.replace("players_call = true", "touch_s = 300"));
    family.props.stage().view.dogs = vec![(Dog::Red, glam::Vec2::new(40.0, 90.0))];
    family.click("Play Dog Rush");
    for (hour, direction) in [(6, "Left 4 hands to the red dog, Ana."), (12, "Right 4 hands to the red dog, Ben.")] {
        family.props.stage().view.hands = vec![Hand::moving(glam::Vec2::new(200.0, 90.0), seat(hour))];
        family.click("red");
        family.see("Find the red dog!");
        family.happens([Observation::Landed { all_in_view: true }]);
        family.hear("you have 300 seconds");
        family.while_time_passes(|family| family.shows(direction));
        family.happens([Observation::Pulled(Pulls { pulls: vec![pull(hour, Dog::Red, 0.0)], leads: Vec::new() })]);
        family.hear("Right dog");
    }
}

#[test]
fn a_tongues_colour_leaves_the_screen_even_with_no_camera() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    ["Play Tongues Out!", "red", "blue"].into_iter().for_each(|name| family.click(name));
    family.see("What colour is the tongue?");
    family.click("green");
    family.hear("Ana found green.");
    family.see("Good try, but no match. Ana squeezed a pug.");
}

#[test]
fn a_call_is_spoken_and_captioned_in_a_live_region() {
    let mut family = Family::with_settings(SETTINGS);
    family.click("Play Dog Rush");
    family.click("red");
    family.see("Find the red dog!");
    family.round(&[(12, Dog::Red, 0.0)]);
    let call = "Right dog, Ben! Ben pulled the red dog. Take a bone. Ben has 3 bones. Ben, your turn to drop.";
    family.hear(call);
    family.until("live", |family| {
        family.nodes().any(|node| node.accesskit_node().live() == Live::Polite && node.value().as_deref() == Some(call))
    });
    family.click("blue");
    family.until("the next caption", |family| !family.shows(call));
    family.press(Key::L);
    family.see(call);
}

#[test]
fn settings_change_a_match_under_way_and_are_kept() {
    let mut family = Family::with_settings(SETTINGS);
    for name in [
        "Play Dog Rush",
        "Menu",
        "Settings",
        "Volume, 50%: more",
        "Colours: High contrast",
        "Text size: 200%",
        "Language: Français",
        "Fermer",
    ] {
        family.click(name);
    }
    family.press(Key::T);
    family.hear("Ana, à toi de lâcher les laisses.");
    assert_eq!(family.props.stage().voice.volume, 0.6);
    let mut family = family.restart();
    family.see("Jouer à Dog Rush");
    assert_eq!(
        (family.settings().look, family.settings().text_percent),
        (household::settings::Look::HighContrast, 200)
    );
}

#[test]
fn no_sentence_or_argument_is_missing_in_either_language() {
    let [english, french] = Language::ALL.map(|language| {
        let words = engine::narrator::catalogue(language, &sentences(language, &games::all()));
        assert_eq!(words.faults(), [""; 0]);
        let definitions = sentences(language, &games::all()).into_iter().flat_map(Catalogue::ids).map(|id| {
            let text = words.plain(id);
            let mut arguments: Vec<_> =
                text.split("{$").skip(1).map(|rest| rest.split('}').next().unwrap().to_owned()).collect();
            arguments.sort();
            arguments.dedup();
            (id, arguments)
        });
        definitions.collect::<Vec<_>>()
    });
    assert_eq!(english, french);
}
