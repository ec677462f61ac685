//! Fingers that stop at a ball, and what then speaks for their having pulled it. The weights are in `grip.toml`.

use std::sync::LazyLock;

use engine::judge::linear_model::{Features, LinearModel, ramp};
use glam::Vec2;
use vision::arms::DetectedHand;
use vision::color::median;

use super::race::Moment;
use super::sighting::{Sighting, Stir};

/// Fingertips further than this many ball widths from a ball are not holding it.
pub(crate) const REACH: f32 = 2.2;
/// Fingertips that keep within this many have stopped, and may be lost for this long.
const STEADY: f32 = 0.7;
const LOST_S: f64 = 0.14;
/// Fingers take about this long to close.
pub(super) const CLOSING_S: f64 = 0.2;
/// An arm that swings seems to lead to shoulders this far apart, in half pictures.
const ONE_PLAYER: f32 = 0.5;
/// In radians between the ball's way and the hand's.
const MOST_ASTRAY: f32 = 0.8;

engine::features! {
    GripFeature: ByDefault, Carried, Emptied, LeadMoved, LeadStayed, MissSquared, Stopped,
}

static MODEL: LazyLock<LinearModel<GripFeature>> = LazyLock::new(|| LinearModel::embedded(include_str!("grip.toml")));

/// One hand's stay at one ball.
#[derive(Debug, Clone)]
pub struct Grip {
    pub ball: usize,
    pub home: Vec2,
    pub width: f32,
    /// Where the fingertips were, and the hand in each frame.
    at: Vec2,
    pub hands: Vec<DetectedHand>,
    pub from_s: f64,
    pub until_s: f64,
}

/// What was seen after a grip. Each share runs from 0 to 1.
#[derive(Debug, Clone, Copy, Default)]
pub struct MotionFeatures {
    /// The ball was seen on its way with the hand.
    pub carried: f32,
    /// It was seen going another way, as when a second hand has it.
    pub has_strayed: bool,
    emptied: f32,
    lead_moved: f32,
    lead_stayed: f32,
}

/// The last frame in which a ball surely lay in its place. One sighting alone may be of a knuckle.
fn last_home(moments: &[Moment], ball: usize, width: f32) -> Option<usize> {
    let is_there = |index: usize| moments[index].balls[ball].is_in_place(width);
    (0..moments.len()).rev().find(|&index| {
        moments[index].balls[ball] == Sighting::UNTOUCHED || (index > 0 && is_there(index) && is_there(index - 1))
    })
}

/// The frame from which it has been seen out of its place, and not back.
pub(super) fn first_away(moments: &[Moment], ball: usize, width: f32) -> Option<usize> {
    let mut away = (last_home(moments, ball, width).unwrap_or(0)..moments.len())
        .filter(|&index| moments[index].balls[ball].is_away(width));
    away.next().filter(|_| away.next().is_some())
}

/// When its lead began to move, if the ball has not been seen in its place since. That dates a pull that is hidden.
pub(super) fn first_stir_s(moments: &[Moment], ball: usize, width: f32) -> Option<f64> {
    let since = last_home(moments, ball, width).map_or(0, |home| home + 1);
    let telling = moments[since..].iter().map(|moment| (moment.t, moment.leads[ball]));
    let telling = Vec::from_iter(telling.filter(|(_, stir)| stir.is_plain()));
    // A hand's blur stirs any lead for a frame or two.
    telling.windows(3).find(|run| run.iter().all(|(_, stir)| stir.moved() > 0.0)).map(|run| run[0].0)
}

impl Grip {
    /// Every stay that may have taken this ball: it was neither gone before, nor still there afterwards.
    pub(super) fn all_on(moments: &[Moment], ball: usize, (home, width): (Vec2, f32)) -> Vec<Self> {
        let mut grips: Vec<Self> = Vec::new();
        // Where a ball has been, the table looks changed, and may be taken for fingertips.
        for Moment { t, arms, .. } in &moments[..first_away(moments, ball, width).unwrap_or(moments.len())] {
            for &hand in arms.hands.iter().filter(|hand| hand.fingertips.distance(home) < REACH * width) {
                let goes_on = |grip: &&mut Self| {
                    t - grip.until_s < LOST_S
                        && grip.is_arm_of(&hand)
                        && grip.at.distance(hand.fingertips) < STEADY * width
                };
                match grips.iter_mut().rfind(goes_on) {
                    Some(grip) => {
                        grip.hands.push(hand);
                        (grip.at, grip.until_s) = (grip.at.lerp(hand.fingertips, 1.0 / grip.hands.len() as f32), *t);
                    }
                    None => {
                        let (at, hands) = (hand.fingertips, vec![hand]);
                        grips.push(Self { ball, home, width, at, hands, from_s: *t, until_s: *t })
                    }
                }
            }
        }
        let last_home = last_home(moments, ball, width);
        grips.retain(|grip| last_home.is_none_or(|home| moments[home].t < grip.until_s + LOST_S));
        grips
    }

    pub fn hand(&self) -> &DetectedHand {
        &self.hands[self.hands.len() - 1]
    }

    /// How far the fingertips were from the ball, in its widths.
    pub fn miss(&self) -> f32 {
        self.at.distance(self.home) / self.width
    }

    fn shoulder(&self) -> Vec2 {
        let middle = |axis: usize| median(self.hands.iter().map(|hand| hand.shoulder[axis])).unwrap_or_default();
        Vec2::new(middle(0), middle(1))
    }

    pub(crate) fn is_same_arm(&self, other: &Self) -> bool {
        self.shoulder().distance(other.shoulder()) < ONE_PLAYER
    }

    pub(super) fn is_arm_of(&self, hand: &DetectedHand) -> bool {
        self.hand().shoulder.distance(hand.shoulder) < ONE_PLAYER
    }

    /// Whether the two were one and the same stay, between two balls.
    pub(crate) fn is_same_stay(&self, other: &Self) -> bool {
        self.is_same_arm(other) && self.from_s < other.until_s + LOST_S && other.from_s < self.until_s + LOST_S
    }

    /// How far this arm's fingertips have gone.
    fn hand_shift(&self, moment: &Moment) -> Option<Vec2> {
        let own = moment.arms.hands.iter().filter(|hand| self.is_arm_of(hand));
        let unlikeliness = |hand: &DetectedHand| hand.shoulder.distance(self.hand().shoulder) - hand.strength;
        own.min_by(|a, b| unlikeliness(a).total_cmp(&unlikeliness(b))).map(|hand| hand.fingertips - self.at)
    }

    /// What was seen until `until_s`. The ball must move `travel` of its widths to have been pulled.
    pub(super) fn motion(&self, moments: &[Moment], until_s: f64, travel: f32) -> MotionFeatures {
        let since = last_home(moments, self.ball, self.width).map_or(0, |home| home + 1);
        let after: Vec<&Moment> =
            moments[since..].iter().filter(|moment| (self.from_s..=until_s).contains(&moment.t)).collect();
        let gone = |moment: &Moment| self.hand_shift(moment).map_or(f32::MAX, |shift| shift.length() / self.width);
        let shift = |moment: &Moment| moment.balls[self.ball].shift().map(|shift| shift / self.width);
        let has_set_off = after.iter().any(|moment| {
            (moment.t > self.until_s && gone(moment) > 1.5 * travel)
                || shift(moment).is_some_and(|shift| shift.length() > travel)
        });
        let (mut with_it, mut astray, mut last) = (0.0, 0.0, Vec2::ZERO);
        for moment in &after {
            // What keeps still beside the ball's place is not being carried off, and may be a fingertip.
            let is_under_way = |shift: &Vec2| shift.length() > 0.3 && shift.distance(last) > 0.12;
            let Some(ball) = shift(moment).filter(is_under_way) else { continue };
            last = ball;
            match self.hand_shift(moment).filter(|hand| hand.length() > self.width) {
                Some(hand) if hand.angle_to(ball).abs() > MOST_ASTRAY => astray += 1.0,
                None if ball.length() > 2.0 => astray += 1.0,
                _ => with_it += 1.0,
            }
        }
        let let_go_s =
            after.iter().find(|moment| moment.t > self.until_s && gone(moment) > 1.3 * travel).map(|moment| moment.t);
        let has_gone_on = with_it + astray > 1.0;
        let is_empty = |moment: &&&Moment| match moment.balls[self.ball] {
            // A fingertip beside a covered ball can pass for it.
            Sighting::At(shift) => {
                has_gone_on && shift.length() > travel * self.width && !moment.arms.hide(self.home, 0.0)
            }
            Sighting::Gone => let_go_s.is_some_and(|let_go_s| moment.t >= let_go_s),
            Sighting::Hidden => false,
        };
        let empty: Vec<f64> = after.iter().filter(is_empty).map(|moment| moment.t).collect();
        let empty_s = empty.last().zip(empty.first()).map_or(0.0, |(last, first)| last - first);

        let newest_s = after.last().map_or(0.0, |moment| moment.t);
        let lately = after.iter().filter(|moment| newest_s - moment.t < 0.25 && moment.t > self.until_s - 0.1);
        let stirs: Vec<Stir> = lately.map(|moment| moment.leads[self.ball]).collect();
        // A hand's blur stirs any lead for a frame or two.
        let typical = |share: fn(&Stir) -> f32| median(stirs.iter().map(share)).filter(|_| stirs.len() >= 3);
        // A lead that is being felt along moves without a pull.
        let counts = |share: Option<f32>| share.filter(|_| travel < 1.0).unwrap_or(0.0);
        let is_far = after.last().is_some_and(|moment| gone(moment) > 3.0);
        MotionFeatures {
            carried: if has_set_off { f32::min(with_it / 2.0, 1.0) } else { 0.0 },
            has_strayed: astray > with_it,
            emptied: (empty.len() as f32 / 3.0).min(0.3 + empty_s as f32 / 0.09).min(1.0),
            lead_moved: counts(typical(Stir::moved).filter(|_| newest_s > self.until_s || has_set_off)),
            lead_stayed: counts(typical(Stir::stayed).filter(|_| is_far)),
        }
    }

    pub fn features(&self, motion: MotionFeatures) -> Features<GripFeature> {
        vec![
            (GripFeature::ByDefault, 1.0),
            (GripFeature::MissSquared, ramp(self.miss(), 0.5, REACH).powi(2)),
            (GripFeature::Stopped, ramp((self.until_s - self.from_s) as f32, 0.0, CLOSING_S as f32)),
            (GripFeature::Carried, motion.carried),
            (GripFeature::Emptied, motion.emptied),
            (GripFeature::LeadMoved, motion.lead_moved),
            (GripFeature::LeadStayed, motion.lead_stayed),
        ]
    }

    /// The log-odds that this grip pulled its ball.
    pub fn odds(&self, motion: MotionFeatures) -> f32 {
        MODEL.odds(&self.features(motion))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDTH: f32 = 20.0;

    /// A tenth of a second for each.
    fn moments(seen: &[(Sighting, Stir)]) -> Vec<Moment> {
        let moment = |(step, &(ball, lead)): (u8, &(Sighting, Stir))| Moment {
            t: f64::from(step) / 10.0,
            gray: Default::default(),
            zoom: 1.0,
            arms: Default::default(),
            reaching: 1,
            is_oblique: false,
            balls: vec![ball],
            leads: vec![lead],
            followed: Default::default(),
        };
        (0..).zip(seen).map(moment).collect()
    }

    #[test]
    fn a_hidden_ball_is_dated_by_its_lead_but_not_by_a_passing_blur() {
        let [lies, moves, unseen] =
            [(4, 0), (4, 3), (0, 0)].map(|(in_view, changed)| (Sighting::Hidden, Stir { in_view, changed }));
        let back = (Sighting::UNTOUCHED, Stir::default());
        let stirred_s = |seen: &[(Sighting, Stir)]| first_stir_s(&moments(seen), 0, WIDTH);
        assert_eq!(stirred_s(&[lies, moves, lies, moves, unseen, moves, moves]), Some(0.3));
        assert_eq!(stirred_s(&[lies, moves, moves, lies, unseen]), None);
        assert_eq!(stirred_s(&[moves, moves, moves, back]), None);
    }

    #[test]
    fn what_keeps_still_beside_a_balls_place_is_not_the_ball_being_carried_off() {
        let hand = DetectedHand {
            fingertips: Vec2::ZERO,
            to_shoulder: Vec2::Y,
            shoulder: Vec2::Y,
            bearing: Vec2::Y,
            strength: 1.0,
            stayed_s: 0.0,
            is_resting: false,
        };
        let (home, at) = (Vec2::ZERO, Vec2::ZERO);
        let grip = Grip { ball: 0, home, width: WIDTH, at, hands: vec![hand], from_s: -0.3, until_s: 0.0 };
        let odds = |shifts: [f32; 4]| {
            let seen = shifts.map(|shift| (Sighting::At(Vec2::Y * shift), Stir::default()));
            grip.odds(grip.motion(&moments(&seen), f64::MAX, 0.8))
        };
        assert!(odds([10.0, 18.0, 27.0, 36.0]) > 4.5 && odds([18.0; 4]) < 2.5);
    }
}
