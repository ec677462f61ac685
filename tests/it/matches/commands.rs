//! `pugeye referee` and `pugeye history` as a user runs them.

use engine::journal::{Entrant, Party};
use proptest::prelude::*;

use super::*;
use crate::command_line::pugeye;

#[test]
fn a_match_that_cannot_start_gets_one_line_with_the_cause() {
    let long_name = format!("dog-rush --players {}@6,Ben@9", "a".repeat(41));
    for (line, cause) in [
        ("tongues-out --players A@1,B@2,C@3,D@4,E@5", "at most 4 players"),
        ("dog-rush --players Ana@6", "at least 2 players"),
        ("Dog-Rush --players Ana@6,Ben@6", "both in seat 6"),
        ("dog-rush --players Ana@6, Ben@6", "Ana and Ben are both in seat 6"),
        ("dog-rush --players Ana@6,ana@9", "two players are called"),
        ("dog-rush --players Ana@13,Ben@9", "such as Ana@6"),
        (&long_name, "at most 40 characters"),
        ("dog-rush --players Ana@6,Ben@9 --dogs RED,blue", "3 to 6 dogs"),
        ("dog-rush --players Ana@6,Ben@9 --head-start Ana=4", "1 to 3 bones"),
        ("dog-rush --players Ana@6,Ben@9 --steal", "--steal is not for dog-rush"),
    ] {
        let args: Vec<_> = "referee --source none.mp4 --game".split(' ').chain(line.split(' ')).collect();
        let (code, out, err) = pugeye(&args, &[]);
        assert!(code != 0 && out.is_empty() && err.lines().count() == 1 && err.contains(cause), "{line}: {err}");
    }
}

#[test]
fn players_are_listed_with_any_separator_and_a_slip_never_becomes_a_name() {
    let clean = ["Ana@9", "Mary Lou@3", "Zoë@12"].map(|one| one.parse::<Entrant>().unwrap());
    for typed in [
        "Ana@9 Mary Lou@3, Zoë@12",
        " Ana @ 9;Mary Lou@03 ;\u{a0}Zoë@12,",
        "Ana@9\r\nMary Lou@3 & Zoë@12",
        "Ana@9 et Mary Lou@3, and Zoë@12",
    ] {
        assert_eq!(typed.parse::<Party>().unwrap().0, clean, "{typed}");
    }
    for typed in ["Ana@9Ben@3", "Ana@9.Ben@3", "Ana, Ben@3", "Ana@ Ben@3", "Ana@9 Ben", "Ana@9:30 Ben@3"] {
        assert!(typed.parse::<Party>().unwrap_err().to_string().contains("such as Ana@6"), "{typed}");
    }
}

#[test]
fn a_match_is_logged_without_names_in_the_file_that_the_doctor_names() {
    let home = tempfile::tempdir().unwrap();
    frame(0.0).image.save(home.path().join("1.png")).unwrap();
    let folder = home.path().to_str().unwrap();
    let run = |line: &str| {
        pugeye(&line.split(' ').chain(["--source", folder]).collect::<Vec<_>>(), &[("PUGEYE_HOME", folder)]).1
    };
    assert!(run("referee --game dog-rush --players Zelda@6,Ben@9").contains("Zelda"));
    let report = run("doctor");
    let log = std::fs::read_to_string(report.lines().find_map(|line| line.strip_prefix("Log: ")).unwrap()).unwrap();
    assert!(log.contains("dog-rush") && !log.contains("Zelda"), "{log}");
}

#[test]
fn history_lists_exports_and_deletes() {
    let folder = two_matches();
    let history =
        |more: &[&str]| pugeye(&[&["history", "--folder", folder.path().to_str().unwrap()], more].concat(), &[]).1;
    assert!(history(&[]).contains("won by Ben"));
    assert!(history(&["--match", "1"]).contains("pulled green for pink"));
    assert_eq!(history(&["--csv"]).lines().count(), 1 + 4 + 5);
    history(&["--delete-player", "Ben"]);
    assert!(history(&["--json"]).contains("Ana") && !history(&["--json"]).contains("Ben"));
    history(&["--delete-everything"]);
    assert_eq!(history(&[]), "No match has been played yet.\n");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_players_that_are_accepted_can_play(players in prop::collection::vec("(?s).{0,12}@?[0-9]{0,2}", 2..4)) {
        let players: Vec<Entrant> = players.iter().filter_map(|text| text.parse().ok()).collect();
        let setup = Setup::<DogRush>::new(players);
        if setup.check().is_ok() {
            prop_assert_eq!(Match::new(Options::new(setup)).last_words().lines().count(), 1);
        }
    }
}

#[test]
fn a_match_resumes_without_the_flags_of_its_house_rules_but_not_with_others() {
    let folder = tempfile::tempdir().unwrap();
    frame(0.0).image.save(folder.path().join("1.png")).unwrap();
    let journal = folder.path().join("match.jsonl");
    let referee = |flags: &str| {
        let places = ["--source", folder.path().to_str().unwrap(), "--journal", journal.to_str().unwrap()];
        let line = "referee --game dog-rush --players Ana@6,Ben@9".split(' ').chain(places);
        pugeye(&line.chain(flags.split_whitespace()).collect::<Vec<_>>(), &[])
    };
    for flags in ["--head-start Ana=3 --dogs red,blue,pink", "", "--head-start Ana=3"] {
        let (code, _, err) = referee(flags);
        assert_eq!(code, 0, "{flags}: {err}");
    }
    assert!(referee("--head-start Ben=3").2.contains("other rules"));
}

#[test]
fn a_match_alone_is_resumed_without_its_flag() {
    for (game, flag) in [("dog-rush", "--against-clock 4"), ("tongues-out", "--against-pugeye 3")] {
        let folder = tempfile::tempdir().unwrap();
        frame(0.0).image.save(folder.path().join("1.png")).unwrap();
        let journal = folder.path().join("match.jsonl");
        for flag in [flag, ""] {
            let places = ["--source", folder.path().to_str().unwrap(), "--journal", journal.to_str().unwrap()];
            let line = ["referee", "--game", game, "--players", "Ana@6"].into_iter().chain(places);
            let (code, out, err) = pugeye(&line.chain(flag.split_whitespace()).collect::<Vec<_>>(), &[]);
            assert!(code == 0 && out.contains("house rule"), "{game} {flag}: {out}{err}");
        }
    }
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
