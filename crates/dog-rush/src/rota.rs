//! Shares the rounds between those who race and those who play by touch, who each get rounds of their own.
//!
//! One such round for each time round the table would hardly ever win, since a racer can take several rounds running.
//! With `n` racers it comes every `(2n + 1) / 3` races, which gives equally skilled players about equal chances.

use rules::{Player, Roster};

const CREDIT_A_RACE: usize = 3;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rota {
    by_touch: Vec<Player>,
    /// It grows with each race, and pays for the rounds by touch.
    credit: usize,
    solo: Option<Player>,
    /// Who dropped for the last race, or drops for this one.
    dropper: Option<Player>,
}

impl Rota {
    /// The seed decides how soon the first round by touch comes, since that is worth a good deal. With 0 it is at once.
    pub fn new(by_touch: Vec<Player>, roster: &Roster, seed: u64) -> Self {
        let mut rota = Self { by_touch, ..Self::default() };
        let cycle = rota.price(roster) + CREDIT_A_RACE;
        rota.credit = cycle - 1 - (seed % cycle as u64) as usize;
        rota.deal(roster);
        rota
    }

    /// `None` if nobody at the table plays by touch, so that turns go round as usual.
    pub fn turn(&self, roster: &Roster) -> Option<Player> {
        self.feelers(roster).next().and(self.solo.or(self.dropper))
    }

    pub fn solo(&self) -> Option<Player> {
        self.solo
    }

    pub fn end_round(&mut self, roster: &Roster) {
        if self.solo.is_none() && self.turn(roster).is_some() {
            self.credit += CREDIT_A_RACE;
        }
        self.solo = self.solo.and_then(|last| self.feelers(roster).find(|&next| next > last));
        if self.solo.is_none() {
            self.deal(roster);
        }
    }

    /// `turn` is whose turn it was.
    pub fn join_by_touch(&mut self, player: Player, turn: Player, roster: &Roster) {
        if self.turn(roster).is_none() {
            (self.credit, self.dropper) = (0, Some(turn));
        }
        self.by_touch.push(player);
    }

    pub fn leave(&mut self, player: Player, roster: &Roster) {
        if self.solo == Some(player) {
            self.end_round(roster);
        } else if self.solo.is_none() && self.dropper == Some(player) {
            self.deal(roster);
        }
    }

    fn deal(&mut self, roster: &Roster) {
        let (first_feeler, first_racer) = (self.feelers(roster).next(), self.racers(roster).next());
        if first_feeler.is_some() && (self.credit >= self.price(roster) || first_racer.is_none()) {
            (self.credit, self.solo) = (self.credit.saturating_sub(self.price(roster)), first_feeler);
        } else {
            let next = self.racers(roster).find(|&next| Some(next) > self.dropper);
            self.dropper = next.or(first_racer);
        }
    }

    fn price(&self, roster: &Roster) -> usize {
        2 * self.racers(roster).count() + 1
    }

    fn feelers(&self, roster: &Roster) -> impl Iterator<Item = Player> {
        roster.players().filter(|player| self.by_touch.contains(player))
    }

    fn racers(&self, roster: &Roster) -> impl Iterator<Item = Player> {
        roster.players().filter(|player| !self.by_touch.contains(player))
    }
}
