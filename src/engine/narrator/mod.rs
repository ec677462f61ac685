//! Events into sentences, in the listener's language and from the listener's seat.

mod calls;
mod catalogue;
mod guide;
mod news;
mod places;
mod replies;

use serde::{Deserialize, Serialize};

pub use catalogue::{Catalogue, Language};
pub use guide::{Guide, Step, Target};
pub use news::{Line, News, Query, Trouble};
pub use places::{Layout, Spot};

use super::journal::Scorebook;
use super::judge::{Choice, Remark, Table, Topic};
use super::tracking::Obstruction;
use crate::rules::GameKind;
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

pub struct Narrator {
    words: Catalogue,
    narration: Narration,
    pub layout: Layout,
}

impl Narrator {
    pub fn new(narration: Narration) -> Self {
        Self { words: Catalogue::new(narration.language, &[]), narration, layout: Layout::default() }
    }

    pub fn narration(&self) -> Narration {
        self.narration
    }

    pub fn set(&mut self, narration: Narration) {
        (self.words, self.narration) = (Catalogue::new(narration.language, &[]), narration);
    }

    pub fn listener_seat(&self, book: &Scorebook) -> Option<Seat> {
        let players = book.ledger().players();
        players.get(self.narration.listener).or(players.first()).map(|listener| listener.seat)
    }

    /// The words for news that is already in the book.
    pub fn tell(&self, news: &News, table: Table) -> Line {
        let book = table.book;
        let mut line = Line::default();
        match news {
            News::Started { resumed } => {
                line.add(self.words.plain(if *resumed { "resumed" } else { "started" }));
                if self.wants(Detail::Full) && !resumed {
                    line.add(self.words.plain(by_game(book, "how-dog-rush", "how-tongues-out")));
                }
                self.add_standing(&mut line, book, *resumed || !book.setup().head_starts.is_empty());
            }
            News::Called(dog) => {
                let id = if self.wants(Detail::Normal) { "called" } else { "called-brief" };
                line.add(self.words.text(id, &[("dog", self.words.dog(*dog).into())]));
            }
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
                // Every Dog Rush question is about a pull that has no verdict yet.
                line.cue = by_game(book, Some(Cue::Pull), None);
                line.add(self.question(question.topic, book));
                for (number, choice) in (1usize..).zip(&question.options) {
                    let args = [("number", number.into()), ("option", self.option(choice, book).into())];
                    line.add(self.words.text("option", &args));
                }
            }
            News::Remarked(remark) => {
                line.cue = (*remark == Remark::KeepPulling).then_some(Cue::Pull);
                line.add(self.remark(*remark, book));
            }
            News::Won(player) => {
                line.cue = Some(Cue::Win);
                line.add(self.about("won", *player, book));
                line.add(self.scores(book));
            }
            News::Interrupted(trouble) => line.add(self.trouble(trouble)),
            News::Restored => line.add(self.words.plain("restored")),
            News::Unsaved(cause) => line.add(self.words.text("unsaved", &[("cause", cause.into())])),
            News::Saved => line.add(self.words.plain("saved")),
            News::Paused(paused) => line.add(self.words.plain(if *paused { "paused" } else { "unpaused" })),
            News::Refused(cause) => line.add(self.words.text("refused", &[("cause", cause.into())])),
            News::Reply(text) => line.add(text.clone()),
            News::Guided(step) => line.add(self.step(*step)),
        }
        line
    }

    pub fn question(&self, topic: Topic, book: &Scorebook) -> String {
        match topic {
            Topic::DeadHeat => self.words.plain("ask-dead-heat"),
            Topic::WhoPulled => self.words.plain("ask-who"),
            Topic::WhichCall => self.words.plain("ask-call"),
            Topic::WhichDog { player } => self.about("ask-dog", player, book),
            Topic::WhichDice => self.words.plain("ask-dice"),
            Topic::WhichTongue { player } => self.about("ask-tongue", player, book),
        }
    }

    pub fn option(&self, choice: &Choice, book: &Scorebook) -> String {
        match choice {
            Choice::Player(player) => book.name(*player),
            Choice::Dog(dog) => self.words.dog(*dog),
            Choice::DropAgain => self.words.plain("drop-again"),
            Choice::Dice(dice) => self.dice(dice),
            Choice::Color(color) => self.words.color(color),
        }
    }

    pub fn trouble(&self, trouble: &Trouble) -> String {
        match trouble {
            Trouble::Source(cause) => self.words.text("no-picture", &[("cause", cause.into())]),
            Trouble::Picture(Obstruction::Covered) => self.words.plain("covered"),
            Trouble::Picture(Obstruction::Moved) => self.words.plain("camera-moved"),
        }
    }

    fn remark(&self, remark: Remark, book: &Scorebook) -> String {
        match remark {
            Remark::KeepPulling => self.words.plain("keep-pulling"),
            Remark::SecondsLeft { player, seconds } => {
                self.words.text("seconds-left", &[("player", book.name(player).into()), ("count", seconds.into())])
            }
            Remark::RollAgain => self.words.plain("cocked"),
            Remark::SamePug => self.words.plain("same-pug"),
            Remark::NoSqueezesLeft { next } => self.about("no-squeezes-left", next, book),
            Remark::OutOfTurn { turn } => self.about("out-of-turn", turn, book),
            Remark::MissedRoll { player } => self.about("missed-roll", player, book),
            Remark::KeptWrongly => self.words.plain("kept-wrongly"),
            Remark::NotTaken { player } => self.about("not-taken", player, book),
            Remark::WrongPlace => self.words.plain("wrong-place"),
            Remark::Shuffled => self.words.plain("shuffled"),
            Remark::TongueStuck { at } => {
                let spot = self.listener_seat(book).and_then(|seat| self.layout.spot_at(at, seat));
                let place = spot.map(|spot| format!(" {}.", self.spot(spot))).unwrap_or_default();
                self.words.plain("tongue-stuck") + &place
            }
            Remark::PugMissing => self.words.plain("pug-missing"),
        }
    }

    fn wants(&self, detail: Detail) -> bool {
        self.narration.detail >= detail
    }

    fn about(&self, id: &str, player: usize, book: &Scorebook) -> String {
        self.words.text(id, &[("player", book.name(player).into())])
    }
}

fn by_game<T>(book: &Scorebook, dog_rush: T, tongues_out: T) -> T {
    match book.setup().game {
        GameKind::DogRush => dog_rush,
        GameKind::TonguesOut => tongues_out,
    }
}
