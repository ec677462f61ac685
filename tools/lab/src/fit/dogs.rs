//! Each dog's hypothesis for a ball in a rendered scramble: as the leads lay, and as the first pull goes on.

use dog_rush::tracking::after_pull::AfterPull;
use dog_rush::tracking::clues::{self, DogFeature};
use dog_rush::tracking::tug::Tug;

use super::cases::Case;
use crate::evidence::{Record, replay, settling};

/// In glances.
const STAGES_APART: usize = 3;

pub fn cases(record: &Record) -> Vec<Case<DogFeature>> {
    let case = |after: &AfterPull, tugs: &[Tug]| {
        let (truth, known) = (record.dogs[record.leads[tugs[0].ball]?], clues::of(&record.landing, after, tugs, 0));
        Some(Case::new(record.table, known.iter().map(|(dog, clues)| (clues.features(), *dog == truth))))
    };
    let balls = record.landing.balls.iter().enumerate();
    let mut cases =
        Vec::from_iter(balls.filter_map(|(ball, &(at, _))| case(&AfterPull::default(), &[Tug::unseen(ball, at, 0.0)])));
    let first = record.pulls.first().and_then(|first| record.ball_of(first));
    if let Some((tugs, judged_s)) = replay::race(record).filter(|(tugs, _)| Some(tugs[0].ball) == first) {
        let stages = settling::stages(record, judged_s, false).skip(STAGES_APART).step_by(STAGES_APART);
        cases.extend(stages.filter_map(|(_, after)| case(&after, &tugs)));
    }
    cases
}
