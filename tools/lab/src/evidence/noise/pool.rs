//! A block bootstrap. It draws runs of what sight made of like situations, so errors last as long as they really do.

use std::collections::{BTreeMap, BTreeSet};

use sim::Random;

/// A few bands that tell one situation from another.
pub type Class = [u8; 6];
/// How well one thing was seen all through a run, from 0 up. It lasts for a round, as a sleeve's colour does.
type Grade = u8;
/// The kind of the outcome before, and whether its class was another. What was not seen while it was hidden
/// says little of what follows, unlike what was not seen in the open.
type Before = (u8, bool);
type Key = (Class, Option<Grade>, Option<Before>);

/// Of going on with a run that still fits.
const GOING_ON: f32 = 0.93;

pub trait Outcome: Clone + Default {
    /// A new run starts where the outcome before was of the same kind as the last one drawn.
    fn kind(&self) -> u8;
}

#[derive(Default)]
pub struct Pool<O> {
    steps: Vec<(Class, O)>,
    by_class: BTreeMap<Key, Vec<usize>>,
    /// Of each run.
    grades: Vec<Grade>,
}

/// Where one thing has got to in a pool.
#[derive(Clone, Copy, Default)]
pub struct Cursor(Option<usize>, Option<Grade>);

/// How many of the `limits` a value exceeds.
pub fn band(value: f32, limits: &[f32]) -> u8 {
    limits.iter().filter(|&&limit| value > limit).count() as u8
}

/// From the most alike to the least.
fn keys(class: Class, grade: Option<Grade>, before: Option<Before>) -> [Key; 4] {
    [(class, grade, before), (class, None, before), (class, grade, None), (class, None, None)]
}

impl<O: Outcome> Pool<O> {
    pub fn add(&mut self, run: impl IntoIterator<Item = (Class, O)>) {
        self.add_graded(run, 0);
    }

    pub fn add_graded(&mut self, run: impl IntoIterator<Item = (Class, O)>, grade: Grade) {
        let mut last = None;
        self.grades.push(grade);
        for (class, outcome) in run {
            for key in BTreeSet::from(keys(class, Some(grade), last.map(|step| self.before(step, class)))) {
                self.by_class.entry(key).or_default().push(self.steps.len());
            }
            last = Some(self.steps.len());
            self.steps.push((class, outcome));
        }
        // No run goes on into the next.
        self.steps.push(([u8::MAX; 6], O::default()));
    }

    fn before(&self, step: usize, class: Class) -> Before {
        (self.steps[step].1.kind(), self.steps[step].0 != class)
    }

    /// What was never met is not seen.
    pub fn draw(&self, rng: &mut Random, cursor: &mut Cursor, class: Class) -> O {
        let next = cursor.0.map(|step| step + 1).filter(|&next| self.steps[next].0 == class && rng.odds(GOING_ON));
        let before = cursor.0.map(|step| self.before(step, class));
        cursor.1 = cursor.1.or_else(|| (!self.grades.is_empty()).then(|| rng.pick(&self.grades)));
        let like = || keys(class, cursor.1, before).iter().find_map(|key| self.by_class.get(key));
        cursor.0 = next.or_else(|| like().map(|steps| rng.pick(steps)));
        cursor.0.map(|step| self.steps[step].1.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Outcome for bool {
        fn kind(&self) -> u8 {
            (*self).into()
        }
    }

    #[test]
    fn draws_fit_their_situation_and_a_miss_lasts_as_it_did() {
        let (mut pool, rng, [open, covered, unmet]) = (Pool::default(), &mut Random::new(1), [[0; 6], [1; 6], [2; 6]]);
        pool.add((0..400).map(|step| (open, step % 100 < 75)));
        pool.add([(covered, false); 9]);
        let mut draws = |class: Class| {
            let cursor = &mut Cursor::default();
            Vec::from_iter((0..20_000).map(|_| pool.draw(rng, cursor, class)))
        };
        let seen = draws(open);
        assert!((14_000..16_000).contains(&seen.iter().filter(|&&seen| seen).count()));
        assert!((300..500).contains(&seen.windows(2).filter(|pair| pair[0] != pair[1]).count()));
        assert!(!draws(covered).contains(&true) && !draws(unmet).contains(&true));
    }

    #[test]
    fn what_comes_into_the_open_is_found_as_often_as_it_was_then() {
        let (mut pool, rng, [open, covered]) = (Pool::default(), &mut Random::new(1), [[0; 6], [1; 6]]);
        for is_found in [true, true, true, false] {
            pool.add([(covered, false)].into_iter().chain([(open, is_found); 30]));
        }
        let is_found = |_: &u32| {
            let cursor = &mut Cursor::default();
            pool.draw(rng, cursor, covered);
            pool.draw(rng, cursor, open)
        };
        assert!((700..800).contains(&(0..1000).filter(is_found).count()));
    }
}
