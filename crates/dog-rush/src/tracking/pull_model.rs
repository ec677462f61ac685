//! What each ball is doing: it lies in its place, seen or hidden, until some player pulls it at some step, or nobody does.
//! A network weighs all those hypotheses at once. Its card is `models/pulls.md`.

use std::sync::LazyLock;

use base::seat::Seat;
use engine::judge::linear_model::softmax;
use glam::Vec2;
use vision::arms::DetectedHand;
use vision::set_net::{Sequences, SetNet};

use super::landing::Landing;
use super::limits::DISTANCES;
use super::moment::Moment;
use super::sighting::Sighting;

/// The first step stands for all earlier ones too.
pub const STEPS: usize = 56;
pub const STEP_S: f64 = 1.0 / 30.0;

/// In radians between bearings.
struct Angles {
    /// An arm's usual error.
    error: f32,
    /// An arm this far from every seat is a stranger's, and one this far from every stranger is another's.
    stranger: f32,
    another: f32,
}

const ANGLES: Angles = Angles { error: 0.45, stranger: 1.2, another: 0.7 };

static NETWORK: LazyLock<SetNet> = LazyLock::new(|| SetNet::load(models::PULLS).expect("a test loads it"));

/// Someone who may have pulled. With no bearing, it is anyone who was not seen.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Owner {
    pub seat: Option<Seat>,
    pub bearing: Vec2,
}

/// The balls that are not plainly in their places, with everyone who may have pulled them.
pub struct Hypotheses {
    pub balls: Vec<usize>,
    pub owners: Vec<Owner>,
    /// The time of the first step.
    pub start_s: f64,
    pub features: Sequences,
}

/// For one ball, the probability that each owner pulled it at each step.
pub type Belief = Vec<[f32; STEPS]>;

/// From 0 to 1, and a half at `middle`. It keeps its sign.
pub(super) fn squashed(value: f32, middle: f32) -> f32 {
    value / (value.abs() + middle)
}

impl Hypotheses {
    pub fn of(moments: &[Moment], landing: &Landing, seats: &[Seat]) -> Option<Self> {
        let newest = moments.last()?;
        let balls =
            Vec::from_iter((0..newest.balls.len()).filter(|&ball| newest.balls[ball].seen != Sighting::UNTOUCHED));
        let start_s = newest.t - (STEPS - 1) as f64 * STEP_S;
        let moments = &moments[moments.partition_point(|moment| moment.t < start_s - STEP_S / 2.0)..];
        let owners = owners_in(moments, &Vec::from_iter(balls.iter().map(|&ball| landing.balls[ball])), seats);
        let mut values = Vec::new();
        for &ball in &balls {
            let of_ball = ball_features(moments, ball, landing);
            for owner in 0..owners.len() {
                let of_hand = hand_features(moments, ball, landing.balls[ball], (&owners, owner));
                let of_way = way_features(moments, ball, owners[owner].bearing, landing);
                for step in 0..STEPS {
                    let t = start_s + step as f64 * STEP_S;
                    // A frame tells of the time since the one before it.
                    let frame = moments.partition_point(|moment| moment.t < t - STEP_S / 2.0).min(moments.len() - 1);
                    let (early, age) = (((moments[frame].t - t) / STEP_S) as f32, (STEPS - 1 - step) as f32);
                    values.extend([1.0, squashed(early, 2.0), squashed(age, 5.0), f32::from(step == 0)]);
                    values.extend(of_ball[frame].into_iter().chain(of_hand[frame]).chain(of_way[frame]));
                }
            }
        }
        let features = Sequences { shape: [balls.len(), owners.len(), STEPS], values };
        (!balls.is_empty()).then_some(Self { balls, owners, start_s, features })
    }

    /// One for each of `balls`.
    pub fn beliefs(&self) -> Vec<Belief> {
        let belief = |logits: &[f32]| softmax(&[logits, &[0.0]].concat()).as_chunks().0.into();
        NETWORK.run(&self.features).chunks(self.owners.len() * STEPS).map(belief).collect()
    }
}

fn owners_in(moments: &[Moment], balls: &[(Vec2, f32)], seats: &[Seat]) -> Vec<Owner> {
    let mut owners = Vec::from_iter(seats.iter().map(|&seat| Owner { seat: Some(seat), bearing: seat.direction() }));
    let is_at_a_ball =
        |hand: &DetectedHand| balls.iter().any(|(at, width)| at.distance(hand.fingertips) < DISTANCES.hand * width);
    for (hand, _) in moments.iter().rev().flat_map(|moment| &moment.hands).filter(|(hand, _)| is_at_a_ball(hand)) {
        let is_anothers = |owner: &Owner| {
            owner.bearing.angle_to(hand.owner).abs()
                > if owner.seat.is_some() { ANGLES.stranger } else { ANGLES.another }
        };
        owners.extend(owners.iter().all(is_anothers).then_some(Owner { seat: None, bearing: hand.owner }));
    }
    owners.extend(seats.is_empty().then(Owner::default));
    owners
}

/// How likely an arm with this bearing is to be one owner's.
fn ownership(bearing: Vec2, (owners, owner): (&[Owner], usize)) -> f32 {
    let fit = |owner: &Owner| match owner.bearing {
        Vec2::ZERO => 1e-9,
        known => (-0.5 * (known.angle_to(bearing) / ANGLES.error).powi(2)).exp(),
    };
    fit(&owners[owner]) / owners.iter().map(fit).sum::<f32>()
}

fn ball_features(moments: &[Moment], ball: usize, landing: &Landing) -> Vec<[f32; 13]> {
    let (width, seen) = (landing.balls[ball].1, |moment: &Moment| moment.balls[ball].seen);
    let last_untouched = moments.iter().rposition(|moment| seen(moment) == Sighting::UNTOUCHED);
    let last_in_place = moments.iter().rposition(|moment| seen(moment).is_in_place(width));
    let mut was_away = false;
    let features = |(frame, moment): (usize, &Moment)| {
        let (it, shift) = (moment.balls[ball], seen(moment).shift().unwrap_or_default().length() / width);
        was_away = (was_away || it.seen.is_away(width)) && !it.seen.is_in_place(width);
        [
            f32::from(landing.perspective.is_oblique()),
            f32::from(it.seen == Sighting::UNTOUCHED),
            f32::from(it.seen == Sighting::Hidden),
            f32::from(it.seen == Sighting::Gone),
            f32::from(it.is_covered),
            squashed(shift, 0.15),
            squashed(shift, 1.0),
            f32::from(it.lead.in_view) / 5.0,
            f32::from(it.lead.changed) / 5.0,
            f32::from(it.lead.changed) / f32::from(it.lead.in_view.max(1)),
            f32::from(last_untouched.is_some_and(|last| last > frame)),
            f32::from(last_in_place.is_some_and(|last| last > frame)),
            f32::from(was_away),
        ]
    };
    moments.iter().enumerate().map(features).collect()
}

/// Whether the ball lay on an owner's side and has set off their way. That shows also when their hand does not.
fn way_features(moments: &[Moment], ball: usize, bearing: Vec2, landing: &Landing) -> Vec<[f32; 4]> {
    let ((home, width), bearing) = (landing.balls[ball], bearing.normalize_or_zero());
    let gone = |shift: Vec2| (landing.on_table(home + shift) - landing.on_table(home)).normalize_or_zero();
    let middle = landing.balls.iter().map(|ball| ball.0).sum::<Vec2>() / landing.balls.len() as f32;
    let (side, mut farthest) = (gone(home - middle).dot(bearing), Vec2::ZERO);
    let features = |moment: &Moment| {
        let shift = moment.balls[ball].seen.shift().unwrap_or_default();
        farthest = if shift.length() > farthest.length() { shift } else { farthest };
        let [now, so_far] = [shift, farthest].map(|it| gone(it).dot(bearing) * squashed(it.length() / width, 0.4));
        [now, so_far, side, f32::from(landing.lacks_a_ball())]
    };
    moments.iter().map(features).collect()
}

/// In each frame, of the owner's hand that is likeliest to have to do with the ball.
fn hand_features(
    moments: &[Moment],
    ball: usize,
    (home, width): (Vec2, f32),
    owner: (&[Owner], usize),
) -> Vec<[f32; 18]> {
    let mut last: Option<DetectedHand> = None;
    let features = |moment: &Moment| {
        let owned = |hand: &DetectedHand| ownership(hand.owner, owner).midpoint(ownership(hand.bearing, owner));
        let claim =
            |hand: &DetectedHand| owned(hand) * hand.strength.sqrt() / (1.0 + hand.fingertips.distance(home) / width);
        let own = moment.hands.iter().filter(|(hand, _)| owned(hand) > 0.1);
        let Some(&(hand, flow)) = own.max_by(|a, b| claim(&a.0).total_cmp(&claim(&b.0))) else { return [0.0; 18] };
        let (to_ball, velocity) = ((home - hand.fingertips) / width, flow.unwrap_or_default() / width);
        let shift = moment.balls[ball].seen.shift().unwrap_or_default() / width;
        let before = last.replace(hand).filter(|last| last.id == hand.id);
        [
            ownership(hand.owner, owner),
            ownership(hand.bearing, owner),
            hand.strength,
            1.0 - squashed(to_ball.length(), 1.0),
            1.0 - squashed(to_ball.length(), 5.0),
            squashed(to_ball.dot(hand.to_shoulder), 2.0),
            squashed(to_ball.perp_dot(hand.to_shoulder).abs(), 2.0),
            squashed(to_ball.y, 2.0),
            f32::from(before.is_some()),
            before.map_or(0.0, |before| squashed(before.fingertips.distance(hand.fingertips) / width, 1.0)),
            squashed(hand.stayed_s as f32, 0.5),
            f32::from(flow.is_some()),
            squashed(velocity.length(), 2.0),
            squashed(velocity.length(), 12.0),
            squashed(velocity.dot(hand.to_shoulder), 5.0),
            squashed(-velocity.dot(to_ball.normalize_or_zero()), 5.0),
            velocity.normalize_or_zero().dot(shift.clamp_length_max(1.0)),
            if shift == Vec2::ZERO { 0.0 } else { 1.0 - squashed((to_ball + shift).length(), 1.0) },
        ]
    };
    moments.iter().map(features).collect()
}
