//! The stickers.

use std::f32::consts::TAU;

use ecolor::Color32;
use emath::Vec2;
use household::class::Sticker;

use super::paint::star;
use super::pen::{INK, Pen, disc, oval, polygon, sausage, slab};
use super::pieces::{self, BERRY, GOLD, IVORY, SKY, WHITE};
use super::rgb;

/// One that is yet to be earned is an empty place in the album.
pub fn sticker(sheet: Pen, sticker: Sticker, is_earned: bool) {
    if !is_earned {
        let dot = |index: u8| Vec2::splat(50.0) + 40.0 * Vec2::angled(f32::from(index) * TAU / 14.0);
        return sheet.flat(&(0..14).map(dot).map(|at| disc(at.x, at.y, 4.0)).collect::<Vec<_>>(), Color32::GRAY);
    }
    let grounds = [0x3DB356, 0x8E54D1, 0xFFE3EC, 0xFFD52E, 0xFF8E24, 0x24325F, 0xCDEEF7, 0x2F7BE0, 0xB6F0DC, 0xE23535];
    sheet.solid(&[disc(50.0, 50.0, 46.0)], WHITE);
    sheet.flat(&[disc(50.0, 50.0, 40.0)], rgb(grounds[sticker as usize % grounds.len()]));
    let pen = sheet.inset(50.0, 50.0, 62.0);
    match sticker {
        Sticker::FirstMatch => pieces::paw(pen, WHITE),
        Sticker::Winner => pieces::crown(pen),
        Sticker::SoClose => {
            let point = polygon(&[(50.0, 34.0), (88.0, 56.0), (50.0, 94.0), (12.0, 56.0)]);
            pen.solid(&[disc(29.0, 39.0, 24.0), disc(71.0, 39.0, 24.0), point], BERRY);
        }
        Sticker::HatTrick => {
            pen.solid(&[slab(25.0, 10.0, 75.0, 76.0, 6.0), sausage((10.0, 76.0), (90.0, 76.0), 7.0)], rgb(0x45404D));
            pen.flat(&[34.0, 50.0, 66.0].map(|x| disc(x, 58.0, 6.0)), WHITE);
        }
        Sticker::SharpEyes => {
            pen.solid(&[sausage((60.0, 60.0), (86.0, 86.0), 8.0), disc(42.0, 42.0, 34.0)], IVORY);
            pen.solid(&[disc(42.0, 42.0, 22.0)], SKY);
        }
        Sticker::Comeback => {
            let pen = pen.turned(0.7);
            pen.flat(&[oval(50.0, 88.0, 11.0, 20.0)], GOLD);
            pen.solid(&[polygon(&[(50.0, 36.0), (82.0, 82.0), (18.0, 82.0)])], BERRY);
            pen.solid(&[oval(50.0, 40.0, 19.0, 42.0)], WHITE);
            pen.solid(&[disc(50.0, 32.0, 8.0)], SKY);
        }
        Sticker::AllRounder => {
            for (inset, color) in [(0.0, 0xE23535), (13.0, 0xFFD52E), (26.0, 0x3DB356)] {
                pen.curve((6.0 + inset, 72.0), (50.0, -36.0 + 2.0 * inset), (94.0 - inset, 72.0), 12.0, rgb(color));
            }
        }
        Sticker::Regular => pen.solid(&star(), GOLD),
        Sticker::Finalist => {
            pen.solid(
                &[sausage((30.0, 8.0), (50.0, 50.0), 9.0), sausage((70.0, 8.0), (50.0, 50.0), 9.0)],
                rgb(0x2F7BE0),
            );
            pen.solid(&[disc(50.0, 66.0, 29.0)], GOLD);
            pen.inset(50.0, 66.0, 36.0).flat(&star(), WHITE);
        }
        Sticker::Champion => {
            for side in [-1.0, 1.0] {
                pen.curve(
                    (50.0 + 26.0 * side, 18.0),
                    (50.0 + 70.0 * side, 20.0),
                    (50.0 + 20.0 * side, 52.0),
                    7.0,
                    GOLD,
                );
            }
            let cup = [slab(23.0, 8.0, 77.0, 36.0, 3.0), disc(50.0, 36.0, 27.0), slab(43.0, 55.0, 57.0, 85.0, 2.0)];
            pen.solid(&cup, GOLD);
            pen.solid(&[slab(28.0, 80.0, 72.0, 93.0, 3.0)], INK);
        }
    }
}
