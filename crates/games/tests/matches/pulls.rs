//! The referee's calls in Dog Rush.

use dog_rush::judge::Choice;
use dog_rush::observation::Observation::{self, Gathered, LeadsHeld, PullInDoubt, Stirred};
use dog_rush::observation::Watch;
use rules::Dog::{Blue, Green, Red};
use serde_json::json;

use super::*;

fn landed(options: Options<DogRush>) -> Match<DogRush> {
    let mut game = Match::new(options);
    game.see([LeadsHeld, LANDED]);
    game
}

#[test]
fn a_game_is_called_to_its_winner_and_no_further() {
    let mut game = Match::new(all_red());
    let events = game.see(round(BEN, Green));
    assert_eq!(kinds(&events), ["call", "pull"]);
    let expected = json!({"t": 0.75, "player": "Ben", "pulled_at": 1.0, "called": "red", "dog": "green",
        "ball": [120, 60], "scores": {"Ana": 1, "Ben": 0, "Cal": 1}});
    expected.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(&events[1][field], value, "{field}"));

    let events = game.see([ANA; 4].into_iter().flat_map(|by| round(by, Red)));
    assert_eq!(kinds(&events), ["call", "pull", "call", "pull", "call", "pull", "win"]);
    assert_eq!((&events[6]["player"], &events[6]["scores"]), (&json!("Ana"), &json!({"Ana": 4, "Ben": 0, "Cal": 1})));
}

#[test]
fn the_referee_calls_only_dogs_in_play_and_a_seed_repeats_them() {
    let calls = |seed| {
        let setup = Setup {
            seed,
            variant: Variant { dogs: vec![Red, Green, Blue], ..Variant::default() },
            ..setup::<DogRush>()
        };
        let events = Match::new(Options::new(setup)).see((0..20).flat_map(|_| [LeadsHeld, LeadsHeld, LANDED]));
        events.iter().filter_map(|event| event["dog"].as_str()?.parse().ok()).collect::<Vec<Dog>>()
    };
    assert!(calls(1).len() == 20 && calls(1).iter().all(|dog| [Red, Green, Blue].contains(dog)));
    assert!(calls(1) == calls(1) && calls(1) != calls(2));
}

#[test]
fn a_list_gives_one_call_to_each_landing_void_or_not() {
    let mut game = Match::new(Options { caller: Caller::List(vec![Red, Blue, Blue, Green]), ..all_red() });
    let out_of_view = Observation::Landed { all_in_view: false };
    let fouled_in_the_air = [LeadsHeld, Stirred { by: arm(BEN) }, LANDED, pulled([pull(BEN, Blue, 1.0)])];
    assert_eq!(kinds(&game.see([out_of_view, pulled([pull(ANA, Red, 1.0)])])), ["call", "void"]);
    assert_eq!(kinds(&game.see(fouled_in_the_air)), ["call", "foul"]);
    assert_eq!(game.see([LANDED, Gathered])[1]["reason"], "no-pull");
    assert_eq!(game.see(round(ANA, Green))[1]["called"], "green");
    assert_eq!(game.scores(), [2, 1, 1]);
}

#[test]
fn close_pulls_are_a_question_and_the_wrong_player_is_never_named() {
    let errors = [(0.02, 70), (0.0475, 85), (0.1225, 160)];
    for (gap_ms, (error_s, least_gap_ms)) in (0..=200).step_by(5).flat_map(|gap| errors.map(|error| (gap, error))) {
        let second = Pull { error_s, ..pull(ANA, Red, 3.0 + f64::from(gap_ms) / 1000.0) };
        let event = landed(all_red()).see([pulled([pull(BEN, Red, 3.0), second])]).pop().unwrap();
        if gap_ms < least_gap_ms {
            assert_eq!(event["question"], "Too close to call. Who pulled first?");
            assert_eq!(event["options"], json!(["Ana", "Ben", "Drop again"]));
        } else {
            assert_eq!(event["player"], "Ben", "{gap_ms} ms");
        }
    }
}

#[test]
fn a_dead_heat_goes_to_the_answer_and_without_one_is_void() {
    let dead_heat = pulled([pull(BEN, Red, 3.0), pull(ANA, Blue, 3.01)]);
    let mut game = landed(all_red());
    game.see([dead_heat.clone(), Gathered]);
    assert!(game.session.command(Command::Answer(game.question_id(), Choice::Player(2))).is_err());
    assert_eq!(game.answer(Choice::Player(0))[0]["dog"], "blue");
    assert_eq!(kinds(&game.see([LANDED, dead_heat, Gathered, LeadsHeld])), ["call", "say", "ask", "void", "call"]);
    assert_eq!((game.scores(), game.session.board().question), (vec![0, 1, 1], None));
}

#[test]
fn a_late_answer_does_not_settle_the_next_question() {
    let dead_heat = pulled([pull(BEN, Red, 3.0), pull(ANA, Blue, 3.01)]);
    let mut game = landed(all_red());
    game.see([dead_heat.clone()]);
    let first = game.question_id();
    assert_eq!(kinds(&game.see([LANDED, dead_heat])), ["void", "call", "say", "ask"]);
    assert!(game.session.command(Command::Answer(first, Choice::Player(1))).is_err());
    assert_eq!(game.scores(), [1, 1, 1]);
    assert_eq!(game.answer(Choice::Player(1))[0]["scores"]["Ben"], 2);
}

#[test]
fn two_balls_at_once_are_wrong_but_a_later_second_pull_is_not_judged() {
    let event = landed(all_red()).see([pulled([pull(BEN, Red, 3.0), pull(BEN, Blue, 3.03)])]).remove(0);
    assert_eq!(
        (&event["dog"], &event["two_balls"], &event["scores"]["Ben"]),
        (&json!("blue"), &json!(true), &json!(0))
    );
    let events = landed(all_red()).see([pulled([pull(BEN, Red, 3.0), pull(BEN, Blue, 3.3)])]);
    assert_eq!(events[0]["scores"]["Ben"], 2);
}

#[test]
fn a_player_whose_arm_is_known_is_told_by_name_to_keep_pulling() {
    assert_eq!(landed(all_red()).see([PullInDoubt { by: arm(BEN) }])[0]["text"], "Keep pulling, Ben!");
}

#[test]
fn an_unsure_seat_and_dog_are_each_asked_before_anything_is_scored() {
    let mut game = landed(all_red());
    let doubtful = Pull { by: unsure([seat(ANA)]), dog: unsure([Blue, Red]), ..pull(ANA, Red, 1.0) };
    let events = game.see([PullInDoubt { by: doubtful.by.clone() }, pulled([doubtful])]);
    assert_eq!(
        (&events[0]["text"], kinds(&events)),
        (&json!("Whoever pulled, keep pulling!"), vec!["say", "say", "ask"])
    );
    assert_eq!(game.answer(Choice::No)[0]["options"], json!(["Ben", "Cal", "Drop again"]));
    assert_eq!(game.answer(Choice::Player(2))[1]["question"], "Cal, did the blue dog come?");
    game.answer(Choice::No);
    assert_eq!(game.scores(), [1, 1, 1]);
    assert_eq!(game.answer(Choice::Dog(Red))[0]["scores"]["Cal"], 2);
}

#[test]
fn nothing_of_the_verdict_shows_before_a_late_call() {
    let mut game = landed(Options { caller: Caller::Players, ..all_red() });
    assert_eq!(game.see([pulled([pull(BEN, Blue, 1.0)])])[0]["question"], "Which dog was called?");
    assert!(game.session.board().photo_finish.is_none() && !game.last_words().contains("Ben"));
    assert_eq!(kinds(&game.tell(Command::CallGoal(Blue))), ["call", "pull"]);
    game.tell(Command::CallGoal(Green));
    assert_eq!(kinds(&game.see(round(BEN, Green))), ["pull"]);
    assert_eq!(game.scores(), [1, 3, 1]);
}

#[test]
fn a_second_foul_in_a_row_costs_a_bone_but_only_from_a_sure_arm() {
    let mut game = Match::new(all_red());
    let stirred = |by: Reading<Seat>| [LANDED, Stirred { by: by.clone() }, Stirred { by }, Gathered];
    game.see([arm(BEN), unsure([seat(BEN)]), arm(BEN)].into_iter().flat_map(stirred));
    assert_eq!(game.scores(), [1, 1, 1]);
    assert_eq!(game.see(stirred(arm(BEN)))[1]["penalty"], true);
    assert_eq!(game.scores(), [1, 0, 1]);
}

#[test]
fn the_touch_game_allows_feeling_and_its_clock_stops_with_the_picture() {
    let mut game = landed(all_red_with(Variant { touch_s: Some(30), ..Variant::default() }));
    assert!(game.stage().watched.contains(&Watch::Feeling(true)));
    assert_eq!(game.last_words(), "Ana, you have 30 seconds.");
    assert!(game.see([Stirred { by: arm(ANA) }]).is_empty());
    game.session.interrupt(unplugged());
    game.t += 100.0;
    assert_eq!(kinds(&game.wait(25.0)), ["interrupted", "restored", "say"]);
    assert_eq!(game.wait(6.0)[0]["reason"], "time-up");

    assert_eq!(kinds(&game.see(round(CAL, Red))), ["call", "say", "foul"]);
    assert_eq!(game.see(round(0, Red))[2]["player"], "Ben");
    assert_eq!(game.scores(), [1, 2, 1]);
}
