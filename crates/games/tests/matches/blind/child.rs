//! A child who cannot see. She has only the voice, as far as it has got, and the sound that says she is there.
//! Her figures are guesses at a six-year-old's, and were not measured on anyone.

use engine::narrator::{Cue, Utterance};
use glam::Vec2;
use sim::Random;
use speech::voice::Agenda;

/// As espeak-ng speaks.
const LETTER_S: f64 = 0.078;
const PAUSE_S: f64 = 0.28;
const CUE_S: f64 = 0.3;
const REACTION_S: (f32, f32) = (0.3, 0.6);
const HAND_MM: f32 = 100.0;
const LITTLE_MM: f32 = 50.0;
const FINGER_MM: f32 = 20.0;
/// Standard deviations: of each move's heading in radians, of its length, and of her own idea of a hand.
const HEADING_ERROR: f32 = 0.21;
const LENGTH_ERROR: f32 = 0.2;
const HAND_ERROR: f32 = 0.15;
const REACHING_MM_S: (f32, f32) = (150.0, 250.0);
const CREEPING_MM_S: f32 = 80.0;
/// From the middle of the table, at which it ends or her arm does.
const FARTHEST_MM: f32 = 600.0;

pub struct Child {
    /// On the table, in millimetres.
    pub hand: Vec2,
    /// Her own place at its edge.
    home: Vec2,
    forward: Vec2,
    hand_mm: f32,
    /// Where her hand is going, and how fast.
    going: Option<(Vec2, f32)>,
    /// What she has understood and when she will act on it: a move and its speed, or with `None` a stop.
    pending: Vec<(f64, Option<(Vec2, f32)>)>,
    agenda: Agenda,
    /// When the sentence under way began, and whether she has taken its meaning.
    sentence: (f64, bool),
    rng: Random,
}

impl Child {
    pub fn new(hand: Vec2, forward: Vec2, seed: u64) -> Self {
        let mut rng = Random::new(seed);
        let hand_mm = HAND_MM * (1.0 + HAND_ERROR * rng.normal());
        Self {
            hand,
            home: hand,
            forward,
            hand_mm,
            going: None,
            pending: Vec::new(),
            agenda: Agenda::default(),
            sentence: (0.0, false),
            rng,
        }
    }

    pub fn hears_talk(&self) -> bool {
        self.agenda.current().is_some()
    }

    pub fn is_told(&mut self, utterance: Utterance, t: f64) {
        let (was_silent, cue) = (!self.hears_talk(), utterance.cue);
        if cue == Some(Cue::Found) {
            self.react(t, None);
        }
        if self.agenda.add(utterance, t, 1.0) || was_silent {
            self.sentence = (t + cue.map_or(0.0, |_| CUE_S), false);
        }
    }

    /// A move of her own.
    pub fn reach(&mut self, to: Vec2) {
        self.going = Some((to, REACHING_MM_S.0));
    }

    /// Lives up to `t`, and returns the sentence that she has just heard to its end, if there is one.
    pub fn live(&mut self, t: f64, step_s: f64) -> Option<String> {
        for (_, act) in self.pending.extract_if(.., |(due_s, _)| *due_s <= t) {
            self.going = act.map(|(by, speed)| (self.hand + by, speed));
        }
        if let Some((to, speed)) = self.going {
            self.hand = self.hand.move_towards(to, speed * step_s as f32).clamp_length_max(FARTHEST_MM);
        }
        let speech = self.agenda.current()?;
        let (text, haste) = (speech.text.clone(), f64::from(speech.haste));
        let said_s = (t - self.sentence.0) * haste;
        if let Some((letters, act)) = self.meaning(&text).filter(|_| !self.sentence.1)
            && said_s >= letters as f64 * LETTER_S
        {
            self.sentence.1 = true;
            let act = act.map(|(by, speed)| (self.clumsily(by), speed));
            self.react(t, act);
        }
        (said_s >= text.len() as f64 * LETTER_S + PAUSE_S).then(|| {
            self.agenda.finish();
            self.sentence = (t, false);
            text
        })
    }

    /// How many letters it takes to know what her hand is to do, and what that is.
    fn meaning(&mut self, text: &str) -> Option<(usize, Option<(Vec2, f32)>)> {
        if text.starts_with("Stop") {
            return Some(("Stop".len(), None));
        } else if text.ends_with("hold your hand over the table.") {
            // She knows roughly where the table is.
            return Some((text.len(), Some((-self.hand.normalize_or_zero() * 1.5 * self.hand_mm, REACHING_MM_S.0))));
        } else if text.ends_with("bring your hand back to you.") {
            return Some((text.len(), Some((self.home - self.hand, REACHING_MM_S.1))));
        }
        let (mut way, mut letters) = (Vec2::ZERO, 0);
        for word in text.to_lowercase().split(' ') {
            letters += word.len() + 1;
            let hands = match word {
                "forward" | "back" => {
                    way += if word == "back" { -self.forward } else { self.forward };
                    continue;
                }
                "left" | "right" => {
                    way += if word == "left" { -self.forward.perp() } else { self.forward.perp() };
                    continue;
                }
                "a" => {
                    let length_mm = if text.contains("a finger") { FINGER_MM } else { LITTLE_MM };
                    return Some((letters, Some((way.try_normalize()? * length_mm, CREEPING_MM_S))));
                }
                "one" => 1.0,
                _ => word.parse().ok()?,
            };
            let speed = self.rng.between(REACHING_MM_S.0, REACHING_MM_S.1);
            return Some((letters, Some((way.try_normalize()? * hands * self.hand_mm, speed))));
        }
        None
    }

    fn clumsily(&mut self, by: Vec2) -> Vec2 {
        Vec2::from_angle(HEADING_ERROR * self.rng.normal()).rotate(by) * (1.0 + LENGTH_ERROR * self.rng.normal())
    }

    fn react(&mut self, t: f64, act: Option<(Vec2, f32)>) {
        self.pending.push((t + f64::from(self.rng.between(REACTION_S.0, REACTION_S.1)), act));
    }
}
