//! Second taps, slips, and what is asked before something is lost.

use super::*;

impl Family {
    /// The second comes 200 ms after the first, on whatever is there by then.
    fn tap_twice(&mut self, name: &str) {
        self.until(name, |family| family.control(name).is_some());
        self.window.run_steps(6);
        let at = self.control(name).unwrap().rect().center();
        self.touch(at);
        std::thread::sleep(Duration::from_millis(50));
        self.window.step();
        self.touch(at);
    }
}

#[test]
fn a_second_tap_scores_no_second_squeeze_and_answers_no_next_question() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    family.click("Play Tongues Out!");
    family.tap_twice("red");
    family.see("other die");
    family.tap("blue");
    family.see("squeeze 2");
    family.tap_twice("red");
    family.press(Key::S);
    family.hear("Ana has 1 pug. Ben has no pugs.");
    assert_eq!(family.history().matches[0].rounds.len(), 2);
}

#[test]
fn what_has_just_appeared_takes_no_tap_but_takes_a_key() {
    let mut family = Family::with_class(SETTINGS, "Mina, Otto");
    family.clicks(&["Home", "History", "Delete everything"]);
    family.touch(family.control("Delete for good").unwrap().rect().center());
    family.window.run_steps(6);
    assert!(family.shows("Are you sure?") && family.class().children.len() == 2);
    family.clicks(&["Close", "Delete everything", "Delete for good"]);
    family.until("deleted", |family| family.class().children.is_empty());
}

#[test]
fn a_second_tap_does_not_close_the_dialog_that_the_first_opened_but_does_step_twice() {
    let mut family = Family::with_settings(SETTINGS);
    family.click("Play Dog Rush");
    family.tap_twice("Menu");
    family.tap("Settings");
    family.tap_twice("Speed of the voice, 150%: less");
    family.see("Speed of the voice, 130%");
}

#[test]
fn a_match_under_way_is_not_replaced_without_asking() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    family.clicks(&["Play Dog Rush", "red", "Ana", "red"]);
    family.see("Ana has 2 bones.");
    family.clicks(&["Menu", "Play again", "Close"]);
    family.see("Ana has 2 bones.");
    family.clicks(&["Menu", "Play again", "Start a new match"]);
    family.see("Ana has 1 bone.");
}

#[test]
fn undo_takes_back_a_dog_that_was_called_by_mistake_and_not_the_last_bone() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    family.clicks(&["Play Dog Rush", "red", "Ana", "red", "blue"]);
    family.see("Find the blue dog!");
    family.click("Undo");
    family.see("Call a dog!");
    family.see("Ana has 2 bones.");

    let mut family = family.restart();
    family.click("Resume the match");
    family.see("Call a dog!");
    family.click("Undo");
    family.see("Ana has 1 bone.");
}

#[test]
fn no_notice_is_lost_before_it_is_dismissed() {
    let home = home_with(&SETTINGS.replace("seat = 6", "seat = 13"));
    fs::create_dir_all(home.path().join("data/class")).unwrap();
    fs::write(home.path().join("data/class/class.toml"), "version = 1\nchildren = 3").unwrap();
    let mut family = Family::open(home, Props::default(), LAPTOP, 1.0);
    family.see("13 is not a seat");
    family.see("class.toml");
    family.click("OK");
    assert!(!family.shows("13 is not a seat") && !family.shows("class.toml"));
}

#[test]
fn a_match_is_saved_as_a_file_and_opened_on_another_computer() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    family.clicks(&["Play Dog Rush", "red", "Ana", "red"]);
    family.see("Ana has 2 bones.");
    family.clicks(&["Menu", "Home", "History", "Save as a file: match 1", "Save here"]);
    family.see("Saved in");
    let saved = fs::read_dir(&family.folders.personal[0]).unwrap().next().unwrap().unwrap().path();

    let mut other = Family::first_start();
    fs::copy(saved, other.folders.personal[0].join("theirs.jsonl")).unwrap();
    other.clicks(&["History", "Open a match or a profile", "theirs.jsonl", "Resume match 1"]);
    other.see("Ana has 2 bones.");
}
