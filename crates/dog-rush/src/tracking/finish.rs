//! Weighs the hypotheses of a race, "this hand pulled that ball then", and says which came first.

use anyhow::Result;
use glam::Vec2;

use super::grip::{self, Grip, MotionFeatures};
use super::onset;
use super::race::Moment;
use super::rivals::Rivals;
use super::tug::Tug;

/// The log-odds at which a hypothesis is plain, is believed, is worth a question, and is worth waiting for.
const PLAIN: f32 = 4.5;
const BELIEVED: f32 = 2.5;
const LIKELY: f32 = 0.0;
const POSSIBLE: f32 = -2.0;
/// Of two balls under one hand, the likelier must lead by this much.
const CLEAR_LEAD: f32 = 2.5;
/// In ball widths from the fingertips.
const CLOSE_GRIP: f32 = 0.7;
/// One pull takes about this long to drag another ball from its place.
const DRAGGING_S: f64 = 0.45;
/// After the first pull, this long is given to a rival's to show.
const RIVALS_S: f64 = 0.24;
/// This long to a hypothesis that is not yet plain, for its ball to turn up.
const SECOND_THOUGHTS_S: f64 = 0.6;
/// And this long to a ball that stays hidden.
const PATIENCE_S: f64 = 1.7;

#[derive(Clone)]
pub struct PullHypothesis {
    pub grip: Grip,
    motion: MotionFeatures,
    odds: f32,
    /// The log-odds of the likeliest hypothesis in which another arm took this ball.
    other_arm: f32,
    /// Whether its lead was already moving when the fingers came.
    is_late: bool,
}

impl PullHypothesis {
    fn may_be_anothers(&self) -> bool {
        self.is_late || self.odds - self.other_arm < CLEAR_LEAD
    }

    /// Whether the fingers hardly stopped, and had long gone on when the lead began to move.
    fn may_have_passed_over(&self, stirred_s: Option<f64>) -> bool {
        let Grip { from_s, until_s, .. } = self.grip;
        until_s - from_s < grip::CLOSING_S / 2.0 && stirred_s.is_some_and(|stirred_s| stirred_s - until_s > DRAGGING_S)
    }

    fn is_beyond_doubt(&self) -> bool {
        self.odds > PLAIN + CLEAR_LEAD && self.grip.miss() < CLOSE_GRIP && self.grip.hands.len() > 2
    }
}

/// The frames of a race so far, and each ball's place and width.
pub struct FinishOrder<'a> {
    moments: &'a [Moment],
    balls: &'a [(Vec2, f32)],
    travel: f32,
    /// When each ball's lead began to move.
    stirred_s: Vec<Option<f64>>,
    /// Each ball's likeliest hypothesis, the likeliest first.
    hypotheses: Vec<PullHypothesis>,
}

impl<'a> FinishOrder<'a> {
    pub fn new(moments: &'a [Moment], balls: &'a [(Vec2, f32)], travel: f32) -> Self {
        // A lead that is being felt along moves without a pull.
        let stir_of = |ball: usize| grip::first_stir_s(moments, ball, balls[ball].1).filter(|_| travel < 1.0);
        let stirred_s: Vec<Option<f64>> = (0..balls.len()).map(stir_of).collect();
        let hypothesis_of = |ball: usize| {
            let stirred_s = stirred_s[ball];
            let told = |grip: Grip| {
                let motion = grip.motion(moments, f64::MAX, travel);
                let is_late = stirred_s.is_some_and(|stirred_s| grip.from_s > stirred_s);
                PullHypothesis { odds: grip.odds(motion), grip, motion, other_arm: f32::MIN, is_late }
            };
            let mut all: Vec<PullHypothesis> = Grip::all_on(moments, ball, balls[ball]).into_iter().map(told).collect();
            let left_with_it = |hypothesis: &PullHypothesis| {
                let is_then = |stirred_s: f64| !hypothesis.is_late && stirred_s - hypothesis.grip.until_s < DRAGGING_S;
                hypothesis.odds >= BELIEVED && stirred_s.is_some_and(is_then)
            };
            if all.iter().any(left_with_it) {
                all.retain(|hypothesis| !hypothesis.is_late);
            }
            let best = all.iter().max_by(|a, b| a.odds.total_cmp(&b.odds))?;
            let others = all.iter().filter(|other| !other.grip.is_same_arm(&best.grip) && other.grip.hands.len() > 2);
            Some(PullHypothesis { other_arm: others.map(|other| other.odds).fold(f32::MIN, f32::max), ..best.clone() })
        };
        let mut hypotheses: Vec<PullHypothesis> = (0..balls.len()).filter_map(hypothesis_of).collect();
        hypotheses.retain(|hypothesis| hypothesis.odds > POSSIBLE);
        // Fingers that went on to pull another ball, with nothing moved until then, were only following the lead.
        let believed: Vec<Grip> = hypotheses
            .iter()
            .filter(|hypothesis| hypothesis.odds >= BELIEVED)
            .map(|hypothesis| hypothesis.grip.clone())
            .collect();
        hypotheses.retain(|PullHypothesis { grip, .. }| {
            let mut later = believed
                .iter()
                .filter(|other| other.is_same_arm(grip) && other.from_s > grip.until_s && !other.is_same_stay(grip));
            later.all(|later| grip.odds(grip.motion(moments, later.until_s - 0.1, travel)) > LIKELY)
        });
        hypotheses.sort_by(|a, b| b.odds.total_cmp(&a.odds));
        Self { moments, balls, travel, stirred_s, hypotheses }
    }

    /// A pull that is likelier than not, but is not believed.
    pub fn suspicion(&self) -> Option<Tug> {
        let hypothesis @ PullHypothesis { grip, .. } =
            self.hypotheses.first().filter(|hypothesis| hypothesis.odds > LIKELY)?;
        let is_mistakable = hypothesis.may_be_anothers();
        Some(Tug { hands: grip.hands.clone(), is_mistakable, ..Tug::unseen(grip.ball, grip.home, grip.until_s) })
    }

    /// When the first hand that is believed to have pulled left its ball's place.
    pub fn first_s(&self) -> Option<f64> {
        self.hypotheses
            .iter()
            .filter(|hypothesis| hypothesis.odds >= BELIEVED)
            .map(|hypothesis| hypothesis.grip.until_s)
            .reduce(f64::min)
    }

    /// The pulls, earliest first, once no earlier one can still come to light. `is_last_call` ends the wait.
    pub fn pulls(&self, is_last_call: bool) -> Result<Option<Vec<Tug>>> {
        let mut pulls: Vec<(&PullHypothesis, Tug)> = Vec::new();
        for hypothesis in self.hypotheses.iter().filter(|hypothesis| hypothesis.odds >= BELIEVED) {
            // A hand pulls one ball, and others that go with it are dragged.
            let is_one_hand = |other: &PullHypothesis| {
                other.grip.is_same_stay(&hypothesis.grip) && !(other.is_beyond_doubt() && hypothesis.is_beyond_doubt())
            };
            if !pulls.iter().any(|(pull, _)| is_one_hand(pull)) {
                pulls.push((hypothesis, onset::date(self.moments, &hypothesis.grip)?.0));
            }
        }
        pulls.sort_by(|a, b| a.1.at_s.total_cmp(&b.1.at_s));
        let (Some((hypothesis, first)), Some(newest)) = (pulls.first().cloned(), self.moments.last()) else {
            return Ok(None);
        };
        // Two balls at once cost a bone, so both must be as plain as can be.
        pulls.retain(|(other, tug)| {
            tug.ball == first.ball
                || !other.grip.is_same_arm(&hypothesis.grip)
                || !first.is_matched_by(tug)
                || (other.is_beyond_doubt()
                    && hypothesis.is_beyond_doubt()
                    && other.grip.is_same_stay(&hypothesis.grip))
        });
        let is_last_call = is_last_call || newest.t - first.at_s >= PATIENCE_S;
        let mut is_open = newest.t - first.at_s < if hypothesis.odds < PLAIN { SECOND_THOUGHTS_S } else { RIVALS_S };
        let mut tugs: Vec<Tug> = pulls.iter().map(|(_, tug)| tug.clone()).collect();
        let tie = |ball: usize| Tug::unseen(ball, self.balls[ball].0, first.at_s + 0.001);
        let mut ties: Vec<Tug> = Vec::new();

        // What a later pull dragged away proves nothing about an earlier grip.
        for (later, tug) in &pulls[1..] {
            let is_own = later.grip.is_same_arm(&hypothesis.grip);
            let until_s = if is_own { later.grip.until_s } else { tug.at_s + DRAGGING_S };
            let until = |until_s: f64| hypothesis.grip.motion(self.moments, until_s, self.travel);
            if hypothesis.grip.odds(until(until_s)) < BELIEVED && until(tug.at_s).carried < 1.0 {
                tugs[0].may_be_another |= is_own && !later.grip.is_same_stay(&hypothesis.grip);
                ties.extend((!is_own).then(|| Tug { at_s: first.at_s + 0.001, ..tug.clone() }));
            }
        }

        // A hand that came later does not account for its ball until then.
        let was_there = |hypothesis: &PullHypothesis| hypothesis.grip.from_s < first.at_s + 0.1;
        let mut dated: Vec<usize> = pulls.iter().filter(|pull| was_there(pull.0)).map(|(_, tug)| tug.ball).collect();
        dated.push(first.ball);
        for other in self
            .hypotheses
            .iter()
            .filter(|other| tugs.iter().all(|tug| tug.ball != other.grip.ball))
            .collect::<Vec<_>>()
        {
            if other.grip.is_same_stay(&hypothesis.grip)
                || (other.grip.is_same_arm(&hypothesis.grip) && other.odds >= BELIEVED)
            {
                let is_close = hypothesis.odds - other.odds < CLEAR_LEAD;
                tugs[0].may_be_another |= is_close;
                is_open |= is_close;
                // The same fingers account for that ball too, unless it had set off before.
                let stirred_s = self.stirred_s[other.grip.ball];
                let is_in_reach = other.grip.home.distance(hypothesis.grip.home) < grip::REACH * hypothesis.grip.width;
                let went_with_it = is_in_reach && stirred_s.is_none_or(|stirred_s| stirred_s > first.at_s);
                dated.extend(went_with_it.then_some(other.grip.ball));
            } else if !other.grip.is_same_arm(&hypothesis.grip) && was_there(other) {
                let (tug, has_set_off) = onset::date(self.moments, &other.grip)?;
                let is_still_held = newest.t - other.grip.until_s < 0.05;
                let away = grip::first_away(self.moments, tug.ball, other.grip.width);
                let went_first = away.is_some_and(|index| self.moments[index].t < first.at_s + 0.1);
                if went_first || ((has_set_off || !is_still_held) && first.is_matched_by(&tug)) {
                    is_open = true;
                    ties.extend((other.odds > LIKELY || tug.at_s > first.at_s - DRAGGING_S).then(|| tie(tug.ball)));
                }
                dated.push(tug.ball);
            }
        }

        let rivals = Rivals::new(self.moments, self.balls, first.at_s);
        let suspects = (0..self.balls.len())
            .filter(|ball| !dated.contains(ball) && rivals.is_suspect(*ball, self.stirred_s[*ball], &tugs));
        for ball in suspects.collect::<Vec<_>>() {
            is_open |= !newest.balls[ball].is_away(self.balls[ball].1) || newest.leads[ball].stayed() > 0.0;
            ties.push(tie(ball));
        }
        let may_be_hidden = rivals.could_hide_a_pull(first.ball, &tugs);
        tugs[0].is_mistakable = hypothesis.may_be_anothers()
            || (rivals.arms > 1 && hypothesis.may_have_passed_over(self.stirred_s[first.ball]))
            || rivals.came_for_the_same_ball(&hypothesis.grip)
            || (may_be_hidden && hypothesis.motion.has_strayed)
            || (may_be_hidden && hypothesis.motion.carried == 0.0 && hypothesis.grip.miss() > 2.0 * CLOSE_GRIP);
        if let Some(tie) = ties.into_iter().next() {
            tugs.retain(|tug| tug.ball != tie.ball);
            tugs.insert(1, tie);
        }
        Ok((!is_open || is_last_call).then_some(tugs))
    }
}
