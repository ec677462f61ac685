//! Seats that nobody typed, learnt from simulated arms.

use base::seat::Seat;
use dog_rush::DogRush;
use dog_rush::sim::LeadsTable;
use dog_rush::sim::game::{Reach, Rounds};
use engine::Game;
use engine::judge::Caller;
use engine::session::{Options, Session};
use glam::{Vec2, Vec3Swizzles};
use image::imageops;
use rules::Dog;
use serde_json::{Value, json};
use sim::Random;
use sim::film::{Film, Script, eased};
use sim::hand::{self, Arm, Pinch, Pose};
use sim::render::Stage;
use tongues_out::TonguesOut;

use super::squeezes::assert_calls_are_true;
use super::{
    Scripted, calling, fields, film_of_rounds, film_of_turns, json_lines, only, options, pull, seats, start, watch,
};
use crate::command_line::pugeye;

const WAVE_S: f32 = 3.0;

/// Each of these seats waves in turn, and then the game begins.
fn after_waves(mut game: impl Script, stage: Stage, seats: &[Seat], rng: &mut Random) -> Film<impl Script> {
    let arm = |&seat: &Seat| Arm::random(rng, 0, hand::edge_of(&stage.camera, seat));
    let mut arms: Vec<Arm> = seats.iter().map(arm).collect();
    arms.iter_mut().for_each(|arm| arm.pose = Pose::Flat);
    let script = Scripted(move |t: f32| {
        let mut solids = game.solids_at((t - WAVE_S * arms.len() as f32).max(0.0))?;
        if let (Some(arm), t) = (arms.get((t / WAVE_S) as usize), t % WAVE_S) {
            let (inwards, out) = (-arm.rest().xy().normalize(), eased(t, 0.3, 0.7) - eased(t, 2.6, 2.95));
            let at: Vec2 = arm.rest().xy() + out * (230.0 * inwards + 35.0 * (10.0 * t).sin() * inwards.perp());
            arm.solids(Pinch { at: at.extend(90.0), gap_mm: 50.0 }, &mut solids);
        }
        Some(solids)
    });
    Film::new(script, stage, 15.0)
}

fn unseated<G: Game>(players: usize) -> Options<G> {
    Options { asks_seats: true, ..options(&Vec::from_iter(Seat::clockwise(players))) }
}

#[track_caller]
fn assert_seated<G: Game>(session: &Session<G>, truth: &[Seat]) {
    let found: Vec<Seat> = session.board().players.iter().map(|player| player.seat).collect();
    assert!(found.iter().zip(truth).all(|(found, seat)| found.hours_from(*seat) <= 1), "{found:?}");
}

fn who(events: &[Value], kinds: &[&str]) -> Value {
    fields(events, kinds, &["event", "player"])
}

#[test]
fn each_child_waves_and_is_then_credited_with_their_own_pull() {
    let (rng, seats) = (&mut Random::new(7), seats(&[3, 9, 12]));
    let table = LeadsTable::homely(rng);
    let game = Rounds::film(table.clone(), &seats, vec![vec![pull(1, Dog::Red, 0.5)]], 15.0, rng).script;
    let mut session = start(Options::<DogRush> { caller: Caller::List(vec![Dog::Red]), ..unseated(3) });
    let events = watch(&mut session, &mut after_waves(game, table.stage, &seats, rng), 15.4, |_, _| true);
    let waves = ["Ana", "Ben", "Cleo"].into_iter().flat_map(|name| [json!(["wave", name]), json!(["seat", name])]);
    let expected: Value = waves.chain([json!(["start", null]), json!(["pull", "Ben"])]).collect();
    assert_eq!(who(&events, &["wave", "seat", "start", "pull", "ask", "foul", "void"]), expected, "{events:?}");
    assert_seated(&session, &seats);
}

#[test]
fn gathering_and_dropping_the_leads_is_no_wave() {
    for seed in [2, 4] {
        let (rng, seats) = (&mut Random::new(seed), seats(&[3, 9, 12]));
        let rounds = (0..2).map(|_| Reach::any_round(rng, 3)).collect();
        let mut film = Rounds::film(LeadsTable::homely(rng), &seats, rounds, 15.0, rng);
        let events = watch(&mut start(unseated::<DogRush>(3)), &mut film, 4.0, |_, _| true);
        assert_eq!(who(&events, &["wave", "seat", "start"]), json!([["wave", "Ana"], ["start", null]]), "{events:?}");
    }
}

#[test]
fn children_who_play_without_waving_are_seated_by_their_first_turn() {
    let (mut film, seats) = (film_of_turns(3, &[9, 3], 15.0), seats(&[9, 3]));
    let (mut session, truth) = (start(unseated::<TonguesOut>(2)), film.script.truth.clone());
    let is_bens = |truth: &_| matches!(truth, tongues_out::sim::game::Truth::Reveal { player: 1, .. });
    let until_s = truth.iter().find(|(_, truth)| is_bens(truth)).unwrap().0.end - 0.1;
    let events = watch(&mut session, &mut film, until_s.into(), |_, _| true);
    assert_calls_are_true(&events, &truth, 0.0..until_s);
    assert_seated(&session, &seats);
}

#[test]
fn after_a_turn_of_the_picture_that_cannot_be_followed_the_opposite_child_is_not_credited() {
    let mut film = film_of_rounds(7, &[9, 3], 10.0, &[&[], &[pull(1, Dog::Red, 0.5)]]);
    let mut session = start(calling(&[Dog::Red; 3], &[9, 3]));
    // Turned over and cropped, in a frame of another shape.
    let events = watch(&mut session, &mut film, 15.0, |t, image| {
        if t > 2.6 {
            *image = imageops::rotate180(&imageops::crop_imm(image, 150, 0, 660, 540).to_image());
        }
        true
    });
    let report = only(&events, &["interrupted"]).into_iter().next().unwrap();
    assert!(report["text"].to_string().contains("has moved") && report["t"].as_f64().unwrap() < 7.6, "{events:?}");
    assert_eq!(who(&events, &["wave", "pull", "foul"]), json!([["wave", "Ana"]]), "{events:?}");
    assert_eq!(only(&events, &["ask"]).last().unwrap()["options"], json!(["Ana", "Ben", "Drop again"]));
}

#[test]
fn only_players_with_no_seat_on_the_command_line_are_asked_to_wave() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbImage::from_pixel(160, 120, [30, 60, 200].into()).save(folder.path().join("1.png")).unwrap();
    let run = |players: &str| {
        let source = folder.path().to_str().unwrap();
        pugeye(&["referee", "--game", "dog-rush", "--json", "--source", source, "--players", players], &[])
    };
    let events = |players| who(&json_lines(&run(players).1), &["wave", "start"]);
    assert_eq!(events("Ana@6,Ben@9"), json!([["start", null]]));
    assert_eq!(events("Mary Lou, Ben and Cleo"), json!([["wave", "Mary Lou"], ["start", null]]));
    assert!(run("Zo\u{E9},Zoe\u{301}").2.contains("two players"), "one name, composed and not");
    for slip in ["Ana,Ben@9", "Ana:6,Ben:9"] {
        assert!(run(slip).2.contains("such as Ana@6"), "{slip}");
    }
}
