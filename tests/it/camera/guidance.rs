//! A simulated hand that does only what the voice says, seen through the real pipeline.

#[allow(dead_code)]
#[path = "../../../crates/games/tests/matches/blind/child.rs"]
mod child;

use std::sync::Arc;

use base::source::Frame;
use dog_rush::DogRush;
use engine::Game;
use engine::judge::Caller;
use engine::narrator::{Direction, News};
use engine::session::{self, Command, Session};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rules::Dog;
use sim::Random;
use sim::film::Script;
use sim::render::{Form, Part, Solid, Stage};
use tongues_out::{Spot, Target, TonguesOut};

use self::child::Child;
use super::{options, seats, start, start_after_the_drop};

const FPS: f64 = 8.0;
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

/// Where on the table the hand is told that it is there.
/// With no `target`, the voice must start unasked.
fn follow_the_voice<G: Game>(
    mut session: Session<G>,
    stage: &Stage,
    table: &[Solid],
    mut target: Option<G::Target>,
    seed: u64,
) -> Vec2 {
    let (arm, rng, mut heard) = (arm(), &mut Random::new(0), Vec::new());
    let mut child = Child::new(Vec2::new(0.0, 330.0), Vec2::NEG_Y, seed);
    for number in 0..40 * FPS as u32 {
        let t = f64::from(number) / FPS;
        if let Some(target) = target.take_if(|_| t > 1.0) {
            session.command(Command::Guide(Some(target))).unwrap();
        }
        child.live(t, 1.0 / FPS);
        let hand = arm.iter().map(|solid| moved(solid.clone(), child.hand.extend(-50.0)));
        let image = stage.shoot(&table.iter().cloned().chain(hand).collect::<Vec<_>>(), rng).unwrap().image;
        session.step(&Frame { t, image: Arc::new(image) }).unwrap();
        let announcements = session.take_announcements();
        for announcement in &announcements {
            let words = announcement.text.clone();
            assert!(["start", "call", "say"].iter().any(|kind| announcement.json["event"] == *kind), "{words}");
            if matches!(announcement.news, News::Guided(_, Direction::There, _)) {
                return child.hand;
            }
            heard.push(words);
        }
        session::speech(&announcements).into_iter().for_each(|utterance| child.is_told(utterance, t));
    }
    panic!("the hand was left at {} after {heard:?}", child.hand)
}

/// How far from the called dog the hand stops.
fn to_the_dog(seed: u64) -> f32 {
    let rng = &mut Random::new(seed);
    let (table, mut solids) = (dog_rush::sim::LeadsTable::homely(rng), Vec::new());
    table.pieces.solids(&table.throw(rng, 6).settled(), &Dog::ALL, &mut solids);
    let mut options = options::<DogRush>(&seats(&SEATS));
    (options.caller, options.setup.variant.touch_s) = (Caller::List(vec![Dog::Red]), Some(30));

    let stop = follow_the_voice(start_after_the_drop(options), &table.stage, &solids, None, seed);
    let dog = middle(solids.iter().find(|solid| solid.part == Part::Dog(Dog::Red as u8)).unwrap());
    stop.distance(dog)
}

/// The same for a pug, or with `None` for the dice.
fn to_a_pug(seed: u64, spot: Option<Spot>) -> f32 {
    let (rng, seats) = (&mut Random::new(seed), seats(&SEATS));
    let table = tongues_out::sim::PugsTable::homely(rng, &seats);
    let layout = table.set_up(rng);
    let (target, pieces) = match spot {
        // The pugs are laid out row by row, from the picture's top left.
        Some(spot) => (Target::Spot(spot), vec![layout.pugs[4 * (2 - spot.row) + spot.column].at]),
        None => (Target::Dice, layout.dice.iter().map(|die| die.at).collect()),
    };
    let session = start(options::<TonguesOut>(&seats));
    let stop = follow_the_voice(session, &table.stage, &table.solids(&layout), Some(target), seed);
    pieces.iter().map(|piece| stop.distance(piece.xy())).fold(f32::MAX, f32::min)
}

#[test]
fn in_the_touch_game_the_voice_leads_a_hand_to_the_called_dog() {
    let away_mm = to_the_dog(10);
    assert!(away_mm < REACH_MM, "{away_mm}");
}

#[test]
fn the_voice_leads_a_hand_to_a_pugs_place_and_to_the_dice() {
    for spot in [Some(Spot { row: 1, column: 0 }), None] {
        let away_mm = to_a_pug(1, spot);
        assert!(away_mm < REACH_MM, "{away_mm} to {spot:?}");
    }
}
