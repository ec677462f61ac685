//! Judges which dog is on a pulled ball. The weights are in `clues.toml`, which `lab fit dogs` writes.

use std::sync::LazyLock;

use engine::judge::linear_model::{self, Features, LinearModel, ramp};
use rules::Dog;
use vision::{Doubt, Reading};

use crate::sight::leads::HORIZON;

/// How likely a dog must be to be named when nothing more can be seen: a wrong call is as bad as 25 questions.
const AT_LAST: f32 = 0.96;
/// And while the pull may still show more.
const AT_ONCE: f32 = 0.975;

engine::features! {
    DogFeature: LaterMargin, LaterRegret, LaterRegretAnyWay, Margin, Moved, MovedByRival, Regret, RegretInAHeap,
    Vanished, Voted,
}

static MODEL: LazyLock<LinearModel<DogFeature>> = LazyLock::new(|| LinearModel::embedded(include_str!("clues.toml")));

/// What is known of one dog being on one ball. Regrets and margins are those of the traces.
#[derive(Debug, Clone, Default)]
pub struct Clues {
    /// Against the pairing, if the dog's lead was traced at all.
    pub regret: Option<f32>,
    /// Of the trace's own choice for this dog, whichever ball that is.
    pub margin: f32,
    /// The share of the looks that chose it.
    pub votes: f32,
    /// How much it lies on or under the dog that the trace chose.
    pub heaped: f32,
    /// How far the pull moved it, in its radii.
    pub travel: Option<f32>,
    /// Against its being on another ball that was pulled too.
    pub rival_regret: Option<f32>,
    /// One for each trace made since the pull began, unless that missed the dog or its lead.
    pub retraces: Vec<Option<Retrace>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Retrace {
    /// Against its lead's ending where the ball was heading, and anywhere but on a ball that stayed.
    pub regret: f32,
    pub regret_any_way: f32,
    /// Among the dogs whose leads seem to end where the ball was heading.
    pub share: f32,
    pub margin: f32,
}

/// One hypothesis for each dog.
pub fn features(dogs: &[&Clues]) -> Vec<Features<DogFeature>> {
    let were_followed = dogs.iter().any(|dog| dog.travel.is_some());
    let of = |dog: &&Clues| {
        let moved = ramp(dog.travel.unwrap_or(0.0), 0.5, 1.5);
        // Traces of one pull share many of their mistakes.
        let later = |value: fn(&Retrace) -> f32| {
            dog.retraces.iter().flatten().map(value).sum::<f32>() / (dog.retraces.len().max(1) as f32).sqrt()
        };
        vec![
            (DogFeature::Regret, dog.regret.unwrap_or(0.0) / HORIZON),
            (DogFeature::RegretInAHeap, dog.heaped * dog.regret.unwrap_or(0.0) / HORIZON),
            (DogFeature::Margin, dog.margin / HORIZON),
            (DogFeature::Voted, f32::from(dog.votes > 0.0)),
            (DogFeature::Moved, moved),
            (DogFeature::Vanished, f32::from(were_followed && dog.travel.is_none())),
            (DogFeature::MovedByRival, dog.rival_regret.map_or(0.0, |regret| moved * (-regret / 2.0).exp())),
            (DogFeature::LaterRegret, later(|retrace| retrace.regret / HORIZON)),
            (DogFeature::LaterRegretAnyWay, later(|retrace| retrace.regret_any_way / HORIZON)),
            (DogFeature::LaterMargin, later(|retrace| retrace.share * retrace.margin / HORIZON)),
        ]
    };
    dogs.iter().map(of).collect()
}

pub fn verdict(dogs: &[(Dog, Clues)], is_final: bool) -> Reading<Dog> {
    let hypotheses = features(&Vec::from_iter(dogs.iter().map(|dog| &dog.1)));
    let probabilities = linear_model::softmax(&Vec::from_iter(hypotheses.iter().map(|features| MODEL.odds(features))));
    let mut ranked: Vec<(f32, Dog)> = probabilities.into_iter().zip(dogs.iter().map(|dog| dog.0)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let is_sure = ranked.len() > 1 && ranked[0].0 >= if is_final { AT_LAST } else { AT_ONCE };
    Reading::from_ranked(ranked.into_iter().map(|(_, dog)| dog).collect(), (!is_sure).then_some(Doubt::CloseRival))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Red by a margin over blue, and four other dogs that are plainly elsewhere.
    fn traced(margin: f32, travels: [Option<f32>; 2]) -> Vec<(Dog, Clues)> {
        let still = travels[0].map(|_| 0.0);
        let clues = |dog: Dog| match dog {
            Dog::Red => Clues { regret: Some(0.0), margin, votes: 1.0, travel: travels[0], ..Clues::default() },
            Dog::Blue => Clues { regret: Some(margin), margin, travel: travels[1], ..Clues::default() },
            _ => Clues { regret: Some(HORIZON), margin: HORIZON, travel: still, ..Clues::default() },
        };
        Dog::ALL.map(|dog| (dog, clues(dog))).into()
    }

    #[test]
    fn a_plain_trace_is_called_at_once_and_a_close_one_is_not() {
        assert_eq!(verdict(&traced(HORIZON, [None; 2]), false), Reading::Sure(Dog::Red));
        assert!(!verdict(&traced(2.0, [None; 2]), true).is_sure());
    }

    #[test]
    fn the_dog_that_moved_settles_a_close_trace_but_only_casts_doubt_on_a_good_one() {
        assert_eq!(verdict(&traced(3.0, [Some(3.0), Some(0.0)]), true), Reading::Sure(Dog::Red));
        assert!(!verdict(&traced(6.0, [Some(0.0), Some(3.0)]), true).is_sure());
    }
}
