use proptest::prelude::*;

use super::{ANA, BEN, CAL, seeded};
use crate::Dog::{self, Blue, Green, Pink, Red};
use crate::dog_rush::Action::{self, *};
use crate::dog_rush::{Event, Game};
use crate::{Illegal, Player};

fn three() -> Game {
    Game::new(3).unwrap()
}

fn after(game: Game, actions: &[Action]) -> Game {
    actions.iter().fold(game, |game, &action| game.play(action).unwrap().0)
}

fn pull(player: Player, dog: Dog) -> Action {
    Pull { player, dog }
}

#[test]
fn each_round_leaves_the_bones_and_the_turn_that_the_rules_give() {
    let call = Call(Red);
    let cases: &[(&str, &[Action], [u8; 3], Player)] = &[
        ("everyone starts with one bone, and the youngest drops", &[], [1, 1, 1], ANA),
        ("the right ball wins a bone", &[call, pull(BEN, Red)], [1, 2, 1], BEN),
        ("the caller plays too", &[call, pull(ANA, Red)], [2, 1, 1], BEN),
        ("a wrong ball costs a bone", &[call, pull(BEN, Blue)], [1, 0, 1], BEN),
        ("a player with none loses nothing", &[call, pull(BEN, Blue), call, pull(BEN, Blue)], [1, 0, 1], CAL),
        ("turns go round", &[call, pull(ANA, Red), call, pull(BEN, Red), call, pull(CAL, Red)], [2, 2, 2], ANA),
        ("the first pull ends the round", &[call, pull(BEN, Blue), pull(CAL, Red)], [1, 0, 1], BEN),
        ("two balls at once are wrong", &[call, PullTwo(CAL)], [1, 1, 0], BEN),
        ("a void round is dropped again", &[call, Void], [1, 1, 1], ANA),
        ("a first foul costs nothing", &[call, Foul(BEN)], [1, 1, 1], ANA),
        ("a second foul in a row is a wrong pull", &[Foul(BEN), call, Foul(BEN)], [1, 0, 1], BEN),
        ("another round breaks the row", &[Foul(BEN), Void, Foul(BEN)], [1, 1, 1], ANA),
        ("another player's foul breaks the row", &[Foul(BEN), Foul(CAL), Foul(BEN)], [1, 1, 1], ANA),
        ("a call may be entered late", &[pull(CAL, Red), call], [1, 1, 2], BEN),
        ("a new call replaces the last", &[Call(Blue), call, pull(CAL, Red)], [1, 1, 2], BEN),
        ("a leaver's bones go back, and the turn moves on", &[Leave(ANA)], [0, 1, 1], BEN),
        ("a leaver is skipped", &[Leave(BEN), call, pull(ANA, Red)], [2, 0, 1], CAL),
    ];
    for (rule, actions, bones, turn) in cases {
        let game = after(three(), actions);
        assert_eq!(([ANA, BEN, CAL].map(|player| game.bones(player)), game.turn()), (*bones, *turn), "{rule}");
    }
}

#[test]
fn the_starting_bone_counts_towards_the_four_that_win() {
    let round = [Call(Red), pull(BEN, Red)];
    let game = after(three(), &[round, round].concat());
    assert_eq!(game.winner(), None);
    let (game, events) = after(game, &round[..1]).play(round[1]).unwrap();
    assert_eq!(events, [Event::Right(BEN), Event::Won(BEN)]);
    assert_eq!(game.play(Call(Red)), Err(Illegal::GameOver));
}

#[test]
fn nothing_of_the_verdict_shows_before_a_late_call() {
    let (game, events) = three().play(pull(BEN, Red)).unwrap();
    assert_eq!((events, game.bones(BEN)), (vec![Event::AwaitingCall], 1));
    assert_eq!(game.play(pull(ANA, Blue)), Err(Illegal::AlreadyPulled));
}

#[test]
fn it_takes_two_to_six_players() {
    assert_eq!(Game::new(1), Err(Illegal::TooFewPlayers));
    assert_eq!(Game::new(7), Err(Illegal::TooManyPlayers(6)));
    assert_eq!(Game::new(6).unwrap().play(Join), Err(Illegal::TooManyPlayers(6)));
    assert_eq!(Game::new(2).unwrap().play(Leave(ANA)), Err(Illegal::TooFewPlayers));
}

#[test]
fn only_a_dog_in_play_can_be_called() {
    let game = three().with_dogs(&[Red, Blue, Green]).unwrap();
    assert_eq!(game.play(Call(Pink)), Err(Illegal::DogNotInPlay(Pink)));
    assert_eq!(three().with_dogs(&[Red, Blue]), Err(Illegal::BadDogs));
    assert_eq!(three().with_dogs(&[Red, Blue, Green, Red]), Err(Illegal::BadDogs));
}

#[test]
fn a_head_start_is_up_to_three_bones_and_a_late_player_gets_one() {
    assert_eq!(three().with_head_start(BEN, 3).unwrap().bones(BEN), 3);
    assert_eq!(three().with_head_start(BEN, 4), Err(Illegal::BadHeadStart));
    assert_eq!(after(three(), &[Join]).bones(Player(3)), 1);
}

#[test]
fn the_bones_do_not_run_out_in_the_longest_game() {
    let game = (0..6).fold(Game::new(6).unwrap(), |game, player| game.with_head_start(Player(player), 3).unwrap());
    let game = after(game, &[Call(Red), pull(CAL, Red)]);
    assert_eq!((game.winner(), game.bones_in_box()), (Some(CAL), 0));
}

#[test]
fn in_the_touch_game_each_player_gets_a_drop_and_running_out_of_time_costs_nothing() {
    let game = after(three().with_touch(), &[Call(Red)]);
    assert_eq!(game.play(pull(BEN, Red)), Err(Illegal::OutOfTurn));
    let game = after(game, &[TimeUp, Call(Red), pull(BEN, Red)]);
    assert_eq!((game.bones(ANA), game.bones(BEN), game.turn()), (1, 2, CAL));
    assert_eq!(three().play(TimeUp), Err(Illegal::NoTimeLimit));
}

fn any_action() -> impl Strategy<Value = Action> {
    (0..12, 0..8usize, 0..3usize).prop_map(|(kind, player, dog)| {
        let (player, dog) = (Player(player), Dog::ALL[dog]);
        match kind {
            0 => PullTwo(player),
            1 => Foul(player),
            2 => Void,
            3 => TimeUp,
            4 => Join,
            5 => Leave(player),
            6..9 => Call(dog),
            _ => pull(player, dog),
        }
    })
}

#[test]
fn one_player_alone_takes_every_turn_and_can_neither_leave_nor_be_joined() {
    assert_eq!(Game::new(1), Err(Illegal::TooFewPlayers));
    let game = after(Game::alone(), &[Call(Red), pull(ANA, Red), Call(Red), pull(ANA, Red)]);
    assert_eq!((game.bones(ANA), game.turn(), game.winner()), (3, ANA, None));
    assert_eq!(game.play(Join), Err(Illegal::TooManyPlayers(1)));
    assert_eq!(game.play(Leave(ANA)), Err(Illegal::TooFewPlayers));
    assert_eq!(after(game, &[Call(Red), pull(ANA, Red)]).winner(), Some(ANA));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn bones_are_conserved_and_an_illegal_action_changes_nothing(
        players in 2..=6usize, touch: bool, actions in prop::collection::vec(any_action(), 0..200),
    ) {
        let mut game = Game::new(players).unwrap();
        if touch {
            game = game.with_touch();
        }
        for action in actions {
            let before = game.clone();
            match game.play(action) {
                Ok((next, _)) => game = next,
                Err(_) => prop_assert_eq!(&game, &before),
            }
            let held: u8 = game.roster().players().map(|player| game.bones(player)).sum();
            prop_assert_eq!(held + game.bones_in_box(), 19);
            prop_assert!(game.roster().contains(game.turn()));
        }
    }
}
