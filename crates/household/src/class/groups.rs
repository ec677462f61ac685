//! Groups that take turns at the table.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::{ChildId, Class, FEWEST_PLAYERS, Refusal, Report};

impl Class {
    pub fn group_of(&self, child: ChildId) -> Option<usize> {
        self.groups.iter().position(|group| group.contains(&child))
    }

    /// Those who are here, and came after the groups were made.
    pub fn ungrouped(&self) -> Vec<ChildId> {
        let here = self.children.iter().filter(|child| !child.away).map(|child| child.id);
        here.filter(|&child| self.group_of(child).is_none()).collect()
    }

    pub(super) fn make_groups(&mut self, size: usize, seed: u64) -> Result<(), Refusal> {
        let mut here: Vec<_> = self.children.iter().filter(|child| !child.away).map(|child| child.id).collect();
        if here.len().min(size) < FEWEST_PLAYERS {
            return Err(Refusal::TooFew);
        }
        here.shuffle(&mut StdRng::seed_from_u64(seed));
        (self.groups, self.up_next) = (dealt(&here, size), 0);
        Ok(())
    }

    /// The second of each group moves one group on, the third two, and so on. Sizes stay.
    pub(super) fn rotate(&mut self) {
        for place in 1..self.groups.iter().map(Vec::len).max().unwrap_or(0) {
            let mut column: Vec<_> = self.groups.iter().filter_map(|group| group.get(place).copied()).collect();
            let steps = place % column.len();
            column.rotate_right(steps);
            let places = self.groups.iter_mut().filter_map(|group| group.get_mut(place));
            places.zip(column).for_each(|(place, child)| *place = child);
        }
        self.up_next = 0;
    }

    pub(super) fn move_to(&mut self, child: ChildId, group: usize) -> Result<(), Refusal> {
        if group >= self.groups.len() || self.child(child).is_none() {
            return Err(Refusal::Gone);
        }
        self.groups.iter_mut().for_each(|members| members.retain(|&other| other != child));
        self.groups[group].push(child);
        Ok(())
    }

    /// After a group's match, it is the next one's turn.
    pub(super) fn pass_the_table(&mut self, report: &Report) {
        let played = report.players.iter().filter_map(|name| self.called(name));
        let groups: Vec<_> = played.map(|child| self.group_of(child.id)).collect();
        if let [Some(group), _, ..] = groups[..]
            && groups.iter().all(|&other| other == Some(group))
        {
            self.up_next = group + 1;
        }
    }

    pub(super) fn tidy_groups(&mut self, mut unplaced: Vec<ChildId>) {
        for group in &mut self.groups {
            group.retain(|child| unplaced.extract_if(.., |other| other == child).count() > 0);
        }
        self.groups.retain(|group| !group.is_empty());
        if self.up_next >= self.groups.len() {
            self.up_next = 0;
        }
    }
}

/// Into groups as even as can be. They are larger than `size` only where a child would be left alone.
pub(super) fn dealt(children: &[ChildId], size: usize) -> Vec<Vec<ChildId>> {
    let count = children.len().div_ceil(size).min(children.len() / FEWEST_PLAYERS).max(1);
    (0..count).map(|group| children.iter().copied().skip(group).step_by(count).collect()).collect()
}
