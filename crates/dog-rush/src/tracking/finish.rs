//! Says which pull came first, from what is believed of each ball, as soon as that is sure or waiting is of no use.

use std::collections::VecDeque;

use base::seat::Seat;
use glam::Vec2;
use vision::arms::DetectedHand;

use super::beliefs::{Beliefs, Claim};
use super::landing::Landing;
use super::limits::{ODDS, TIMES};
use super::moment::Moment;
use super::pull_model::{Hypotheses, STEP_S, STEPS};
use super::sighting::Sighting;
use super::tug::Tug;

#[derive(Default)]
pub struct FinishOrder {
    moments: VecDeque<Moment>,
    judged_s: Option<f64>,
    /// The last pull that was likelier than not, while its ball has not been seen again.
    pub suspicion: Option<Tug>,
}

impl FinishOrder {
    pub fn see(&mut self, moment: Moment) {
        while self.moments.pop_front_if(|old| moment.t - old.t > STEPS as f64 * STEP_S).is_some() {}
        self.suspicion.take_if(|tug| moment.balls[tug.ball].seen == Sighting::UNTOUCHED);
        self.moments.push_back(moment);
    }

    pub fn moments(&self) -> &VecDeque<Moment> {
        &self.moments
    }

    /// The pulls, the first first, once no earlier one can still come to light. `now` ends the wait.
    pub fn pulls(&mut self, landing: &Landing, seats: &[Seat], now: bool) -> Option<Vec<Tug>> {
        let t = self.moments.back()?.t;
        if !now && self.judged_s.is_some_and(|judged_s| t - judged_s < TIMES.judged_every) {
            return None;
        }
        self.judged_s = Some(t);
        let moments = &*self.moments.make_contiguous();
        let beliefs = Beliefs::of(Hypotheses::of(moments, landing, seats)?);
        let first = beliefs.likeliest(|claim| beliefs.is_first(claim, |_| true))?;
        let mut tug = tug_of(first, &beliefs, moments, landing);
        if beliefs.pulled > ODDS.suspected {
            self.suspicion = Some(Tug { may_be_another: true, ..tug.clone() });
        }

        let is_another_pull = |other: &Claim| match other.owner == first.owner {
            true => beliefs.total(*other).min(beliefs.total(first)) > ODDS.at_once,
            false => beliefs.total(*other) > ODDS.at_last,
        };
        let others = beliefs.claims().filter(|other| other.ball != first.ball).filter(is_another_pull);
        let mut others = Vec::from_iter(others.map(|other| tug_of(other, &beliefs, moments, landing)));
        others.sort_by(|a, b| a.at_s.total_cmp(&b.at_s));
        let level = others.iter().rfind(|other| tug.is_level_with(other) && beliefs.total(first) > ODDS.at_last);
        let (is_a_dead_heat, last_s) = (level.is_some(), level.map_or(tug.at_s, |other| other.at_s.max(tug.at_s)));
        let may_have_led = |other: Claim| {
            let (at_s, spread_s) = beliefs.date(other);
            let is_a_rival =
                other.ball != first.ball && other.owner != first.owner && beliefs.total(other) > ODDS.rival;
            is_a_rival && at_s - ODDS.spreads * spread_s < beliefs.date(first).0
        };
        let is_contested = beliefs.claims().any(may_have_led);
        let is_plain = is_a_dead_heat || (!is_contested && beliefs.is_first(first, |_| true) > ODDS.at_once);
        let is_due = now || t - tug.at_s > TIMES.patience || (is_plain && t - last_s > TIMES.together);
        if !is_due || beliefs.pulled < ODDS.pulled {
            return None;
        }

        let is_this_ball = beliefs.is_first(first, |other| other.owner == first.owner) > ODDS.at_last;
        tug.may_be_another = !(is_this_ball || is_a_dead_heat);
        if !is_contested && beliefs.was_theirs(first) > ODDS.at_last {
            others.iter_mut().for_each(|other| other.follow(&mut tug));
        } else if let Some(rival) = others.iter_mut().find(|other| other.owner != tug.owner && !tug.is_mistakable) {
            rival.level_with(&tug);
        } else {
            tug.is_mistakable |= !is_a_dead_heat;
        }
        tug.is_mistakable |= landing.lacks_a_ball() && had_a_rival_at_no_ball(&tug, moments, landing);
        Some([tug].into_iter().chain(others).collect())
    }
}

/// Whether another arm stayed in the tangle shortly before this pull, where no ball was known to lie.
fn had_a_rival_at_no_ball(tug: &Tug, moments: &[Moment], landing: &Landing) -> bool {
    let is_rival = |hand: &DetectedHand| {
        let is_inside = landing.tangle.extent.is_some_and(|extent| extent.contains(hand.fingertips));
        is_inside && !tug.is_by(hand) && !landing.is_at_a_ball(hand.fingertips, 1.0)
    };
    let before = Vec::from_iter(moments.iter().filter(|it| (tug.at_s - TIMES.head_start..tug.at_s).contains(&it.t)));
    let has_one = |moment: &Moment| moment.hands.iter().any(|(hand, _)| is_rival(hand));
    let visits = before.split(|moment| !has_one(moment));
    visits.filter_map(|visit| Some(visit.last()?.t - visit.first()?.t)).any(|stayed_s| stayed_s >= TIMES.closing)
}

fn tug_of(claim: Claim, beliefs: &Beliefs, moments: &[Moment], landing: &Landing) -> Tug {
    let (ball, owner) = (beliefs.hypotheses.balls[claim.ball], beliefs.hypotheses.owners[claim.owner]);
    let (from, (seen_s, error_s)) = (landing.balls[ball].0, beliefs.date(claim));
    let at_s = seen_s - TIMES.lead_in;
    let tug = Tug {
        error_s,
        owner,
        is_mistakable: beliefs.total(claim) < ODDS.at_last * beliefs.is_pulled(claim.ball),
        may_be_another: false,
        ..Tug::unseen(ball, from, at_s)
    };
    let later = moments.iter().filter(|moment| moment.t > at_s);
    let reached = tug.way(later.map(|moment| moment.hands.iter().map(|(hand, _)| hand))).flatten().last();
    Tug { heading: reached.map_or(Vec2::ZERO, |at| at - from).normalize_or(owner.bearing), ..tug }
}

#[cfg(test)]
mod tests {
    use vision::Reading;

    use super::super::moment::BallSighting;
    use super::super::sighting::Stir;
    use super::*;
    use crate::observation::Pull;

    const WIDTH: f32 = 20.0;

    /// The players at nine and at three each take hold of the ball on their side, and pull it at a time, or let it go.
    fn verdict(pulls_s: [Option<f32>; 2], fps: u8) -> Option<(Vec<Pull>, f64)> {
        let seats = [9, 3].map(|hour| Seat::try_from(hour).unwrap());
        let home = |player: usize| 400.0 + 100.0 * seats[player].direction();
        let landing = Landing { balls: vec![(home(0), WIDTH), (home(1), WIDTH)], ..Landing::default() };
        let player = |player: usize, t: f32| {
            let (away, left_s) = (seats[player].direction(), pulls_s[player].unwrap_or(1.2));
            let gone = |t: f32| 900.0 * ((t - left_s).max(0.0).powi(2) + (0.7 - t).max(0.0).powi(2));
            let (fingertips, flow) = (home(player) + away * gone(t), away * (gone(t) - gone(t - 0.03)) / 0.03);
            let [to_shoulder, shoulder, bearing, owner] = [away; 4];
            let (id, strength) = (player as u32, 0.7);
            let hand =
                DetectedHand { fingertips, to_shoulder, shoulder, bearing, owner, id, strength, ..Default::default() };
            let (is_covered, is_pulled) = (gone(t) < WIDTH, pulls_s[player].is_some() && t > left_s);
            let seen = match gone(t) {
                gone if is_pulled && gone < 2.0 * WIDTH => Sighting::At(away * gone.max(0.5)),
                _ if is_pulled => Sighting::Gone,
                _ if is_covered => Sighting::At(Vec2::splat(0.5)),
                _ => Sighting::UNTOUCHED,
            };
            let lead = Stir { in_view: 5, changed: if is_pulled { (gone(t) / 4.0).min(4.0) as u8 } else { 0 } };
            let lead = if seen == Sighting::UNTOUCHED { Stir::default() } else { lead };
            ((hand, (gone(t) < 4.0 * WIDTH).then_some(flow)), BallSighting { seen, lead, is_covered })
        };
        let mut finish = FinishOrder::default();
        (0..3 * fps).map(|frame| f32::from(frame) / f32::from(fps)).find_map(|t| {
            let (hands, balls) = [0, 1].map(|number| player(number, t)).into_iter().unzip();
            finish.see(Moment { t: t.into(), hands, balls });
            let tugs = finish.pulls(&landing, &seats, false)?;
            Some((tugs.iter().map(|tug| tug.pull(&seats, Reading::Absent)).collect(), t.into()))
        })
    }

    #[test]
    fn the_earlier_of_two_pulls_is_named_within_a_third_of_a_second_at_any_frame_rate() {
        for (pulls_s, hour, fps) in [([1.0, 1.12], 9, 30), ([1.12, 1.0], 3, 60), ([1.2, 1.0], 3, 15)] {
            let (pulls, judged_s) = verdict(pulls_s.map(Some), fps).unwrap();
            assert_eq!(pulls[0].by, Reading::Sure(Seat::try_from(hour).unwrap()));
            assert!(pulls[1..].iter().all(|later| !pulls[0].ties_with(later)), "{pulls:?}");
            assert!((pulls[0].at_s - 1.02).abs() < 0.06 && judged_s - pulls[0].at_s < 0.34, "{pulls:?} at {judged_s}");
        }
    }

    #[test]
    fn pulls_that_are_level_are_a_tie() {
        let (pulls, _) = verdict([Some(1.0), Some(1.03)], 30).unwrap();
        assert!(matches!(&pulls[..], [first, second] if first.ties_with(second)), "{pulls:?}");
    }

    #[test]
    fn fingers_that_let_go_have_not_pulled_though_they_left_first() {
        assert!(verdict([None, None], 30).is_none());
        let (pulls, _) = verdict([None, Some(1.5)], 30).unwrap();
        assert_eq!(Vec::from_iter(pulls.iter().map(|pull| pull.by.best().unwrap().hour())), [3]);
    }
}
