//! One rendered child at the table.

use engine::journal::Ruling;
use tongues_out::TonguesOut;
use tongues_out::sim::game::Truth;

use super::*;

#[test]
fn one_arm_plays_for_both_and_each_take_is_its_own_players() {
    let (rng, seats) = (&mut Random::new(1), seats(&[9, 3]));
    let mut film = Turns::film_alone(PugsTable::homely(rng, &seats), 15.0, rng);
    let mut options = options::<TonguesOut>(&seats[..1]);
    options.setup.variant = tongues_out::solo::variant(4);
    options.setup.seat_the_referee();
    let mut session = start(options);
    let events = watch(&mut session, &mut film, f64::MAX, |_, _| true);

    let truth = film.script.truth.iter().map(|(_, truth)| match *truth {
        Truth::Roll { player, .. } => (Some(player), false),
        Truth::Reveal { player, taken, .. } => (Some(player), taken),
    });
    let calls = session.book().ledger().calls().iter();
    let called = calls.map(|call| (call.outcome.player, call.outcome.ruling == Ruling::Take));
    assert_eq!(called.collect::<Vec<_>>(), truth.collect::<Vec<_>>(), "{events:?}");
    assert!(session.winner().is_some() && session.board().players.iter().all(|player| player.score > 0));
    assert_eq!(only(&events, &["say", "ask"]), [&Value::Null; 0]);
}

#[test]
fn a_pull_that_comes_later_adds_as_much_to_the_clock() {
    let time_s = |delay_s| {
        let mut options = calling(&[Dog::Red], &[6]);
        options.setup.variant = dog_rush::solo::variant(6);
        let (mut session, mut film) = (start(options), film_of_rounds(1, &[6], 20.0, &[&[pull(0, Dog::Red, delay_s)]]));
        let events = watch(&mut session, &mut film, f64::MAX, |_, _| true);
        assert_eq!(fields(&events, &["pull", "ask"], &["right"]), serde_json::json!([[true]]), "{events:?}");
        session.board().alone.unwrap().clock_s.unwrap()
    };
    let (sooner, later) = (time_s(0.5), time_s(1.5));
    assert!(sooner > 0.5 && (later - sooner - 1.0).abs() < 0.15, "{sooner} s and {later} s");
}
