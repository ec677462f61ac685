use base::source::{Delivery, Source};
use dog_rush::sim::game::{PULL_S, Reach, ReachKind, Rounds};
use dog_rush::{DogRush, Target};
use engine::judge::Caller;
use engine::session::{Command, Session};
use rules::Dog;
use serde_json::{Value, json};
use sim::film::Film;

use super::{
    NAMES, calling, fields, film_of_rounds, json_lines, only, options, pull, relight, seats, shift, start,
    start_after_the_drop, watch,
};
use crate::command_line::pugeye;

pub const CALLS: [&str; 3] = ["pull", "ask", "foul"];

fn reach(kind: ReachKind, player: usize, dog: Dog, delay_s: f32) -> Reach {
    Reach { player, dog, delay_s, kind }
}

fn film(seed: u64, hours: &[u8], fps: f64, round: &[Reach]) -> Film<Rounds> {
    film_of_rounds(seed, hours, fps, &[round])
}

fn red_is_called(hours: &[u8]) -> Session<DogRush> {
    start(calling(&[Dog::Red], hours))
}

fn assert_one_pull(events: &[Value], player: usize, dog: &str) {
    assert_eq!(
        fields(events, &CALLS, &["event", "player", "dog"]),
        json!([["pull", NAMES[player], dog]]),
        "{events:?}"
    );
}

/// Whether this player can still be the answer. A guess at the player can be denied, and everyone else is then offered.
pub fn leaves_room_for(ask: &Value, name: &str) -> bool {
    let is_of_it = names(ask, name) || ask["question"].as_str().unwrap().starts_with("Was it ");
    (is_of_it && ask["options"] == json!(["Yes", "No"])) || ask["options"].as_array().unwrap().contains(&json!(name))
}

/// A question about the dog names the player too.
pub fn names(call: &Value, name: &str) -> bool {
    call["player"] == name || call["question"].to_string().contains(&format!("{name}, did the"))
}

#[test]
fn the_first_pull_is_judged_at_any_frame_rate_with_any_number_of_players() {
    let tables: [(&[u8], f64); 5] = [
        (&[9, 3], 60.0),
        (&[6, 9, 3], 15.0),
        (&[6, 9, 12, 3], 30.0),
        (&[6, 8, 11, 1, 4], 15.0),
        (&[5, 7, 9, 11, 1, 3], 30.0),
    ];
    let mut verdicts = 0;
    for (seed, (hours, fps)) in (0..).zip(tables) {
        let last = hours.len() - 1;
        let round = [pull(last, Dog::Green, 0.0), pull(0, Dog::Red, 0.3)];
        let events = watch(&mut red_is_called(hours), &mut film(seed, hours, fps, &round), 6.4, |_, _| true);
        let [call] = only(&events, &CALLS)[..] else { panic!("{events:?}") };
        if call["event"] == "ask" {
            assert!(leaves_room_for(call, NAMES[last]), "{call}");
        } else {
            assert_eq!((&call["player"], &call["scores"][NAMES[last]]), (&json!(NAMES[last]), &json!(0)));
            assert!((call["pulled_at"].as_f64().unwrap() - f64::from(PULL_S)).abs() < 0.1, "{call}");
            assert_eq!(call["dog"], "green", "{call}");
            verdicts += 1;
        }
    }
    assert!(verdicts >= 4, "only {verdicts} of 5 rounds were decided");
}

#[test]
fn no_gap_between_two_pulls_names_the_later_player() {
    let mut decided = 0;
    for gap_ms in [0_u8, 40, 80, 120, 160, 200] {
        let round = [pull(0, Dog::Red, 0.0), pull(1, Dog::Blue, f32::from(gap_ms) / 1000.0)];
        let mut film = film(u64::from(gap_ms), &[9, 3], 30.0, &round).starting_at(PULL_S - 1.5);
        let events = watch(&mut start_after_the_drop(calling(&[Dog::Red], &[9, 3])), &mut film, 6.4, |_, _| true);
        let [call] = only(&events, &CALLS)[..] else { panic!("{gap_ms} ms: {events:?}") };
        assert!(!names(call, "Ben"), "{gap_ms} ms: {call}");
        assert!(gap_ms >= 70 || !names(call, "Ana"), "{gap_ms} ms is a dead heat: {call}");
        decided += usize::from(names(call, "Ana"));
    }
    assert!(decided >= 2, "only {decided} races were decided");
}

#[test]
fn hovering_pinching_and_gathering_are_not_pulls() {
    let round = [reach(ReachKind::Hover, 0, Dog::Red, 0.0), reach(ReachKind::Pinch, 1, Dog::Blue, 0.2)];
    let events = watch(&mut red_is_called(&[9, 3]), &mut film(7, &[9, 3], 15.0, &round), 9.0, |_, _| true);
    assert!(only(&events, &CALLS).is_empty(), "{events:?}");
}

#[test]
fn a_pull_before_the_leads_have_landed_spoils_the_round() {
    let round = [pull(1, Dog::Red, 1.6 - PULL_S)];
    let events = watch(&mut red_is_called(&[9, 3]), &mut film(7, &[9, 3], 15.0, &round), 5.0, |_, _| true);
    let [call] = only(&events, &["pull", "ask", "foul", "void"])[..] else { panic!("{events:?}") };
    assert_eq!(json!([call["event"], call["player"]]), json!(["foul", "Ben"]));
}

#[test]
fn a_hand_that_hovers_while_the_leads_land_is_no_foul() {
    let round = [reach(ReachKind::Hover, 1, Dog::Red, 1.6 - PULL_S), pull(0, Dog::Red, 0.5)];
    let events = watch(&mut red_is_called(&[9, 3]), &mut film(7, &[9, 3], 15.0, &round), 6.9, |_, _| true);
    assert_one_pull(&events, 0, "red");
}

#[test]
fn a_hand_that_fidgets_at_the_edge_does_not_hold_up_the_round() {
    let round = [reach(ReachKind::Fidget, 1, Dog::Blue, 0.0), pull(0, Dog::Red, 0.0)];
    let events = watch(&mut red_is_called(&[9, 3]), &mut film(7, &[9, 3], 15.0, &round), 6.9, |_, _| true);
    assert_one_pull(&events, 0, "red");
}

#[test]
fn a_knock_a_lamp_and_flicker_invent_nothing_and_lose_nothing() {
    let mut film = film(7, &[9, 3], 15.0, &[pull(1, Dog::Red, 1.0)]);
    let events = watch(&mut red_is_called(&[9, 3]), &mut film, 6.9, |t, image| {
        if t > 2.5 {
            shift(image, 17, -11);
        }
        let flicker = 1.0 + 0.04 * (t * 40.0).sin() as f32;
        relight(image, if t > 2.8 { [1.05, 0.95, 0.8] } else { [0.7; 3] }.map(|gain| gain * flicker));
        true
    });
    assert_one_pull(&events, 1, "red");
}

#[test]
fn a_covered_lens_is_reported_and_the_round_goes_on() {
    let (mut session, mut film) = (red_is_called(&[9, 3]), film(9, &[9, 3], 15.0, &[pull(0, Dog::Red, 1.5)]));
    watch(&mut session, &mut film, 3.4, |t, image| {
        relight(image, [if t > 2.4 { 0.03 } else { 1.0 }; 3]);
        true
    });
    assert!(session.board().interruption.is_some());
    assert_one_pull(&watch(&mut session, &mut film, 6.9, |_, _| true), 0, "red");
    assert!(session.board().interruption.is_none());
}

#[test]
fn in_the_touch_game_a_hand_is_guided_and_feeling_is_no_pull() {
    let mut options = options::<DogRush>(&seats(&[9, 3]));
    (options.caller, options.setup.variant.touch_s) = (Caller::List(vec![Dog::Red]), Some(30));
    let round = [reach(ReachKind::Pinch, 0, Dog::Blue, -0.3), pull(0, Dog::Red, 0.9)];
    let (mut session, mut film) = (start(options), film(10, &[9, 3], 15.0, &round));
    watch(&mut session, &mut film, 2.3, |_, _| true);
    session.command(Command::Guide(Some(Target::CalledDog))).unwrap();
    let events = watch(&mut session, &mut film, 6.9, |_, _| true);
    let is_a_direction = |event: &Value| {
        ["to the red dog, ana", "hands, ana", "one hand, ana", "a little", "stop, ana!"]
            .iter()
            .any(|word| event["text"].to_string().to_lowercase().contains(word))
    };
    assert!(events.iter().any(is_a_direction), "{events:?}");
    assert_one_pull(&events, 0, "red");
}

#[test]
fn verify_judges_a_shaky_clip_that_starts_after_the_drop() {
    let folder = tempfile::tempdir().unwrap();
    let mut film = film(11, &[9, 3], 30.0, &[pull(1, Dog::Pink, 0.0)]).starting_at(1.8);
    for number in 0..130 {
        let Delivery::Frame(frame) = film.read().unwrap() else { unreachable!() };
        let mut image = (*frame.image).clone();
        shift(&mut image, (9.0 * (frame.t * 3.0).sin()) as i32, (6.0 * (frame.t * 4.3).cos()) as i32);
        image.save(folder.path().join(format!("{number}.jpg"))).unwrap();
    }
    let (code, out, err) = pugeye(&["verify", folder.path().to_str().unwrap(), "--called", "PINK", "--json"], &[]);
    assert_eq!(code, 0, "{err}");
    let pull = &json_lines(&out)[0];
    assert_eq!(json!([pull["event"], pull["seat"], pull["dog"], pull["called"]]), json!(["pull", 3, "pink", "pink"]));
    assert_eq!(pull.get("capture_fps"), Some(&Value::Null));
}

#[test]
fn the_demo_is_played_to_its_winner() {
    let (code, out, err) = pugeye(&["demo", "--game", "dog-rush", "--json"], &[]);
    assert_eq!(code, 0, "{err}");
    let events = json_lines(&out);
    let [win] = only(&events, &["win"])[..] else { panic!("{out}") };
    assert_eq!(win["scores"][win["player"].as_str().unwrap()], 4);
    assert!(only(&events, &["pull"]).len() >= 3);
}
