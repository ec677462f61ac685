//! Each colour's symbol, so that nothing is told by colour alone.

use std::f32::consts::TAU;

use ecolor::Color32;
use emath::Vec2;
use rules::Color;
use vision::calibration::Swatch;

use super::pen::{INK, Part, Pen, disc, polygon, slab};
use super::{contrast, rgb};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paint {
    pub fill: Color32,
    symbol: Symbol,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Symbol {
    Drop,
    Star,
    Triangle,
    Heart,
    Square,
    Diamond,
    Cross,
    Circle,
    Bar,
    Hourglass,
    Dots,
    Stripes,
    Clover,
}

const KNOWN: [(&str, u32, Symbol); 7] = [
    ("blue", 0x2F7BE0, Symbol::Drop),
    ("yellow", 0xFFD52E, Symbol::Star),
    ("green", 0x3DB356, Symbol::Triangle),
    ("pink", 0xFF8FC7, Symbol::Heart),
    ("red", 0xE23535, Symbol::Square),
    ("orange", 0xFF8E24, Symbol::Diamond),
    ("purple", 0x8E54D1, Symbol::Cross),
];
/// For the colours of other editions, in the order of the palette.
const SPARE: [Symbol; 6] =
    [Symbol::Circle, Symbol::Bar, Symbol::Hourglass, Symbol::Dots, Symbol::Stripes, Symbol::Clover];

impl Paint {
    pub fn of(color: &Color, palette: &[Swatch]) -> Self {
        Self::known(color.name()).unwrap_or_else(|| {
            let mut others = palette.iter().filter(|swatch| Self::known(swatch.name.name()).is_none()).enumerate();
            let found = others.find(|(_, swatch)| swatch.name == *color);
            let (rank, [r, g, b]) = found.map_or((0, [160; 3]), |(rank, swatch)| (rank, swatch.rgb));
            Self { fill: Color32::from_rgb(r, g, b), symbol: SPARE[rank % SPARE.len()] }
        })
    }

    fn known(name: &str) -> Option<Self> {
        KNOWN.iter().find(|known| known.0 == name).map(|&(_, hex, symbol)| Self { fill: rgb(hex), symbol })
    }

    pub fn shade(self) -> Color32 {
        self.fill.lerp_to_gamma(INK, 0.3)
    }

    /// Draws the symbol so that it stands out on the colour.
    pub fn stamp(self, pen: Pen) {
        pen.flat(&self.symbol.parts(), self.mark());
    }

    fn mark(self) -> Color32 {
        if contrast(Color32::WHITE, self.fill) >= 3.0 { Color32::WHITE } else { INK }
    }
}

impl Symbol {
    fn parts(self) -> Vec<Part> {
        match self {
            Self::Drop => vec![disc(50.0, 64.0, 32.0), polygon(&[(50.0, 2.0), (77.0, 47.0), (23.0, 47.0)])],
            Self::Star => star(),
            Self::Triangle => vec![polygon(&[(50.0, 4.0), (96.0, 84.0), (4.0, 84.0)])],
            Self::Heart => vec![
                disc(29.0, 35.0, 25.0),
                disc(71.0, 35.0, 25.0),
                polygon(&[(50.0, 30.0), (89.0, 52.0), (50.0, 94.0), (11.0, 52.0)]),
            ],
            Self::Square => vec![slab(13.0, 13.0, 87.0, 87.0, 6.0)],
            Self::Diamond => vec![polygon(&[(50.0, 0.0), (86.0, 50.0), (50.0, 100.0), (14.0, 50.0)])],
            Self::Cross => vec![slab(35.0, 5.0, 65.0, 95.0, 5.0), slab(5.0, 35.0, 95.0, 65.0, 5.0)],
            Self::Circle => vec![disc(50.0, 50.0, 40.0)],
            Self::Bar => vec![slab(3.0, 35.0, 97.0, 65.0, 6.0)],
            Self::Hourglass => vec![
                polygon(&[(15.0, 8.0), (85.0, 8.0), (50.0, 56.0)]),
                polygon(&[(50.0, 44.0), (85.0, 92.0), (15.0, 92.0)]),
            ],
            Self::Dots => vec![disc(28.0, 28.0, 22.0), disc(72.0, 72.0, 22.0)],
            Self::Stripes => vec![slab(16.0, 8.0, 40.0, 92.0, 5.0), slab(60.0, 8.0, 84.0, 92.0, 5.0)],
            Self::Clover => vec![disc(50.0, 28.0, 23.0), disc(27.0, 66.0, 23.0), disc(73.0, 66.0, 23.0)],
        }
    }
}

/// Five overlapping points, since only convex parts can be filled.
pub fn star() -> Vec<Part> {
    let corner = |radius: f32, fifths: f32| Vec2::new(50.0, 54.0) + radius * Vec2::angled(TAU * (fifths / 5.0 - 0.25));
    let point = |at: f32| vec![corner(52.0, at), corner(24.0, at + 0.5), corner(8.0, at + 2.5), corner(24.0, at - 0.5)];
    (0..5).map(|index| point(index as f32)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_of_any_edition_has_a_symbol_of_its_own_that_shows() {
        let names = KNOWN.iter().map(|known| known.0).chain(["white", "black", "teal", "grey", "gold", "lilac"]);
        let palette: Vec<_> =
            names.zip(0..).map(|(name, index)| Swatch::new(Color::new(name), [index * 20; 3])).collect();
        let paints: Vec<_> = palette.iter().map(|swatch| Paint::of(&swatch.name, &palette)).collect();
        for (index, paint) in paints.iter().enumerate() {
            assert!(paints[..index].iter().all(|other| other.symbol != paint.symbol), "{paint:?}");
            assert!(contrast(paint.mark(), paint.fill) >= 3.0, "{paint:?}");
        }
    }
}
