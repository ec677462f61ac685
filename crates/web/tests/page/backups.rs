//! Everything as one file, and files that must change nothing.

use std::path::{Path, PathBuf};

use base::archive::{self, Files};
use household::history::{History, Register};

use super::*;

const FORMAT_1: &[u8] = include_bytes!("../../../../tests/fixtures/backups/format-1.zip");
const INDEX: &str = "pugeye-backup.toml";

fn files_under(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let read = |path: PathBuf| fs::read(&path).map_or_else(|_| files_under(&path), |bytes| vec![(path.clone(), bytes)]);
    base::disk::list(folder).unwrap().into_iter().flat_map(read).collect()
}

fn unpacked(backup: &[u8]) -> Files {
    archive::unpack(backup, INDEX).unwrap().unwrap()
}

/// The fixture with one file more, or in place of its own.
fn with(name: &str, contents: &[u8]) -> Vec<u8> {
    let mut files = unpacked(FORMAT_1);
    if files.insert(name.into(), contents.to_vec()).is_none() {
        let index = String::from_utf8_lossy(&files[INDEX]).replace("files = [", &format!("files = ['{name}',"));
        files.insert(INDEX.into(), index.into());
    }
    archive::pack(&files).unwrap()
}

impl Phone {
    fn at_history() -> Self {
        let mut phone = Self::new();
        phone.tap(&["History"]);
        phone
    }

    fn restore(&mut self, backup: &[u8]) {
        self.choose_file("Restore a backup", "chosen.zip", backup);
    }

    fn children(&self) -> Vec<String> {
        let class = Register::in_data_folder(&folders(&self.home).data, &games::listed()).load().unwrap();
        class.children.into_iter().map(|child| child.name).collect()
    }

    fn matches(&self) -> usize {
        History::read(&folders(&self.home).matches(), &games::listed()).unwrap().matches.len()
    }
}

#[test]
fn format_1_is_restored_whole_and_saved_again_as_it_was() {
    let mut phone = Phone::at_history();
    phone.restore(FORMAT_1);
    phone.sees("The backup is restored. Matches added: 1.");
    phone.sees("Cleo");
    let backup = phone.download("Save everything");
    let (saved, stored) = (unpacked(&backup), unpacked(FORMAT_1));
    assert!(saved.keys().eq(stored.keys()));
    for name in ["matches/1.jsonl", "names/2-00c0ffee.wav", "profiles/dog-rush.toml"] {
        assert_eq!(saved[name], stored[name], "{name}");
    }

    let mut other = Phone::at_history();
    other.choose_file("Open a match or a profile", "backup.zip", &backup);
    assert_eq!(other.download("Save everything"), backup);
    other.restore(FORMAT_1);
    other.sees("Matches added: 0.");
    other.tap(&["Home"]);
    other.sees("Ana, Ben");
}

#[test]
fn what_is_there_is_replaced_only_on_the_users_word() {
    let mut phone = Phone::new();
    phone.tap(&["Play Dog Rush", "Keep score without a camera", "Start!", "red", "Player 1", "red", "Menu", "Home"]);
    phone.tap(&["Class"]);
    phone.fill("Type names, or paste a list", "Zoe");
    phone.tap(&["Add to the class", "Home", "History"]);
    let before = files_under(phone.home.path());
    phone.restore(FORMAT_1);
    phone.sees("differ from the backup's: the settings, the class.");
    phone.tap(&["Close"]);
    assert_eq!(files_under(phone.home.path()), before);

    phone.restore(FORMAT_1);
    phone.tap(&["Keep mine"]);
    let now = files_under(phone.home.path());
    assert!(before.iter().all(|file| now.contains(file)) && phone.matches() == 2);

    phone.restore(FORMAT_1);
    phone.tap(&["Replace mine for good"]);
    assert_eq!((phone.children(), phone.matches()), (["Ana", "Ben", "Cleo", "Dan"].map(String::from).to_vec(), 2));
}

#[test]
fn a_match_does_not_come_twice_because_a_player_was_deleted() {
    let mut phone = Phone::at_history();
    phone.restore(FORMAT_1);
    History::delete_player(&folders(&phone.home).matches(), "Cal").unwrap();
    phone.restore(FORMAT_1);
    phone.sees("Matches added: 0.");
    assert!(phone.matches() == 1 && !phone.shows("Cal"));
}

#[test]
fn a_damaged_foreign_or_newer_file_changes_nothing() {
    let journal = &unpacked(FORMAT_1)["matches/1.jsonl"];
    let mut lacking = unpacked(FORMAT_1);
    lacking.remove("class.toml");
    let mut flipped = FORMAT_1.to_vec();
    flipped[100] ^= 1;
    let mut cases = vec![
        (b"notes".to_vec(), "is not a Pugeye backup"),
        (archive::pack(&Files::from([("notes.txt".into(), Vec::new())])).unwrap(), "is not a Pugeye backup"),
        (FORMAT_1[..FORMAT_1.len() / 2].to_vec(), "damaged or cut short"),
        (flipped, "damaged or cut short"),
        (archive::pack(&lacking).unwrap(), "class.toml is missing"),
        (with(INDEX, b"version = 2"), "newer release"),
        (with("settings.toml", b"version = 1\nlook = 3"), "settings.toml: line 2"),
        (with("profiles/dog-rush.toml", b"version = 9"), "newer release"),
        (with("matches/2.jsonl", b"notes"), "not a Pugeye journal"),
    ];
    let outside = ["../a.jsonl", "matches/../../a.jsonl", r"matches/..\a.jsonl", "matches//a.jsonl", "names/C:a.wav"];
    cases.extend(outside.map(|name| (with(name, journal), "no backup holds such a file")));
    for (file, why) in cases {
        let mut phone = Phone::at_history();
        phone.restore(&file);
        phone.sees(why);
        phone.sees("nothing was changed");
        assert_eq!(files_under(phone.home.path()), []);
    }
}

#[test]
fn a_backup_that_was_unpacked_and_packed_again_in_a_folder_still_opens() {
    let moved = unpacked(FORMAT_1).into_iter().map(|(name, contents)| (format!("pugeye-backup/{name}"), contents));
    let mut phone = Phone::at_history();
    phone.restore(&archive::pack(&moved.collect()).unwrap());
    phone.sees("Matches added: 1.");
}

#[test]
fn a_backup_chooses_no_camera_microphone_or_file_for_the_device() {
    let settings = "version = 1\nonline_voice = true\ncamera.source = 'phone.test'\nhearing = { on = true, folder = '/elsewhere' }";
    let journal = String::from_utf8_lossy(&unpacked(FORMAT_1)["matches/1.jsonl"])
        .replace(r#""seat":6"#, r#""seat":6,"needs":{"recording":"/elsewhere/a.wav"}"#);
    for backup in [with("settings.toml", settings.as_bytes()), with("matches/1.jsonl", journal.as_bytes())] {
        let mut phone = Phone::at_history();
        phone.restore(&backup);
        phone.sees("Matches added: 1.");
        for (path, contents) in files_under(phone.home.path()) {
            let text = String::from_utf8_lossy(&contents);
            let theirs = ["phone.test", "elsewhere", "online_voice = true", "\non = true"];
            assert!(!theirs.iter().any(|word| text.contains(word)), "{path:?}");
        }
    }
}

#[test]
fn a_file_that_cannot_be_read_is_left_out_and_named() {
    let mut phone = Phone::at_history();
    phone.restore(FORMAT_1);
    fs::write(folders(&phone.home).matches().join("torn.jsonl"), "notes\n").unwrap();
    assert!(unpacked(&phone.download("Save everything")).keys().eq(unpacked(FORMAT_1).keys()));
    phone.sees("The backup lacks one file.");
    phone.sees("torn.jsonl");
}
