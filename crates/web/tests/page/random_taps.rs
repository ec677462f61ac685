//! Whatever is tapped, and whenever the page is reloaded, all that is shown and stored agrees with the journals.

use household::class::{Class, Sticker};
use household::history::{History, PastMatch, Register};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

const STEPS: usize = 700;

impl Phone {
    fn stored(&self) -> (History, Class) {
        let (folders, games) = (folders(&self.home), games::listed());
        let class = Register::in_data_folder(&folders.data, &games).load().unwrap();
        (History::read(&folders.matches(), &games).unwrap(), class)
    }

    /// Each name on the scoreboard with its score, and the journal that it should come from.
    fn scoreboard(&self) -> Option<(Vec<(String, u8)>, String)> {
        let board = within(&self.tree).into_iter().find(|node| node.tag == "ul")?;
        let score = |card: &Node| (text_of(&card.children[1]), text_of(&card.children[2]).parse().unwrap());
        let mark: serde_json::Value = serde_json::from_slice(&fs::read(self.bookmark()).ok()?).ok()?;
        Some((board.children.iter().map(score).collect(), mark["journal"].as_str()?.to_owned()))
    }

    /// Returns how many fixtures have been decided by a match.
    fn check(&self) -> usize {
        let (history, class) = self.stored();
        assert_eq!(history.unreadable, []);
        let find = |key: &str| history.matches.iter().find(|past| History::key_of(&past.path) == key);
        let winner_of = |past: &PastMatch| Some(class.called(past.winner.as_ref()?)?.id);
        if let Some((shown, journal)) = self.scoreboard()
            && let Some(past) = find(&History::key_of(journal.as_ref()))
            && let Some(last) = past.rounds.last()
        {
            for (name, score) in shown {
                let player = past.players.iter().rposition(|other| *other == name).unwrap();
                assert_eq!(score, last.scores[player], "{name}");
            }
        }
        for child in &class.children {
            for (sticker, past) in child.stickers.iter().filter_map(|(sticker, key)| Some((sticker, find(key)?))) {
                assert!(past.winner.is_some() && past.players.contains(&child.name), "{sticker:?} of {}", child.name);
                assert!(*sticker != Sticker::Winner || winner_of(past) == Some(child.id));
            }
        }
        let fixtures = class.tournament.iter().flat_map(|tournament| tournament.stages.iter().flatten());
        let played: Vec<_> = fixtures.filter_map(|fixture| Some((fixture, find(fixture.key.as_ref()?)?))).collect();
        for (fixture, past) in &played {
            assert_eq!((fixture.decided, fixture.winner), (past.winner.is_some(), winner_of(past)), "{fixture:?}");
        }
        played.iter().filter(|(fixture, _)| fixture.decided).count()
    }
}

/// Mostly what moves a tournament on, or no match would ever be won.
fn appeal(button: &Node) -> f32 {
    let (name, class) = (name_of(button), button.attributes.get("class").map_or("", String::as_str));
    match () {
        // A demo has no frames here, and the names above are English.
        () if name.starts_with("Watch the demo") || name.starts_with("Language") => 0.0,
        () if name.starts_with("Delete") || name.contains("leaves") => 0.1,
        () if name == "red" || name.starts_with("Play: ") => 40.0,
        () if ["Class", "Tournament", "Close", "Start!"].contains(&name.as_str()) || class == "primary" => 12.0,
        () if button.attributes.contains_key("aria-keyshortcuts") => 3.0,
        () => 1.0,
    }
}

#[test]
fn the_scores_the_class_and_the_tournament_always_agree_with_the_journals() {
    let mut decided = 0;
    for seed in 0..4 {
        let (mut phone, mut rng, mut most) = (Phone::new(), StdRng::seed_from_u64(seed), 0);
        phone.tap(&["Class"]);
        phone.fill("Type names, or paste a list", "Ana, Ben, Cleo and Dev");
        phone.tap(&[
            "Add to the class",
            "Groups",
            "Children in a group: 2",
            "Make groups",
            "Tournament",
            "Start the tournament",
        ]);
        for _ in 0..STEPS {
            let button = *phone.buttons().choose_weighted(&mut rng, |button| appeal(button)).unwrap();
            let key = button.attributes["data-key"].clone();
            // The test's output is shown only when it fails.
            println!("{seed}: {}", name_of(button));
            match rng.random_range(0..100) {
                0..4 => phone = phone.reload(),
                4 => phone = phone.restart(),
                5..20 => (0..2).for_each(|_| phone.send(key.clone(), "")),
                _ => phone.send(key, ""),
            }
            most = most.max(phone.check());
        }
        decided += most;
    }
    assert!(decided >= 2, "only {decided} fixtures were played to their end");
}
