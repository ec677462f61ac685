//! What only looks like a roll, a won pug or a drop.

use dog_rush::sim::game::ROUND_S;
use glam::Vec3;
use rules::Dog;
use serde_json::json;
use sim::Random;
use sim::film::{Film, eased};
use tongues_out::TonguesOut;
use tongues_out::sim::PugsTable;
use tongues_out::sim::game::Turns;

use super::squeezes::assert_calls_are_true;
use super::{Scripted, calling, fields, film_of_rounds, only, options, pull, seats, start, watch};

#[test]
fn with_one_die_off_the_table_both_are_rolled_again_and_nothing_is_called_until_then() {
    for seed in [1, 2] {
        let (rng, seats) = (&mut Random::new(seed), seats(&[9, 3]));
        let table = PugsTable::homely(rng, &seats);
        let mut game = Turns::film(table.clone(), 15.0, rng).script;
        let truth = game.truth.clone();
        let [first, second] = [0, 3].map(|roll| truth[roll].0.start);
        // The children play on regardless, and the die is back in the hand that throws next.
        let script = Scripted(move |t| {
            let mut solids = sim::film::Script::solids_at(&mut game, t)?;
            if (first + 1.4..second + 1.0).contains(&t) {
                solids.remove(1);
            }
            Some(solids)
        });
        let (mut session, mut film) = (start(options::<TonguesOut>(&seats)), Film::new(script, table.stage, 15.0));
        let events = watch(&mut session, &mut film, second.into(), |_, _| true);
        assert!(only(&events, &["roll", "reveal", "keep"]).is_empty(), "{seed}: {events:?}");
        let said = only(&events, &["say"]).into_iter().next().unwrap();
        assert!(said["text"].to_string().contains("Roll them both again"), "{seed}: {events:?}");
        assert!(said["t"].as_f64().unwrap() < f64::from(first) + 5.0, "{said}");
        let events = watch(&mut session, &mut film, f64::from(second) + 3.0, |_, _| true);
        assert_calls_are_true(&events, &truth, second..second + 2.9);
    }
}

/// Ana rolls. Then a pug goes to her parklet for this long, in a hand that cannot be seen.
fn keeps_after_a_pug_stood_for(seconds: f32) -> usize {
    let (rng, seats) = (&mut Random::new(2), seats(&[9, 3]));
    let table = PugsTable::homely(rng, &seats);
    let (laid, rolled, stage) = (table.set_up(rng), table.roll(rng), table.stage.clone());
    let script = Scripted(move |t| {
        let mut layout = laid.clone();
        layout.dice = if t < 1.0 { layout.dice } else { rolled };
        let there = eased(t, 3.0, 3.3) - eased(t, 3.3 + seconds, 3.6 + seconds);
        let parklet: Vec3 = table.parklets[0].1.space(0).extend(0.0);
        layout.pugs[5].at = layout.pugs[5].at.lerp(parklet, there);
        Some(table.solids(&layout).split_off(if (1.0..1.8).contains(&t) { 2 } else { 0 }))
    });
    let events =
        watch(&mut start(options::<TonguesOut>(&seats)), &mut Film::new(script, stage, 15.0), 7.0, |_, _| true);
    assert_eq!(only(&events, &["roll"]).len(), 1, "{events:?}");
    only(&events, &["keep"]).len()
}

#[test]
fn a_pug_that_is_only_held_over_a_parklet_is_not_won_and_one_that_stays_there_is() {
    assert_eq!([1.0, 9.0].map(keeps_after_a_pug_stood_for), [0, 1]);
}

#[test]
fn leads_that_lie_there_at_the_start_are_no_round_and_the_next_drop_is_one() {
    // The first drop is not filmed. One child tidies a ball away, and then the leads are gathered.
    let film = film_of_rounds(7, &[9, 3], 15.0, &[&[pull(0, Dog::Red, 0.5)], &[pull(1, Dog::Red, 0.5)]]);
    let (mut session, mut film) = (start(calling(&[Dog::Red], &[9, 3])), film.starting_at(2.0));
    let events = watch(&mut session, &mut film, f64::from(ROUND_S) - 0.1, |_, _| true);
    assert!(only(&events, &["pull", "ask", "foul", "void"]).is_empty(), "{events:?}");
    assert!(events.iter().any(|event| event["text"] == "Pick up all the leads, and drop them."), "{events:?}");
    let events = watch(&mut session, &mut film, f64::from(ROUND_S) + 6.4, |_, _| true);
    let calls = fields(&events, &["pull", "ask", "foul", "void"], &["player", "dog", "called"]);
    assert_eq!(calls, json!([["Ben", "red", "red"]]), "{events:?}");
}
