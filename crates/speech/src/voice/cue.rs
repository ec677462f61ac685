//! Short sounds that differ in tune, length and tone, so that each is known without its words.

use std::f32::consts::TAU;

use engine::narrator::Cue;

use super::SAMPLE_RATE;

struct Note {
    from_hz: f32,
    to_hz: f32,
    length_s: f32,
    /// The share of the third harmonic.
    buzz: f32,
}

pub fn tune(cue: Cue) -> Vec<f32> {
    let bell = |hz, length_s| Note { from_hz: hz, to_hz: hz, length_s, buzz: 0.0 };
    let horn = |hz, length_s| Note { buzz: 0.25, ..bell(hz, length_s) };
    let notes = match cue {
        Cue::Match => vec![bell(880.0, 0.09), bell(1319.0, 0.18)],
        Cue::Miss => vec![Note { from_hz: 330.0, to_hz: 196.0, length_s: 0.28, buzz: 0.35 }],
        Cue::Pull => vec![Note { from_hz: 500.0, to_hz: 1500.0, length_s: 0.14, buzz: 0.0 }],
        Cue::Beep => vec![bell(1568.0, 0.04)],
        Cue::Found => vec![bell(2093.0, 0.05), bell(2093.0, 0.05), bell(2093.0, 0.12)],
        Cue::Win => vec![horn(523.0, 0.11), horn(659.0, 0.11), horn(784.0, 0.11), horn(1047.0, 0.35)],
    };
    notes.into_iter().flat_map(Note::play).collect()
}

impl Note {
    fn play(self) -> impl Iterator<Item = f32> {
        (0..(self.length_s * SAMPLE_RATE as f32) as u32).map(move |index| {
            let t = index as f32 / SAMPLE_RATE as f32;
            let progress = t / self.length_s;
            let phase = TAU * t * (self.from_hz + (self.to_hz - self.from_hz) * progress / 2.0);
            // A sudden start or end would click.
            let loudness = 0.5 * (t / 0.005).min(1.0) * (1.0 - progress * progress);
            loudness * ((1.0 - self.buzz) * phase.sin() + self.buzz * (3.0 * phase).sin())
        })
    }
}
