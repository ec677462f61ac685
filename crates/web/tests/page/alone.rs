//! A child who cannot read, and has never played, plays each game alone with no camera.

use household::history::{History, Register};

use super::*;

const COLORS: [&str; 6] = ["blue", "yellow", "green", "pink", "red", "orange"];
const ROWS: [&str; 3] = ["Near row", "Middle row", "Back row"];
const COLUMNS: [&str; 4] = ["far left", "left", "right", "far right"];

/// What a node draws, without its words.
fn pictures(node: &Node) -> Vec<&String> {
    within(node).into_iter().filter_map(|node| node.attributes.get("src").or(node.attributes.get("href"))).collect()
}

impl Phone {
    /// The name only says which control is meant. It must have a picture that no other on the screen has.
    #[track_caller]
    fn tap_pictures(&mut self, names: &[&str]) {
        for name in names {
            let buttons = self.buttons();
            let own = buttons.iter().find(|button| name_of(button) == *name).map(|button| pictures(button));
            let Some(own) = own.filter(|own| !own.is_empty()) else {
                panic!("no picture for {name}: {}", text_of(&self.tree))
            };
            assert_eq!(buttons.iter().filter(|button| pictures(button) == own).count(), 1, "{name} has a twin");
            self.tap(&[name]);
        }
    }

    /// Gives the dog's colour once the time has passed.
    fn search(&mut self, seconds: f64) -> &'static str {
        self.tap_pictures(&["Go!"]);
        self.page.handle(Event::Tick { elapsed_s: seconds }, Vec::new());
        self.look();
        ["yellow", "blue", "red"].into_iter().find(|dog| self.shows(&format!("Find the {dog} dog!"))).unwrap()
    }

    fn find_dogs(&mut self, rounds: usize, seconds: f64) {
        for _ in 0..rounds {
            let dog = self.search(seconds);
            self.tap_pictures(&[dog]);
        }
    }
}

#[test]
fn against_the_clock_a_best_time_is_set_beaten_and_kept_in_the_history() {
    let mut phone = Phone::new();
    phone.tap_pictures(&["Play alone: Dog Rush", "Frog", "3 leads"]);
    phone.sees("House rule: Against the clock");
    phone.find_dogs(1, 1.0);
    let mut phone = phone.reload();
    phone.find_dogs(2, 0.75);
    phone.sees("2.5 seconds. That is your best time so far!");

    phone.tap(&["Play again"]);
    phone.find_dogs(3, 1.0);
    phone.sees("3.0 seconds. Your best is 2.5 seconds.");
    phone.tap(&["Play again"]);
    phone.find_dogs(3, 0.5);
    phone.sees("1.5 seconds. A new best time!");

    let mut phone = phone.restart();
    phone.tap_pictures(&["Play alone: Dog Rush", "Frog"]);
    phone.sees("3 leads. Best time: 1.5 seconds.");
    phone.tap_pictures(&["Not me", "Fox"]);
    assert!(!phone.shows("Best time"));
    phone.tap(&["Home", "History"]);
    phone.sees("3 leads. Best time: 1.5 seconds.");
    phone.sees("House rule: Against the clock. 3 leads. 3.0 seconds");
    phone.tap(&["Delete Frog", "Delete for good"]);
    assert!(!phone.shows("Best time") && !phone.shows("Frog"));
}

#[test]
fn against_pugeye_a_match_is_played_by_hand_and_leaves_the_class_as_it_was() {
    let mut phone = Phone::new();
    phone.tap(&["Class"]);
    phone.fill("Type names, or paste a list", "Ana, Ben, Cleo and Dev");
    phone.tap(&["Add to the class", "Tournament", "Start the tournament", "Home"]);
    let (folders, games) = (folders(&phone.home), games::listed());
    let class = || Register::in_data_folder(&folders.data, &games).load().unwrap();
    let before = class();
    phone.tap_pictures(&["Play alone: Tongues Out!", "Cleo", "Champion: all 12"]);
    phone.sees("House rule: Against Pugeye");

    let spots = ROWS.iter().flat_map(|row| COLUMNS.map(|column| format!("{row}, {column}")));
    let pugs: Vec<_> = spots.zip(COLORS.repeat(2)).collect();
    let (mut shown, mut rolls, mut remembered) = (Vec::new(), 0, 0);
    let offered = |phone: &Phone, name: &str| phone.buttons().iter().any(|button| name_of(button) == name);
    while !phone.shows("wins the game!") {
        assert!(rolls < 100, "{}", text_of(&phone.tree));
        let dice = [COLORS[rolls % 6], COLORS[(rolls + 1 + rolls / 6 % 5) % 6]];
        phone.tap_pictures(&dice);
        for attempt in 0..2 {
            if rolls == 5 {
                phone = phone.reload();
            }
            // Cleo always takes the first pug that is offered.
            let own = pugs.iter().find(|(spot, _)| offered(&phone, spot));
            own.iter().for_each(|(spot, _)| phone.tap_pictures(&[spot]));
            let asked = || pugs.iter().find(|(spot, _)| phone.shows(&format!("squeeze this one for me: {spot}.")));
            let Some(pug) = own.or_else(asked).filter(|_| !phone.shows("wins the game!")) else { break };
            if own.is_none() && attempt == 0 && shown.iter().any(|known: &&(String, &str)| dice.contains(&known.1)) {
                assert!(shown.contains(&pug) && dice.contains(&pug.1), "{pug:?} for {dice:?}");
                remembered += 1;
            }
            phone.tap_pictures(&[pug.1]);
            shown.retain(|known| *known != pug);
            shown.extend((!phone.shows("A match!")).then_some(pug));
        }
        rolls += 1;
    }
    assert!(remembered > 0 && class() == before);
    let history = History::read(&folders.matches(), &games).unwrap();
    assert_eq!(history.matches[0].players, ["Cleo", "Pugeye"]);

    let mut phone = phone.restart();
    phone.tap(&["History"]);
    phone.sees(&format!("Champion: all 12. Won {} of 1.", history.level_records()[0].wins));
}
