//! Whose hand took the dice. Others point and pass, so each seat's time at them is added up.

use base::seat::Seat;
use glam::Vec2;
use vision::{Doubt, Reading};

use super::Look;
use super::limits::LIMITS;

#[derive(Default)]
pub struct Thrower(Vec<(Seat, f32)>);

impl Thrower {
    pub fn see(&mut self, look: &Look, dice: &[Vec2], are_untouched: bool) {
        self.0.iter_mut().filter(|_| are_untouched).for_each(|visit| visit.1 *= LIMITS.fading);
        for hand in look.scene.reaching() {
            let apart = dice.iter().map(|die| die.distance(hand.fingertips) / look.pug_px).fold(f32::MAX, f32::min);
            if let Reading::Sure(seat) = hand.seat(look.seats) {
                self.visit(seat, (-(apart / LIMITS.at_spot).powi(2)).exp());
            }
        }
    }

    fn visit(&mut self, seat: Seat, nearness: f32) {
        match self.0.iter_mut().find(|visit| visit.0 == seat) {
            Some(visit) => visit.1 += nearness,
            None => self.0.push((seat, nearness)),
        }
    }

    pub fn seat(mut self) -> Reading<Seat> {
        self.0.sort_by(|a, b| b.1.total_cmp(&a.1));
        let Some(&(_, most)) = self.0.first().filter(|first| first.1 > LIMITS.thrower.0) else {
            return Reading::Absent;
        };
        let is_close = self.0.get(1).is_some_and(|second| LIMITS.thrower.1 * second.1 > most);
        Reading::from_ranked(self.0.into_iter().map(|visit| visit.0).collect(), is_close.then_some(Doubt::CloseRival))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hand_that_stayed_threw_them_and_not_the_last_to_pass() {
        let [ana, ben] = [6, 9].map(|hour| Seat::try_from(hour).unwrap());
        let after = |visits: &[(Seat, f32)]| {
            let mut thrower = Thrower::default();
            visits.iter().for_each(|&(seat, nearness)| thrower.visit(seat, nearness));
            thrower.seat()
        };
        assert_eq!(after(&[(ana, 0.9), (ana, 1.0), (ben, 0.3), (ben, 0.3)]), Reading::Sure(ana));
        assert!(!after(&[(ana, 0.9), (ben, 0.8)]).is_sure());
        assert_eq!(after(&[(ben, 0.3)]), Reading::Absent);
    }
}
