//! Which dog comes with a pulled ball, from the ways of the dogs and of the hand alone. A lead does not stretch, so its own
//! dog must follow once it is taut, while others are only dragged. A network weighs that. Its card is `models/dogs.md`.

use std::sync::LazyLock;

use glam::Vec2;
use rules::Dog;
use vision::set_net::{Sequences, SetNet};

use super::after_pull::Glance;
use super::landing::Landing;
use super::pull_model::squashed;
use super::tug::Tug;

pub const GLANCES: usize = 15;
const FEATURES: usize = 20;

static NETWORK: LazyLock<SetNet> = LazyLock::new(|| SetNet::load(models::DOGS).expect("a test loads it"));

/// For each dog in play, the log of the probability that it is on the ball of one of the `tugs`.
pub fn log_odds(landing: &Landing, glances: &[Glance], tugs: &[Tug], tug: usize) -> Option<Vec<f32>> {
    let logits = NETWORK.run(&features(landing, glances, tugs, tug)?);
    let means = Vec::from_iter(logits.chunks(GLANCES).map(|own| own.iter().sum::<f32>() / GLANCES as f32));
    Some(engine::judge::linear_model::softmax(&means).into_iter().map(f32::ln).collect())
}

pub fn features(landing: &Landing, glances: &[Glance], tugs: &[Tug], tug: usize) -> Option<Sequences> {
    let (length, glances) =
        (landing.lead_length().filter(|_| !glances.is_empty())?, &glances[..glances.len().min(GLANCES)]);
    // In leads' lengths from where the ball lay.
    let place = |at: Vec2| (landing.on_table(at) - landing.on_table(tugs[tug].from)) / length;
    let way = |tug: &Tug| Vec::from_iter(tug.way(glances.iter().map(|it| it.hands.iter())).map(|at| at.map(place)));
    let heading_of = |tug: &Tug| {
        let gone = way(tug).into_iter().flatten().map(|at| at - place(tug.from));
        gone.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default().normalize_or(tug.owner.bearing)
    };
    let (hands, heading) = (way(&tugs[tug]), heading_of(&tugs[tug]));
    let rival_heading =
        (0..tugs.len()).find(|&other| other != tug).map_or(Vec2::ZERO, |other| heading_of(&tugs[other]));
    let of_dog = |&dog: &Dog| {
        let seen = |glance: &Glance| glance.dogs.iter().find(|seen| seen.dog == dog).copied();
        let lay_at = landing.tangle.lead(dog).map(|lead| lead.dog_at);
        let home = lay_at.or(glances.iter().find_map(seen).map(|seen| seen.at)).map(place);
        let (mut values, mut hand) = (vec![0.0; (GLANCES - glances.len()) * FEATURES], Vec2::ZERO);
        let (mut at, home) = (home.unwrap_or_default(), home.unwrap_or_default());
        for (glance, seen_hand) in glances.iter().zip(&hands) {
            let was = at;
            (at, hand) = (seen(glance).map_or(at, |seen| place(seen.at)), seen_hand.unwrap_or(hand));
            let nearest =
                |places: &mut dyn Iterator<Item = Vec2>| places.map(|it| place(it).distance(at)).fold(9.0, f32::min);
            let mut rivals = glance.hands.iter().filter(|it| !tugs[tug].is_by(it)).map(|it| it.fingertips);
            let mut neighbours = glance.dogs.iter().filter(|it| it.dog != dog).map(|it| it.at);
            values.extend::<[f32; FEATURES]>([
                1.0,
                squashed((glance.t - tugs[tug].at_s) as f32, 1.0),
                f32::from(landing.perspective.is_oblique()),
                f32::from(lay_at.is_some()),
                f32::from(seen(glance).is_some()),
                f32::from(seen(glance).is_some_and(|seen| seen.color_is_sure)),
                squashed(at.distance(home), 0.04),
                squashed((at - home).dot(heading), 0.3),
                squashed((at - home).perp_dot(heading).abs(), 0.3),
                squashed((at - home).dot(rival_heading), 0.3),
                squashed(at.distance(was), 0.08),
                squashed((at - was).dot((hand - was).normalize_or_zero()), 0.08),
                squashed(at.dot(heading), 0.5),
                squashed(at.perp_dot(heading).abs(), 0.3),
                f32::from(seen_hand.is_some()),
                squashed(hand.length(), 0.6),
                squashed(hand.distance(at) - 1.0, 0.3),
                squashed(hand.distance(home) - 1.0, 0.3),
                1.0 - squashed(nearest(&mut rivals), 0.8),
                1.0 - squashed(nearest(&mut neighbours), 0.08),
            ]);
        }
        values
    };
    Some(Sequences {
        shape: [landing.in_play.len(), 1, GLANCES],
        values: landing.in_play.iter().flat_map(of_dog).collect(),
    })
}
