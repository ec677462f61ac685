//! The calls that stand once undos and corrections are applied. It never consults the rules.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use base::fault::Fault;
use base::seat::Seat;
use rules::Illegal;
use serde_json::Value;

use super::{Call, Deed, Entrant, Entry, Header, Rules, Ruling, Seating};

#[derive(Debug, Clone, PartialEq)]
pub struct Ledger<G: Rules> {
    header: Header<G>,
    calls: Vec<Call<G>>,
    /// One for each call.
    rounds: Vec<Round<G>>,
    undo: Vec<Splice<G>>,
    redo: Vec<Splice<G>>,
    called: Option<G::Goal>,
    /// Each with the time of its call.
    places: Vec<(f64, Value)>,
    /// The seats of the players who have left the one in which they joined.
    moves: BTreeMap<usize, Seat>,
    entries: usize,
    ends_with_a_goal: bool,
    latest_t: f64,
}

/// Puts `calls` in place of those from index `from` on.
#[derive(Debug, Clone, PartialEq)]
struct Splice<G: Rules> {
    from: usize,
    calls: Vec<Call<G>>,
    rounds: Vec<Round<G>>,
}

/// What is known of a call's round, whatever the call is corrected to.
#[derive(Debug, Clone, PartialEq)]
struct Round<G: Rules> {
    /// The goal that had been called by then.
    goal: Option<G::Goal>,
    clock_s: Option<f64>,
}

impl<G: Rules> Ledger<G> {
    pub(super) fn new(header: Header<G>) -> Self {
        Self {
            header,
            calls: Vec::new(),
            rounds: Vec::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            called: None,
            places: Vec::new(),
            moves: BTreeMap::new(),
            entries: 0,
            ends_with_a_goal: false,
            latest_t: 0.0,
        }
    }

    pub fn header(&self) -> &Header<G> {
        &self.header
    }

    pub fn calls(&self) -> &[Call<G>] {
        &self.calls
    }

    /// Everyone who has played, by player number, in the seat that they have now.
    pub fn players(&self) -> Vec<Entrant> {
        let late = self.calls.iter().filter_map(|call| match call.deed.seating() {
            Some(Seating::Join(entrant)) if call.outcome.ruling == Ruling::Joined => Some(entrant),
            _ => None,
        });
        let moved = |(player, entrant): (usize, &Entrant)| Entrant {
            seat: self.moves.get(&player).copied().unwrap_or(entrant.seat),
            ..entrant.clone()
        };
        self.header.setup.players.iter().chain(late).enumerate().map(moved).collect()
    }

    /// The goal called in the round under way.
    pub fn called(&self) -> Option<G::Goal> {
        self.called
    }

    /// The goal called in the round that a call ended, which not every deed names itself.
    pub fn called_before(&self, index: usize) -> Option<G::Goal> {
        self.rounds.get(index)?.goal
    }

    /// How long the round took that a call ended, if it was timed.
    pub fn clock_s_of(&self, index: usize) -> Option<f64> {
        self.rounds.get(index)?.clock_s
    }

    /// The narrator's notes, oldest first, each with the time of its call.
    pub fn places(&self) -> &[(f64, Value)] {
        &self.places
    }

    /// The first players have stated these needs anew.
    pub(super) fn update_needs(&mut self, players: &[Entrant]) {
        for (stored, asked) in self.header.setup.players.iter_mut().zip(players) {
            stored.needs = std::mem::take(&mut stored.needs).updated(asked.needs.clone());
        }
    }

    /// Whether nothing has happened since the goal was called.
    pub fn ends_with_a_goal(&self) -> bool {
        self.ends_with_a_goal
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// How many entries have been applied, apart from changes of seat.
    pub fn entries(&self) -> usize {
        self.entries
    }

    /// The source's time at the last call.
    pub fn latest_t(&self) -> f64 {
        self.latest_t
    }

    pub(super) fn apply(&mut self, entry: Entry<G>) -> Result<()> {
        let is_a_goal = matches!(entry, Entry::Called { .. });
        match entry {
            Entry::Called { t, goal } => (self.latest_t, self.called) = (t, Some(goal)),
            Entry::Uncalled => self.called = None,
            Entry::Seat { player, seat, .. } => return self.seat(player, seat),
            Entry::Play { call, places, clock_s } => {
                // A newcomer may get the number of one whose joining was undone.
                if let (Ruling::Joined, Some(newcomer)) = (call.outcome.ruling, call.outcome.player) {
                    self.moves.remove(&newcomer);
                }
                self.places.extend(places.map(|note| (call.t, note)));
                self.latest_t = call.t;
                let rounds = vec![Round { goal: call.deed.goal().or(self.called), clock_s }];
                self.called = self.called.filter(|_| call.deed.changes_players());
                self.change(Splice { from: self.calls.len(), calls: vec![call], rounds });
            }
            Entry::Correct { from, calls } => {
                ensure!(from < self.calls.len(), Fault::NoSuchCall);
                // Only the first of them can have been struck out.
                let struck = (self.calls.len() - from).saturating_sub(calls.len());
                let round = |(call, index): (&Call<G>, usize)| Round {
                    goal: call.deed.goal().or(self.called_before(index)),
                    clock_s: self.clock_s_of(index),
                };
                let rounds = calls.iter().zip(from + struck..).map(round).collect();
                self.change(Splice { from, calls, rounds });
            }
            Entry::Undo => {
                let splice = self.undo.pop().ok_or(Fault::NothingToUndo)?;
                let inverse = self.splice(splice);
                self.redo.push(inverse);
            }
            Entry::Redo => {
                let splice = self.redo.pop().ok_or(Fault::NothingToRedo)?;
                let inverse = self.splice(splice);
                self.undo.push(inverse);
            }
        }
        (self.entries, self.ends_with_a_goal) = (self.entries + 1, is_a_goal);
        Ok(())
    }

    fn seat(&mut self, player: usize, seat: Seat) -> Result<()> {
        let players = self.players();
        let old = players.get(player).ok_or(Illegal::NoSuchPlayer)?.seat;
        self.moves.extend((0..players.len()).filter(|&other| players[other].seat == seat).map(|other| (other, old)));
        self.moves.insert(player, seat);
        // Someone whose joining was undone would come back to a seat that may now be taken.
        if self.redo.iter().flat_map(|splice| &splice.calls).any(|call| call.outcome.ruling == Ruling::Joined) {
            self.redo.clear();
        }
        Ok(())
    }

    fn change(&mut self, splice: Splice<G>) {
        let inverse = self.splice(splice);
        self.undo.push(inverse);
        self.redo.clear();
    }

    fn splice(&mut self, Splice { from, calls, rounds }: Splice<G>) -> Splice<G> {
        Splice {
            from,
            calls: self.calls.splice(from.., calls).collect(),
            rounds: self.rounds.splice(from.., rounds).collect(),
        }
    }
}
