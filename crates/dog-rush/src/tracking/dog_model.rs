//! Which dog comes with a pulled ball, from the ways of the dogs and of the hands alone. A lead does not stretch, so its own
//! dog must follow once it is taut, while others are only dragged. A network weighs that. Its card is `models/dogs.md`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::Vec2;
use rules::Dog;
use vision::arms::DetectedHand;
use vision::color::median;
use vision::set_net::{Sequences, SetNet};

use super::after_pull::Glance;
use super::landing::Landing;
use super::limits::TIMES;
use super::pull_model::squashed;
use super::tug::Tug;

pub const GLANCES: usize = 32;
const FEATURES: usize = 36;
/// Of more glances than fit, so many of the first and of the last are kept, and then those in which most has moved.
const ALWAYS_KEPT: [usize; 2] = [8, 2];
/// In leads' lengths. Two sightings that agree this well are no mistake.
const STEADY: f32 = 0.03;

static NETWORK: LazyLock<SetNet> = LazyLock::new(|| SetNet::load(models::DOGS).expect("a test loads it"));

/// One glance on the table, in leads' lengths from where the ball lay.
struct Step<'a> {
    glance: &'a Glance,
    /// The hand that has been followed from the ball, and its player's hand that is nearest to where the ball lay.
    followed: Option<Vec2>,
    nearest: Option<Vec2>,
    rivals: Vec<Vec2>,
    /// Each dog that was seen, and the middling way that they have gone, as a heap that is dragged does.
    dogs: Vec<(Dog, Vec2)>,
    drift: Vec2,
}

/// For each dog in play, the log of the probability that it is on the ball of one of the `tugs`.
pub fn log_odds(landing: &Landing, glances: &[Glance], tugs: &[Tug], tug: usize) -> Option<Vec<f32>> {
    let logits = NETWORK.run(&features(landing, glances, tugs, tug)?);
    let means = Vec::from_iter(logits.chunks(GLANCES).map(|own| own.iter().sum::<f32>() / GLANCES as f32));
    Some(engine::judge::linear_model::softmax(&means).into_iter().map(f32::ln).collect())
}

/// From 1 if any of the `places` is `at` this one to 0, and a half at a distance of `middle`.
fn nearness(places: impl IntoIterator<Item = Vec2>, at: Vec2, middle: f32) -> f32 {
    places.into_iter().map(|place| 1.0 - squashed(place.distance(at), middle)).fold(0.0, f32::max)
}

/// The indices of the glances that tell most, in order.
fn telling(glances: &[Glance], length_px: f32) -> Vec<usize> {
    let motion = |index: usize| {
        if index < ALWAYS_KEPT[0] || index + ALWAYS_KEPT[1] >= glances.len() {
            return f32::MAX;
        }
        let (before, now) = (&glances[index - 1].dogs, &glances[index].dogs);
        let steps =
            now.iter().filter_map(|dog| Some(before.iter().find(|was| was.dog == dog.dog)?.at.distance(dog.at)));
        steps.map(|step| squashed(step / length_px, 0.05)).sum()
    };
    let mut ranked = Vec::from_iter((0..glances.len()).map(|index| (motion(index), index)));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept = Vec::from_iter(ranked.into_iter().take(GLANCES).map(|(_, index)| index));
    kept.sort_unstable();
    kept
}

pub fn features(landing: &Landing, glances: &[Glance], tugs: &[Tug], number: usize) -> Option<Sequences> {
    let (length, tug) = (landing.lead_length().filter(|_| !glances.is_empty())?, &tugs[number]);
    let place = |at: Vec2| (landing.on_table(at) - landing.on_table(tug.from)) / length;
    let way = |tug: &Tug| Vec::from_iter(tug.way(glances.iter().map(|it| it.hands.iter())).map(|at| at.map(place)));
    let heading_of = |tug: &Tug| {
        let first = way(tug).into_iter().zip(glances).filter(|(_, glance)| glance.t - tug.at_s < TIMES.longest_pull);
        let gone = first.filter_map(|(at, _)| Some(at? - place(tug.from)));
        gone.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default().normalize_or(tug.owner.bearing)
    };
    let (followed, heading, homewards) = (way(tug), heading_of(tug), tug.owner.bearing.normalize_or_zero());
    let rival_heading = (0..tugs.len()).find(|&it| it != number).map_or(Vec2::ZERO, |other| heading_of(&tugs[other]));
    let home_px = |dog: Dog| {
        let first_seen = || glances.iter().flat_map(|it| &it.dogs).find(|seen| seen.dog == dog).map(|seen| seen.at);
        landing.tangle.lead(dog).map(|lead| lead.dog_at).or_else(first_seen).unwrap_or(tug.from)
    };
    let homes = BTreeMap::from_iter(Dog::ALL.map(|dog| (dog, place(home_px(dog)))));
    let step = |index: usize| {
        let (own, rivals): (Vec<&DetectedHand>, _) = glances[index].hands.iter().partition(|hand| tug.is_by(hand));
        let [own, rivals] = [own, rivals].map(|hands| Vec::from_iter(hands.iter().map(|hand| place(hand.fingertips))));
        let nearest = own.into_iter().min_by(|a, b| a.length().total_cmp(&b.length()));
        let dogs = Vec::from_iter(glances[index].dogs.iter().map(|seen| (seen.dog, place(seen.at))));
        let drift = [0, 1].map(|axis| median(dogs.iter().map(|(dog, at)| (at - homes[dog])[axis])).unwrap_or(0.0));
        Step { glance: &glances[index], followed: followed[index], nearest, rivals, dogs, drift: drift.into() }
    };
    let length_px = 1.0 / place(tug.from + Vec2::X).length();
    let steps = Vec::from_iter(telling(glances, length_px).into_iter().map(step));
    let of_dog = |&dog: &Dog| {
        let seen = |glance: &Glance| glance.dogs.iter().find(|seen| seen.dog == dog).copied();
        let (mut values, mut at_px, home) = (vec![0.0; (GLANCES - steps.len()) * FEATURES], home_px(dog), homes[&dog]);
        let (mut hand, mut before_s, mut steady) = (Vec2::ZERO, tug.at_s, home);
        for Step { glance, followed, nearest, rivals, dogs, drift } in &steps {
            let (was, hand_was) = (place(at_px), hand);
            (at_px, hand) = (seen(glance).map_or(at_px, |seen| seen.at), followed.unwrap_or(hand));
            let (at, gap_s) = (place(at_px), glance.t - std::mem::replace(&mut before_s, glance.t));
            let towards = |to: Vec2| squashed((at - was).dot((to - was).normalize_or_zero()), 0.08);
            // One stray sighting does not move this.
            steady = if seen(glance).is_some() && at.distance(was) < STEADY { at } else { steady };
            let others = || dogs.iter().filter(|it| it.0 != dog).map(|it| it.1);
            let others_homes = landing.in_play.iter().filter(|&&it| it != dog).map(|it| homes[it]);
            values.extend::<[f32; FEATURES]>([
                1.0,
                squashed((glance.t - tug.at_s).min(2.0 * TIMES.longest_pull) as f32, 1.0),
                squashed(gap_s.min(1.0) as f32, 0.3),
                f32::from(landing.perspective.is_oblique()),
                f32::from(landing.tangle.lead(dog).is_some()),
                f32::from(seen(glance).is_some()),
                f32::from(seen(glance).is_some_and(|seen| seen.color_is_sure)),
                squashed(at_px.min(landing.picture - at_px).min_element() / length_px, 0.15),
                squashed(at.distance(home), 0.04),
                squashed((at - home).dot(heading), 0.3),
                squashed((at - home).perp_dot(heading).abs(), 0.3),
                squashed((at - home).dot(homewards), 0.3),
                squashed((at - home).dot(rival_heading), 0.3),
                squashed(at.distance(was), 0.08),
                towards(hand),
                nearest.map_or(0.0, towards),
                squashed((at - was).dot(homewards), 0.08),
                squashed((at - was).perp_dot(homewards).abs(), 0.08),
                squashed(at.dot(heading), 0.5),
                squashed(at.perp_dot(heading).abs(), 0.3),
                squashed(at.dot(homewards), 0.5),
                f32::from(followed.is_some()),
                squashed(hand.length(), 0.6),
                squashed((hand - hand_was).dot((hand - at).normalize_or_zero()), 0.1),
                squashed(hand.distance(at) - 1.0, 0.3),
                squashed(hand.distance(home) - 1.0, 0.3),
                nearness(*nearest, at, 0.5),
                nearness(rivals.iter().copied(), at, 0.8),
                nearness(others(), at, 0.08),
                nearness(others_homes, at, 0.05),
                nearness(dogs.iter().map(|it| it.1), home, 0.05),
                nearness(dogs.iter().map(|it| it.1), steady, 0.05),
                squashed(steady.distance(home), 0.1),
                squashed((steady - home).dot(homewards), 0.3),
                squashed((at - home - drift).dot(homewards), 0.2),
                squashed((at - home - drift).dot(heading), 0.2),
            ]);
        }
        values
    };
    Some(Sequences {
        shape: [landing.in_play.len(), 1, GLANCES],
        values: landing.in_play.iter().flat_map(of_dog).collect(),
    })
}
