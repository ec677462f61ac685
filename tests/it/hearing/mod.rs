//! Hearing, from samples to words. A hum stands in for a voice, and its pitch for the word.

mod ear;
mod files;
mod model;

use std::f32::consts::TAU;

use base::language::Language;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use speech::hearing::{Ear, Heard, OwnWords, Recogniser, SAMPLE_RATE, Vocabulary};

const RED: f32 = 200.0;
const BLUE: f32 = 300.0;
/// As like the one as the other.
const RED_OR_BLUE: f32 = 250.0;
const NEARLY_RED: f32 = 160.0;
const OTHER: f32 = 400.0;

/// Hears "red" and "blue" by their pitches.
struct ByPitch;

impl ByPitch {
    fn pitch(samples: &[f32]) -> f32 {
        let power = |hz: f32| {
            let part =
                |wave: fn(f32) -> f32| samples.iter().zip(0..).map(|(x, at)| x * wave(phase(hz, at))).sum::<f32>();
            part(f32::sin).hypot(part(f32::cos))
        };
        [RED, BLUE, RED_OR_BLUE, NEARLY_RED, OTHER]
            .into_iter()
            .max_by(|&one, &other| power(one).total_cmp(&power(other)))
            .unwrap()
    }
}

impl Recogniser for ByPitch {
    fn weigh(&self, samples: &[f32], vocabulary: &Vocabulary) -> anyhow::Result<Vec<f32>> {
        let spelt = self.spell(samples, vocabulary)?;
        let chance = |word: &speech::hearing::Word| match spelt.as_str() {
            "Red or blue?" => 0.45_f32,
            text if word.is_written(text.trim_end_matches('.')) => 0.9,
            "Bed." if word.name == "red" => 0.05,
            _ => 1e-6,
        };
        Ok(vocabulary.words.iter().map(|word| chance(word).ln()).collect())
    }

    fn spell(&self, samples: &[f32], _: &Vocabulary) -> anyhow::Result<String> {
        Ok(match Self::pitch(samples) {
            RED => "Red.",
            BLUE => "Blue.",
            RED_OR_BLUE => "Red or blue?",
            NEARLY_RED => "Bed.",
            _ => "Wed.",
        }
        .into())
    }
}

fn phase(hz: f32, sample: usize) -> f32 {
    TAU * (f64::from(hz) * sample as f64 / f64::from(SAMPLE_RATE)).fract() as f32
}

fn samples(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// A room's faint hiss, with things to add to it.
struct Room(Vec<f32>);

impl Room {
    fn lasting(seconds: f32) -> Self {
        Self(vec![0.0; samples(seconds)]).hiss(0.0, seconds, 0.002)
    }

    fn hiss(mut self, from_s: f32, to_s: f32, level: f32) -> Self {
        let mut rng = StdRng::seed_from_u64(samples(from_s) as u64);
        self.0[samples(from_s)..samples(to_s)].iter_mut().for_each(|sample| *sample += rng.random_range(-level..level));
        self
    }

    fn hum(mut self, hz: f32, from_s: f32, to_s: f32, level: f32) -> Self {
        for at in samples(from_s)..samples(to_s) {
            self.0[at] += level * (phase(hz, at).sin() + 0.5 * phase(3.0 * hz, at).sin());
        }
        self
    }

    fn word(self, hz: f32, at_s: f32) -> Self {
        self.hum(hz, at_s, at_s + 0.4, 0.3)
    }

    fn heard(&self) -> Vec<String> {
        told(&hear(&mut Ear::new(Box::new(ByPitch)), &self.0, &colors()))
    }
}

fn colors() -> Vocabulary {
    Vocabulary::of(Language::English, &["red", "blue"], &OwnWords::new())
}

fn hear(ear: &mut Ear, sound: &[f32], vocabulary: &Vocabulary) -> Vec<Heard> {
    [ear.push(sound, vocabulary, false).unwrap(), ear.finish(vocabulary).unwrap()].concat()
}

/// Each word with its time, as in "red 1.0". One that is unsure is "? 1.0".
fn told(heard: &[Heard]) -> Vec<String> {
    let tell = |heard: &Heard| {
        Some(format!("{} {:.1}", heard.word.as_ref().map(|word| if heard.sure { word } else { "?" })?, heard.t))
    };
    heard.iter().filter_map(tell).collect()
}
