//! Lists each reach in a recording: when it was, and from which side. It is how the arm finder is checked on real hands.

use anyhow::{Context, Result};
use pugeye::source::{self, Delivery};
use pugeye::vision::scene::Scene;

/// A hand that is lost for less than this is the same reach, and one seen for less is none.
const BRIEF_S: f64 = 0.2;

const PLAIN: f32 = 0.2;

fn main() -> Result<()> {
    let mut source = source::open(&std::env::args().nth(1).context("name a recording")?)?;
    let (mut scene, mut reaches) = (Scene::default(), Vec::<(&str, f64, f64)>::new());
    while let Delivery::Frame(frame) = source.read()? {
        scene.see(&frame)?;
        for hand in scene.arms.hands.iter().filter(|hand| hand.strength > PLAIN) {
            let sides = [
                ("left", -hand.shoulder.x),
                ("right", hand.shoulder.x),
                ("top", -hand.shoulder.y),
                ("bottom", hand.shoulder.y),
            ];
            let side = sides.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or("", |side| side.0);
            match reaches.iter_mut().rfind(|reach| reach.0 == side && frame.t - reach.2 < BRIEF_S) {
                Some(reach) => reach.2 = frame.t,
                None => reaches.push((side, frame.t, frame.t)),
            }
        }
    }
    for (side, from, to) in reaches.into_iter().filter(|reach| reach.2 - reach.1 >= BRIEF_S) {
        println!("{from:>6.2} to {to:>6.2} s, from the {side}");
    }
    Ok(())
}
