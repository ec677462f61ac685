//! Which reaches are guided unasked, and what a hand is told of where it rests. `blind/` plays whole matches by them.

use engine::narrator::Cue;
use engine::tracking::Hand;
use tongues_out::{Spot, Target};

use super::*;

fn guided() -> Match<TonguesOut> {
    let mut game = Match::new(with_needs(tongues(), 0, Needs { guidance: true, ..Needs::default() }));
    game.stage().view.pugs = pugs_in_rows();
    game.see([roll(ANA, "red", "blue")]);
    game
}

/// All that is said while a hand rests here.
fn rests(game: &mut Match<TonguesOut>, hour: u8, fingertips: Vec2, seconds: f64) -> Vec<String> {
    game.stage().view.hands = vec![Hand::moving(fingertips, seat(hour))];
    game.wait(seconds).iter().map(|event| event["text"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn on_her_turn_each_pug_that_her_hand_rests_on_is_named_once_and_so_is_a_gap() {
    let (mut game, at) = (guided(), |pug: usize| pugs_in_rows()[pug].2);
    assert_eq!(rests(&mut game, ANA, at(9), 20.0), ["Stop, Ana! Near row, left."]);
    assert_eq!(game.heard.last().unwrap().cue, Some(Cue::Found));
    assert_eq!(rests(&mut game, ANA, at(6), 5.0), ["Middle row, right."]);
    assert!(rests(&mut game, BEN, at(5), 5.0).is_empty());
    game.stage().view.pugs.remove(0);
    assert_eq!(rests(&mut game, ANA, at(0), 5.0), ["Back row, far left, empty."]);
    game.see([squeeze(ANA, 1, "pink"), put_back(1), squeeze(ANA, 2, "pink"), put_back(2)]);
    assert!(rests(&mut game, ANA, at(7), 20.0).is_empty());
}

#[test]
fn she_is_led_back_with_her_pug_though_the_next_player_has_begun() {
    let (mut game, target) = (guided(), |game: &Match<TonguesOut>| game.session.board().guiding_to);
    game.see([squeeze(ANA, 1, "red")]);
    assert_eq!(target(&game), Some(Target::Parklet(0)));
    game.see([kept(ANA, 1)]);
    assert_eq!(target(&game), Some(Target::Pugs));
    game.see([squeeze(ANA, 3, "pink"), roll(BEN, "red", "red"), squeeze(BEN, 4, "pink"), put_back(4)]);
    assert_eq!(rests(&mut game, ANA, pugs_in_rows()[11].2, 12.0)[0], "Forward 2 hands to put it back, Ana.");
    assert!(rests(&mut game, ANA, pugs_in_rows()[3].2, 3.0).last().unwrap().ends_with("Put it down here."));
    assert_eq!(target(&game), None);
}

#[test]
fn guidance_waits_for_an_answer_steers_no_other_hand_and_gives_way_to_her_wish() {
    let mut game = guided();
    let unseen = rests(&mut game, BEN, Vec2::ZERO, 20.0);
    assert_eq!(unseen[..2], ["Forward 2 hands to the pugs, Ana.", "Ana, hold your hand over the table."]);
    let wish = Target::Spot(Spot { row: 2, column: 0 });
    game.tell(Command::Guide(Some(wish)));
    assert_eq!(rests(&mut game, ANA, pugs_in_rows()[3].2, 2.0), ["Left 3 hands to that pug, Ana."]);
    game.tell(Command::Guide(None));
    assert!(rests(&mut game, ANA, Vec2::ZERO, 10.0).is_empty());
    game.see([squeeze(ANA, 0, "red/pink")]);
    assert!(game.session.board().question.is_some() && rests(&mut game, ANA, Vec2::ZERO, 30.0).is_empty());
}

#[test]
fn a_roll_that_comes_before_the_last_pug_of_practice_is_seen_put_down_counts() {
    let mut game = Match::new(Options { practice: true, ..tongues() });
    for by in [ANA, BEN, CAL] {
        game.see([roll(by, "red", "red"), squeeze(by, 1, "pink"), squeeze(by, 2, "pink")]);
    }
    assert_eq!(game.session.board().step.unwrap().id, "step-put-back");
    game.see([roll(ANA, "red", "red"), squeeze(ANA, 3, "red")]);
    assert_eq!((game.session.board().practice, game.scores()), (false, vec![1, 0, 0]));
}

#[test]
fn her_other_hand_is_not_steered_while_the_one_that_follows_the_voice_is_missed() {
    let (mut game, at) = (guided(), |pug: usize| pugs_in_rows()[pug].2);
    rests(&mut game, ANA, at(9), 20.0);
    game.tell(Command::Guide(Some(Target::Spot(Spot { row: 2, column: 0 }))));
    assert_eq!(rests(&mut game, ANA, at(3), 2.0), ["Left 3 hands to that pug, Ana."]);
    game.stage().view.hands = vec![Hand { is_idle: true, ..Hand::moving(at(8), seat(ANA)) }];
    assert_eq!(game.wait(2.0)[0]["text"], "Left 4 hands, Ana.", "from where it was lost, and a little beyond");
}

#[test]
fn a_hand_that_follows_no_step_gets_a_short_one_and_is_called_back_and_guidance_that_gave_up_starts_again_when_hers_moves()
 {
    let (mut game, at) = (guided(), |pug: usize| pugs_in_rows()[pug].2);
    let far = at(9) + 5.0 * (at(9) - at(5));
    game.stage().view.hands = vec![Hand { is_idle: true, ..Hand::moving(far, seat(ANA)) }];
    let said: Vec<_> = game.wait(70.0).iter().map(|event| event["text"].as_str().unwrap().to_owned()).collect();
    assert!(said[0].starts_with("Forward") && said[0].contains("hands"), "{said:?}");
    assert_eq!(said[1..3], ["Ana, hold your hand over the table.", "Forward one hand, Ana."]);
    assert_eq!(said[3..5], ["Ana, bring your hand back to you.", "Forward 2 hands, Ana."], "and then from her place");
    assert!(!game.wait(70.0).is_empty(), "it tries once more");
    assert!(game.wait(70.0).is_empty());
    assert_eq!(rests(&mut game, ANA, at(9), 3.0), ["Stop, Ana! Near row, left."]);
}

#[test]
fn she_is_led_to_the_pugs_once_more_if_nothing_comes_of_it() {
    let mut game = guided();
    assert_eq!(rests(&mut game, ANA, pugs_in_rows()[9].2, 150.0), ["Stop, Ana! Near row, left."; 2]);
}

#[test]
fn she_is_led_back_with_her_pug_however_long_she_takes() {
    let (mut game, at) = (guided(), |pug: usize| pugs_in_rows()[pug].2);
    game.see([squeeze(ANA, 3, "pink")]);
    for pug in [8, 5].repeat(10) {
        rests(&mut game, ANA, at(pug), 3.0);
    }
    assert!(rests(&mut game, ANA, at(3), 9.0).last().unwrap().ends_with("Put it down here."));
}
