//! The calls that stand once undos and corrections are applied. It never consults the rules.

use anyhow::{Context, Result, ensure};

use super::{Call, Deed, Entrant, Entry, Header, Ruling};
use crate::rules::Dog;

#[derive(Debug, Clone, PartialEq)]
pub struct Ledger {
    header: Header,
    calls: Vec<Call>,
    /// For each call, the dog that had been called by then.
    dogs: Vec<Option<Dog>>,
    undo: Vec<Splice>,
    redo: Vec<Splice>,
    called: Option<Dog>,
    entries: usize,
    latest_t: f64,
}

/// Puts `calls` in place of those from index `from` on.
#[derive(Debug, Clone, PartialEq)]
struct Splice {
    from: usize,
    calls: Vec<Call>,
    dogs: Vec<Option<Dog>>,
}

impl Ledger {
    pub(super) fn new(header: Header) -> Self {
        Self {
            header,
            calls: Vec::new(),
            dogs: Vec::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            called: None,
            entries: 0,
            latest_t: 0.0,
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Everyone who has played, by player number.
    pub fn players(&self) -> Vec<Entrant> {
        let late = self.calls.iter().filter_map(|call| match &call.deed {
            Deed::Join(entrant) if call.outcome.ruling == Ruling::Joined => Some(entrant),
            _ => None,
        });
        self.header.setup.players.iter().chain(late).cloned().collect()
    }

    /// The dog called in the round under way.
    pub fn called(&self) -> Option<Dog> {
        self.called
    }

    /// The dog called in the round that a call ended, which a void round or a foul does not name itself.
    pub fn called_before(&self, index: usize) -> Option<Dog> {
        *self.dogs.get(index)?
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// How many entries have been applied.
    pub fn entries(&self) -> usize {
        self.entries
    }

    /// The source's time at the last call.
    pub fn latest_t(&self) -> f64 {
        self.latest_t
    }

    pub(super) fn apply(&mut self, entry: Entry) -> Result<()> {
        match entry {
            Entry::Called { t, dog } => (self.latest_t, self.called) = (t, Some(dog)),
            Entry::Play(call) => {
                self.latest_t = call.t;
                let dogs = vec![call.deed.called().or(self.called)];
                self.called = self.called.filter(|_| call.deed.changes_players());
                self.change(Splice { from: self.calls.len(), calls: vec![call], dogs });
            }
            Entry::Correct { from, calls } => {
                ensure!(from < self.calls.len(), "there is no such call to correct");
                // Only the first of them can have been struck out.
                let struck = (self.calls.len() - from).saturating_sub(calls.len());
                let dog = |(call, index): (&Call, usize)| call.deed.called().or(self.called_before(index));
                let dogs = calls.iter().zip(from + struck..).map(dog).collect();
                self.change(Splice { from, calls, dogs });
            }
            Entry::Undo => {
                let splice = self.undo.pop().context("there is nothing to undo")?;
                let inverse = self.splice(splice);
                self.redo.push(inverse);
            }
            Entry::Redo => {
                let splice = self.redo.pop().context("there is nothing to redo")?;
                let inverse = self.splice(splice);
                self.undo.push(inverse);
            }
        }
        self.entries += 1;
        Ok(())
    }

    fn change(&mut self, splice: Splice) {
        let inverse = self.splice(splice);
        self.undo.push(inverse);
        self.redo.clear();
    }

    fn splice(&mut self, Splice { from, calls, dogs }: Splice) -> Splice {
        Splice {
            from,
            calls: self.calls.splice(from.., calls).collect(),
            dogs: self.dogs.splice(from.., dogs).collect(),
        }
    }
}
