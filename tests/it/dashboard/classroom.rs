//! A teacher with a class.

use household::class::{Class, Sticker};
use household::history::Register;

use super::keeping::files;
use super::*;

/// As a spreadsheet puts it on the clipboard.
const REGISTER: &str = include_str!("../../fixtures/class/pasted.tsv");
pub(super) const FORMAT_1: &str = include_str!("../../fixtures/class/format-1.toml");

impl Family {
    pub(super) fn register(&self) -> Register {
        Register::in_data_folder(&self.folders.data, &games::listed())
    }

    pub(super) fn class(&self) -> Class {
        self.register().load().unwrap()
    }

    pub(super) fn with_class(settings: &str, names: &str) -> Self {
        let mut family = Self::with_settings(settings);
        family.click("Class");
        family.type_in("Type names, or paste a list", names);
        family.click("Add to the class");
        family
    }

    pub(super) fn with_class_file(text: &str) -> Self {
        let family = Self::with_settings(&without_camera(SETTINGS));
        fs::create_dir_all(family.register().recordings()).unwrap();
        fs::write(family.register().recordings().join("2-00c0ffee.wav"), "Ben").unwrap();
        fs::write(family.register().list(), text).unwrap();
        family.restart()
    }

    /// With no camera, the player with this digit pulls the dog that is called.
    #[track_caller]
    pub(super) fn score(&mut self, player: Key, rounds: usize) {
        for _ in 0..rounds {
            for (question, answer) in
                [("Call a dog!", Key::Num1), ("Who pulled first?", player), ("Which dog did", Key::Num1)]
            {
                self.see(question);
                self.press(answer);
            }
            self.hear("Right dog");
        }
    }

    pub(super) fn recordings(&self) -> Vec<String> {
        files(&self.register().recordings()).into_iter().map(|file| file.1).collect()
    }

    pub(super) fn record(&mut self, sound: &str) {
        self.props.stage().name_spoken = Some(sound.into());
        self.click("Record the name");
        self.see("Keep the recording");
    }

    fn last_uttered(&self) -> String {
        format!("{:?}", self.props.stage().uttered.last().unwrap())
    }
}

#[test]
fn a_pasted_class_of_24_plays_a_tournament_by_keyboard_alone_across_a_restart() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    family.choose("Class");
    family.tab_to("Type names, or paste a list");
    family.window.event(egui::Event::Paste(REGISTER.into()));
    family.choose("Add to the class");
    family.hear("24 to add: Amara, Emma B., Emma C., 李明, مريم علي, Zoé,");
    family.choose("Add these children");
    family.hear("24 children are in the class.");
    for name in ["Groups", "Make groups"] {
        family.choose(name);
    }
    family.hear("There are 6 groups.");
    let first_groups = family.class().groups;
    for name in ["Rotate partners", "Tournament", "Start the tournament"] {
        family.choose(name);
    }
    let class = family.class();
    assert_ne!(class.groups, first_groups);

    for heat in 1..=6 {
        family.hear(&format!("Next: Heat {heat}, with"));
        family.choose(&format!("Play: Heat {heat}"));
        family.score(Key::Num2, 2);
        if heat == 4 {
            family = family.restart();
            for name in ["Class", "Play: Heat 4"] {
                family.choose(name);
            }
            family.hear("Let's go on with our game.");
        }
        family.score(Key::Num2, 1);
        family.choose("To the tournament");
    }
    let finalists: Vec<_> = class.groups.iter().map(|group| class.child(group[1]).unwrap().name.as_str()).collect();
    family.hear(&format!("Next: The final, with {}.", finalists.join(", ")));
    family.choose("Play: The final");
    family.score(Key::Num6, 1);
    family.score(Key::Num5, 3);
    let crowned = format!("{} wins the tournament!", finalists[4]);
    family.see(&crowned);
    family.choose("Stickers");
    family.hear("Finalist, Champion.");

    let mut family = family.restart();
    family.choose("Class");
    family.hear(&crowned);
    family.choose("Read it out");
    let [first, second] = [finalists[4], finalists[5]];
    family.hear(&format!("1. {first}. Played: 2. Wins: 2. Points: 8. 2. {second}. Played: 2. Wins: 1. Points: 6. 3."));
    assert_eq!(family.history().matches.len(), 7);
}

#[test]
fn a_recording_is_kept_only_by_choice_and_is_deleted_with_the_child() {
    let mut family = Family::with_class(&without_camera(SETTINGS), "Mina\nOtto");
    family.clicks(&["Mina", "Record the name"]);
    family.hear("I heard nothing.");
    family.record("shy");
    family.click("Close");
    assert_eq!(family.recordings(), [""; 0]);

    family.click("Otto");
    family.record("his");
    family.clicks(&["Keep the recording", "Close", "Mina"]);
    family.type_in("Spell it as it sounds", "Meena");
    family.click("Hear it");
    assert!(family.last_uttered().contains("Meena"));
    for take in ["first try", "hers"] {
        family.record(take);
        family.until("heard", |family| family.recordings().contains(&take.to_owned()));
        family.clicks(&["owl", "Keep the recording"]);
    }
    assert_eq!(family.recordings().len(), 2);
    family.clicks(&["Close", "Pick faces", "Mina", "Otto", "Play!"]);
    family.score(Key::Num1, 1);
    assert!(family.last_uttered().contains(".wav"));

    let mut family = family.restart();
    family.clicks(&["Class", "Children", "Mina", "Delete this child", "Delete for good"]);
    let is_gone = |text: &String| !["Mina", "Meena", "hers"].iter().any(|trace| text.contains(trace));
    family.until("deleted", |family| files(family.home.path()).iter().all(|file| is_gone(&file.1)));
    assert_eq!(family.recordings(), ["his"]);
    family.clicks(&["Home", "History", "Delete everything", "Delete for good"]);
    family.until("deleted", |family| family.recordings().is_empty() && family.class().children.is_empty());
}

#[test]
fn a_childs_needs_follow_them_into_a_match_with_no_camera() {
    let mut family = Family::with_class(&without_camera(SETTINGS), "Mina, Otto and Pia");
    family.clicks(&[
        "Mina",
        "Plays by touch",
        "Close",
        "Otto",
        "Head start: +2",
        "Close",
        "Pia",
        "Away today",
        "Close",
    ]);
    family.click("Pick faces");
    assert!(family.control("Pia").is_none());
    family.clicks(&["Mina", "Play!"]);
    family.hear("It takes at least two children");
    family.clicks(&["Otto", "Play!"]);
    family.hear("Let's play!");
    family.see("Otto has 3 bones.");
    // Chance decides whose round is the first.
    if !family.shows("Mina, this round is yours alone.") {
        family.clicks(&["red", "Otto", "blue"]);
        family.see("Mina, this round is yours alone.");
    }
    family.click("red");
    family.see("Which dog did Mina pull?");
    family.click("red");
    family.see("Mina has 2 bones.");

    family.clicks(&["Menu", "Class", "Children", "Otto", "Head start: 0", "Close", "Home", "Play Dog Rush"]);
    family.see("Otto has 1 bone.");
}

#[test]
fn the_practice_round_scores_nothing_and_is_no_match() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    family.click("Learn to play: Dog Rush");
    family.see("End the practice");
    family.score(Key::Num1, 1);
    family.until("over", |family| !family.shows("End the practice") && family.shows("Ana has 1 bone."));
    assert!(family.history().matches.is_empty());
}

#[test]
fn groups_take_turns_and_with_a_camera_are_first_shown_its_picture() {
    let mut family = Family::with_class(SETTINGS, "Mina, Otto, Pia, Quin");
    family.clicks(&["Groups", "Children in a group: 2", "Make groups"]);
    let class = family.class();
    let names =
        |group: usize| class.present(&class.groups[group]).iter().map(|child| child.name.clone()).collect::<Vec<_>>();
    family.click(&format!("Play: group 1. {}", names(0).join(", ")));
    family.see(&format!("Needs: {}", names(0)[1]));
    family.click("Start!");
    for _ in 0..3 {
        family.click("red");
        family.see("Find the red dog!");
        family.round(&[(12, Dog::Red, 0.0)]);
        family.hear("Right dog");
    }
    let has_won =
        |family: &Family| family.class().called(&names(0)[1]).unwrap().stickers.contains_key(&Sticker::Winner);
    family.until("rewarded", has_won);
    family.click("Undo");
    family.until("taken back", |family| !has_won(family));
    family.clicks(&["Redo", "Next group"]);
    family.hear(&format!("Next: Group 2, with {}.", names(1).join(", ")));
}

#[test]
fn history_shows_the_class_under_its_present_names_and_resumes_or_deletes_any_match() {
    let mut family = Family::with_class(&without_camera(SETTINGS), "Mina, Otto, Pia");
    family.clicks(&["Home", "Play Dog Rush"]);
    family.score(Key::Num1, 1);
    family.clicks(&["Menu", "Home", "Class"]);
    for (other, rounds) in [("Otto", 2), ("Pia", 3)] {
        family.clicks(&["Mina", other, "Play!"]);
        family.score(Key::Num1, rounds);
        family.clicks(&["Menu", "Class"]);
    }
    family.clicks(&["Children", "Mina"]);
    family.type_in("Name", " B.");
    family.click("Change the name");
    family.until("renamed", |family| family.history().records().iter().all(|record| record.name != "Mina"));
    family.clicks(&["Close", "Home", "History"]);
    family.see("Mina B.. Played: 2. Wins: 1. Stickers: 4.");
    assert!(!family.shows("Ana"));

    let number = |family: &Family, name: &str| {
        1 + family.history().matches.iter().position(|past| past.players[1] == name).unwrap()
    };
    family.clicks(&[&format!("Delete match {}", number(&family, "Pia")), "Delete for good"]);
    family.see("Mina B.. Played: 1. Wins: 0. Stickers: 4.");
    family.clicks(&["Show: Every player", &format!("Resume match {}", number(&family, "Ben"))]);
    family.see("Ana has 2 bones.");
}

#[test]
fn closing_a_card_leaves_the_keyboard_on_that_child() {
    let mut family = Family::with_class(SETTINGS, "Mina, Otto, Pia");
    family.choose("Otto");
    family.tab_to("Close");
    family.press(Key::Escape);
    family.window.run_steps(3);
    family.press(Key::Tab);
    assert_eq!(family.props.stage().said.last().unwrap(), "Pia");
}

#[test]
fn a_class_of_format_1_opens_and_a_newer_or_broken_one_loses_nothing() {
    let mut family = Family::with_class_file(FORMAT_1);
    family.click("Class");
    family.hear("Next: Heat 2, with Cleo, Dan.");
    family.clicks(&["Children", "Ben"]);
    family.hear("Ben. frog, cap. Plays by touch, Head start +1. First match");
    assert_eq!(family.recordings(), ["Ben"]);

    for (from, to, why) in
        [("version = 1", "version = 2", "newer release"), ("\"Dan\"", "\"cleo\"", "Another child is called cleo")]
    {
        let text = FORMAT_1.replace(from, to);
        let mut family = Family::with_class_file(&text);
        family.see(why);
        family.click("Class");
        family.type_in("Type names, or paste a list", "Eve");
        family.click("Add to the class");
        assert_eq!(fs::read_to_string(family.register().unusable_list()).unwrap(), text);
        assert_eq!(family.recordings(), ["Ben"]);
    }
}

#[test]
fn a_journal_of_format_1_is_listed_and_resumed_beside_a_class() {
    let mut family = Family::with_class_file(FORMAT_1);
    fs::create_dir_all(family.folders.matches()).unwrap();
    let unfinished: Vec<_> =
        include_str!("../../fixtures/journals/format-1.jsonl").split_inclusive('\n').take(3).collect();
    fs::write(family.folders.matches().join("old.jsonl"), unfinished.concat()).unwrap();
    family.clicks(&["History", "Resume match 1"]);
    family.hear("Let's go on with our game.");
}
