//! Events into sentences, in the listener's language and from the listener's seat.

mod calls;
mod coaching;
mod guide;
mod lesson;
mod motion;
mod news;
mod steered;
mod utterance;
mod words;

use base::fault::Cause;
use base::language::{Catalogue, Language, Rank, Sentence};
use base::seat::Seat;
pub use coaching::{Aim, Bearings, Errand, Step};
use fluent_bundle::FluentValue;
pub(super) use guide::Guide;
pub use guide::{Direction, Way};
pub use news::{Line, News, Query, Trouble};
use serde::{Deserialize, Serialize};
pub use utterance::{CUE_S, Cue, Name, Occasion, PAUSE_S, Utterance, time_to_say_s};
pub use words::Words;

use super::journal::{Call, Scorebook};
use super::judge::Situation;
use super::tracking::Obstruction;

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
    /// The player from whose seat places are named, and whose hand is guided. If they do not go by ear
    /// and another player does, it is that one.
    pub listener: usize,
}

pub struct Narrator<G: Words> {
    pub words: Catalogue,
    pub places: G::Places,
    narration: Narration,
    /// The narration's, or what the players need just now.
    detail: Detail,
    pub is_practice: bool,
    /// With none, no step can be seen done.
    pub has_camera: bool,
}

/// The narrator's own Fluent file.
pub fn sentences(language: Language) -> &'static str {
    match language {
        Language::English => include_str!("en.ftl"),
        Language::French => include_str!("fr.ftl"),
    }
}

/// The narrator's sentences, and those of `more` Fluent files in the same language.
pub fn catalogue(language: Language, more: &[&str]) -> Catalogue {
    Catalogue::new(language, &[&[sentences(language)], more].concat())
}

impl<G: Words> Narrator<G> {
    pub(super) fn new(narration: Narration, has_camera: bool) -> Self {
        let words = catalogue(narration.language, &[G::sentences(narration.language)]);
        Self {
            words,
            narration,
            detail: narration.detail,
            is_practice: false,
            has_camera,
            places: G::Places::default(),
        }
    }

    pub fn narration(&self) -> Narration {
        self.narration
    }

    pub(super) fn set(&mut self, narration: Narration) {
        *self = Self {
            places: std::mem::take(&mut self.places),
            is_practice: self.is_practice,
            ..Self::new(narration, self.has_camera)
        };
    }

    /// Nobody who joins late takes their place, since the places would change their names.
    pub fn listener(&self, book: &Scorebook<G>) -> usize {
        let chosen =
            Some(self.narration.listener).filter(|&chosen| chosen < book.ledger().players().len()).unwrap_or(0);
        let mut candidates = [chosen].into_iter().chain(0..book.setup().players.len());
        candidates.find(|&player| book.needs(player).goes_by_ear()).unwrap_or(chosen)
    }

    pub fn listener_seat(&self, book: &Scorebook<G>) -> Option<Seat> {
        book.ledger().players().get(self.listener(book)).map(|listener| listener.seat)
    }

    /// A player's own level holds for their own calls. One who needs more than that needs it of every call.
    pub(super) fn attend_to(&mut self, news: &News<G>, book: &Scorebook<G>) {
        let subject = if let News::Played(call) = news { call.outcome.player } else { None };
        let own = book.needs(subject.unwrap_or(book.game().turn())).detail.unwrap_or(self.narration.detail);
        let needed = book
            .present()
            .into_iter()
            .filter_map(|(_, player)| player.needs.detail.or(player.needs.goes_by_ear().then_some(Detail::Normal)));
        self.detail = needed.fold(own, Detail::max);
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
                G::tell_arrangements(self, book).into_iter().filter(|_| !resumed).for_each(|one| line.add(one));
                let is_ahead = book.setup().players.iter().any(|player| player.needs.head_start > 0);
                self.add_standing(&mut line, book, *resumed || is_ahead || G::starts_uneven(&book.setup().variant));
            }
            News::Wave(player) => line.add(self.about("ask-wave", *player, book)),
            News::Seated(player, seat) => {
                let args = [("player", book.name(*player).into()), ("hour", seat.hour().into())];
                line.push(self.words.sentence(Rank::Passing, "takes-seat", &args));
            }
            News::Turned => line.add(self.words.plain("picture-turned")),
            News::Practice(true) => self.add_lesson(&mut line, book),
            News::Practice(false) => self.add_end_of_practice(&mut line, book),
            News::Step(step) => step.sentences.iter().for_each(|sentence| line.push(sentence.clone())),
            News::Called(_) if self.is_practice => {
                line.push(Sentence { rank: Rank::Needed, ..G::tell_goal(self, book) })
            }
            News::Called(_) => line.push(G::tell_goal(self, book)),
            News::CalledLate(_) => {
                line.push(Sentence { text: G::tell_late_goal(self, book), short: String::new(), rank: Rank::Extra });
            }
            News::Played(call) => {
                self.add_call(&mut line, call, book);
                self.add_sequel(&mut line, call, book);
            }
            News::Corrected { index, now } => {
                line.push(self.words.sentence(Rank::Needed, "corrected", &[]));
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
                line.push(Sentence::new(Rank::Needed, self.about("won", *player, book)));
                self.add_scores(&mut line, book);
            }
            News::Interrupted(trouble) => line.add(self.trouble(trouble)),
            News::Restored => line.add(self.words.plain("restored")),
            News::Unsaved(cause) => line.add(self.quoting("unsaved", cause)),
            News::Saved => line.add(self.words.plain("saved")),
            News::Paused(paused) => line.add(self.words.plain(if *paused { "paused" } else { "unpaused" })),
            News::Refused(cause) => line.add(self.quoting("refused", cause)),
            News::Reply(text) | News::Pointed(text) => line.add(text.clone()),
            // It says what to do next, so another player's call must not cut it off.
            News::Guided(_, Direction::There, text) => {
                line.cue = Some(Cue::Found);
                line.push(Sentence::new(Rank::Needed, text.clone()));
            }
            News::Guided(_, _, text) => line.add(text.clone()),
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
            Trouble::Picture(Obstruction::Blurred) => self.words.plain("picture-blurred"),
            Trouble::Picture(Obstruction::Grey) => self.words.plain("picture-grey"),
        }
    }

    fn quoting(&self, id: &str, cause: &Cause) -> String {
        self.words.text(id, &[("cause", cause.worded(self.narration.language).into())])
    }

    pub fn wants(&self, detail: Detail) -> bool {
        self.detail >= detail
    }

    /// A sentence about this `$player`.
    pub fn about(&self, id: &str, player: usize, book: &Scorebook<G>) -> String {
        let (id, name) = self.worded_for(id, player, book);
        self.words.about(&id, &name)
    }

    /// A sentence about the `$player` whom a call is about.
    pub fn about_call(&self, id: &str, call: &Call<G>, book: &Scorebook<G>, more: &[(&str, FluentValue)]) -> String {
        self.ranked(Rank::Needed, id, call, book, more).text
    }

    /// As [`Self::about_call`], with its short form.
    pub fn ranked(
        &self,
        rank: Rank,
        id: &str,
        call: &Call<G>,
        book: &Scorebook<G>,
        more: &[(&str, FluentValue)],
    ) -> Sentence {
        let (id, name) = call.outcome.player.map_or((id.into(), String::new()), |it| self.worded_for(id, it, book));
        self.words.sentence(rank, &id, &[&[("player", name.into())], more].concat())
    }
}
