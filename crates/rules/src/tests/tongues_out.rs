use proptest::prelude::*;

use super::{ANA, BEN, CAL, seeded};
use crate::tongues_out::Place::{self, Middle, Parklet};
use crate::tongues_out::{Action, Event, Game};
use crate::{Color, Illegal, Player};

fn after(game: Game, actions: impl IntoIterator<Item = Action>) -> Game {
    actions.into_iter().fold(game, |game, action| game.play(action).unwrap().0)
}

/// Three players, who have taken pugs from the middle in this order. Ana rolls next.
fn taken_by(takers: &[Player]) -> Game {
    after(Game::new(3).unwrap(), takers.iter().map(|&player| Action::Keep { player, from: Middle }))
}

fn roll(player: Player, dice: [&str; 2]) -> Action {
    Action::Roll { player, dice: dice.map(Color::new) }
}

fn squeeze(color: &str, from: Place) -> Action {
    Action::Reveal { player: ANA, color: Color::new(color), from, pug: None }
}

#[test]
fn each_turn_leaves_the_pugs_and_the_turn_that_the_rules_give() {
    let (own, bens) = (Parklet(ANA), Parklet(BEN));
    let (mixed, double) = (["blue", "red"], ["blue", "blue"]);
    // Ana and Ben start each case with one pug.
    let cases = [
        ("no match: next player", false, mixed, [("pink", Middle), ("green", Middle)], [1, 1], BEN),
        ("one match: take it, next player", false, mixed, [("pink", Middle), ("red", Middle)], [2, 1], BEN),
        ("two matches: take both, roll again", false, mixed, [("red", Middle), ("blue", Middle)], [3, 1], ANA),
        ("collected pugs count but stay", false, mixed, [("red", own), ("blue", bens)], [1, 1], ANA),
        ("one blue is one match of a double", false, double, [("blue", Middle), ("red", Middle)], [2, 1], BEN),
        ("a double needs two pugs", false, double, [("blue", Middle), ("blue", Middle)], [3, 1], ANA),
        ("two blues for one die are one match", false, mixed, [("blue", Middle), ("blue", Middle)], [2, 1], BEN),
        ("the second is taken if the first cannot be", false, mixed, [("blue", bens), ("blue", Middle)], [2, 1], BEN),
        ("an opponent's match is stolen", true, mixed, [("blue", bens), ("pink", Middle)], [2, 0], BEN),
        ("an opponent's miss stays", true, mixed, [("pink", bens), ("pink", Middle)], [1, 1], BEN),
        ("one's own pug is only a match", true, mixed, [("blue", own), ("red", Middle)], [2, 1], ANA),
        ("only the first that can be taken is", true, mixed, [("blue", Middle), ("blue", bens)], [2, 1], BEN),
        ("any palette will do", false, ["teal", "gold"], [("Gold", Middle), ("teal", Middle)], [3, 1], ANA),
    ];
    for (rule, steal, dice, squeezes, pugs, turn) in cases {
        let game = if steal { taken_by(&[ANA, BEN]).with_stealing() } else { taken_by(&[ANA, BEN]) };
        let game = after(after(game, [roll(ANA, dice)]), squeezes.map(|(color, from)| squeeze(color, from)));
        assert_eq!(([game.pugs(own), game.pugs(bens)], game.turn(), game.attempts_left()), (pugs, turn, 0), "{rule}");
    }
}

#[test]
fn two_to_four_players_start_with_twelve_pugs_in_the_middle() {
    assert_eq!(Game::new(1), Err(Illegal::TooFewPlayers));
    assert_eq!(Game::new(5), Err(Illegal::TooManyPlayers(4)));
    assert_eq!((taken_by(&[]).pugs(Middle), taken_by(&[]).turn()), (12, ANA));
}

#[test]
fn squeezing_one_pug_twice_is_one_attempt() {
    let same = Action::Reveal { player: ANA, color: Color::new("red"), from: Middle, pug: Some(7) };
    let game = after(taken_by(&[]), [roll(ANA, ["red", "red"]), same.clone()]);
    assert_eq!((game.play(same), game.attempts_left()), (Err(Illegal::SamePug), 1));
}

#[test]
fn the_next_roll_ends_a_turn_whose_second_attempt_was_skipped() {
    let game = after(taken_by(&[]), [roll(ANA, ["red", "blue"]), squeeze("red", Middle)]);
    assert_eq!(game.play(roll(ANA, ["red", "red"])), Err(Illegal::OutOfTurn));
    assert_eq!(game.play(roll(CAL, ["red", "red"])), Err(Illegal::OutOfTurn));
    assert_eq!(after(game, [roll(BEN, ["red", "red"])]).turn(), BEN);
}

#[test]
fn cocked_dice_are_rolled_again_by_the_same_player() {
    let game = after(taken_by(&[]), [roll(ANA, ["red", "blue"]), roll(ANA, ["pink", "pink"])]);
    assert_eq!((game.turn(), game.dice()), (ANA, Some(&["pink", "pink"].map(Color::new))));
}

#[test]
fn a_third_squeeze_or_one_out_of_turn_scores_nothing() {
    let game = after(taken_by(&[]), [roll(ANA, ["red", "blue"])]);
    let bens = Action::Reveal { player: BEN, color: Color::new("red"), from: Middle, pug: None };
    assert_eq!(game.play(bens), Err(Illegal::OutOfTurn));
    let game = after(game, [squeeze("pink", Middle), squeeze("pink", Middle)]);
    assert_eq!(game.play(squeeze("red", Middle)), Err(Illegal::NotRolled));
}

#[test]
fn the_sixth_pug_wins_even_on_a_first_attempt() {
    let game = after(taken_by(&[ANA; 5]), [roll(ANA, ["red", "blue"])]);
    let (game, events) = game.play(squeeze("red", Middle)).unwrap();
    assert_eq!(events, [Event::Matched(ANA), Event::Took(ANA), Event::Won(ANA)]);
    assert_eq!(game.play(squeeze("blue", Middle)), Err(Illegal::GameOver));
}

#[test]
fn when_the_middle_empties_the_leader_who_took_a_pug_most_recently_wins() {
    let cases: [(&str, &[&[Player]], Player); 3] = [
        ("the most pugs", &[&[ANA; 5], &[BEN; 4], &[CAL; 3]], ANA),
        ("a tie goes to the last pug", &[&[CAL; 4], &[ANA; 4], &[BEN; 4]], BEN),
        ("5, 5, 2", &[&[BEN; 5], &[ANA; 5], &[CAL; 2]], ANA),
    ];
    for (rule, takers, winner) in cases {
        assert_eq!(taken_by(&takers.concat()).winner(), Some(winner), "{rule}");
    }
}

#[test]
fn a_steal_counts_as_a_take_for_the_tie_break() {
    let game = taken_by(&[&[ANA; 4][..], &[CAL; 2], &[BEN; 5]].concat()).with_stealing();
    let last = Action::Keep { player: CAL, from: Middle };
    assert_eq!(after(game, [roll(ANA, ["red", "blue"]), squeeze("red", Parklet(CAL)), last]).winner(), Some(ANA));
}

#[test]
fn a_leaver_keeps_their_pugs_but_cannot_win() {
    let game = after(taken_by(&[ANA; 5]), [Action::Leave(ANA), Action::Join]);
    assert_eq!((game.turn(), game.pugs(Parklet(ANA)), game.pugs(Parklet(Player(3)))), (BEN, 5, 0));
    let rest = [BEN, BEN, BEN, BEN, CAL, CAL, CAL].map(|player| Action::Keep { player, from: Middle });
    assert_eq!(after(game, rest).winner(), Some(BEN));
}

const MOST_EVER: usize = 6;

fn any_action() -> impl Strategy<Value = Action> {
    let color = || prop::sample::select(["red", "blue"].map(Color::new).to_vec());
    (0..24, 0..MOST_EVER, 0..2 * MOST_EVER, [color(), color()], 0..4u32).prop_map(|(kind, player, owner, dice, pug)| {
        let (player, from) = (Player(player), if owner < MOST_EVER { Parklet(Player(owner)) } else { Middle });
        match kind {
            0 => Action::Keep { player, from },
            1 => Action::HandTurn(player),
            2 => Action::Join,
            3 => Action::Leave(player),
            4..10 => Action::Roll { player, dice },
            _ => Action::Reveal { player, color: dice[0].clone(), from, pug: Some(pug) },
        }
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn pugs_are_conserved_and_an_illegal_action_changes_nothing(
        players in 2..=4usize, steal: bool, actions in prop::collection::vec(any_action(), 0..300),
    ) {
        let mut game = Game::new(players).unwrap();
        if steal {
            game = game.with_stealing();
        }
        for action in actions {
            let before = game.clone();
            match game.play(action) {
                Ok((next, _)) => game = next,
                Err(_) => prop_assert_eq!(&game, &before),
            }
            let held: u8 = (0..MOST_EVER).map(|player| game.pugs(Parklet(Player(player)))).sum();
            prop_assert_eq!(held + game.pugs(Middle), 12);
            prop_assert!(game.roster().contains(game.turn()));
        }
    }
}
