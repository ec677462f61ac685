//! Which colour of a palette a thing has. Each is tried under the lamps, shade, blur and glare that may be at work,
//! so that a colour which some other could mimic is left in doubt.

use glam::Vec3;
use rules::Color;
use serde::{Deserialize, Serialize};

use super::color::{self, Tone};
use super::light::{self, Light};
use crate::calibration::Swatch;

/// The spread of hue in degrees, and of colourfulness and lightness as logs: between makers; between one box's print
/// and its rubber; and between two pictures of one thing.
const BETWEEN_MAKERS: Vec3 = Vec3::new(8.0, 0.26, 0.14);
const BETWEEN_MATERIALS: Vec3 = Vec3::new(6.5, 0.22, 0.12);
const BETWEEN_PICTURES: Vec3 = Vec3::new(4.5, 0.17, 0.08);
/// Errors in the light, in its own spreads.
const STEPS: [f32; 5] = [-2.0, -1.0, 0.0, 1.0, 2.0];
/// The share of a small mark's colour that may be its surroundings', and what each costs.
const BLURS: [(f32, f32); 3] = [(0.0, 0.0), (0.15, 0.3), (0.3, 1.5)];
/// What it costs to suppose glare, or a purer ink.
const UNUSUAL: f32 = 1.5;

/// A colour as it was measured, and what may have changed it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Sample {
    pub seen: Vec3,
    /// The colour around it, as seen.
    pub beside: Vec3,
    pub light: Light,
    /// Light that may lie over it, as a screen's does on a shiny face.
    pub glare: Option<Vec3>,
    /// Whether it is of another material than the faces from which colours are taught.
    pub is_moulded: bool,
}

impl Sample {
    /// As it would look in white light, as far as that can be told.
    pub fn rgb(&self) -> Vec3 {
        self.light.own(self.seen)
    }

    /// Likeliest first, each with its misfit: twice the negative log of a likelihood.
    pub fn ranked<'a>(&self, palette: &'a [Swatch]) -> Vec<(f32, &'a Color)> {
        let mut ranked: Vec<_> = palette.iter().map(|swatch| (self.misfit(swatch), &swatch.name)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked
    }

    fn misfit(&self, swatch: &Swatch) -> f32 {
        let is_taught = swatch.face.is_some();
        let spread = match (is_taught, self.is_moulded) {
            (false, _) => BETWEEN_MAKERS,
            (true, true) => BETWEEN_MATERIALS,
            (true, false) => BETWEEN_PICTURES,
        };
        let moulded = swatch.moulded.filter(|_| self.is_moulded);
        let by_its_like = moulded.map_or(f32::MAX, |rgb| self.least_misfit(rgb, BETWEEN_MATERIALS, true));
        // A face that was taught was blurred too, so its ink is purer than it seemed, and a tongue shows that.
        let own = color::from_bytes(swatch.rgb);
        let purer = own.lerp(Vec3::splat(own.max_element()), if self.is_moulded { -0.8 } else { -0.3 });
        let as_purer = is_taught.then(|| self.least_misfit(color::to_bytes(purer), spread, true) + UNUSUAL);
        self.least_misfit(swatch.rgb, spread, is_taught).min(by_its_like).min(as_purer.unwrap_or(f32::MAX))
    }

    fn least_misfit(&self, own: [u8; 3], spread: Vec3, is_taught: bool) -> f32 {
        let Light { gain, doubt, lamp_doubt } = self.light;
        let warmth_doubt = doubt.x.hypot(lamp_doubt.filter(|_| !is_taught).unwrap_or_default());
        let (seen, mut least) = (Tone::of(self.rgb()), f32::MAX);
        let is_burnt = self.beside.cmpge(Vec3::splat(light::CLIPPED));
        for (warmth, level) in STEPS.into_iter().flat_map(|warmth| STEPS.map(|level| (warmth, level))) {
            let lamp = gain * light::warmer(warmth * warmth_doubt) * (level * doubt.y).exp();
            let lit = color::from_bytes(own) * lamp;
            // The lens blurs before the sensor clips, so a burnt-out surround washes a mark out more than it seems to.
            let beside = Vec3::select(is_burnt, self.beside.max(lamp * light::WHITE), self.beside);
            let glared = self.glare.map(|glare| (lit + glare * (1.0 - lit.saturate()), UNUSUAL));
            for (lit, (blur, cost)) in [(lit, 0.0)]
                .into_iter()
                .chain(glared)
                .flat_map(|(lit, odd)| BLURS.map(|(blur, cost)| (lit, (blur, cost + odd))))
            {
                let expected = Tone::of(self.light.own(lit.lerp(beside, blur).saturate()));
                let errors = warmth * warmth + level * level + cost;
                least = least.min(errors + (seen.difference(expected) / spread).length_squared());
            }
        }
        // A wide spread fits anything a little, and so must pay for its width.
        least + 2.0 * (spread / BETWEEN_MAKERS).element_product().ln()
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    fn palette() -> [Swatch; 6] {
        [
            ("blue", [45, 115, 210]),
            ("yellow", [245, 215, 45]),
            ("green", [55, 170, 75]),
            ("pink", [240, 115, 180]),
            ("red", [215, 40, 45]),
            ("orange", [245, 135, 35]),
        ]
        .map(|(name, rgb)| Swatch::new(Color::new(name), rgb))
    }

    /// The likeliest colour of a sweet on a white die, and its lead over the next.
    fn read(seen: Vec3, gain: Vec3, glare: Option<Vec3>) -> (String, f32) {
        let light = Light { gain, doubt: Vec2::new(0.04, 0.1), lamp_doubt: None };
        let sample =
            Sample { seen: seen.saturate(), beside: (gain * 0.93).saturate(), light, glare, is_moulded: false };
        let palette = palette();
        let ranked = sample.ranked(&palette);
        (ranked[0].1.to_string(), ranked[1].0 - ranked[0].0)
    }

    #[test]
    fn every_colour_keeps_its_name_in_warm_cold_dim_and_burning_light() {
        for gain in [Vec3::new(1.17, 0.85, 0.47), Vec3::new(0.7, 0.9, 1.2), Vec3::splat(0.4), Vec3::splat(1.6)] {
            for swatch in palette() {
                assert_eq!(read(color::from_bytes(swatch.rgb) * gain, gain, None).0, swatch.name.name(), "{gain}");
            }
        }
    }

    #[test]
    fn a_thin_red_mark_on_a_burnt_out_die_is_not_surely_pink() {
        let gain = Vec3::splat(1.8);
        let seen = color::from_bytes([215, 40, 45]).lerp(Vec3::splat(0.93), 0.3) * gain;
        let (name, lead) = read(seen, gain, None);
        assert!(name == "red" || lead < 4.0, "{name} by {lead}");
    }

    #[test]
    fn blue_glare_leaves_red_and_pink_in_doubt() {
        let (red, glare) = (color::from_bytes([215, 40, 45]), Vec3::new(0.15, 0.3, 0.6));
        let seen = red + glare * (1.0 - red);
        assert!(matches!(read(seen, Vec3::ONE, None), (name, lead) if name == "pink" && lead > 6.0));
        assert!(read(seen, Vec3::ONE, Some(glare)).1 < 4.0);
    }
}
