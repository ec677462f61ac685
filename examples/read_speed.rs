//! Measures how fast recordings are decoded.
//!
//!     cargo run --release --example read_speed -- game.mp4 frames/

use std::time::Instant;

use base::source::Delivery;
use pugeye::native::source;

fn main() -> anyhow::Result<()> {
    for spec in std::env::args().skip(1) {
        let start = Instant::now();
        let mut source = source::open(&spec)?;
        anyhow::ensure!(!source.is_live(), "a live source never ends: name a video or a folder");
        let (mut frames, mut size) = (0, (0, 0));
        while let Delivery::Frame(frame) = source.read()? {
            frames += 1;
            size = frame.image.dimensions();
        }
        let fps = f64::from(frames) / start.elapsed().as_secs_f64();
        println!("{spec}: {frames} frames of {}×{} at {fps:.0} a second", size.0, size.1);
    }
    Ok(())
}
