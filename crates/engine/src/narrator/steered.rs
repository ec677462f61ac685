//! Which of a player's fingertips belong to the hand that is being guided. Lengths are in hands.

use glam::Vec2;

use super::motion::Motion;

/// Fingertips this close together are of one hand.
const ONE_HAND: f32 = 0.7;
/// A hand that is found further than this from where it was last seen may be another.
const FOLLOWED: f32 = 1.3;

#[derive(Clone, Copy)]
pub(super) struct Tips {
    pub at: Vec2,
    pub is_idle: bool,
}

#[derive(Default)]
pub(super) struct Steered {
    pub motion: Motion,
    /// Where fingertips kept still while the guided hand moved, or though they were told to move.
    /// They are her other hand, or a false find, and seem to move whenever they flicker.
    bystanders: Vec<Vec2>,
}

impl Steered {
    /// Those that may be the guided hand. The plainest come first, and their thumb may be found as a second hand.
    pub fn candidates(&self, found: &[Tips]) -> Vec<Vec2> {
        let is_another = |at: Vec2| self.motion.last_seen().map(|last| last.distance(at) > FOLLOWED);
        let mut tips: Vec<Tips> = Vec::new();
        for tip in found.iter().filter(|tip| is_another(tip.at) == Some(false) || !self.stands_by(tip.at)) {
            tips.extend(tips.iter().all(|other| other.at.distance(tip.at) > ONE_HAND).then_some(tip));
        }
        // A hand that lies elsewhere must not be steered in place of one that is missed for a moment.
        let rank = |tip: &Tips| (tip.is_idle, is_another(tip.at) == Some(true));
        let best = tips.iter().map(rank).min().filter(|&best| best != (true, true));
        tips.iter().filter(|tip| Some(rank(tip)) == best).map(|tip| tip.at).collect()
    }

    /// The guided hand has followed a step, so these are not it.
    pub fn rule_out_the_idle(&mut self, found: &[Tips]) {
        let Some(hand) = self.motion.last_seen() else { return };
        for tip in found.iter().filter(|tip| tip.is_idle && tip.at.distance(hand) > FOLLOWED) {
            self.rule_out(tip.at);
        }
    }

    /// Forgets the hand that was watched. If it `was_deaf`, it is not watched again until it leaves its place.
    pub fn let_go(&mut self, was_deaf: bool) {
        if let Some(at) = std::mem::take(&mut self.motion).last_seen().filter(|_| was_deaf) {
            self.rule_out(at);
        }
    }

    fn rule_out(&mut self, at: Vec2) {
        self.bystanders.extend(self.bystanders.iter().all(|known| known.distance(at) > ONE_HAND).then_some(at));
    }

    fn stands_by(&self, at: Vec2) -> bool {
        self.bystanders.iter().any(|known| known.distance(at) < FOLLOWED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_that_lay_still_while_another_moved_is_not_taken_for_it_when_it_flickers() {
        let (mut steered, tips) = (Steered::default(), |x: f32, is_idle| Tips { at: Vec2::X * x, is_idle });
        steered.motion.follow(0.0, Vec2::X * 4.0);
        assert_eq!(steered.candidates(&[tips(0.5, false)]), [Vec2::X * 0.5]);
        steered.rule_out_the_idle(&[tips(0.0, true), tips(4.0, true)]);
        assert_eq!(steered.candidates(&[tips(0.5, false)]), []);
        steered.motion.follow(0.1, Vec2::X * 1.5);
        assert_eq!(steered.candidates(&[tips(0.5, false)]), [Vec2::X * 0.5], "it may still pass over that place");
    }
}
