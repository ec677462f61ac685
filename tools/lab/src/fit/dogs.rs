//! Each dog's hypothesis for a ball in a rendered scramble: as the leads lay, and after each later trace of the first pull.

use dog_rush::tracking::after_pull::AfterPull;
use dog_rush::tracking::clues::{self, DogFeature};
use dog_rush::tracking::tug::Tug;

use super::cases::Case;
use crate::evidence::{Record, replay};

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
        cases.extend(replay::stages(record, &tugs[0], judged_s).skip(1).filter_map(|after| case(&after, &tugs)));
    }
    cases
}
