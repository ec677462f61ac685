//! One player's needs, beside players who have none.

use std::fs;

use base::language::Language;
use dog_rush::VoidReason;
use dog_rush::observation::Observation::Stirred;
use dog_rush::observation::Watch;
use engine::journal::{Entrant, Keeping, Needs, Ruling, Scorebook, Seating};
use engine::narrator::{Detail, Narration, News};
use engine::tracking::Hand;
use household::history::History;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rules::Dog::{Blue, Red};

use super::*;

/// Ben plays by touch, and has the first round.
fn mixed() -> Options<DogRush> {
    let mut options = with_needs(all_red(), 1, by_touch());
    options.setup.seed = 0;
    options
}

#[test]
fn a_player_by_touch_has_rounds_alone_between_the_races() {
    let mut game = Match::new(mixed());
    assert!(game.last_words().ends_with("Ben, this round is yours alone. Drop the leads."));
    let mut turns = Vec::new();
    for _ in 0..8 {
        let board = game.session.board();
        assert_eq!(game.stage().watched.last(), Some(&Watch::Feeling(board.solo.is_some())));
        turns.push(board.turn);
        game.see(round([ANA, BEN, CAL][board.turn], Blue));
    }
    assert_eq!(turns, [1, 0, 1, 2, 0, 1, 2, 0]);
}

#[test]
fn the_clock_of_a_round_by_touch_starts_when_the_hand_is_on_the_dog() {
    let (mut game, dog) = (Match::new(mixed()), Vec2::new(40.0, 40.0));
    game.stage().view.dogs = vec![(Red, dog)];
    game.see([LANDED]);
    assert!(!kinds(&game.wait(35.0)).contains(&"void"));
    game.stage().view.hands = vec![Hand::moving(dog, seat(BEN))];
    assert!(!kinds(&game.wait(29.0)).contains(&"void"));
    assert_eq!(game.wait(2.0)[0]["reason"], "time-up");
}

#[test]
fn a_second_pull_that_was_only_suspected_costs_no_bone_in_a_round_by_touch() {
    let mut game = Match::new(mixed());
    let mut suspected = pull(BEN, Blue, 1.0);
    suspected.by = vision::Reading::Absent;
    game.see([LANDED, pulled([pull(BEN, Red, 1.0), suspected])]);
    assert_eq!(game.scores(), [1, 1, 1]);
    assert!(game.session.board().question.is_some());
}

#[test]
fn nobody_is_told_only_to_look_in_a_round_by_touch_or_if_they_play_by_it() {
    let mut game = Match::new(mixed());
    assert_eq!(kinds(&game.see([LANDED, Stirred { by: arm(BEN) }])), ["call", "say"]);
    game.see([pulled([pull(ANA, Red, 1.0)])]);
    assert!(game.last_words().starts_with("Ana, wait for your round."));
    // Her second foul costs her a bone, and still does not cost him his round.
    game.see(round(ANA, Red));
    assert_eq!((game.scores(), game.session.board().solo), (vec![0, 1, 1], Some(1)));
    game.see(round(0, Red));
    assert_eq!((game.scores(), game.session.board().solo), (vec![0, 2, 1], None));

    assert_eq!(game.see([LANDED, Stirred { by: arm(BEN) }])[1]["reason"], "stirred");
    game.tell(Command::Play(Deed::Foul { player: 1 }));
    let mut everyone = Match::new(all_red_with(Variant { touch_s: Some(30), ..Variant::default() }));
    everyone.see(round(CAL, Red));
    assert!(game.heard.iter().chain(&everyone.heard).all(|heard| !heard.text.contains("look")));
    game.see([LANDED, Stirred { by: arm(CAL) }]);
    assert!(game.last_words().starts_with("Cal, only look"));
}

#[test]
fn a_round_by_touch_is_timed_with_no_camera() {
    let options = with_needs(mixed(), 1, Needs { touch_s: Some(20), ..by_touch() });
    let mut session = Session::start(options, None).unwrap();
    let after = |session: &mut Session<DogRush>, seconds| {
        session.tick(seconds);
        session.take_announcements().pop().map(|last| last.text)
    };
    assert!(!session.wants_ticks());
    session.command(Command::CallGoal(Red)).unwrap();
    assert_eq!(after(&mut session, 9.0).unwrap(), "Ben, you have 20 seconds.");
    assert!(session.command(Command::Play(pull_deed(0, Red))).is_err());
    assert_eq!(after(&mut session, 2.0).unwrap(), "Ben, you have 10 seconds.");
    session.command(Command::Pause(true)).unwrap();
    assert_eq!(after(&mut session, 60.0).unwrap(), "The game is paused.");
    session.command(Command::Pause(false)).unwrap();
    assert_eq!(after(&mut session, 9.5).unwrap(), "Time is up. Ana, your turn to drop.");
    session.command(Command::CallGoal(Red)).unwrap();
    assert!(!session.wants_ticks());
}

/// The share of games that the last player wins by touch, when everyone is right equally often and races equally fast.
fn share_of_wins(players: usize, accuracy: f64, rng: &mut StdRng) -> f64 {
    const GAMES: u64 = 1000;
    let mut entrants: Vec<_> = Seat::all().take(players).map(|seat| Entrant::new(seat.to_string(), seat)).collect();
    entrants[players - 1].needs = by_touch();
    let won = (0..GAMES).filter(|&seed| {
        let mut game = DogRush::start(players, &Variant::default()).unwrap().provide_for(&entrants, seed).unwrap();
        while game.winner().is_none() {
            let player = game.solo().unwrap_or_else(|| rng.random_range(0..players - 1));
            game = game.play(&pull_deed(player, if rng.random_bool(accuracy) { Red } else { Blue })).unwrap().0;
        }
        game.winner() == Some(players - 1)
    });
    won.count() as f64 / GAMES as f64
}

#[test]
fn playing_by_touch_gives_about_an_equal_chance_to_win() {
    let rng = &mut StdRng::seed_from_u64(1);
    for (players, accuracy) in (2..=6).flat_map(|players| [0.6, 0.8, 0.95].map(|accuracy| (players, accuracy))) {
        let of_a_fair_share = share_of_wins(players, accuracy, rng) * players as f64;
        println!("{players} players, right {accuracy}: {of_a_fair_share:.2} of an equal share");
        assert!((0.65..1.65).contains(&of_a_fair_share));
    }
}

#[test]
fn whoever_comes_and_goes_the_turn_is_with_a_player_and_is_told() {
    let rng = &mut StdRng::seed_from_u64(1);
    for seed in 0..40 {
        let mut book = Scorebook::open(Setup { seed, ..mixed().setup }, &Keeping::Nowhere).unwrap();
        for hour in (0..25).map(|step| seat(1 + step % 12)) {
            let (player, before) = (rng.random_range(0..6), book.game().turn());
            let needs = Needs { touch: rng.random(), ..Needs::default() };
            let deed = match rng.random_range(0..5) {
                0 => Seating::Join(Entrant { needs, ..Entrant::new(hour.to_string(), hour) }).into(),
                1 => Seating::Leave { player }.into(),
                2 => Deed::Void { reason: VoidReason::TimeUp },
                _ => pull_deed(player, Blue),
            };
            let Ok(call) = book.play(0.0, deed) else { continue };
            let turn = book.game().turn();
            assert!(book.game().is_playing(turn) && call.outcome.next.unwrap_or(before) == turn);
            assert_eq!(book.game().solo(), Some(turn).filter(|&turn| book.needs(turn).touch), "{:?}", call.outcome);
            assert_ne!(call.outcome.ruling, Ruling::Ignored);
        }
    }
}

#[test]
fn a_head_start_holds_in_both_games_and_for_a_rematch() {
    let ahead = |head_start| Needs { head_start, ..Needs::default() };
    let mut game = Match::new(with_needs(all_red(), 2, ahead(2)));
    game.tell(Command::Join(Entrant { needs: ahead(1), ..Entrant::new("Dev", seat(3)) }));
    game.tell(Command::Rematch);
    assert_eq!(game.scores(), [1, 1, 3, 2]);

    let game = Match::new(with_needs(tongues(), 1, ahead(2)));
    assert_eq!(game.scores(), [0, 2, 0]);
    assert!(game.last_words().contains("Put 2 pugs on Ben's parklet"));
    assert!(with_needs(tongues(), 1, ahead(3)).setup.check().is_err());
}

#[test]
fn narration_is_as_full_as_anyone_needs_and_as_brief_as_a_player_likes() {
    let words = |detail, by| {
        let mut game = Match::new(with_needs(all_red(), 1, Needs { detail: Some(detail), ..Needs::default() }));
        game.see(round(by, Red));
        game.last_words().to_owned()
    };
    assert_eq!(words(Detail::Brief, BEN), "Right dog, Ben! Ben has 2 bones. Ben, your turn to drop.");
    assert!(words(Detail::Brief, ANA).contains("Ana pulled the red dog."));
    assert!(words(Detail::Full, ANA).contains("Cal has 1 bone."));
}

#[test]
fn a_player_who_needs_guidance_is_guided_unasked_from_their_own_seat() {
    let mut game = Match::new(with_needs(tongues(), 1, Needs { guidance: true, ..Needs::default() }));
    game.stage().view.dice = vec![(Color::new("red"), Vec2::new(150.0, 60.0))];
    game.stage().view.hands = vec![Hand::moving(Vec2::new(20.0, 60.0), seat(BEN))];
    game.see([roll(ANA, "red", "red"), squeeze(ANA, 1, "blue")]);
    assert!(game.wait(6.0).is_empty());
    game.see([squeeze(ANA, 2, "blue")]);
    assert_eq!(game.wait(12.0)[0]["text"], "Forward 5 hands to the dice, Ben.");
    game.see([roll(BEN, "red", "red")]);
    assert!(game.wait(10.0).is_empty());
}

#[test]
fn needs_outlast_a_restart_and_go_with_a_deleted_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    let open = |needs| Scorebook::open(with_needs(mixed(), 1, needs).setup, &Keeping::File(path.clone()));
    let needs = Needs { said_as: Some("Benn".into()), recording: Some("ben.wav".into()), ..by_touch() };
    open(needs.clone()).unwrap().play(1.0, pull_deed(1, Red)).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap().matches("needs").count(), 1);
    assert_eq!(open(Needs::default()).unwrap().needs(1), needs);
    assert!(open(Needs { guidance: true, ..Needs::default() }).unwrap().needs(1).guidance);
    assert!(open(Needs { head_start: 1, ..Needs::default() }).is_err());

    assert_eq!(History::delete_player(folder.path(), "Ben").unwrap(), 1);
    let left = fs::read_to_string(&path).unwrap().to_lowercase();
    assert!(!left.contains("ben") && left.contains(r#""needs":{"touch":true}"#), "{left}");
}

#[test]
fn a_practice_round_teaches_and_leaves_no_trace() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let options = with_needs(mixed(), 0, Needs { head_start: 2, ..Needs::default() });
    let mut game = Match::new(Options { practice: true, keeping: Keeping::File(file.path().into()), ..options });
    for by in [BEN, ANA] {
        assert!(game.session.board().practice);
        game.see([LANDED]);
        let called = game.session.board().called.unwrap();
        let events = game.see([pulled([pull(by, called, 1.0)])]);
        assert!(events[0]["event"] == "practice" && events[0]["text"].to_string().contains("that wins a bone"));
        assert_eq!(game.scores(), [3, 1, 1]);
    }
    for taught in
        ["Ana sits to the right of Ben.", "Cal sits to the left of Ben.", "slide your fingers", "Four bones win."]
    {
        assert!(game.heard.iter().any(|heard| heard.text.contains(taught)), "{taught}");
    }
    let board = game.session.board();
    assert!(!board.practice && board.calls.is_empty() && board.winner.is_none());
    assert_eq!(game.heard.last().unwrap().news, News::Started { resumed: false });
    assert_eq!(fs::read_to_string(&file).unwrap().lines().count(), 1);

    game.see(round(BEN, Red));
    assert_eq!(game.scores(), [3, 2, 1]);
    assert!(game.session.command(Command::Practise(true)).is_err());
}

#[test]
fn in_practice_everyone_has_a_turn_and_a_resting_hand_hears_its_place() {
    for (language, place) in
        [(Language::English, "Back row, far left."), (Language::French, "Rangée du fond, tout à gauche.")]
    {
        let mut game = Match::new(Options { narration: Narration { language, ..Narration::default() }, ..tongues() });
        game.stage().view.pugs = pugs_in_rows();
        game.tell(Command::Practise(true));
        game.stage().view.hands = vec![Hand::moving(pugs_in_rows()[0].2, seat(ANA))];
        assert!(game.wait(FRAME_S).is_empty());
        assert_eq!((game.wait(20.0).len(), game.last_words()), (1, place));
        for (by, pug) in [(ANA, 1), (BEN, 3), (CAL, 5)] {
            assert!(game.session.board().practice);
            game.see([roll(by, "red", "blue"), squeeze(by, pug, "red"), kept(by, pug), squeeze(by, pug + 1, "pink")]);
            assert!(game.session.board().practice);
            game.see([put_back(pug + 1)]);
            assert_eq!(game.scores(), [0, 0, 0]);
        }
        assert!(!game.session.board().practice && game.wait(5.0).is_empty());
        assert!(game.heard.iter().all(|heard| !heard.text.contains('{')));
    }
}

#[test]
fn a_recording_that_opens_with_practice_is_resumed_with_no_call_counted_twice() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let play = |rounds| {
        let mut options = Options { practice: true, keeping: Keeping::File(file.path().into()), ..all_red() };
        options.setup.recording_ms = Some(60_000);
        let mut game = Match::new(options);
        game.see([ANA, BEN, CAL, BEN].into_iter().take(rounds).flat_map(|by| round(by, Red)));
        game.scores()
    };
    assert_eq!([play(3), play(4)], [[1, 2, 2], [1, 3, 2]]);
}
