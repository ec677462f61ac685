//! The dogs and the bone.

use rules::Dog;
use screens::art::pen::{INK, Pen, disc, oval, sausage, tilted_oval};
use screens::art::pieces::{self, GOLD, TONGUE, eye};
use screens::art::{Drawing, Paint};

#[derive(Debug)]
pub enum Art {
    Dog(Dog),
    Bone,
}

impl Drawing for Art {
    fn draw(&self, pen: Pen) {
        match *self {
            Self::Dog(color) => dog(pen, paint_of(color)),
            Self::Bone => pieces::bone(pen),
        }
    }
}

pub fn paint_of(dog: Dog) -> Paint {
    Paint::of(&dog.into(), &[])
}

pub fn dog(pen: Pen, paint: Paint) {
    pen.solid(&[sausage((41.0, 70.0), (42.0, 86.0), 5.0), sausage((58.0, 70.0), (57.0, 86.0), 5.0)], paint.shade());
    let body = [
        sausage((34.0, 61.0), (60.0, 61.0), 17.0),
        sausage((27.0, 68.0), (24.0, 88.0), 6.0),
        sausage((68.0, 66.0), (71.0, 88.0), 6.0),
        sausage((21.0, 53.0), (11.0, 43.0), 4.2),
        sausage((11.0, 43.0), (10.0, 32.0), 4.0),
        sausage((62.0, 54.0), (66.0, 38.0), 12.0),
    ];
    pen.solid(&body, paint.fill);
    pen.curve((55.0, 46.0), (64.0, 56.0), (76.0, 51.0), 5.0, INK);
    pen.solid(&[disc(71.0, 58.0, 2.6)], GOLD);
    pen.solid(&[sausage((82.0, 44.0), (83.0, 50.0), 3.6)], TONGUE);
    pen.solid(&[oval(67.0, 29.0, 19.0, 18.0), sausage((72.0, 36.0), (85.0, 35.0), 9.5)], paint.fill);
    pen.solid(&[tilted_oval(53.0, 31.0, 7.0, 15.0, 0.28)], paint.shade());
    pen.flat(&[tilted_oval(93.0, 30.0, 5.0, 4.2, 0.6)], INK);
    pen.curve((72.0, 37.0), (77.0, 42.0), (86.0, 40.0), 2.0, INK);
    eye(pen.inset(72.0, 24.0, 13.0));
    paint.stamp(pen.inset(42.0, 61.0, 24.0));
}
