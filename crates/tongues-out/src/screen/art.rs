//! The pugs and the dice.

use screens::art::pen::Pen;
use screens::art::{Drawing, Mood, Paint, pieces};

#[derive(Debug)]
pub enum Art {
    Pug,
    Tongue(Paint),
    Die(Paint),
    Dice([Paint; 2]),
}

impl Drawing for Art {
    fn draw(&self, pen: Pen) {
        match *self {
            Self::Pug => pieces::pug(pen, None, Mood::Calm),
            Self::Tongue(tongue) => pieces::pug(pen, Some(tongue), Mood::Calm),
            Self::Die(face) => die(pen, face),
            Self::Dice([first, second]) => {
                die(pen.inset(22.0, 46.0, 60.0).turned(-0.15), first);
                die(pen.inset(78.0, 56.0, 60.0).turned(0.12), second);
            }
        }
    }
}

fn die(pen: Pen, face: Paint) {
    pieces::blank_die(pen);
    pieces::badge(pen.inset(50.0, 50.0, 74.0), face);
}
