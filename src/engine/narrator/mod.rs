//! Events into sentences, in the listener's language and from the listener's seat.

mod calls;
mod catalogue;
mod guide;
mod news;
mod words;

use fluent_bundle::FluentValue;
use serde::{Deserialize, Serialize};

pub use catalogue::{Catalogue, Language};
pub use guide::Direction;
pub(super) use guide::Guide;
pub use news::{Line, News, Query, Trouble};
pub use words::Words;

use super::journal::{Call, Scorebook};
use super::judge::Situation;
use super::tracking::Obstruction;
use crate::fault::Cause;
use crate::seat::Seat;
use crate::voice::Cue;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    /// The call and the score
    Brief,
    /// Also what was pulled, and where each pug stands
    #[default]
    Normal,
    /// Also what to do next, and everyone's score
    Full,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Narration {
    pub language: Language,
    pub detail: Detail,
    /// The player from whose seat places are named, and whose hand is guided.
    pub listener: usize,
}

pub struct Narrator<G: Words> {
    pub words: Catalogue,
    pub places: G::Places,
    narration: Narration,
}

impl<G: Words> Narrator<G> {
    pub(super) fn new(narration: Narration) -> Self {
        let words = Catalogue::new(narration.language, &[G::sentences(narration.language)]);
        Self { words, narration, places: G::Places::default() }
    }

    pub fn narration(&self) -> Narration {
        self.narration
    }

    pub(super) fn set(&mut self, narration: Narration) {
        *self = Self { places: std::mem::take(&mut self.places), ..Self::new(narration) };
    }

    pub fn listener_seat(&self, book: &Scorebook<G>) -> Option<Seat> {
        let players = book.ledger().players();
        players.get(self.narration.listener).or(players.first()).map(|listener| listener.seat)
    }

    /// The words for news that is already in the book.
    pub(super) fn tell(&self, news: &News<G>, book: &Scorebook<G>) -> Line {
        let mut line = Line::default();
        match news {
            News::Started { resumed } => {
                line.add(self.words.plain(if *resumed { "resumed" } else { "started" }));
                if self.wants(Detail::Full) && !resumed {
                    line.add(self.words.plain(&format!("how-{}", G::NAME)));
                }
                self.add_standing(&mut line, book, *resumed || G::starts_uneven(&book.setup().variant));
            }
            News::Called(_) => line.add(G::tell_goal(self, book)),
            News::Played(call) => {
                self.add_call(&mut line, call, book);
                self.add_sequel(&mut line, call, book);
            }
            News::Corrected { index, now } => {
                line.add(self.words.plain("corrected"));
                match now {
                    Some(call) if index + 1 == book.ledger().calls().len() => self.add_call(&mut line, call, book),
                    Some(call) => line.add(self.describe(call, book)),
                    None => {}
                }
                self.add_standing(&mut line, book, true);
            }
            News::Undone | News::Redone => {
                line.add(self.words.plain(if *news == News::Undone { "undone" } else { "redone" }));
                self.add_standing(&mut line, book, true);
            }
            News::Asked(question) => {
                line.cue = G::QUESTION_CUE;
                line.add(G::tell_question(question.topic, self, book));
                for (number, choice) in (1usize..).zip(&question.options) {
                    let args = [("number", number.into()), ("option", G::tell_choice(choice, self, book).into())];
                    line.add(self.words.text("option", &args));
                }
            }
            News::Remarked(remark) => G::tell_remark(&mut line, remark, self, book),
            News::Won(player) => {
                line.cue = Some(Cue::Win);
                line.add(self.about("won", *player, book));
                line.add(self.scores(book));
            }
            News::Interrupted(trouble) => line.add(self.trouble(trouble)),
            News::Restored => line.add(self.words.plain("restored")),
            News::Unsaved(cause) => line.add(self.quoting("unsaved", cause)),
            News::Saved => line.add(self.words.plain("saved")),
            News::Paused(paused) => line.add(self.words.plain(if *paused { "paused" } else { "unpaused" })),
            News::Refused(cause) => line.add(self.quoting("refused", cause)),
            News::Reply(text) => line.add(text.clone()),
            News::Guided(step) => line.add(step.told(&self.words)),
        }
        line
    }

    /// `last_said` is what a request to repeat gets.
    pub(super) fn reply(&self, query: Query, last_said: &str, now: Situation<G>) -> String {
        match query {
            Query::Repeat => last_said.to_owned(),
            Query::Turn => self.turn(now.book),
            Query::Score => self.scores(now.book),
            Query::Wanted => G::tell_wanted(self, now.book),
            Query::Table => G::tell_table(self, now),
        }
    }

    pub(super) fn trouble(&self, trouble: &Trouble) -> String {
        match trouble {
            Trouble::Source(cause) => self.quoting("no-picture", cause),
            Trouble::Picture(Obstruction::Covered) => self.words.plain("covered"),
            Trouble::Picture(Obstruction::Moved) => self.words.plain("camera-moved"),
        }
    }

    fn quoting(&self, id: &str, cause: &Cause) -> String {
        self.words.text(id, &[("cause", cause.worded(self.narration.language).into())])
    }

    pub fn wants(&self, detail: Detail) -> bool {
        self.narration.detail >= detail
    }

    /// A sentence about this `$player`.
    pub fn about(&self, id: &str, player: usize, book: &Scorebook<G>) -> String {
        self.words.about(id, &book.name(player))
    }

    /// A sentence about the `$player` whom a call is about.
    pub fn about_call(&self, id: &str, call: &Call<G>, book: &Scorebook<G>, more: &[(&str, FluentValue)]) -> String {
        let name = call.outcome.player.map(|player| book.name(player)).unwrap_or_default();
        self.words.text(id, &[&[("player", name.into())], more].concat())
    }
}
