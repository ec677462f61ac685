//! Lists each reach in a recording or in a folder of stills, and its seat.

use std::io::Write;

use anyhow::Result;
use base::seat::Seat;
use base::source::{Delivery, Source};
use image::RgbImage;
use pugeye::native::source;
use vision::arms::{self, Arms};
use vision::calibration::Perspective;
use vision::color::median;
use vision::network::{Region, size_of};
use vision::scene::{PlayArea, Scene};

/// A hand that is lost for less than this is the same reach, and one seen for less is none.
const BRIEF_S: f64 = 0.2;

const PLAIN: f32 = 0.2;

#[derive(clap::Args)]
pub struct Args {
    recording: String,
    /// The seats, as hours of the clock
    hours: Vec<u8>,
    /// The camera stood at the table's edge
    #[arg(long)]
    edge: bool,
    /// The frames are far apart, so judge each alone, against the median of them all
    #[arg(long)]
    stills: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let mut source = source::open(&args.recording)?;
    let seats = args.hours.iter().map(|&hour| Seat::try_from(hour).map_err(anyhow::Error::msg));
    let seats: Vec<Seat> = seats.collect::<Result<_>>()?;
    if args.stills {
        return in_stills(source.as_mut(), &seats, args.edge, out);
    }
    let (mut scene, mut reaches) = (Scene::default(), Vec::<(Seat, f64, f64)>::new());
    while let Delivery::Frame(frame) = source.read()? {
        let picture = size_of(&frame.image);
        let tilt = Perspective::of_a_stand(picture);
        scene.area = PlayArea::around(&[picture / 2.0], 1.0, tilt, picture).filter(|_| args.edge);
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

fn in_stills(source: &mut dyn Source, seats: &[Seat], is_from_the_edge: bool, out: &mut dyn Write) -> Result<()> {
    let mut views = Vec::new();
    while let Delivery::Frame(frame) = source.read()? {
        let window = Region::whole(&frame.image);
        views.push((arms::view_of(&frame.image, window)?, window));
    }
    let Some((width, height)) = views.first().map(|(view, _)| view.dimensions()) else { return Ok(()) };
    let usual = |x, y, channel: usize| median(views.iter().map(|(view, _)| f32::from(view[(x, y)][channel])));
    let bare = RgbImage::from_fn(width, height, |x, y| [0, 1, 2].map(|it| usual(x, y, it).unwrap_or(0.0) as u8).into());
    for (number, (view, window)) in (1..).zip(views) {
        let hands = Arms::find(view, &bare, window, window.size(), is_from_the_edge, |_| true)?.hands;
        for hand in hands.iter().filter(|hand| hand.strength > PLAIN) {
            let Some(&side) = hand.seat(seats).best() else { continue };
            writeln!(out, "still {number}, at {:.0}, from {side} o'clock", hand.fingertips)?;
        }
    }
    Ok(())
}
