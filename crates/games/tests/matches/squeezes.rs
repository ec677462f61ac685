//! The referee's calls in Tongues Out!, and how it gets back in step.

use engine::narrator::{News, Query};
use serde_json::json;
use tongues_out::Deed;
use tongues_out::judge::{Choice, Remark};
use tongues_out::observation::Observation::{self, Counted};
use tongues_out::observation::Watch;

use super::*;

fn after(observations: impl IntoIterator<Item = Observation>) -> Match<TonguesOut> {
    let mut game = Match::new(tongues());
    game.see(observations);
    game
}

fn remarks(game: &Match<TonguesOut>) -> Vec<Remark> {
    game.heard
        .iter()
        .filter_map(|heard| if let News::Remarked(remark) = heard.news { Some(remark) } else { None })
        .collect()
}

/// Each turn's player and its two tongues. Every roll is red and blue. Ana wins with 6, to Ben's 3 and Cal's 1.
const GAME: [(u8, [&str; 2]); 10] = [
    (ANA, ["red", "pink"]),
    (BEN, ["blue", "red"]),
    (BEN, ["pink", "green"]),
    (CAL, ["pink", "blue"]),
    (ANA, ["red", "blue"]),
    (ANA, ["green", "red"]),
    (BEN, ["blue", "pink"]),
    (CAL, ["pink", "pink"]),
    (ANA, ["red", "blue"]),
    (ANA, ["pink", "pink"]),
];

pub fn whole_game() -> Vec<Observation> {
    let (mut observations, mut middle) = (vec![Counted { middle: 12 }], 12);
    for (turn, (by, tongues)) in (0..).zip(GAME) {
        observations.push(roll(by, "red", "blue"));
        for (pug, tongue) in (2 * turn..).zip(tongues) {
            observations.push(squeeze(by, pug, tongue));
            if ["red", "blue"].contains(&tongue) {
                middle -= 1;
                observations.extend([kept(by, pug), Counted { middle }]);
            } else {
                observations.push(put_back(pug));
            }
        }
    }
    observations
}

#[test]
fn a_clean_game_has_no_question_and_no_friendly_word() {
    let events = Match::new(tongues()).see(whole_game());
    assert!(kinds(&events).iter().all(|kind| ["roll", "reveal", "win"].contains(kind)));
    assert_eq!((&events[0]["player"], &events[0]["colors"]), (&json!("Ana"), &json!(["red", "blue"])));
    assert_eq!(
        [&events[1]["color"], &events[1]["match"], &events[1]["taken"]],
        [&json!("red"), &json!(true), &json!(true)]
    );
    assert_eq!(events.last().unwrap()["scores"], json!({"Ana": 6, "Ben": 3, "Cal": 1}));
}

#[test]
fn no_single_missed_observation_changes_the_result_or_who_rolls() {
    let rollers = |game: &Match<TonguesOut>| -> Vec<_> {
        game.heard
            .iter()
            .filter(|heard| heard.json["event"] == "roll")
            .map(|heard| heard.json["player"].clone())
            .collect()
    };
    let all_rollers = rollers(&after(whole_game()));
    for missed in 0..whole_game().len() {
        let (mut observations, mut expected) = (whole_game(), all_rollers.clone());
        let rolls_before =
            observations[..missed].iter().filter(|seen| matches!(seen, Observation::Rolled { .. })).count();
        if matches!(observations.remove(missed), Observation::Rolled { .. }) && rolls_before < expected.len() {
            expected.remove(rolls_before);
        }
        let game = after(observations);
        assert_eq!((game.scores(), rollers(&game)), (vec![6, 3, 1], expected), "{:?}", whole_game()[missed]);
    }
}

#[test]
fn with_parklets_out_of_view_the_count_asks_about_the_pug_of_any_missed_roll_or_reveal() {
    let mut visible = whole_game();
    visible.retain(|seen| !matches!(seen, Observation::PutDown { to: Zone::Parklet(_), .. }));
    for missed in 0..visible.len() {
        let mut observations = visible.clone();
        observations.remove(missed);
        let mut game = Match::new(tongues());
        for observation in observations {
            assert!(!kinds(&game.see([observation])).contains(&"keep"));
            if game.session.board().question.is_some() {
                game.answer(Choice::Won(true));
            }
        }
        assert_eq!(game.scores(), [6, 3, 1], "{missed}: {:?}", visible[missed]);
    }
}

#[test]
fn a_miscount_scores_nothing_and_is_not_even_asked_about_after_a_turn_seen_in_full() {
    let mut game = after([Counted { middle: 11 }, roll(ANA, "red", "blue"), squeeze(ANA, 1, "pink")]);
    assert_eq!(kinds(&game.see([Counted { middle: 10 }])), ["ask"]);
    assert_eq!(game.scores(), [0, 0, 0]);
    assert!(game.see([Counted { middle: 11 }]).is_empty() && game.session.board().question.is_none());
    game.see([squeeze(ANA, 2, "pink"), Counted { middle: 10 }]);
    assert_eq!((game.scores(), remarks(&game)), (vec![0, 0, 0], vec![Remark::PugMissing]));
}

#[test]
fn a_turn_that_ends_a_squeeze_short_is_owned_up_to_but_a_second_throw_is_not() {
    let short = after([roll(ANA, "red", "blue"), squeeze(ANA, 0, "pink"), put_back(0), roll(BEN, "red", "red")]);
    assert_eq!(remarks(&short), [Remark::MissedSqueeze { player: 0 }]);
    assert_eq!(remarks(&after([roll(ANA, "red", "blue"), roll(ANA, "red", "red")])), []);
}

#[test]
fn a_missed_roll_is_read_from_the_dice_as_they_lie() {
    let mut game = after([roll(ANA, "red", "blue"), squeeze(ANA, 1, "pink"), squeeze(ANA, 2, "pink")]);
    game.stage().view.dice = ["green", "pink"].map(|face| (Color::new(face), Vec2::ZERO)).to_vec();
    assert_eq!(kinds(&game.see([squeeze(BEN, 1, "pink")])), ["say", "roll", "reveal"]);
    assert_eq!(game.scores(), [0, 1, 0]);
}

#[test]
fn an_arm_that_is_out_of_step_with_a_sure_turn_is_believed_only_when_it_also_squeezes() {
    let mut game = after([roll(ANA, "red", "blue"), squeeze(ANA, 1, "pink"), squeeze(ANA, 2, "pink")]);
    assert_eq!(game.see([roll(CAL, "red", "blue")])[0]["player"], "Ben");
    assert_eq!(kinds(&game.see([squeeze(CAL, 3, "red")])), ["correction", "reveal"]);
    assert_eq!(game.scores(), [0, 0, 1]);
}

#[test]
fn a_roll_that_was_given_to_the_wrong_arm_goes_back_to_the_player_who_was_due() {
    let mut game = after([roll(ANA, "red", "blue"), squeeze(ANA, 1, "pink"), squeeze(ANA, 2, "pink")]);
    game.see([Observation::Obstructed(None)]);
    assert_eq!(game.see([roll(ANA, "red", "red")])[0]["player"], "Ana");
    assert_eq!(kinds(&game.see([squeeze(BEN, 3, "red")])), ["correction", "reveal"]);
    assert_eq!(game.scores(), [0, 1, 0]);
}

#[test]
fn turns_go_round_with_no_arm_seen_and_a_skipped_attempt() {
    let turns = [
        roll(0, "red", "blue"),
        roll(0, "red", "red"),
        squeeze(0, 1, "red"),
        roll(0, "pink", "pink"),
        squeeze(0, 2, "pink"),
    ];
    assert_eq!(after(turns).scores(), [1, 1, 0]);
}

#[test]
fn a_missing_pug_can_be_claimed_or_disowned_after_the_next_roll() {
    for (was_won, scores) in [(true, [1, 0, 0]), (false, [0, 0, 0])] {
        let mut game = after([roll(ANA, "red", "blue"), squeeze(ANA, 1, "pink"), Counted { middle: 11 }]);
        game.see([roll(BEN, "red", "red"), squeeze(BEN, 2, "pink")]);
        assert_eq!(game.session.board().question.unwrap().text, "Ana, I missed that. Did you win a pug?");
        game.answer(Choice::Won(was_won));
        assert_eq!((game.scores(), game.session.board().question), (scores.to_vec(), None));
    }
}

#[test]
fn a_pug_from_a_turn_of_which_nothing_was_seen_is_asked_about() {
    let mut game = after([roll(ANA, "red", "blue"), squeeze(ANA, 1, "pink"), squeeze(ANA, 2, "pink")]);
    game.wait(8.0);
    assert_eq!((kinds(&game.see([kept(BEN, 3)])), game.scores()), (vec!["ask"], vec![0, 0, 0]));
    game.answer(Choice::Won(true));
    assert_eq!(game.scores(), [0, 1, 0]);
}

#[test]
fn a_tongue_that_matches_only_by_a_guess_wins_nothing_until_it_is_settled() {
    let doubt = || {
        let mut game = after([roll(ANA, "red", "blue")]);
        assert_eq!((kinds(&game.see([squeeze(ANA, 1, "red/pink")])), game.scores()), (vec!["ask"], vec![0, 0, 0]));
        game
    };
    let [mut told, mut shown_again, mut taken, mut denied, mut left] = [(); 5].map(|()| doubt());
    told.answer(Choice::Color(Color::new("red")));
    shown_again.see([squeeze(ANA, 1, "red")]);
    taken.see([kept(ANA, 1)]);
    denied.answer(Choice::Color(Color::new("pink")));
    left.see([put_back(1)]);
    for (game, pugs) in [(told, 1), (shown_again, 1), (taken, 1), (denied, 0), (left, 0)] {
        assert_eq!((game.scores(), game.session.board().standing.attempts_left), (vec![pugs, 0, 0], 1));
    }
    let mut third = doubt();
    third.see([squeeze(ANA, 2, "pink"), squeeze(ANA, 3, "blue")]);
    assert_eq!((third.scores(), remarks(&third)), (vec![0, 0, 0], vec![Remark::NoSqueezesLeft { next: 1 }]));
}

#[test]
fn a_die_that_matches_only_by_a_guess_wins_nothing_until_it_is_answered() {
    for (face, pugs) in [("red", 1), ("pink", 0)] {
        let mut game = after([roll(ANA, "red/pink", "blue")]);
        assert_eq!((kinds(&game.see([squeeze(ANA, 1, "red")])), game.scores()), (vec!["ask"], vec![0, 0, 0]));
        game.answer(Choice::Dice([face, "blue"].map(Color::new)));
        assert_eq!((game.scores(), game.session.board().standing.attempts_left), (vec![pugs, 0, 0], 1));
    }
}

#[test]
fn after_a_lost_die_no_squeeze_is_judged_by_the_throw_before() {
    let mut game = after([roll(ANA, "red", "blue"), roll(ANA, "pink", ""), squeeze(ANA, 1, "red")]);
    assert_eq!((game.scores(), remarks(&game)), (vec![0, 0, 0], vec![Remark::RollAgain; 2]));
    game.see([roll(ANA, "red", "red"), squeeze(ANA, 1, "red")]);
    assert_eq!(game.scores(), [1, 0, 0]);
}

#[test]
fn an_unsure_miss_is_called_at_once_and_any_answer_corrects_it() {
    let doubt = || {
        let mut game = after([roll(ANA, "red", "blue")]);
        assert_eq!(kinds(&game.see([squeeze(ANA, 1, "pink/red")])), ["reveal", "ask"]);
        game
    };
    let (mut told, mut shown_again, mut taken) = (doubt(), doubt(), doubt());
    told.answer(Choice::Color(Color::new("red")));
    assert!(told.stage().watched.contains(&Watch::TongueWas(Color::new("red"))));
    shown_again.see([squeeze(ANA, 1, "red")]);
    taken.see([kept(ANA, 1)]);
    for game in [told, shown_again, taken] {
        let board = game.session.board();
        assert_eq!((game.scores(), board.standing.attempts_left, board.question), (vec![1, 0, 0], 1, None));
    }
}

#[test]
fn a_tongue_with_no_guess_waits_for_its_answer() {
    let mut game = after([roll(ANA, "red", "blue")]);
    assert_eq!(kinds(&game.see([squeeze(ANA, 1, "")])), ["ask"]);
    assert_eq!(game.answer(Choice::Color(Color::new("red")))[0]["taken"], true);
}

#[test]
fn correcting_unsure_dice_judges_the_squeezes_again() {
    let mut game = after([roll(ANA, "pink/red", "blue"), squeeze(ANA, 1, "red")]);
    let dice = ["red", "blue"].map(Color::new);
    game.answer(Choice::Dice(dice.clone()));
    assert!(game.scores() == [1, 0, 0] && game.stage().watched.contains(&Watch::DiceWere(dice)));
}

#[test]
fn mistakes_score_nothing_and_get_a_friendly_word() {
    let moved = Observation::PutDown { pug: PugId(9), from: Zone::Middle, to: Zone::Middle, moved_spot: true };
    let stuck = Observation::TongueStuck { at: Vec2::ZERO };
    let cases = [
        (vec![squeeze(ANA, 1, "pink")], Remark::SamePug),
        (vec![squeeze(CAL, 2, "red")], Remark::OutOfTurn { turn: 0 }),
        (vec![squeeze(ANA, 2, "pink"), squeeze(ANA, 3, "red")], Remark::NoSqueezesLeft { next: 1 }),
        (vec![kept(ANA, 1), Counted { middle: 11 }], Remark::KeptWrongly),
        (vec![kept(CAL, 1)], Remark::WrongPlace),
        (vec![moved], Remark::Shuffled),
        (vec![stuck], Remark::TongueStuck { at: Vec2::ZERO }),
        (vec![roll(BEN, "red", "")], Remark::RollAgain),
    ];
    for (mistake, word) in cases {
        let game = after([roll(ANA, "red", "blue"), squeeze(ANA, 1, "pink")].into_iter().chain(mistake));
        assert_eq!((game.scores(), remarks(&game)), (vec![0, 0, 0], vec![word]));
    }
}

#[test]
fn a_pug_that_is_taken_late_is_scored_once() {
    let game =
        after([roll(ANA, "red", "blue"), squeeze(ANA, 1, "red"), put_back(1), roll(BEN, "red", "red"), kept(ANA, 1)]);
    assert_eq!(
        (game.scores(), remarks(&game)),
        (vec![1, 0, 0], vec![Remark::NotTaken { player: 0 }, Remark::MissedSqueeze { player: 0 }])
    );
}

#[test]
fn a_pug_that_loses_its_identity_on_the_way_to_the_parklet_is_scored_once() {
    let mut game = after([roll(ANA, "red", "blue"), squeeze(ANA, 1, "red"), kept(ANA, 40)]);
    assert_eq!(game.scores(), [1, 0, 0]);
    assert_eq!(kinds(&game.see([kept(ANA, 2)])), ["keep"]);
}

#[test]
fn a_collected_pug_is_stolen_only_in_the_variant() {
    for (steal, scores) in [(false, [1, 0, 0]), (true, [0, 1, 0])] {
        let mut game = Match::new(with_stealing(steal));
        game.see([roll(ANA, "red", "blue"), squeeze(ANA, 1, "red"), kept(ANA, 1), roll(BEN, "red", "red")]);
        assert_eq!(game.see([squeeze_from(Zone::Parklet(seat(ANA)), BEN, 1, "red")])[0]["match"], true);
        assert_eq!(game.scores(), scores);
    }
}

#[test]
fn a_hidden_colour_is_never_shown_or_said_again() {
    let mut game = after([roll(ANA, "red", "blue"), squeeze(ANA, 1, "green")]);
    assert_eq!(game.session.board().standing.attempts[0].color, Some(Color::new("green")));
    game.see([put_back(1)]);
    for query in [Query::Repeat, Query::Turn, Query::Score, Query::Wanted, Query::Table] {
        game.tell(Command::Ask(query));
    }
    let board = serde_json::to_string(&game.session.board()).unwrap();
    assert!(board.contains("Ana squeezed a pug.") && !board.contains("green"), "{board}");
}

#[test]
fn a_correction_that_is_made_from_the_board_keeps_the_hidden_colour() {
    let mut game = Match::new(with_stealing(true));
    game.see([roll(ANA, "red", "blue"), squeeze(ANA, 1, "red"), roll(BEN, "red", "red"), squeeze(BEN, 2, "red")]);
    let Deed::Reveal { color, pug, .. } = game.session.board().calls[3].call.deed.clone() else { panic!() };
    assert_ne!(color, Color::new("red"));
    let events = game.tell(Command::Correct { call: 3, deed: Some(Deed::Reveal { color, owner: Some(0), pug }) });
    assert_eq!((&events[0]["now"]["color"], game.scores()), (&json!("red"), vec![0, 1, 0]));
}
