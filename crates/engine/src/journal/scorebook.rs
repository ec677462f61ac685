//! The one owner of the score: it checks each deed with the rules and writes it down.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base::clock::now_unix_s;
use base::fault::{Cause, Fault};
use base::seat::Seat;
use serde_json::Value;

use super::{
    Alone, Call, Deed, Entrant, Entry, FORMAT, Header, Ledger, Needs, Rules, Ruling, Seating, Setup, Verdict,
    to_the_millisecond,
};
use crate::journal::JournalFile;

/// Where a match is written.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Keeping {
    #[default]
    Nowhere,
    /// In this file. If it already holds the match, that goes on.
    File(PathBuf),
    /// In a new file in this folder.
    Folder(PathBuf),
}

pub struct Scorebook<G: Rules> {
    ledger: Ledger<G>,
    game: G,
    file: Option<JournalFile>,
    unsaved: Option<Cause>,
}

impl<G: Rules> Scorebook<G> {
    pub fn open(setup: Setup<G>, keeping: &Keeping) -> Result<Self> {
        setup.check()?;
        let started_unix_s = now_unix_s();
        let path = match keeping {
            Keeping::Nowhere => None,
            Keeping::File(path) => Some(path.clone()),
            Keeping::Folder(folder) => {
                Some(folder.join(format!("{started_unix_s}-{}-{:08x}.jsonl", setup.game, rand::random::<u32>())))
            }
        };
        let game = setup.start()?;
        let ledger = Ledger::new(Header { pugeye_journal: FORMAT, started_unix_s, setup });
        let mut book = Self { ledger, game, file: None, unsaved: None };
        if let Some(path) = path {
            book.attach(&path).with_context(|| Fault::BadJournal { path: path.display().to_string() })?;
        }
        Ok(book)
    }

    /// The book of a journal that has been read. It is written nowhere.
    pub fn of(ledger: Ledger<G>) -> Result<Self> {
        ledger.header().setup.check()?;
        let book = Self { game: ledger.header().setup.start()?, ledger, file: None, unsaved: None };
        let (game, calls) = book.replay(book.ledger.calls().to_vec())?;
        ensure!(calls == book.ledger.calls(), "its scores do not follow from this release's rules");
        Ok(Self { game, ..book })
    }

    fn attach(&mut self, path: &Path) -> Result<()> {
        let (mut file, lines) = JournalFile::open(path)?;
        match lines {
            None => {
                file.reserve()?;
                file.append(self.ledger.header())?;
            }
            Some(lines) => {
                const OTHER_MATCH: &str = "it holds a match with another game, other players or other rules";
                ensure!(lines.game()? == G::NAME, OTHER_MATCH);
                let mut ledger = lines.ledger::<G>()?;
                let (stored, mut asked) = (ledger.header().setup.essence(), self.setup().clone());
                ledger.update_needs(&asked.players);
                // A need that is not stated again still holds.
                for (asked, updated) in asked.players.iter_mut().zip(&ledger.header().setup.players) {
                    asked.needs.clone_from(&updated.needs);
                    // Children change seats, and cameras are turned, between one sitting and the next.
                    asked.seat = updated.seat;
                }
                ensure!(stored == asked.essence(), OTHER_MATCH);
                *self = Self::of(ledger)?;
                file.reserve()?;
            }
        }
        self.file = Some(file);
        Ok(())
    }

    pub fn setup(&self) -> &Setup<G> {
        &self.ledger.header().setup
    }

    pub fn ledger(&self) -> &Ledger<G> {
        &self.ledger
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(JournalFile::path)
    }

    /// Why the latest entries are not on disk. They are written as soon as they can be.
    pub fn unsaved(&self) -> Option<&Cause> {
        self.unsaved.as_ref()
    }

    /// Those who are still playing, with their numbers, in turn order.
    pub fn present(&self) -> Vec<(usize, Entrant)> {
        let everyone = self.ledger.players().into_iter().enumerate();
        everyone.filter(|&(player, _)| self.game.is_playing(player)).collect()
    }

    /// Whose seat this is, or last was.
    pub fn seated_at(&self, seat: Seat) -> Option<usize> {
        let players = self.ledger.players();
        let there = (0..players.len()).filter(|&player| players[player].seat == seat);
        there.max_by_key(|&player| (self.game.is_playing(player), player))
    }

    pub fn name(&self, player: usize) -> String {
        self.ledger.players().into_iter().nth(player).map(|entrant| entrant.name).unwrap_or_default()
    }

    pub fn needs(&self, player: usize) -> Needs {
        self.ledger.players().into_iter().nth(player).map(|entrant| entrant.needs).unwrap_or_default()
    }

    /// Whose turn follows this player's.
    pub fn after(&self, player: usize) -> usize {
        let present: Vec<_> = self.present().into_iter().map(|(number, _)| number).collect();
        present.iter().find(|&&other| other > player).or(present.first()).copied().unwrap_or(player)
    }

    pub fn call_goal(&mut self, t: f64, goal: G::Goal) -> Result<()> {
        self.game.check_goal(goal)?;
        self.record(Entry::Called { t: to_the_millisecond(t), goal })
    }

    pub fn take_back_goal(&mut self) -> Result<()> {
        self.record(Entry::Uncalled)
    }

    pub fn play(&mut self, t: f64, deed: G::Deed) -> Result<Call<G>> {
        self.play_noting(t, deed, None, None)
    }

    /// `places` is a note of the narrator's, and `clock_s` the round's time. Both are kept with the call.
    pub fn play_noting(
        &mut self,
        t: f64,
        deed: G::Deed,
        places: Option<Value>,
        clock_s: Option<f64>,
    ) -> Result<Call<G>> {
        ensure!(self.setup().alone().is_none() || !deed.changes_players(), Fault::AgainstTheRules);
        let players = self.ledger.players();
        if let Some(Seating::Join(entrant)) = deed.seating() {
            entrant.check_new_beside(&self.present().into_iter().map(|(_, other)| other).collect::<Vec<_>>())?;
        }
        let (after, verdict) = self.game.play(&deed)?;
        let outcome = verdict.outcome(&after, players.len());
        let call = Call { t: to_the_millisecond(t), deed, outcome };
        self.record(Entry::Play { call: call.clone(), places, clock_s: clock_s.map(to_the_millisecond) })?;
        Ok(call)
    }

    /// Puts `deed` in the place of an earlier call, or with `None` strikes that call out.
    pub fn correct(&mut self, index: usize, deed: Option<G::Deed>) -> Result<()> {
        let mut calls = self.ledger.calls().to_vec();
        let call = calls.get_mut(index).ok_or(Fault::NoSuchCall)?;
        let moves_players = call.deed.changes_players() || deed.as_ref().is_some_and(Deed::changes_players);
        ensure!(!moves_players, Fault::SeatingCorrected);
        let replaced = deed.is_some();
        match deed {
            Some(deed) => call.deed = deed,
            None => drop(calls.remove(index)),
        }
        let calls = self.replay(calls)?.1.split_off(index);
        ensure!(!replaced || calls[0].outcome.ruling != Ruling::Ignored, Fault::AgainstTheRules);
        self.record(Entry::Correct { from: index, calls })
    }

    /// How the game would stand if these had been its deeds. Those that the rules refuse are passed over.
    pub fn supposing<'a>(&self, deeds: impl IntoIterator<Item = &'a G::Deed>) -> Result<G> {
        let next = |game: G, deed| game.play(deed).map_or(game, |(after, _)| after);
        Ok(deeds.into_iter().fold(self.setup().start()?, next))
    }

    /// Whoever has that seat gets this player's. A referee who plays stays opposite the child.
    pub fn seat(&mut self, t: f64, player: usize, seat: Seat) -> Result<()> {
        if self.ledger.players().get(player).is_some_and(|entrant| entrant.seat == seat) {
            return Ok(());
        }
        self.record(Entry::Seat { t: to_the_millisecond(t), player, seat })?;
        let referee = self.setup().alone().and_then(Alone::referee).filter(|&referee| referee != player);
        referee.map_or(Ok(()), |referee| self.seat(t, referee, seat.opposite()))
    }

    /// Seats the first players of a resumed match as they are now said to sit, unless that is only how it began.
    pub fn take_seats_of(&mut self, players: &[Entrant]) -> Result<()> {
        if self.setup().players.iter().zip(players).all(|(first, now)| first.seat == now.seat) {
            return Ok(());
        }
        let t = self.ledger.latest_t();
        players.iter().enumerate().try_for_each(|(player, entrant)| self.seat(t, player, entrant.seat))
    }

    pub fn undo(&mut self) -> Result<()> {
        self.record(Entry::Undo)
    }

    pub fn redo(&mut self) -> Result<()> {
        self.record(Entry::Redo)
    }

    /// A disk that fails must not end the game, so a failed write is remembered rather than returned.
    fn record(&mut self, entry: Entry<G>) -> Result<()> {
        self.ledger.apply(entry.clone())?;
        self.game = self.replay(self.ledger.calls().to_vec())?.0;
        if let Some(file) = &mut self.file {
            self.unsaved = file.append(&entry).err().map(|error| anyhow::Error::from(error).into());
        }
        Ok(())
    }

    /// Plays the calls from the start, and works out each one's outcome afresh.
    fn replay(&self, mut calls: Vec<Call<G>>) -> Result<(G, Vec<Call<G>>)> {
        let mut players = self.setup().players.len();
        let mut game = self.setup().start()?;
        for call in &mut calls {
            let verdict;
            (game, verdict) = game.play(&call.deed).unwrap_or((game, Verdict::default()));
            call.outcome = verdict.outcome(&game, players);
            players = call.outcome.scores.len();
        }
        Ok((game, calls))
    }
}
