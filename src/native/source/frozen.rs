//! Notices a source that sends one picture over and over. A working sensor's noise differs in every frame.

use super::Frame;

/// A compressed stream may repeat a still table exactly, until its next key frame.
const FROZEN_S: f64 = 5.0;
/// A reader that was away has not seen the frames in between.
const LEAST_REPEATS: u32 = 5;

/// The picture that has been coming, as it first came, and how often it has come again.
#[derive(Default)]
pub struct Repeats(Option<(Frame, u32)>);

impl Repeats {
    pub fn is_frozen(&mut self, frame: &Frame) -> bool {
        let Some((first, repeats)) = self.0.as_mut().filter(|(first, _)| *first.image == *frame.image) else {
            self.0 = Some((frame.clone(), 0));
            return false;
        };
        *repeats += 1;
        // One flat colour is a covered lens, which has a remedy of its own.
        *repeats >= LEAST_REPEATS
            && frame.t - first.t > FROZEN_S
            && !frame.image.pixels().all(|pixel| pixel == &frame.image[(0, 0)])
    }
}

#[cfg(test)]
mod tests {
    use image::RgbImage;

    use super::*;

    /// The seconds at which a source is frozen, given the level of one pixel in a black picture.
    fn frozen_at(seconds: impl Iterator<Item = u8>, level: fn(u8) -> u8) -> Vec<u8> {
        let mut repeats = Repeats::default();
        let frame =
            |t: u8| Frame { t: t.into(), image: RgbImage::from_fn(2, 1, |x, _| [x as u8 * level(t); 3].into()).into() };
        seconds.filter(|&t| repeats.is_frozen(&frame(t))).collect()
    }

    #[test]
    fn only_a_picture_that_repeats_exactly_and_for_long_is_frozen() {
        assert_eq!(frozen_at(0..20, |t| if t < 9 { 7 } else { t }), [6, 7, 8]);
        assert_eq!(frozen_at(0..20, |t| 1 + t / 4), [0; 0]);
        assert_eq!(frozen_at(0..20, |_| 0), [0; 0]);
        assert_eq!(frozen_at([0, 60, 61].into_iter(), |_| 7), [0; 0]);
    }
}
