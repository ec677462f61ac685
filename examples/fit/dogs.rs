//! Each dog's hypothesis for a pulled ball: at the pull, and again after each later trace.

use dog_rush::tracking::clues::{
    Clues, {self},
};

use crate::cases::Case;
use crate::hauls::Round;

pub fn cases(rounds: &[Round]) -> Vec<Case> {
    let case = |round: &Round, clues: &[Clues]| {
        let features = clues::features(&Vec::from_iter(clues)).into_iter().enumerate();
        Case::new(round.table, features.map(|(dog, features)| (features, Some(dog) == round.truth)))
    };
    rounds.iter().flat_map(|round| round.stages.iter().map(move |clues| case(round, clues))).collect()
}
