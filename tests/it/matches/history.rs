//! Past matches: records, exports and deleting.

use std::fs;

use engine::journal::Keeping;
use household::history::History;
use tempfile::TempDir;

use super::journal::FORMAT_1;
use super::*;
use crate::command_line::pugeye;

/// The stored match, and a later one that Ben wins.
pub fn two_matches() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.jsonl"), FORMAT_1.replace("Cal", "=1+1")).unwrap();
    let mut game = Match::new(Options { keeping: Keeping::Folder(folder.path().into()), ..all_red() });
    game.see([Dog::Red, Dog::Blue, Dog::Red, Dog::Red, Dog::Red].into_iter().flat_map(|dog| round(BEN, dog)));
    folder
}

#[test]
fn records_add_up_over_matches() {
    let history = History::read(two_matches().path(), &games::listed()).unwrap();
    let ben = history.records().into_iter().find(|record| record.name == "Ben").unwrap();
    assert_eq!((ben.matches, ben.wins, ben.right, ben.attempts), (2, 1, 5, 6));
    assert_eq!(history.matches[0].record("Ben").median_reaction_s, Some(1.9));
    assert_eq!(history.matches[0].started(), "2024-02-29T18:05:00Z");
    assert_eq!(history.to_json()["matches"][1]["winner"], "Ben");
    assert!(history.unfinished().is_none());
}

#[test]
fn an_old_match_is_shown_as_it_was_scored_and_offered_if_unfinished() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.jsonl"), FORMAT_1.replace("[1,2,1]", "[1,3,1]")).unwrap();
    assert_eq!(
        History::read(folder.path(), &games::listed()).unwrap().unfinished().unwrap().rounds[0].scores,
        [1, 3, 1]
    );
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.jsonl"), FORMAT_1.replace("Ben", "=SUM(1,2)")).unwrap();
    let mut csv = Vec::new();
    History::read(folder.path(), &games::listed()).unwrap().write_csv(&mut csv).unwrap();
    let row = "1,2024-02-29T18:05:00Z,dog-rush,1,4.50,\"'=SUM(1,2)\",pull,red,red,right,1.900,2,";
    assert!(csv.starts_with(b"\xEF\xBB\xBFmatch,"), "Excel knows UTF-8 by its mark");
    assert_eq!(String::from_utf8(csv).unwrap().lines().nth(1), Some(row));
}

#[test]
fn a_deleted_player_leaves_no_name_and_the_others_keep_their_records() {
    let folder = two_matches();
    let mut others = History::read(folder.path(), &games::listed()).unwrap().records();
    others.retain(|record| !["Ana", "Zoé"].contains(&record.name.as_str()));
    assert_eq!(["ANA", "zoé"].map(|name| History::delete_player(folder.path(), name).unwrap()), [2, 1]);
    for file in fs::read_dir(&folder).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        assert!(!text.contains("Ana") && !text.contains("Zoé"));
    }
    assert_eq!(History::read(folder.path(), &games::listed()).unwrap().records(), others);
}

#[test]
fn deleting_everything_takes_damaged_journals_and_spares_other_files() {
    let folder = two_matches();
    fs::write(folder.path().join("damaged.jsonl"), FORMAT_1.replace("undo", "?")).unwrap();
    fs::write(folder.path().join("recipes.jsonl"), "{\"soup\":1}\n").unwrap();
    assert_eq!(History::delete_everything(folder.path()).unwrap(), 3);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_match_is_dated_by_the_local_clock_and_exported_in_utc() {
    let folder = two_matches();
    let history = |more: &[&str]| {
        pugeye(&[&["history", "--folder", folder.path().to_str().unwrap()], more].concat(), &[("TZ", "NZST-12")]).1
    };
    assert!(history(&[]).contains("2024-03-01 06:05"), "{}", history(&[]));
    assert!(history(&["--csv"]).contains("2024-02-29T18:05:00Z"));
}

#[test]
fn no_escape_code_in_a_journal_or_a_files_name_reaches_the_terminal() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "\u{1b}[2JB\u{9b}en");
    fs::write(folder.path().join("old.jsonl"), FORMAT_1.replace("\"Ben\"", &Value::from(name).to_string())).unwrap();
    if cfg!(unix) {
        fs::write(folder.path().join(format!("{name}.jsonl")), "a shopping list").unwrap();
    }
    let history =
        |more: &[&str]| pugeye(&[&["history", "--folder", folder.path().to_str().unwrap()], more].concat(), &[]);
    for more in [&[][..], &["--match", "1"], &["--csv"], &["--json"]] {
        let (_, out, err) = history(more);
        assert!(out.contains("[2JB") && !(out + &err).contains(['\u{1b}', '\u{9b}']), "{more:?}");
    }
    assert_eq!(serde_json::from_str::<Value>(&history(&["--json"]).1).unwrap()["matches"][0]["players"][1], name);
}
