//! The pictures of playing alone.

use ecolor::Color32;
use household::class::Avatar;

use crate::art::pen::{INK, Pen, disc, sausage, slab};
use crate::art::{Drawing, Icon, Mood, pieces, rgb};

#[derive(Debug)]
pub struct Stopwatch;

impl Drawing for Stopwatch {
    fn draw(&self, pen: Pen) {
        let (crown, knob) = (slab(39.0, 5.0, 61.0, 15.0, 3.0), sausage((76.0, 29.0), (82.0, 23.0), 4.5));
        pen.solid(&[crown, slab(45.0, 10.0, 55.0, 26.0, 1.0), knob, disc(50.0, 58.0, 37.0)], rgb(0x12667F));
        pen.solid(&[disc(50.0, 58.0, 28.0)], Color32::WHITE);
        pen.line(&[(50.0, 58.0), (50.0, 37.0)], 4.0, INK);
        pen.line(&[(50.0, 58.0), (66.0, 67.0)], 5.0, rgb(0xD12F2F));
        pen.flat(&[disc(50.0, 58.0, 4.5)], INK);
    }
}

/// One child, beside a game's token.
#[derive(Debug)]
pub struct OneChild(pub Icon);

impl Drawing for OneChild {
    fn draw(&self, pen: Pen) {
        let child = Avatar::all().next().unwrap_or_default();
        Icon::Figure(child, Mood::Glad).draw(pen.inset(26.0, 50.0, 100.0));
        self.0.draw(pen.inset(86.0, 70.0, 56.0));
    }
}

/// The faces to pick from.
#[derive(Debug)]
pub struct Faces;

impl Drawing for Faces {
    fn draw(&self, pen: Pen) {
        for (avatar, (x, y)) in Avatar::all().zip([(50.0, 27.0), (24.0, 72.0), (76.0, 72.0)]) {
            Icon::Face(avatar, Mood::Calm).draw(pen.inset(x, y, 54.0));
        }
    }
}

/// An open hand.
#[derive(Debug)]
pub struct ByTouch;

impl Drawing for ByTouch {
    fn draw(&self, pen: Pen) {
        let tips = [(33.0, 22.0), (47.0, 13.0), (62.0, 16.0), (76.0, 30.0)];
        let fingers = tips.into_iter().zip([39.0, 49.0, 59.0, 68.0]).map(|(tip, x)| sausage(tip, (x, 58.0), 5.5));
        let palm = [slab(33.0, 48.0, 74.0, 90.0, 16.0), sausage((16.0, 54.0), (42.0, 77.0), 6.5)];
        pen.solid(&fingers.chain(palm).collect::<Vec<_>>(), pieces::GOLD);
    }
}
