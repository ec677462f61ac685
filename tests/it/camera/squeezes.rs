use std::ops::Range;

use engine::session::Session;
use serde_json::{Value, json};
use sim::film::Film;
use tongues_out::TonguesOut;
use tongues_out::sim::game::{Truth, Turns};

use super::{NAMES, film_of_turns, json_lines, only, options, relight, seats, shift, start, watch};
use crate::command_line::pugeye;

fn game(seed: u64, hours: &[u8]) -> (Session<TonguesOut>, Film<Turns>) {
    (start(options(&seats(hours))), film_of_turns(seed, hours, 15.0))
}

fn sorted(mut colors: Vec<String>) -> Vec<String> {
    colors.sort();
    colors
}

#[track_caller]
pub fn assert_calls_are_true(events: &[Value], truth: &[(Range<f32>, Truth)], during: Range<f32>) {
    let expected = truth.iter().filter(|(when, _)| during.contains(&when.start)).map(|(_, truth)| match truth {
        Truth::Roll { player, colors } => {
            json!([NAMES[*player], sorted(colors.iter().map(ToString::to_string).collect())])
        }
        Truth::Reveal { player, color, taken } => json!([NAMES[*player], color, taken]),
    });
    let calls = only(events, &["roll", "reveal"])
        .into_iter()
        .filter(|call| during.contains(&(call["t"].as_f64().unwrap() as f32)));
    let said = calls.map(|call| match serde_json::from_value(call["colors"].clone()) {
        Ok(colors) => json!([call["player"], sorted(colors)]),
        Err(_) => json!([call["player"], call["color"], call["taken"]]),
    });
    assert_eq!(said.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{events:?}");
}

fn scores(session: &Session<TonguesOut>) -> Vec<usize> {
    session.board().players.iter().map(|player| usize::from(player.score)).collect()
}

#[test]
fn a_game_is_followed_through_a_knock_and_a_change_of_light() {
    let (mut session, mut film) = game(1, &[9, 3]);
    let events = watch(&mut session, &mut film, f64::MAX, |t, image| {
        if t > 13.5 {
            shift(image, -14, 9);
        }
        relight(image, if t > 25.0 { [0.9, 0.8, 0.66] } else { [1.0; 3] });
        true
    });
    assert_calls_are_true(&events, &film.script.truth, 0.0..f32::MAX);
    assert_eq!(scores(&session), film.script.scores());
    assert!(session.winner().is_some());
}

#[test]
fn with_no_set_up_things_that_never_show_a_colour_are_no_dice() {
    let (mut session, mut film) = game(1, &[9, 3]);
    let events = watch(&mut session, &mut film, 5.0, |_, image| {
        image.pixels_mut().for_each(|pixel| pixel.0 = [pixel.0[1]; 3]);
        true
    });
    assert!(only(&events, &["roll"]).is_empty(), "{events:?}");
}

/// Hides the first gesture after the first turn that `is_hidden` picks, and checks the turn after its own.
fn is_back_in_step_after(seed: u64, is_hidden: fn(&Truth) -> bool) {
    let (mut session, mut film) = game(seed, &[9, 3]);
    let truth = film.script.truth.clone();
    let hidden = truth[3..].iter().find(|(_, truth)| is_hidden(truth)).unwrap().0.clone();
    let rolls = truth.iter().filter(|(when, truth)| when.start > hidden.start && matches!(truth, Truth::Roll { .. }));
    let starts: Vec<f32> = rolls.map(|(when, _)| when.start).collect();
    let events = watch(&mut session, &mut film, f64::from(starts[1]), |t, _| !hidden.contains(&(t as f32)));
    assert_calls_are_true(&events, &truth, starts[0]..starts[1]);
    let is_theirs = |player: usize, truth: &Truth| matches!(truth, Truth::Reveal { player: taker, taken: true, .. } if *taker == player);
    let taken =
        |player: usize| truth.iter().filter(|(when, truth)| when.start < starts[1] && is_theirs(player, truth)).count();
    assert_eq!(scores(&session), [taken(0), taken(1)]);
}

#[test]
fn a_hidden_roll_is_made_good() {
    is_back_in_step_after(2, |truth| matches!(truth, Truth::Roll { .. }));
}

#[test]
fn a_hidden_miss_is_made_good() {
    is_back_in_step_after(3, |truth| matches!(truth, Truth::Reveal { taken: false, .. }));
}

#[test]
fn a_hidden_take_is_made_good() {
    is_back_in_step_after(4, |truth| matches!(truth, Truth::Reveal { taken: true, .. }));
}

#[test]
fn the_demo_is_played_to_its_winner() {
    let (code, out, err) = pugeye(&["demo", "--game", "tongues-out", "--json"], &[]);
    assert_eq!(code, 0, "{err}");
    let events = json_lines(&out);
    let [win] = only(&events, &["win"])[..] else { panic!("{out}") };
    assert_eq!(win["scores"][win["player"].as_str().unwrap()], 6);
}
