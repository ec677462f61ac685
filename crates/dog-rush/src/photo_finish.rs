//! The picture of a pull that `--evidence` saves.

use engine::journal::Call;
use engine::judge::Finish;
use glam::Vec2;
use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_filled_circle_mut, draw_hollow_circle_mut};

use super::observation::{LeadPath, Pulls};
use super::{Deed, DogRush};

const RIGHT_LEAD: Rgb<u8> = Rgb([40, 230, 90]);
const WRONG_LEAD: Rgb<u8> = Rgb([255, 70, 40]);

impl Pulls {
    /// The leads of the dog that was pulled and of the one that was called, and which is the right one.
    pub(super) fn lit(&self, verdict: Option<&Call<DogRush>>) -> impl Iterator<Item = (&LeadPath, bool)> {
        let (pulled, called) = match verdict.map(|call| &call.deed) {
            Some(&Deed::Pull { dog, called, .. }) => (Some(dog), Some(called)),
            Some(&Deed::PullTwo { dog, called, .. }) => (dog, Some(called)),
            _ => (None, None),
        };
        let named = self.leads.iter().filter(move |lead| [pulled, called].contains(&Some(lead.dog)));
        named.map(move |lead| (lead, Some(lead.dog) == called))
    }
}

impl Finish<DogRush> for Pulls {
    fn unseen() -> Option<Self> {
        Some(Self { pulls: Vec::new(), leads: Vec::new() })
    }

    fn at_s(&self) -> Option<f64> {
        self.pulls.first().map(|pull| pull.at_s)
    }

    /// Each pulled ball is ringed, the right lead drawn solid and a wrongly pulled one dashed.
    fn draw(&self, picture: &mut RgbImage, verdict: Option<&Call<DogRush>>) {
        let radius = (picture.height() as i32 / 240).max(1);
        let bounds = Vec2::new(picture.width() as f32, picture.height() as f32);
        for (lead, right) in self.lit(verdict) {
            let pixels = lead.path.windows(2).flat_map(|pair| {
                let [from, to] = [pair[0], pair[1]].map(|at| at.clamp(Vec2::ZERO, bounds));
                let steps = from.distance(to).ceil() as i32;
                (0..steps).map(move |step| from.lerp(to, step as f32 / steps as f32))
            });
            for (at, _) in pixels.zip(0..).filter(|(_, along)| right || along / (6 * radius) % 3 != 2) {
                let color = if right { RIGHT_LEAD } else { WRONG_LEAD };
                draw_filled_circle_mut(picture, at.as_ivec2().into(), radius, color);
            }
        }
        for pull in &self.pulls {
            let centre = pull.ball.clamp(Vec2::ZERO, bounds).as_ivec2().into();
            (9 * radius..10 * radius).for_each(|ring| draw_hollow_circle_mut(picture, centre, ring, Rgb([255; 3])));
        }
    }
}
