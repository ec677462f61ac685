//! A simulated hand that does only what the voice says, seen through the real pipeline.

use std::sync::Arc;

use base::source::Frame;
use dog_rush::DogRush;
use engine::Game;
use engine::judge::Caller;
use engine::session::{Command, Session};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rules::Dog;
use sim::Random;
use sim::film::Script;
use sim::render::{Form, Part, Solid, Stage};
use tongues_out::{Spot, Target, TonguesOut};

use super::{options, seats, start, start_after_the_drop};

const FPS: f64 = 5.0;
const SEATS: [u8; 2] = [6, 12];
/// A hand that stops this near a piece's middle has a finger on it.
const REACH_MM: f32 = 45.0;

/// The arm of the player at six o'clock, with its fingertips over the table's middle.
fn arm() -> Vec<Solid> {
    let rng = &mut Random::new(4);
    let table = dog_rush::sim::LeadsTable::homely(rng);
    let mut dropping = dog_rush::sim::game::Rounds::film(table, &seats(&SEATS), vec![Vec::new()], FPS, rng);
    dropping.script.solids_at(0.7).unwrap().into_iter().filter(|solid| matches!(solid.part, Part::Arm(_))).collect()
}

fn moved(mut solid: Solid, by: Vec3) -> Solid {
    match &mut solid.form {
        Form::Capsule { ends, .. } => *ends = ends.map(|end| end + by),
        Form::Ellipsoid { centre, .. } | Form::Die { centre, .. } | Form::Cutout { centre, .. } => *centre += by,
    }
    solid
}

fn middle(solid: &Solid) -> Vec2 {
    match solid.form {
        Form::Capsule { ends: [from, to], .. } => from.midpoint(to).xy(),
        Form::Ellipsoid { centre, .. } | Form::Die { centre, .. } | Form::Cutout { centre, .. } => centre.xy(),
    }
}

/// Where on the table the hand is told to stop. With no `target`, the voice must start unasked.
fn follow_the_voice<G: Game>(
    mut session: Session<G>,
    stage: &Stage,
    table: &[Solid],
    mut target: Option<G::Target>,
) -> Vec2 {
    let (arm, rng, mut heard) = (arm(), &mut Random::new(0), Vec::new());
    let (mut fingertips, mut mm_a_frame) = (Vec2::new(0.0, 330.0), Vec2::ZERO);
    for number in 0..150 {
        let t = f64::from(number) / FPS;
        if let Some(target) = target.take_if(|_| t > 1.0) {
            session.command(Command::Guide(Some(target))).unwrap();
        }
        fingertips += mm_a_frame;
        let hand = arm.iter().map(|solid| moved(solid.clone(), fingertips.extend(-50.0)));
        let image = stage.shoot(&table.iter().cloned().chain(hand).collect::<Vec<_>>(), rng).unwrap().image;
        session.step(&Frame { t, image: Arc::new(image) }).unwrap();
        for announcement in session.take_announcements() {
            let words = announcement.text.to_lowercase();
            assert!(["start", "call", "say"].iter().any(|kind| announcement.json["event"] == *kind), "{words}");
            let pace = if words.contains("a little") { 7.0 } else { 20.0 };
            mm_a_frame = match words.trim_start_matches("a little ").split([' ', ',']).next().unwrap() {
                "stop" => return fingertips,
                _ if words.ends_with("hold your hand over the table.") => Vec2::NEG_Y * 12.0,
                _ if words.contains("here is the way") => Vec2::ZERO,
                "forward" => Vec2::NEG_Y * pace,
                "back" => Vec2::Y * pace,
                "left" => Vec2::NEG_X * pace,
                "right" => Vec2::X * pace,
                _ => mm_a_frame,
            };
            heard.push(words);
        }
    }
    panic!("the hand was left at {fingertips} after {heard:?}")
}

#[test]
fn in_the_touch_game_the_voice_leads_a_hand_to_the_called_dog() {
    let rng = &mut Random::new(10);
    let (table, mut solids) = (dog_rush::sim::LeadsTable::homely(rng), Vec::new());
    table.pieces.solids(&table.throw(rng, 6).settled(), &Dog::ALL, &mut solids);
    let mut options = options::<DogRush>(&seats(&SEATS));
    (options.caller, options.setup.variant.touch_s) = (Caller::List(vec![Dog::Red]), Some(30));

    let stop = follow_the_voice(start_after_the_drop(options), &table.stage, &solids, None);
    let dog = middle(solids.iter().find(|solid| solid.part == Part::Dog(Dog::Red as u8)).unwrap());
    assert!(stop.distance(dog) < REACH_MM, "{stop} is not {dog}");
}

#[test]
fn the_voice_leads_a_hand_to_a_pugs_place_and_to_the_dice() {
    let (rng, seats) = (&mut Random::new(1), seats(&SEATS));
    let table = tongues_out::sim::PugsTable::homely(rng, &seats);
    let layout = table.set_up(rng);
    // The pugs are laid out row by row, from the picture's top left.
    let place = (Target::Spot(Spot { row: 1, column: 0 }), vec![layout.pugs[4].at]);
    for (target, pieces) in [place, (Target::Dice, layout.dice.iter().map(|die| die.at).collect())] {
        let session = start(options::<TonguesOut>(&seats));
        let stop = follow_the_voice(session, &table.stage, &table.solids(&layout), Some(target));
        assert!(pieces.iter().any(|piece| stop.distance(piece.xy()) < REACH_MM), "{stop} is not among {pieces:?}");
    }
}
