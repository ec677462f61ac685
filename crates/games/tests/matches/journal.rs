//! The journal's file: resuming, undoing, and what is refused.

use std::fs;
use std::path::Path;

use dog_rush::VoidReason;
use engine::journal::{Keeping, Ruling, Scorebook, Seating};
use household::history::History;
use proptest::prelude::*;
use rules::Dog::{Blue, Red};
use tongues_out::Deed as PugDeed;

use super::*;

fn refusal(path: &Path) -> String {
    format!("{:#}", open(path).err().unwrap())
}

#[test]
fn a_journal_in_format_1_resumes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, FORMAT_1).unwrap();
    let book = open(file.path()).unwrap();
    assert_eq!([0, 1, 2, 3].map(|player| book.game().score(player)), [0, 2, 1, 1]);
    assert_eq!((book.name(3), book.ledger().called(), book.ledger().calls().len()), ("Zoé".into(), Some(Blue), 4));
}

#[test]
fn either_game_writes_every_field_that_format_1_has() {
    fn fields<G: Game>() -> Vec<String> {
        serde_json::to_value(setup::<G>()).unwrap().as_object().unwrap().keys().cloned().collect()
    }
    let header: Value = serde_json::from_str(FORMAT_1.lines().next().unwrap()).unwrap();
    let stored: Vec<_> = header["setup"].as_object().unwrap().keys().cloned().collect();
    assert_eq!([fields::<DogRush>(), fields::<TonguesOut>()], [stored.clone(), stored]);
}

#[test]
fn a_journal_cut_off_anywhere_resumes_from_its_whole_lines() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for length in (0..FORMAT_1.len()).step_by(23) {
        let kept = &FORMAT_1.as_bytes()[..length];
        fs::write(&file, kept).unwrap();
        open(file.path()).unwrap().call_goal(1.0, Red).unwrap();
        // A line is whole without its newline.
        let whole_lines = FORMAT_1.as_bytes()[..=length].iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(open(file.path()).unwrap().ledger().entries(), whole_lines.max(1), "{length}");
    }
}

/// As a tool such as `jq` writes it again, here with each line's keys sorted from Z to A.
fn reformatted(write: fn(serde_json::Value) -> String) -> String {
    let backwards = |line| {
        let mut line: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        line.sort_keys();
        write(line.into_iter().rev().collect())
    };
    FORMAT_1.lines().map(backwards).collect()
}

#[test]
fn a_journal_that_went_through_an_editor_loses_nothing_and_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let entries = FORMAT_1.lines().count() - 1;
    for text in [
        format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n")),
        format!("\n{}", FORMAT_1.replace('\n', " \n\n")),
        FORMAT_1.replace("\":", "\": ").replace('{', "{ "),
        FORMAT_1.trim_end().to_owned(),
        FORMAT_1.replace('\n', "\r"),
        reformatted(|line| format!("{line}\n")),
        reformatted(|line| format!("{line:#}\n")).trim_end().to_owned(),
    ] {
        fs::write(&file, &text).unwrap();
        open(file.path()).unwrap().call_goal(99.0, Red).unwrap();
        assert_eq!(open(file.path()).unwrap().ledger().entries(), entries + 1, "{text}");
        assert!(fs::read_to_string(&file).unwrap().starts_with(&text));
    }
}

#[test]
fn a_file_that_cannot_be_resumed_is_refused_and_left_as_it_is() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, cause) in [
        (FORMAT_1.replacen(":1,", ":2,", 1) + "{\"torn", "newer release"),
        (FORMAT_1.replacen(":1,", ": 2,", 1), "newer release"),
        (reformatted(|line| format!("{line}\n")).replace("journal\":1", "journal\":2"), "newer release"),
        (FORMAT_1.replace('\n', "\r").replacen("\"called\",", "\"cal", 1), "is damaged"),
        (FORMAT_1.to_owned() + "{\"entry\":\n", "is damaged"),
        ("a shopping list".into(), "not a Pugeye journal"),
        (FORMAT_1.replacen("\"called\",", "\"cal", 1), "line 2 is damaged"),
        (FORMAT_1.replace("pink", "rose"), "is damaged: unknown variant `rose`"),
        (FORMAT_1.replace("Ben", "Bob"), "other players"),
        (FORMAT_1.replace("[1,2,1]", "[1,3,1]"), "this release's rules"),
    ] {
        fs::write(&file, &text).unwrap();
        assert!(refusal(file.path()).contains(cause), "{}", refusal(file.path()));
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
    assert!(refusal(&file.path().join("below-a-file.jsonl")).contains("choose another file"));
}

#[test]
fn a_second_copy_cannot_write_or_delete_a_match_in_play() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    let mut first = open(&path).unwrap();
    first.play(1.0, pull_deed(0, Red)).unwrap();
    assert!(refusal(&path).contains("another copy"));
    assert!(
        History::delete_player(folder.path(), "Ana").is_err() && History::delete_everything(folder.path()).is_err()
    );
    assert_eq!(History::read(folder.path(), &games::listed()).unwrap().matches.len(), 1);
    drop(first);
    assert_eq!(open(&path).unwrap().game().score(0), 2);
}

#[test]
fn a_correction_can_end_the_game_early_and_be_undone() {
    let mut book = Scorebook::open(setup::<DogRush>(), &Keeping::Nowhere).unwrap();
    for player in [1, 0, 0, 2] {
        book.play(1.0, pull_deed(player, Red)).unwrap();
    }
    let before = book.ledger().calls().to_vec();
    book.correct(0, Some(pull_deed(0, Red))).unwrap();
    assert_eq!((book.game().winner(), book.ledger().calls()[3].outcome.ruling), (Some(0), Ruling::Ignored));
    book.undo().unwrap();
    assert_eq!((book.game().winner(), book.ledger().calls()), (None, &before[..]));
    assert!(book.correct(0, Some(pull_deed(7, Red))).is_err() && book.correct(9, None).is_err());
    book.redo().unwrap();
    assert_eq!(book.game().winner(), Some(0));
}

#[test]
fn a_recording_goes_on_from_wherever_its_journal_ends() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let play = || {
        let setup = Setup { recording_ms: Some(60_000), ..tongues().setup };
        let mut game = Match::new(Options { keeping: Keeping::File(file.path().into()), ..Options::new(setup) });
        game.see(super::squeezes::whole_game())
    };
    let (events, journal) = (play(), fs::read_to_string(&file).unwrap());
    for entries in [1, 2, 9, 20] {
        fs::write(&file, journal.split_inclusive('\n').take(1 + entries).collect::<String>()).unwrap();
        assert_eq!(play(), events[entries..]);
        assert_eq!(fs::read_to_string(&file).unwrap(), journal);
    }
    assert!(play().is_empty());
}

/// One in six is a joining or a leaving. `of_game` is given a number below 10, a player and a toss.
fn any_deed<G: Game>(of_game: fn(u8, usize, bool) -> G::Deed) -> impl Strategy<Value = G::Deed> {
    (0..12u8, 0..4usize, any::<bool>()).prop_map(move |(kind, player, toss)| match kind {
        10 => Seating::Join(format!("Guest {player}@{}", player + 1).parse().unwrap()).into(),
        11 => Seating::Leave { player }.into(),
        _ => of_game(kind, player, toss),
    })
}

fn dog_deed(kind: u8, player: usize, red: bool) -> Deed {
    match kind {
        0 | 1 => Deed::Foul { player },
        2 | 3 => Deed::Void { reason: VoidReason::NoPull },
        _ => pull_deed(player, if red { Red } else { Blue }),
    }
}

fn pug_deed(kind: u8, player: usize, red: bool) -> PugDeed {
    let color = Color::new(if red { "red" } else { "blue" });
    match kind {
        0 => PugDeed::Keep { player, owner: None },
        1..4 => PugDeed::Roll { player, dice: [color.clone(), color] },
        _ => PugDeed::Reveal { color, owner: player.checked_sub(2), pug: None },
    }
}

fn replays_to_the_same_state<G: Game>(steps: Vec<(i32, usize, G::Deed)>) -> Result<(), TestCaseError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let open = || Scorebook::open(setup::<G>(), &Keeping::File(file.path().into())).unwrap();
    let mut book = open();
    for (kind, index, deed) in steps {
        let before = (book.ledger().clone(), book.game().clone(), fs::read(&file).unwrap());
        let done = match kind {
            0 => book.undo(),
            1 => book.redo(),
            2 => book.correct(index, Some(deed)),
            3 => book.correct(index, None),
            _ => book.play(index as f64 / 30.0, deed).map(drop),
        };
        let after = (book.ledger().clone(), book.game().clone(), fs::read(&file).unwrap());
        prop_assert!(after.2.starts_with(&before.2) && (done.is_ok() || after == before));
    }
    let left = (book.ledger().clone(), book.game().clone());
    drop(book);
    let resumed = open();
    prop_assert_eq!((resumed.ledger().clone(), resumed.game().clone()), left);
    Ok(())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_replayed_journal_gives_the_same_state(
        leads in prop::collection::vec((0..10, 0..8usize, any_deed::<DogRush>(dog_deed)), 0..40),
        pugs in prop::collection::vec((0..10, 0..8usize, any_deed::<TonguesOut>(pug_deed)), 0..40),
    ) {
        replays_to_the_same_state::<DogRush>(leads)?;
        replays_to_the_same_state::<TonguesOut>(pugs)?;
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn junk_is_refused_or_read_and_never_rewritten(
        damage in prop::collection::vec((0..FORMAT_1.len(), prop_oneof![any::<u8>(), b'0'..=b'9']), 1..3),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut bytes) = (folder.path().join("junk.jsonl"), FORMAT_1.as_bytes().to_vec());
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        fs::write(&path, &bytes).unwrap();
        let resumed = open(&path).is_ok();
        let history = History::read(folder.path(), &games::listed()).unwrap();
        history.write_csv(Vec::new()).unwrap();
        prop_assert_eq!(history.matches.len() + history.unreadable.len(), 1);
        prop_assert!(!resumed || history.unreadable.is_empty());
        prop_assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
