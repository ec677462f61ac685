use std::io::Write;

use anyhow::Result;
use base::seat::Seat;
use glam::Vec2;
use sim::Random;
use sim::hand::{Pinch, Pose};
use vision::Reading;
use vision::arms::{self, Arms, DetectedHand};
use vision::network::Region;

use super::{Args, PICTURES, Share};

/// A hand is found if its fingertips are placed within this many millimetres.
const NEAR_MM: f32 = 70.0;

struct Outcome {
    seat: Seat,
    said: Reading<Seat>,
    /// How many hands were reaching in.
    reaching: usize,
}

pub fn measure(args: &Args, out: &mut dyn Write) -> Result<()> {
    let all = args.on_tables(PICTURES, on_table)?;
    for (name, reaching) in [("all hands", 1..=3), ("one hand alone", 1..=1), ("two or three at once", 2..=3)] {
        let hands = || all.iter().filter(|hand| reaching.contains(&hand.reaching));
        let is_right = |hand: &Outcome| hand.said.best() == Some(&hand.seat);
        writeln!(out, "{name}: found {}", hands().map(|hand| hand.said.best().is_some()).collect::<Share>())?;
        writeln!(out, "{name}: at the right seat {}", hands().map(is_right).collect::<Share>())?;
        let sure = hands().filter(|hand| hand.said.is_sure());
        writeln!(out, "{name}: wrong among the sure {}", sure.map(|hand| !is_right(hand)).collect::<Share>())?;
    }
    Ok(())
}

fn on_table(args: &Args, seed: u64) -> Result<Vec<Outcome>> {
    let rng = &mut Random::new(seed);
    let table = args.tables.pugs_table(rng);
    let (stage, pieces) = (&table.stage, table.solids(&table.set_up(rng)));
    let mut seats: Vec<Seat> = table.parklets.iter().map(|parklet| parklet.0).collect();
    if stage.people.is_empty() {
        seats = Seat::all().filter(|seat| seat.hour() % 3 == 0).collect();
    }
    let earlier = stage.photo(&pieces, rng)?;
    let window = Region::whole(&earlier);
    let (earlier, mut outcomes) = (arms::view_of(&earlier, window)?, Vec::new());
    for number in 0..PICTURES {
        let (mut solids, mut reaches) = (pieces.clone(), Vec::new());
        rng.shuffle(&mut seats);
        for (player, &seat) in (0..rng.pick(&[1, 1, 2, 2, 3])).zip(&seats) {
            let mut arm = stage.arm_from(rng, player, seat.direction());
            if args.dark {
                arm = arm.underexposed(&mut Random::new(seed + number as u64));
            }
            arm.pose = rng.pick(&[Pose::Pinching, Pose::Pinching, Pose::Pointing]);
            let at = (rng.within(Vec2::new(4.0, 2.5)) * table.pieces.pug_length_mm).extend(rng.scale(8.0, 90.0));
            arm.solids(Pinch { at, gap_mm: rng.between(10.0, 50.0) }, &mut solids);
            reaches.push((seat, at, arm.part()));
        }
        stage.people.iter().for_each(|person| person.solids(rng.between(0.0, 100.0), &mut solids));
        let shot = stage.shoot(&solids, rng)?;
        let view = arms::view_of(&shot.image, window)?;
        let arms = Arms::find(view.clone(), &earlier, window, window.size(), !stage.people.is_empty(), |_| true)?;
        for &(seat, at, part) in &reaches {
            let (tips, near_px) = (stage.camera.project(at), NEAR_MM * stage.camera.px_per_mm(at));
            let shows = |way: u8| {
                let pixel =
                    (tips + Vec2::from_angle(2.4 * f32::from(way)) * near_px * f32::from(way) / 100.0).as_uvec2();
                shot.parts.get((pixel.y * shot.image.width() + pixel.x) as usize) == Some(&part)
            };
            // Fingers that are wholly behind someone, or out of the picture, are not for one picture to find.
            if !stage.camera.sees(at, 0.0) || !(0..50).any(shows) {
                continue;
            }
            let apart = |hand: &&DetectedHand| hand.fingertips.distance(tips);
            let is_anothers = |hand: &&DetectedHand| {
                reaches.iter().any(|it| hand.fingertips.distance(stage.camera.project(it.1)) < apart(hand))
            };
            let hand = arms
                .hands
                .iter()
                .filter(|hand| apart(hand) < near_px && !is_anothers(hand))
                .min_by(|a, b| apart(a).total_cmp(&apart(b)));
            let said = hand.map_or(Reading::Absent, |hand| hand.seat(&seats));
            if said.best() != Some(&seat) {
                let name = format!("{seed}-{number}-{seat}-as-{}", said.best().map_or(0, |seat| seat.hour()));
                args.note_miss(&name, || arms.picture(&view))?;
            }
            outcomes.push(Outcome { seat, said, reaching: reaches.len() });
        }
    }
    Ok(outcomes)
}
