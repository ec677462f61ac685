//! How long there is to speak, judged by how soon the last calls followed each other.

use std::collections::VecDeque;

use engine::narrator::Occasion;

/// About three of each kind.
const GAPS_KEPT: usize = 6;

#[derive(Debug, Default)]
pub(super) struct Pace {
    last_call: Option<(Occasion, f64)>,
    /// The time that followed each of the last calls.
    gaps: VecDeque<(Occasion, f64)>,
}

impl Pace {
    /// Takes note of some news, and returns the seconds that it may expect before the next.
    pub fn room_s(&mut self, occasion: Occasion, now_s: f64) -> f64 {
        match occasion {
            Occasion::Opening | Occasion::Verdict => {
                let last = self.last_call.replace((occasion, now_s));
                self.gaps.extend(last.map(|(last, at_s)| (last, now_s - at_s)).filter(|&(_, gap_s)| gap_s >= 0.0));
                self.gaps.drain(..self.gaps.len().saturating_sub(GAPS_KEPT));
                self.shortest_after(occasion)
            }
            Occasion::Aside => self.shortest_after(self.last_call.map_or(Occasion::Verdict, |(last, _)| last)),
            Occasion::Hint | Occasion::Finale | Occasion::Reply | Occasion::Step | Occasion::Lesson => f64::INFINITY,
        }
    }

    /// Until a call of this kind has been timed, any other will do.
    fn shortest_after(&self, kind: Occasion) -> f64 {
        let is_known = self.gaps.iter().any(|&(after, _)| after == kind);
        let alike = self.gaps.iter().filter(|&&(after, _)| after == kind || !is_known);
        alike.map(|&(_, gap_s)| gap_s).fold(f64::INFINITY, f64::min)
    }
}
