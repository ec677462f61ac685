//! Two windows and the command line on one data folder, and what deleting leaves there.

use household::settings::Look;

use super::classroom::FORMAT_1 as CLASS;
use super::keeping::files;
use super::*;
use crate::command_line::{PUGEYE, isolated};

const JOURNAL: &str = include_str!("../../fixtures/journals/format-1.jsonl");

impl Family {
    fn second_window(&self) -> Self {
        Self::open(self.home.clone(), Props::default(), LAPTOP, 1.0)
    }

    fn enrol(&mut self, names: &str) {
        self.type_in("Type names, or paste a list", names);
        self.click("Add to the class");
    }

    fn children(&self) -> Vec<String> {
        self.class().children.into_iter().map(|child| child.name).collect()
    }

    fn store(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.home.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Gives the complaint if it fails.
    fn delete_in_the_terminal(&self, name: &str) -> Result<(), String> {
        let output = isolated(PUGEYE, self.home.path()).args(["history", "--delete-player", name]).output().unwrap();
        output.status.success().then_some(()).ok_or_else(|| String::from_utf8(output.stderr).unwrap())
    }

    fn files_naming(&self, name: &str) -> Vec<String> {
        files(self.home.path()).into_iter().filter(|file| file.1.contains(name)).map(|file| file.0).collect()
    }
}

#[test]
fn two_windows_keep_each_others_children_recordings_and_settings() {
    let mut one = Family::with_settings(SETTINGS);
    let mut other = one.second_window();
    one.click("Class");
    other.click("Class");
    one.enrol("Ana, Ben and Zelda");
    other.enrol("Dev");
    assert_eq!(one.children(), ["Ana", "Ben", "Zelda", "Dev"]);

    other.click("Zelda");
    one.click("Zelda");
    one.record("hers");
    one.click("Keep the recording");
    one.type_in("Name", " B.");
    one.click("Close");
    other.click("Close");
    assert_eq!((one.recordings(), &one.children()[2][..]), (vec!["hers".to_owned()], "Zelda B."));

    other.clicks(&["Home", "Settings"]);
    one.clicks(&["Home", "Settings", "Colours: Dark"]);
    other.click("Reduce motion");
    assert_eq!((one.settings().look, one.settings().reduced_motion), (Look::Dark, false));
}

#[test]
fn windows_that_change_the_class_at_the_same_moment_lose_nobody() {
    let home = home_with(SETTINGS);
    let both_open = &std::sync::Barrier::new(2);
    std::thread::scope(|scope| {
        for family_name in ["Oak", "Elm"] {
            let home = home.clone();
            scope.spawn(move || {
                let mut family = Family::open(home, Props::default(), LAPTOP, 1.0);
                family.click("Class");
                // A class that has children already would open on another tab.
                both_open.wait();
                ('A'..='H').for_each(|initial| family.enrol(&format!("{initial}o {family_name}")));
            });
        }
    });
    assert_eq!(Family::open(home, Props::default(), LAPTOP, 1.0).children().len(), 16);
}

#[test]
fn what_a_match_learns_is_saved_but_not_over_another_windows_teaching() {
    let with_red = |rgb: glam::Vec3| {
        let mut profile = tongues_out::Profile::embedded();
        profile.teach(&Color::new("red"), rgb, 1.0);
        profile
    };
    let mut family = Family::with_settings(SETTINGS);
    family.click("Play Tongues Out!");
    family.see("What the camera sees");
    let mut learn = |rgb, others: Option<tongues_out::Profile>| {
        others.iter().for_each(|profile| profile.save(&family.folders.profile(TonguesOut::id())).unwrap());
        family.props.stage().taught = Some(with_red(rgb));
        family.happens([roll(6, ["red", "blue"])]);
        family.hear("Ana rolled");
        family.click("Undo");
        family.hear("I took that back.");
        family.window.step();
        family.taught_rgb::<TonguesOut>("red").unwrap()
    };
    assert_eq!([glam::Vec3::X, glam::Vec3::Y].map(|rgb| learn(rgb, None)), [[255, 0, 0], [0, 255, 0]]);
    assert_eq!(learn(glam::Vec3::Z, Some(with_red(glam::Vec3::ONE))), [255; 3]);
}

#[test]
fn a_child_deleted_in_the_terminal_does_not_come_back_from_a_match_that_nobody_touches() {
    let mut family = Family::with_class(SETTINGS, "Mina, Otto, Ana");
    family.clicks(&["Pick faces", "Mina", "Otto", "Play!", "Start!"]);
    for round in 1..=3 {
        family.click("red");
        family.see("Find the red dog!");
        if round == 3 {
            family.delete_in_the_terminal("Ana").unwrap();
        }
        family.round(&[(12, Dog::Red, 0.0)]);
        family.hear("Right dog");
    }
    family.until("rewarded", |family| !family.class().called("Otto").unwrap().stickers.is_empty());
    family.clicks(&["Menu", "Home", "Settings", "Colours: Dark"]);
    assert_eq!(family.files_naming("Ana"), [""; 0]);
}

#[test]
fn the_terminal_deletes_a_name_from_unusable_copies_and_damaged_journals_however_it_is_typed() {
    let family = Family::with_settings(SETTINGS);
    family.store("config/settings-unusable.toml", SETTINGS.replace("\"Ana\"", "Zoé"));
    family.store("data/class/class-unusable.toml", CLASS.replace("Ben", "Zoé").replace("id = 3", "id ="));
    family.store("data/class/names/2-00c0ffee.wav", "Zoé");
    family.store("data/matches/whole.jsonl", JOURNAL);
    family.store("data/matches/damaged.jsonl", JOURNAL.replace("\"undo\"", "undo"));
    family.store("data/matches/damaged-there.jsonl", JOURNAL.replace("\"join\"", "join"));
    family.store("data/matches/torn.jsonl", &JOURNAL[..JOURNAL.find(",\"seat\":3").unwrap()]);
    family.store("data/matches/others.jsonl", JOURNAL.replace("\"undo\"", "undo").replace("Zoé", "Chloé"));

    assert!(family.delete_in_the_terminal("Zo").unwrap_err().contains("nobody called Zo"));
    assert_eq!(family.files_naming("Zoé").len(), 7);
    family.delete_in_the_terminal("ZOE\u{301}").unwrap();
    assert_eq!(family.files_naming("Zoé"), [""; 0]);
    assert_eq!((family.files_naming("Cal").len(), family.history().matches.len()), (5, 2));
}

#[test]
fn a_file_that_must_be_left_alone_is_named_and_spares_no_other() {
    let family = Family::with_class_file(CLASS);
    family.store("data/matches/newer.jsonl", JOURNAL.replacen(":1,", ":2,", 1));
    let complaint = family.delete_in_the_terminal("Ben").unwrap_err();
    assert!(complaint.contains("Ben is not deleted everywhere") && complaint.contains("newer.jsonl"), "{complaint}");
    assert_eq!(family.files_naming("Ben"), ["newer.jsonl"]);

    family.store("data/class/class.toml", CLASS.replace("id = 3", "id ="));
    assert!(family.delete_in_the_terminal("Dan").unwrap_err().contains("class.toml"));
    assert_eq!(family.files_naming("Dan"), ["class.toml"]);
}

#[test]
fn deleting_everything_takes_broken_settings_and_goes_on_past_a_match_in_another_window() {
    let mut family = Family::with_settings(&SETTINGS.replace("seat = 6", "seat = 13"));
    family.clicks(&["History", "Delete everything", "Delete for good"]);
    family.until("deleted", |family| family.files_naming("Ana").is_empty());

    let mut playing = Family::with_settings(&without_camera(SETTINGS));
    playing.click("Play Dog Rush");
    playing.score(Key::Num1, 1);
    playing.store("config/settings-unusable.toml", SETTINGS);
    let mut other = playing.second_window();
    other.clicks(&["History", "Delete everything", "Delete for good"]);
    other.see("another copy of Pugeye is using it");
    assert!(matches!(&other.files_naming("Ana")[..], [only] if only.ends_with(".jsonl")));
}

#[test]
fn a_match_that_is_left_before_its_first_call_keeps_no_names() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    let journals = |family: &Family| files(&family.folders.matches()).len();
    family.clicks(&["Play Dog Rush", "red"]);
    drop(family.second_window());
    assert_eq!(journals(&family), 1, "it is still being played");
    family.clicks(&["Menu", "Home"]);
    family.until("swept", |family| journals(family) == 0);

    family.store("data/matches/crashed.jsonl", JOURNAL.lines().next().unwrap());
    let mut family = family.restart();
    family.until("swept", |family| journals(family) == 0);

    family.click("Play Dog Rush");
    family.score(Key::Num1, 1);
    family.click("Undo");
    family.see("Ana has 1 bone.");
    family.clicks(&["Menu", "Home", "History"]);
    family.see("Ana, Ben");
}

#[test]
fn a_deleted_player_does_not_play_on() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    family.click("Play Dog Rush");
    family.score(Key::Num1, 1);
    family.clicks(&["Menu", "Home", "History", "Delete Ana", "Delete for good", "Show the rounds of match 1"]);
    family.see("A deleted player, Ben");
    assert!(!family.shows("?6") && family.control("Resume match 1").is_none());
    assert!(family.history().unfinished().is_none());
}
