//! What the dashboard stores, and what it deletes.

use std::path::Path;

use dog_rush::DogRush;
use serde_json::json;
use tongues_out::TonguesOut;

use super::*;

/// Every file under a folder, with its contents.
pub(super) fn files(folder: &Path) -> Vec<(String, String)> {
    let read = |path: std::path::PathBuf| match fs::read(&path) {
        Ok(bytes) => vec![(path.file_name().unwrap().to_string_lossy().into(), String::from_utf8_lossy(&bytes).into())],
        Err(_) => files(&path),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().flat_map(|entry| read(entry.path())).collect()
}

fn has_file(family: &Family, name: &str) -> bool {
    files(family.home.path()).iter().any(|file| file.0 == name)
}

fn one_round() -> Family {
    let mut family = Family::with_settings(SETTINGS);
    family.click("Play Dog Rush");
    family.click("red");
    family.see("Find the red dog!");
    family.round(&[(12, Dog::Red, 0.0)]);
    family.see("Ben has 3 bones.");
    family
}

#[test]
fn an_unfinished_match_is_offered_after_a_crash() {
    let mut family = one_round().restart();
    family.see("Dog Rush is not finished: Ana, Ben");
    family.click("Resume the match");
    family.see("Ben has 3 bones.");
}

#[test]
fn a_clip_is_stored_only_when_asked_for_and_goes_with_its_players() {
    for deletion in ["Delete Ben", "Delete everything"] {
        let mut family = one_round();
        assert_eq!(files(family.home.path()).len(), 2, "only the settings and the journal");
        family.clicks(&["Fix a call", "That call was wrong: make a file of it", "Call 1: It was Ana"]);
        family.hear("one picture. It has no name and no sound. It also holds");
        family.clicks(&["Play the clip", "Close"]);
        // The referee has a thread of its own, and the next correction is made to the call as it is shown.
        family.see("Ana has 2 bones.");
        family.click("Undo");
        family.see("Ben has 3 bones.");
        assert_eq!(files(family.home.path()).len(), 2, "nothing until it is saved");
        assert!(family.report("Call 1: The dog was blue").contains_key("clip.avi"));
        let earlier = History::reports_of(&family.history().matches[0].path).join("wrong-call-1/clip.avi");
        base::disk::write(&earlier, b"from an earlier release").unwrap();
        family.see("Ben has 1 bone.");
        family.clicks(&["Menu", "Home", "History", "Show the rounds of match 1"]);
        for export in ["Export as CSV", "Export as JSON"] {
            family.clicks(&[export, "pugeye-exports", "Save here"]);
        }
        family.see("1. Ben pulled the blue dog. Wrong. (1–1)");
        family.see("Accuracy, match by match: 0%");
        assert!(
            ["clip.avi", "pugeye-dog-rush-report-1.zip", "pugeye-history-1.csv", "pugeye-history-1.json"]
                .iter()
                .all(|name| has_file(&family, name))
        );

        family.click(deletion);
        family.hear("Are you sure?");
        family.click("Delete for good");
        family.until("deleted", |family| !family.shows("Ben"));
        assert!(
            files(family.home.path())
                .iter()
                .all(|(name, text)| name != "clip.avi" && !name.ends_with(".zip") && !text.contains("Ben"))
        );
        assert_eq!(family.shows("Ana"), deletion == "Delete Ben");
    }
}

fn labels(report: &Files, game: &str) -> serde_json::Value {
    serde_json::from_slice(&report[&format!("{game}/table/photos.json")]).unwrap()
}

#[test]
fn a_box_check_saves_pictures_and_answers_only_when_asked() {
    let mut family = Family::with_settings(SETTINGS);
    let seen = |name| (Color::new(name), glam::Vec2::splat(10.0));
    family.props.stage().view.dice = vec![seen("red"), seen("blue")];
    family.props.stage().view.tongues = vec![seen("red")];
    family.click("Check my box: Tongues Out!");
    family.happens([squeeze(6, 1, &["red"])]);
    family.click("green");
    assert!(!family.folders.box_checks().exists());

    family.clicks(&["Keep the pictures and my answers", "The table is clear", "The pieces are out"]);
    for truth in ["pink", "There was none"] {
        family.happens([squeeze(6, 1, &["red"])]);
        family.click(truth);
    }
    assert!(!family.folders.data.exists());
    family.click("Save as a file");
    family.see("Picture, 1 / 4: more");
    let report = family.save_report();
    let names: Vec<_> = report.keys().map(|name| name.trim_start_matches("tongues-out/table/")).collect();
    assert_eq!(names, ["profile.toml", "report.json", "01.jpg", "02.jpg", "empty.jpg", "photos.json", "pieces.jpg"]);
    let label = |tongues: &[&str]| json!({"dice": ["blue", "red"], "tongues": tongues, "confirmed": "tongues"});
    assert_eq!(labels(&report, "tongues-out"), json!({"01.jpg": label(&["pink"]), "02.jpg": label(&[])}));
}

#[test]
fn a_reported_dog_is_saved_as_a_labelled_picture_but_a_reported_player_is_not() {
    let mut family = one_round();
    assert!(!family.report("Call 1: It was Ana").contains_key("dog-rush/table/photos.json"));
    let label = &labels(&family.report("Call 1: The dog was blue"), "dog-rush")["01.jpg"];
    assert_eq!((&label["leads"], &label["confirmed"]), (&json!([{"dog": "blue", "ball": [240, 144]}]), &json!("dog")));
}

#[test]
fn the_history_is_spoken_and_its_pages_turn_by_key() {
    let mut family = one_round();
    family.clicks(&["Menu", "Home", "History"]);
    family.hear("Ana. Dog Rush: 0 wins in 1 match. Ben.");
    family.window.set_size(vec2(512.0, 320.0));
    let top = |family: &Family| family.control("Home").unwrap().rect().top();
    for (key, is_in_view) in [(Key::PageDown, false), (Key::PageUp, true)] {
        family.press(key);
        family.until("turned", |family| (top(family) >= 0.0) == is_in_view);
    }
}

#[test]
fn an_export_goes_to_the_chosen_folder_and_replaces_nothing() {
    let mut family = one_round();
    let class = family.folders.personal[0].join("Class");
    fs::create_dir(&class).unwrap();
    fs::write(class.join("pugeye-history-1.csv"), "marks").unwrap();
    family.clicks(&["Menu", "Home", "History", "Export as CSV", "Folder Class", "Save here"]);
    family.hear("pugeye-history-2.csv");
    let read = |number| fs::read_to_string(class.join(format!("pugeye-history-{number}.csv"))).unwrap();
    assert!(read(1) == "marks" && read(2).contains("Ben,pull,red,red,right"), "{}", read(2));

    family.click("Export as JSON");
    family.type_in("Path", "/Class/pugeye-history-1.csv");
    family.click("Save here");
    family.see("Cannot write in");
    assert_eq!(read(1), "marks");
}

#[test]
fn a_phones_password_reaches_the_phone_and_never_the_screen() {
    let mut family = Family::first_start();
    family.click("Play Dog Rush");
    family.type_in("Address, such as http://192.168.1.20:8080/video", "phone.test/video");
    family.type_in("User name, if it asks for one", "ana");
    family.type_in("Password, if it asks for one", "secret/1");
    family.click("Connect");
    family.see("Use http://***@phone.test/video");
    assert!(!family.shows("secret"));
    family.click("Use http://***@phone.test/video");
    assert!(family.props.stage().opened.contains(&"http://ana:secret%2F1@phone.test/video".to_owned()));

    let mut family = family.restart();
    family.props.stage().unplugged = true;
    family.click("Play Dog Rush");
    family.see("Cannot open http://***@phone.test");
    assert!(!family.shows("secret"));
}

#[test]
fn settings_of_format_1_read_back_as_they_were_written() {
    let family = Family::with_settings(SETTINGS);
    let settings = family.settings();
    assert_eq!((settings.voice.speed, settings.lineup(TonguesOut::id()).listener), (1.5, 1));
    assert_eq!(settings.lineup(DogRush::id()).setup::<DogRush>().unwrap().variant.head_starts, [(1, 2)]);
    assert!(settings.lineup(TonguesOut::id()).setup::<TonguesOut>().unwrap().variant.steal);
    settings.save(&family.folders.settings()).unwrap();
    assert_eq!(family.settings(), settings);
}

#[test]
fn a_dog_in_the_settings_may_be_typed_in_any_letter_case_and_an_unknown_one_is_explained() {
    let lineup = Family::with_settings(&SETTINGS.replace("\"pink\"", "\" PINK\"")).settings().lineup(DogRush::id());
    assert_eq!(lineup.setup::<DogRush>().unwrap().variant.dogs, Dog::ALL);
    Family::with_settings(&SETTINGS.replace("\"pink\"", "\"mauve\"")).see("unknown variant `mauve`");
}

#[test]
fn newer_settings_are_left_alone_and_broken_ones_are_explained() {
    let newer = SETTINGS.replace("version = 1", "version = 2");
    let mut family = Family::with_settings(&newer);
    family.see("newer release");
    family.click("Settings");
    family.click("Colours: Dark");
    assert_eq!(fs::read_to_string(family.folders.settings()).unwrap(), newer);

    let broken = SETTINGS.replace("seat = 6", "seat = 13");
    let mut family = Family::with_settings(&broken);
    family.see("line 23: 13 is not a seat");
    family.clicks(&["Settings", "Colours: Dark", "Close"]);
    assert_eq!(fs::read_to_string(family.folders.unusable_settings()).unwrap(), broken);
    family.clicks(&["History", "Delete everything", "Delete for good"]);
    family.until("deleted", |family| !family.folders.unusable_settings().exists());
}
