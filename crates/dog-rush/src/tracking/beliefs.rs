//! The probabilities of a race, worked out from what is believed of each ball.

use super::limits::{ODDS, TIMES};
use super::pull_model::{Belief, Hypotheses, STEP_S, STEPS};

/// One ball, pulled by one owner. Both are numbered as in the hypotheses.
#[derive(Clone, Copy)]
pub struct Claim {
    pub ball: usize,
    pub owner: usize,
}

pub struct Beliefs {
    pub hypotheses: Hypotheses,
    of_balls: Vec<Belief>,
    /// The probability that any ball has been pulled.
    pub pulled: f32,
}

impl Beliefs {
    pub fn of(hypotheses: Hypotheses) -> Self {
        let of_balls = hypotheses.beliefs();
        let pulled =
            1.0 - of_balls.iter().map(|belief| 1.0 - belief.as_flattened().iter().sum::<f32>()).product::<f32>();
        Self { hypotheses, of_balls, pulled }.with_one_ball_each()
    }

    /// Each ball was weighed by itself, but of those that leave with one player at one time, the others were dragged.
    fn with_one_ball_each(mut self) -> Self {
        let odds = |claim: Claim| self.total(claim) / (1.0 - self.total(claim)).max(1e-6);
        let share = |claim: Claim| {
            let is_level =
                |other: &Claim| (self.quantile_s(*other, 0.5) - self.quantile_s(claim, 0.5)).abs() < TIMES.together;
            let others = self.claims().filter(|other| other.owner == claim.owner && other.ball != claim.ball);
            let others: f32 = others.filter(is_level).map(odds).sum();
            let with_it = 1.0 + ODDS.second_ball * others;
            (claim, with_it * (1.0 + odds(claim)) / (1.0 + others + with_it * odds(claim)))
        };
        for (claim, share) in Vec::from_iter(self.claims().map(share)) {
            self.of_balls[claim.ball][claim.owner].iter_mut().for_each(|probability| *probability *= share);
        }
        self
    }

    /// When it was, if it is true, and how far that may be off four times in five.
    pub fn date(&self, claim: Claim) -> (f64, f64) {
        (self.quantile_s(claim, 0.5), (self.quantile_s(claim, 0.9) - self.quantile_s(claim, 0.1)) / 2.0)
    }

    fn quantile_s(&self, claim: Claim, share: f32) -> f64 {
        let mut left = share * self.total(claim);
        for (step, &probability) in self.steps(claim).iter().enumerate() {
            if left <= probability {
                return self.hypotheses.start_s
                    + (step as f64 - 0.5 + f64::from(left / probability.max(1e-9))) * STEP_S;
            }
            left -= probability;
        }
        self.hypotheses.start_s
    }

    pub fn claims(&self) -> impl Iterator<Item = Claim> {
        (0..self.of_balls.len())
            .flat_map(|ball| (0..self.hypotheses.owners.len()).map(move |owner| Claim { ball, owner }))
    }

    pub fn likeliest(&self, probability: impl Fn(Claim) -> f32) -> Option<Claim> {
        self.claims().map(|claim| (claim, probability(claim))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    }

    fn steps(&self, claim: Claim) -> &[f32; STEPS] {
        &self.of_balls[claim.ball][claim.owner]
    }

    pub fn total(&self, claim: Claim) -> f32 {
        self.steps(claim).iter().sum()
    }

    pub fn is_pulled(&self, ball: usize) -> f32 {
        self.of_balls[ball].as_flattened().iter().sum()
    }

    /// The probability that this claim's owner was first, with whichever ball, if anyone was.
    pub fn was_theirs(&self, first: Claim) -> f32 {
        let [others, own] = [false, true].map(|is_own| {
            let claims = self.claims().filter(|claim| (claim.owner == first.owner) == is_own);
            claims.map(|claim| self.is_first(claim, |_| true)).sum::<f32>()
        });
        // Pulls at the very same step are in neither of those.
        let unbeaten = self.is_first(first, |other| other.owner != first.owner) / self.total(first);
        unbeaten.min(own / (own + others))
    }

    /// The probability that a claim is true, and that no pull that `counts` came before it or with it.
    pub fn is_first(&self, claim: Claim, counts: impl Fn(Claim) -> bool) -> f32 {
        let mut unpulled = vec![1.0; self.of_balls.len()];
        let at_step = |(step, probability): (usize, &f32)| {
            for other in self.claims().filter(|&other| other.ball != claim.ball && counts(other)) {
                unpulled[other.ball] -= self.steps(other)[step];
            }
            probability * unpulled.iter().product::<f32>()
        };
        self.steps(claim).iter().enumerate().map(at_step).sum()
    }
}
