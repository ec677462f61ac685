//! Doubt that is settled at the table, and questions that are kept for later.

use dog_rush::judge::Choice;
use dog_rush::observation::Observation::{Gathered, LeadsHeld, PulledOut};
use rules::Dog::{Blue, Green, Red};
use serde_json::json;
use tongues_out::judge::Choice as PugChoice;

use super::seats::{reach, wave};
use super::*;

/// Ben pulls, and the camera's best guess is the blue dog.
fn in_doubt() -> [OfLeads; 3] {
    [LeadsHeld, LANDED, pulled([Pull { dog: unsure([Blue, Red]), ..pull(BEN, Blue, 1.0) }])]
}

fn dead_heat() -> Match<DogRush> {
    let mut game = Match::new(all_red());
    let events = game.see([LANDED, pulled([pull(BEN, Red, 3.0), pull(ANA, Blue, 3.01)])]);
    assert_eq!((kinds(&events), &events[1]["text"]), (vec!["call", "say", "ask"], &json!("Whoever was first, wave!")));
    game
}

fn question<G: Game>(game: &Match<G>) -> Option<String> {
    game.session.board().question.map(|question| question.text)
}

fn rounds(by: u8, count: usize) -> impl Iterator<Item = OfLeads> {
    (0..count).flat_map(move |_| round(by, Red))
}

#[test]
fn a_doubtful_dog_gets_a_prompt_then_one_guess_and_the_list_last() {
    let mut game = Match::new(all_red());
    let events = game.see(in_doubt());
    assert_eq!(events[1]["text"], "Ben, pull your lead right out!");
    assert_eq!(events[2]["text"], "Ben, did the blue dog come? 1: Yes. 2: No.");
    let events = game.answer(Choice::No);
    assert_eq!(kinds(&events), ["ask"]);
    assert_eq!(events[0]["options"], json!(["yellow", "red", "green", "pink", "purple", "Drop again"]));
    assert_eq!(game.answer(Choice::Dog(Red))[0]["scores"]["Ben"], 2);

    game.see(in_doubt());
    assert_eq!(game.answer(Choice::Yes)[0]["dog"], "blue");
}

#[test]
fn only_the_lead_that_the_puller_draws_out_answers() {
    let mut game = Match::new(all_red());
    game.see(in_doubt());
    let others = [arm(ANA), unsure([seat(BEN)])].map(|by| PulledOut { dog: Green, by });
    assert!(game.see(others).is_empty());
    let events = game.see([PulledOut { dog: Red, by: arm(BEN) }, PulledOut { dog: Blue, by: arm(BEN) }]);
    assert_eq!((kinds(&events), game.scores()), (vec!["pull"], vec![1, 2, 1]));
}

#[test]
fn one_wave_settles_a_dead_heat() {
    let mut game = dead_heat();
    let events = [wave(&mut game, BEN), game.wait(1.5)].concat();
    assert_eq!((kinds(&events), game.scores()), (vec!["pull"], vec![1, 2, 1]));
}

#[test]
fn two_waves_or_a_bystanders_settle_nothing() {
    for wavers in [&[ANA, BEN][..], &[CAL]] {
        let mut game = dead_heat();
        assert!([reach(&mut game, wavers, 8.0), game.wait(4.0)].concat().is_empty());
        assert_eq!(question(&game).unwrap(), "Too close to call. Who pulled first?");
    }
    // The one who waves for longer has not won by that.
    let mut game = dead_heat();
    reach(&mut game, &[ANA, BEN], 8.0);
    (0..4).for_each(|_| drop(wave(&mut game, BEN)));
    assert_eq!(game.scores(), [1, 1, 1]);
}

#[test]
fn a_child_who_was_not_the_best_guess_can_wave() {
    let mut game = Match::new(all_red());
    game.see([LANDED, pulled([Pull { by: unsure([seat(ANA)]), ..pull(ANA, Red, 1.0) }])]);
    assert_eq!(question(&game).unwrap(), "Was it Ana who pulled?");
    wave(&mut game, CAL);
    game.wait(1.5);
    assert_eq!(game.scores(), [1, 1, 2]);
}

#[test]
fn a_round_that_is_played_past_is_asked_again_at_each_lull_until_it_is_answered() {
    let mut game = Match::new(all_red());
    game.see(in_doubt());
    assert_eq!(game.see(round(ANA, Red))[0]["reason"], "unanswered");
    assert!(game.wait(10.0).is_empty());
    assert_eq!(kinds(&game.wait(30.0)), ["ask"]);
    // Children who search a tangle for long are not interrupted.
    game.see([LeadsHeld, LANDED]);
    assert!(game.wait(40.0).is_empty() && question(&game).is_none());
    game.see([pulled([pull(CAL, Red, 1.0)]), Gathered]);
    game.tell(Command::Pause(true));
    assert_eq!(question(&game).unwrap(), "Let's go back to the round of the red dog. Did Ben pull the blue dog?");
    game.answer(Choice::No);
    assert_eq!(game.answer(Choice::Dog(Red))[0]["call"], 0);
    assert_eq!((game.scores(), question(&game)), (vec![2, 2, 2], None));
}

#[test]
fn a_round_that_the_players_have_put_right_is_not_asked_again() {
    let mut game = Match::new(all_red());
    game.see(in_doubt().into_iter().chain(round(ANA, Red)));
    game.tell(Command::Correct { call: 0, deed: Some(pull_deed(1, Red)) });
    assert!(game.wait(30.0).is_empty());
}

/// Ben has three bones and an open round when Ana gets her fourth.
fn won_but_for_an_open_round(options: Options<DogRush>) -> Match<DogRush> {
    let mut game = Match::new(options);
    let events = game.see(rounds(BEN, 2).chain(in_doubt()).chain(rounds(ANA, 3)));
    assert!(kinds(&events).ends_with(&["pull", "say", "ask"]) && game.session.board().winner.is_none());
    game
}

#[test]
fn no_winner_is_named_while_an_open_round_could_name_another() {
    let answers =
        [(&[Choice::Yes][..], "Ana"), (&[Choice::No, Choice::Dog(Red)], "Ben"), (&[Choice::Forgotten], "Ana")];
    for (answers, winner) in answers {
        let mut game = won_but_for_an_open_round(all_red());
        let events: Vec<_> = answers.iter().flat_map(|answer| game.answer(answer.clone())).collect();
        assert!(kinds(&events).ends_with(&["correction", "win"]), "{events:?}");
        assert_eq!(events.last().unwrap()["player"], winner);
    }
}

#[test]
fn the_winner_is_named_in_the_end_if_nobody_answers() {
    let mut game = won_but_for_an_open_round(all_red());
    assert!(game.wait(25.0).is_empty());
    assert_eq!(kinds(&game.wait(10.0)), ["win"]);

    let mut game = won_but_for_an_open_round(all_red());
    game.session.give_up_question();
    assert_eq!((kinds(&game.listen()), game.session.winner()), (vec!["win"], Some(0)));
}

#[test]
fn the_winners_own_open_round_is_asked_and_one_that_changes_nothing_is_not() {
    let mut game = Match::new(all_red());
    assert!(kinds(&game.see(in_doubt().into_iter().chain(rounds(ANA, 3)))).ends_with(&["pull", "win"]));

    let mut game = Match::new(all_red());
    game.see(in_doubt().into_iter().chain(rounds(BEN, 3)));
    assert_eq!(kinds(&game.answer(Choice::Yes)), ["correction"]);
    assert!(kinds(&game.see(round(BEN, Red))).ends_with(&["pull", "win"]));
}

#[test]
fn a_win_in_question_outlasts_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let kept = || Options { keeping: Keeping::File(folder.path().join("match.jsonl")), ..all_red() };
    let suspended = serde_json::to_string(&won_but_for_an_open_round(kept()).session.board().suspended).unwrap();
    let mut game = Match::new(Options { question: serde_json::from_str(&suspended).unwrap(), ..kept() });
    assert_eq!(kinds(&Vec::from_iter(game.heard.iter().map(|it| it.json.clone()))), ["start", "say", "ask"]);
    game.answer(Choice::No);
    game.answer(Choice::Dog(Red));
    assert_eq!(game.session.winner(), Some(1));
}

#[test]
fn unsure_dice_get_one_guess_before_the_list() {
    let mut game = Match::new(tongues());
    let events = game.see([roll(ANA, "red/pink", "blue/green")]);
    assert_eq!(events[1]["options"], json!(["red and blue", "Something else"]));
    let events = game.answer(PugChoice::OtherDice);
    assert_eq!(events[0]["options"], json!(["red and green", "pink and blue", "pink and green"]));
    game.answer(PugChoice::Dice(["pink", "blue"].map(Color::new)));
    assert_eq!(game.see([squeeze(ANA, 1, "pink")])[0]["taken"], true);
}

/// Ana's pug leaves the middle unseen, and three turns go by with nobody answering.
fn with_an_unanswered_pug(head_starts: [u8; 2]) -> Match<TonguesOut> {
    let mut options = tongues();
    options.setup.players.truncate(2);
    options.setup.players.iter_mut().zip(head_starts).for_each(|(player, pugs)| player.needs.head_start = pugs);
    let mut game = Match::new(options);
    let middle = 12 - usize::from(head_starts[0] + head_starts[1]);
    game.see([OfPugs::Counted { middle }, roll(ANA, "red", "blue"), squeeze(ANA, 0, "green"), put_back(0)]);
    assert_eq!(kinds(&game.see([OfPugs::Counted { middle: middle - 1 }])), ["ask"]);
    for by in [BEN, ANA, BEN] {
        game.see([roll(by, "red", "blue"), squeeze(by, 0, "green"), put_back(0), squeeze(by, 1, "pink"), put_back(1)]);
    }
    assert_eq!(question(&game), None);
    game
}

#[test]
fn a_pug_that_nobody_remembers_is_counted_at_a_lull() {
    for (has_more, score) in [(true, 3), (false, 2)] {
        let mut game = with_an_unanswered_pug([2, 0]);
        assert_eq!(game.wait(15.0)[0]["question"], "Ana, look at your parklet. Are there more than 2 pugs on it?");
        game.answer(PugChoice::Won(has_more));
        assert!(game.scores() == [score, 0] && game.wait(30.0).is_empty());
    }
}

#[test]
fn a_pug_that_would_have_won_is_counted_before_another_child_wins() {
    for (has_more, winner) in [(true, "Ana"), (false, "Ben")] {
        let mut game = with_an_unanswered_pug([2, 2]);
        let takes = |by, pugs: &[u32]| {
            let turn = |two: &[u32]| {
                let taken = two.iter().flat_map(|&pug| [squeeze(by, pug, "red"), kept(by, pug)]);
                let miss = [squeeze(by, 0, "green"), put_back(0)].into_iter().filter(|_| two.len() == 1);
                Vec::from_iter([roll(by, "red", "red")].into_iter().chain(taken).chain(miss))
            };
            Vec::from_iter(pugs.chunks(2).flat_map(turn))
        };
        let events = game.see([takes(ANA, &[2, 3, 4]), takes(BEN, &[5, 6, 7, 8])].concat());
        assert!(game.scores() == [5, 6] && kinds(&events).ends_with(&["reveal", "say", "ask"]), "{events:?}");
        let events = game.answer(PugChoice::Won(has_more));
        assert_eq!(
            (&events.last().unwrap()["event"], &events.last().unwrap()["player"]),
            (&json!("win"), &json!(winner))
        );
    }
}
