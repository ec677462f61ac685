//! Who goes on in a tournament, and who is credited.

use household::class::Sticker;

use super::*;

const FOUR: &str = "Mina, Otto, Pia, Quin";

impl Family {
    /// With so few children, the first match is the final.
    fn at_the_final(game: &str, names: &str) -> Self {
        let mut family = Self::with_class(&without_camera(SETTINGS), names);
        family.clicks(&["Tournament", &format!("Game: {game}"), "Start the tournament"]);
        family
    }

    fn holders_of(&self, sticker: Sticker) -> Vec<String> {
        let holders = self.class().children.into_iter().filter(|child| child.stickers.contains_key(&sticker));
        holders.map(|child| child.name).collect()
    }

    fn mark_away(&mut self, name: &str) {
        self.clicks(&["Children", name, "Away today", "Close"]);
    }

    /// Whoever's turn it is rolls red and red, and squeezes these.
    fn turn(&mut self, tongues: &[&str]) {
        let dice = [("first die", "red"), ("other die", "red")];
        for (question, color) in dice.into_iter().chain(tongues.iter().map(|&color| ("tongue", color))) {
            self.see(question);
            self.props.stage().said.clear();
            self.click(color);
            self.until("taken", |family| !family.props.stage().said.is_empty());
        }
    }

    fn played(&self, name: &str) -> usize {
        let class = self.class();
        class.table().iter().find(|row| row.child == class.called(name).unwrap().id).unwrap().played
    }
}

#[test]
fn the_winner_of_a_tie_goes_on_and_not_the_first_with_that_score() {
    let mut family = Family::at_the_final("Tongues Out!", FOUR);
    family.click("Play: The final");
    (0..11).for_each(|_| family.turn(&["red", "blue"]));
    family.turn(&["red"]);
    family.see("Quin wins the tournament!");
    assert_eq!(family.history().matches[0].rounds.last().unwrap().scores, [3; 4]);
    assert_eq!(family.holders_of(Sticker::Champion), ["Quin"]);
}

#[test]
fn a_leader_who_left_does_not_go_on() {
    let mut family = Family::at_the_final("Tongues Out!", FOUR);
    family.click("Play: The final");
    for tongues in [["red", "red"], ["red", "red"], ["red", "blue"]] {
        family.turn(&tongues);
    }
    family.see("Mina has 5 pugs.");
    family.clicks(&["Menu", "Mina leaves"]);
    family.until("gone", |family| !family.shows("Mina has 5 pugs."));
    while family.history().matches[0].winner.is_none() {
        family.turn(&["red"]);
        if family.history().matches[0].winner.is_none() {
            family.click("blue");
        }
    }
    let winner = family.history().matches[0].winner.clone().unwrap();
    family.see(&format!("{winner} wins the tournament!"));
    assert!(winner != "Mina" && family.holders_of(Sticker::Champion) == [winner]);
}

#[test]
fn overruling_a_final_moves_its_title_and_leaves_earlier_ones() {
    let mut family = Family::at_the_final("Dog Rush", FOUR);
    family.click("Play: The final");
    family.score(Key::Num1, 3);
    family.click("To the tournament");
    for name in ["Otto", "Pia"] {
        family.clicks(&["Name the winner: The final", name]);
        assert_eq!(family.holders_of(Sticker::Champion), [name]);
    }
    family.clicks(&["End the tournament", "End the tournament", "Start the tournament"]);
    family.clicks(&["Name the winner: The final", "Pia", "Name the winner: The final", "Quin"]);
    assert_eq!(family.holders_of(Sticker::Champion), ["Pia", "Quin"]);
}

#[test]
fn a_child_who_is_away_has_not_played_and_is_no_finalist() {
    for is_played in [true, false] {
        let mut family = Family::at_the_final("Dog Rush", FOUR);
        family.mark_away("Quin");
        family.click("Tournament");
        if is_played {
            family.click("Play: The final");
            family.score(Key::Num1, 3);
            family.see("Mina wins the tournament!");
        } else {
            family.clicks(&["Name the winner: The final", "Mina"]);
        }
        assert_eq!(["Pia", "Quin"].map(|name| family.played(name)), [1, 0]);
        assert_eq!(family.holders_of(Sticker::Finalist), ["Mina", "Otto", "Pia"]);
    }
}

#[test]
fn a_child_who_is_away_is_in_no_new_match_and_leaves_one_that_is_resumed() {
    let mut family = Family::at_the_final("Dog Rush", "Mina, Otto, Pia");
    family.click("Play: The final");
    family.score(Key::Num1, 1);
    family.clicks(&["Menu", "Class"]);
    family.mark_away("Pia");
    family.clicks(&["Home", "Play Dog Rush"]);
    family.see("Otto has 1 bone.");
    assert!(!family.shows("Pia"));

    family.clicks(&["Menu", "Home", "Class", "Play: The final"]);
    family.until("left", |family| family.shows("Mina has 2 bones.") && !family.shows("Pia has 1 bone."));
    family.clicks(&["Menu", "Class"]);
    family.mark_away("Otto");
    family.clicks(&["Tournament", "Play: The final"]);
    family.see("Otto is away today");
}
