//! The children's animals, and how they feel.

use std::f32::consts::PI;

use ecolor::Color32;
use emath::Vec2;
use household::class::{Animal, Avatar, Hat};

use super::paint::star;
use super::pen::{INK, Part, Pen, disc, oval, polygon, sausage, slab, tilted_oval};
use super::pieces::{self, BERRY, FAWN, GOLD, IVORY, MASK, SKY, TONGUE, WHITE, WRINKLE};
use super::rgb;

const SIDES: [f32; 2] = [-1.0, 1.0];
const COAL: Color32 = rgb(0x45404D);
const BLUSH: Color32 = rgb(0xFF9DAE);
const BEAK: Color32 = rgb(0xFFA226);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mood {
    Calm,
    Wondering,
    Glad,
    Sad,
    Triumphant,
    Asleep,
}

/// The same part on the left and on the right. It is given the direction.
fn pair(part: impl Fn(f32) -> Part) -> [Part; 2] {
    SIDES.map(part)
}

fn pointed_ears(x: f32, top: f32, inset: f32) -> [Part; 2] {
    pair(|side| {
        let corners = [(x - inset, top + 2.0 * inset), (36.0 - inset, 44.0), (6.0 + 1.5 * inset, 28.0)];
        let mut ear = polygon(&corners.map(|(x, y)| (50.0 + side * x, y)));
        if side < 0.0 {
            ear.reverse();
        }
        ear
    })
}

/// Its fur, and its shirt.
fn colors(animal: Animal) -> (Color32, Color32) {
    let (fur, shirt) = match animal {
        Animal::Fox => (0xF47B2A, 0x2F9E8F),
        Animal::Frog => (0x72C94C, 0xFFD52E),
        Animal::Panda => (0xFFFFFF, 0xE23535),
        Animal::Pig => (0xFFB5C5, 0x2F7BE0),
        Animal::Lion => (0xFFCB55, 0x8E54D1),
        Animal::Owl => (0xA884DD, 0xFF8E24),
        Animal::Cat => (0x93A9C4, 0xE8497E),
        Animal::Rabbit => (0xF6EEE6, 0x3DB356),
        Animal::Bear => (0xB57A48, 0x5FD0F5),
        Animal::Penguin => (0x3B4A70, 0xFF8FC7),
        Animal::Koala => (0xB9BDC2, 0xA6D93A),
        Animal::Pug => (0xEFCF9C, 0x12667F),
    };
    (rgb(fur), rgb(shirt))
}

/// A crown takes the place of the hat.
pub fn face(sheet: Pen, avatar: Avatar, mood: Mood) {
    let (pen, animal) = (sheet.inset(50.0, 56.0, 92.0), avatar.animal);
    head(pen, animal, colors(animal).0);
    let (apart, eyes_y) = if animal == Animal::Frog { (21.0, 31.0) } else { (17.0, 51.0) };
    let lid = if matches!(animal, Animal::Panda | Animal::Pug) { WHITE } else { INK };
    if matches!(mood, Mood::Glad | Mood::Triumphant) {
        pen.flat(&pair(|side| oval(50.0 + 28.0 * side, 67.0, 6.0, 4.0)), BLUSH);
    }
    SIDES.into_iter().for_each(|side| eye(pen.inset(50.0 + apart * side, eyes_y, 17.0), side, mood, lid));
    mouth(pen.inset(50.0, 75.0, if animal == Animal::Frog { 42.0 } else { 28.0 }), mood);
    nose(pen, animal);
    if mood == Mood::Triumphant {
        pieces::crown(sheet.inset(52.0, 17.0, 44.0).turned(0.1));
    } else {
        hat(sheet.inset(50.0, 47.0, 96.0), avatar.hat);
    }
}

fn head(pen: Pen, animal: Animal, fur: Color32) {
    let round = [oval(50.0, 56.0, 38.0, 33.0)];
    let ears = |x: f32, y: f32, radius: f32| pair(|side| disc(50.0 + x * side, y, radius));
    match animal {
        Animal::Fox | Animal::Cat => {
            let top = if animal == Animal::Fox { 3.0 } else { 11.0 };
            pen.solid(&pointed_ears(35.0, top, 0.0), fur);
            pen.flat(&pointed_ears(35.0, top, 4.0), if animal == Animal::Fox { MASK } else { BLUSH });
        }
        Animal::Panda => pen.solid(&ears(29.0, 28.0, 12.0), COAL),
        Animal::Pig => pen.solid(&pair(|side| tilted_oval(50.0 + 30.0 * side, 27.0, 9.0, 13.0, 0.7 * side)), TONGUE),
        Animal::Lion => {
            let tuft =
                |index: u8| Vec2::new(50.0, 54.0) + Vec2::new(38.0, 34.0) * Vec2::angled(f32::from(index) * PI / 6.0);
            pen.solid(&(0..12).map(tuft).map(|at| disc(at.x, at.y, 12.0)).collect::<Vec<_>>(), rgb(0xC5622B));
        }
        Animal::Owl => pen.solid(&pointed_ears(39.0, 15.0, 0.0), rgb(0x7854B5)),
        Animal::Rabbit => {
            let ear = |rx, ry| pair(|side| tilted_oval(50.0 + 21.0 * side, 16.0, rx, ry, 0.25 * side));
            pen.solid(&ear(9.0, 23.0), fur);
            pen.flat(&ear(4.0, 16.0), BLUSH);
        }
        Animal::Bear | Animal::Koala => {
            let (x, y, radius) = if animal == Animal::Bear { (28.0, 28.0, 12.0) } else { (34.0, 35.0, 17.0) };
            pen.solid(&ears(x, y, radius), fur);
            pen.flat(&ears(x, y, 0.6 * radius), if animal == Animal::Bear { FAWN } else { IVORY });
        }
        Animal::Frog | Animal::Penguin | Animal::Pug => {}
    }
    match animal {
        Animal::Frog => pen.solid(&[oval(50.0, 61.0, 43.0, 28.0), disc(29.0, 32.0, 15.0), disc(71.0, 32.0, 15.0)], fur),
        Animal::Lion => pen.solid(&[oval(50.0, 57.0, 34.0, 30.0)], fur),
        _ => pen.solid(&round, fur),
    }
    match animal {
        Animal::Fox => {
            pen.flat(&pair(|side| tilted_oval(50.0 + 17.0 * side, 72.0, 20.0, 11.0, -0.5 * side)), IVORY);
            pen.flat(&[oval(50.0, 78.0, 16.0, 10.0)], IVORY);
        }
        Animal::Panda => pen.flat(&pair(|side| tilted_oval(50.0 + 18.0 * side, 52.0, 11.5, 14.0, -0.5 * side)), COAL),
        Animal::Lion | Animal::Bear => pen.flat(&[oval(50.0, 72.0, 17.0, 14.0)], rgb(0xFFEFCF)),
        Animal::Owl => pen.flat(&ears(17.0, 52.0, 17.0), IVORY),
        Animal::Penguin => {
            pen.flat(&[oval(34.0, 54.0, 16.0, 19.0), oval(66.0, 54.0, 16.0, 19.0), oval(50.0, 70.0, 28.0, 17.0)], WHITE)
        }
        Animal::Cat => {
            [42.0, 50.0, 58.0].into_iter().for_each(|x| pen.line(&[(x, 27.0), (x, 35.0)], 3.5, rgb(0x5F7696)));
            for (side, tilt) in SIDES.into_iter().flat_map(|side| [(side, -3.0), (side, 5.0)]) {
                pen.line(&[(50.0 + 27.0 * side, 68.0 + tilt / 2.0), (50.0 + 47.0 * side, 68.0 + 1.5 * tilt)], 1.8, INK);
            }
        }
        Animal::Pug => {
            pen.solid(&pair(|side| tilted_oval(50.0 + 33.0 * side, 35.0, 9.0, 15.0, -0.55 * side)), MASK);
            pen.curve((41.0, 35.0), (50.0, 30.0), (59.0, 35.0), 2.4, WRINKLE);
            pen.flat(&ears(17.0, 51.0, 12.0), MASK);
            pen.flat(&[oval(50.0, 72.0, 20.0, 15.0)], rgb(0x9A7B61));
        }
        Animal::Frog | Animal::Pig | Animal::Rabbit | Animal::Koala => {}
    }
}

fn nose(pen: Pen, animal: Animal) {
    match animal {
        Animal::Frog => pen.flat(&pair(|side| disc(50.0 + 5.0 * side, 54.0, 1.8)), INK),
        Animal::Pig => {
            pen.solid(&[oval(50.0, 62.0, 10.0, 6.0)], TONGUE);
            pen.flat(&pair(|side| oval(50.0 + 4.0 * side, 62.0, 1.8, 2.8)), INK);
        }
        Animal::Owl | Animal::Penguin => pen.solid(&[polygon(&[(43.0, 59.0), (57.0, 59.0), (50.0, 67.0)])], BEAK),
        Animal::Koala => pen.flat(&[oval(50.0, 59.0, 7.5, 10.5)], COAL),
        Animal::Cat | Animal::Rabbit => pen.flat(&[oval(50.0, 64.0, 5.0, 3.5)], BERRY),
        _ => pen.flat(&[oval(50.0, 64.0, 6.5, 4.5)], INK),
    }
}

/// `lid` is the colour of a closed eye.
pub(super) fn eye(pen: Pen, side: f32, mood: Mood, lid: Color32) {
    let brow =
        |inner: f32, outer: f32| pen.line(&[(50.0 - 45.0 * side, inner), (50.0 + 50.0 * side, outer)], 16.0, INK);
    match mood {
        Mood::Glad => pen.curve((10.0, 68.0), (50.0, 0.0), (90.0, 68.0), 22.0, lid),
        Mood::Asleep => pen.curve((10.0, 50.0), (50.0, 95.0), (90.0, 50.0), 18.0, lid),
        Mood::Triumphant => {
            pen.inset(50.0, 48.0, 165.0).flat(&star(), INK);
            pen.inset(50.0, 50.0, 115.0).flat(&star(), GOLD);
        }
        Mood::Calm => pieces::eye(pen),
        Mood::Wondering => {
            pen.flat(&[disc(50.0, 50.0, 52.0)], WHITE);
            pen.flat(&[disc(66.0, 36.0, 29.0)], INK);
            if side > 0.0 { brow(-38.0, -30.0) } else { brow(-14.0, -18.0) }
        }
        Mood::Sad => {
            pieces::eye(pen);
            brow(-36.0, -4.0);
            if side > 0.0 {
                pen.flat(&[disc(85.0, 140.0, 23.0), polygon(&[(85.0, 90.0), (105.0, 129.0), (65.0, 129.0)])], SKY);
            }
        }
    }
}

pub(super) fn mouth(pen: Pen, mood: Mood) {
    match mood {
        Mood::Calm => pen.curve((18.0, 42.0), (50.0, 82.0), (82.0, 42.0), 9.0, INK),
        Mood::Sad => pen.curve((22.0, 70.0), (50.0, 30.0), (78.0, 70.0), 9.0, INK),
        Mood::Wondering | Mood::Asleep => pen.flat(&[oval(52.0, 58.0, 12.0, 14.0)], INK),
        Mood::Glad | Mood::Triumphant => {
            let jaw = (0..=12u8)
                .map(|step| Vec2::new(50.0, 34.0) + Vec2::new(42.0, 54.0) * Vec2::angled(f32::from(step) * PI / 12.0));
            pen.flat(&[jaw.collect()], INK);
            pen.flat(&[oval(50.0, 70.0, 22.0, 13.0)], TONGUE);
        }
    }
}

fn hat(pen: Pen, hat: Hat) {
    match hat {
        Hat::Bare => {}
        Hat::Party => {
            pen.solid(&[polygon(&[(50.0, 9.0), (64.0, 34.0), (36.0, 34.0)])], BERRY);
            pen.solid(&[disc(50.0, 10.0, 4.5)], GOLD);
        }
        Hat::Cap => {
            pen.solid(&[slab(30.0, 14.0, 70.0, 35.0, 10.0), sausage((34.0, 33.0), (84.0, 33.0), 3.5)], rgb(0x2F7BE0));
            pen.inset(50.0, 23.0, 14.0).flat(&star(), WHITE);
        }
        Hat::Flower => {
            let petal = |index: i32| emath::vec2(50.0, 22.0) + 10.0 * Vec2::angled(index as f32 * 1.257 - 1.57);
            pen.solid(&(0..5).map(petal).map(|at| disc(at.x, at.y, 6.5)).collect::<Vec<_>>(), WHITE);
            pen.solid(&[disc(50.0, 22.0, 4.0)], GOLD);
        }
        Hat::Top => {
            pen.solid(&[slab(36.0, 7.0, 64.0, 33.0, 3.0), sausage((28.0, 33.0), (72.0, 33.0), 3.0)], rgb(0x238A5A));
            pen.line(&[(38.0, 26.0), (62.0, 26.0)], 4.5, GOLD);
        }
        Hat::Bow => {
            pen.solid(&pair(|side| tilted_oval(50.0 + 13.0 * side, 25.0, 12.0, 9.0, -0.3 * side)), rgb(0xD94FD0));
            pen.solid(&[disc(50.0, 28.0, 4.5)], WHITE);
        }
    }
}

/// From head to foot. The arms show the mood too.
pub fn figure(pen: Pen, avatar: Avatar, mood: Mood) {
    let (fur, shirt) = colors(avatar.animal);
    let fur = if avatar.animal == Animal::Panda { COAL } else { fur };
    let body = pen.inset(50.0, 74.0, 62.0);
    let hand = |side: f32| match mood {
        Mood::Glad | Mood::Triumphant => (50.0 + 56.0 * side, 14.0),
        Mood::Sad | Mood::Asleep => (50.0 + 27.0 * side, 62.0),
        Mood::Wondering if side > 0.0 => (100.0, 22.0),
        Mood::Calm | Mood::Wondering => (50.0 + 38.0 * side, 56.0),
    };
    body.solid(&pair(|side| sausage((50.0 + 16.0 * side, 40.0), hand(side), 7.5)), fur);
    body.solid(&pair(|side| oval(50.0 + 14.0 * side, 80.0, 11.0, 8.0)), fur);
    body.solid(&[slab(27.0, 22.0, 73.0, 75.0, 17.0)], shirt);
    pieces::paw(body.inset(50.0, 56.0, 22.0), WHITE);
    face(pen.inset(50.0, 34.0, 68.0).turned(if mood == Mood::Sad { -0.1 } else { 0.0 }), avatar, mood);
}
