//! Past matches: records, exports and deleting.

use std::fs;

use household::history::History;

use super::*;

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
