//! Lists each reach in a recording: when it was, and from which seat.

use std::io::Write;

use anyhow::Result;
use base::seat::Seat;
use base::source::Delivery;
use pugeye::native::source;
use vision::scene::Scene;

/// A hand that is lost for less than this is the same reach, and one seen for less is none.
const BRIEF_S: f64 = 0.2;

const PLAIN: f32 = 0.2;

#[derive(clap::Args)]
pub struct Args {
    recording: String,
    /// The seats, as hours of the clock
    hours: Vec<u8>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let mut source = source::open(&args.recording)?;
    let seats = args.hours.iter().map(|&hour| Seat::try_from(hour).map_err(anyhow::Error::msg));
    let seats: Vec<Seat> = seats.collect::<Result<_>>()?;
    let (mut scene, mut reaches) = (Scene::default(), Vec::<(Seat, f64, f64)>::new());
    while let Delivery::Frame(frame) = source.read()? {
        scene.see(&frame)?;
        for hand in scene.arms.hands.iter().filter(|hand| hand.strength > PLAIN) {
            let Some(&side) = hand.seat(&seats).best() else { continue };
            match reaches.iter_mut().rfind(|reach| reach.0 == side && frame.t - reach.2 < BRIEF_S) {
                Some(reach) => reach.2 = frame.t,
                None => reaches.push((side, frame.t, frame.t)),
            }
        }
    }
    for (side, from, to) in reaches.into_iter().filter(|reach| reach.2 - reach.1 >= BRIEF_S) {
        writeln!(out, "{from:>6.2} to {to:>6.2} s, from {side} o'clock")?;
    }
    Ok(())
}
