//! What the players can tell a session. They have the last word.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Session, referee_for};
use crate::engine::journal::{Deed, Entrant, Keeping, Scorebook, Setup};
use crate::engine::judge::{Caller, Choice, Decision, Topic};
use crate::engine::narrator::{Guide, Layout, Narration, News, Query, Step, Target};
use crate::engine::tracking::Watch;
use crate::rules::Dog;

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// Picks one of the open question's options.
    Answer(Choice),
    /// Enters a call by hand, with or without a camera.
    Play(Deed),
    /// Replaces the call with this index, or with `None` strikes it out.
    Correct {
        call: usize,
        deed: Option<Deed>,
    },
    Undo,
    Redo,
    /// A player's call, before or after the pull.
    CallDog(Dog),
    /// The referee picks a dog now, as it cannot see the drop without a camera.
    CallAnyDog,
    Join(Entrant),
    Leave(usize),
    Pause(bool),
    /// A new match with the same players and rules.
    Rematch,
    Ask(Query),
    /// Talks the listener's hand to a target, or with `None` stops.
    Guide(Option<Target>),
    Narrate(Narration),
    /// "That call was wrong": saves its clip, the profile, the call and the correction in a new folder.
    /// It changes no score, so send it before the `Correct`.
    ReportWrong {
        call: usize,
        correction: Option<Deed>,
        folder: PathBuf,
    },
}

impl Session {
    /// A command that is refused changes nothing. The error is a sentence for the user.
    pub fn command(&mut self, command: Command) -> Result<()> {
        ensure!(self.resuming.is_none(), "the referee is still catching up with the recording");
        self.captions.next_moment(self.t());
        match command {
            Command::Answer(choice) => self.answer(&choice)?,
            Command::Play(deed) => self.play_by_hand(deed)?,
            Command::Join(entrant) => self.play_by_hand(Deed::Join(entrant))?,
            Command::Leave(player) => self.play_by_hand(Deed::Leave { player })?,
            Command::Correct { call, deed } => self.correct(call, deed)?,
            Command::Undo => self.book.undo().map(|()| self.overrule(News::Undone))?,
            Command::Redo => self.book.redo().map(|()| self.overrule(News::Redone))?,
            Command::CallDog(dog) => self.call_dog(dog)?,
            Command::CallAnyDog => {
                let dogs = &self.book.setup().dogs;
                self.call_dog(dogs[rand::random_range(0..dogs.len())])?;
            }
            Command::Pause(paused) if paused == self.paused => {}
            Command::Pause(paused) => {
                self.paused = paused;
                self.stop_watching();
                self.announce(News::Paused(paused));
            }
            Command::Rematch => self.rematch()?,
            Command::Ask(query) => {
                let reply = self.narrator.reply(query, self.captions.last_said(), self.table());
                self.announce(News::Reply(reply));
            }
            Command::Guide(Some(_)) if self.tracker.is_none() => self.announce(News::Guided(Step::NotInView)),
            Command::Guide(target) => self.guide = target.map(|target| Guide::new(target, self.t())),
            Command::Narrate(narration) => self.narrator.set(narration),
            Command::ReportWrong { call, correction, folder } => self.report_wrong(call, correction, &folder)?,
        }
        self.take_stock();
        Ok(())
    }

    fn answer(&mut self, choice: &Choice) -> Result<()> {
        let offered = self.referee.question().is_some_and(|question| question.options.contains(choice));
        ensure!(offered, "that question is no longer open");
        self.consult(|referee, table| referee.answer(choice, table));
        Ok(())
    }

    fn call_dog(&mut self, dog: Dog) -> Result<()> {
        match self.referee.question() {
            Some(question) if question.topic == Topic::WhichCall => self.answer(&Choice::Dog(dog)),
            _ => self.carry_out(Decision::CallDog(dog)),
        }
    }

    fn play_by_hand(&mut self, deed: Deed) -> Result<()> {
        let changes_players = deed.changes_players();
        self.play(deed)?;
        if changes_players {
            self.referee.overruled();
        } else {
            self.referee.scored_by_hand();
        }
        Ok(())
    }

    fn correct(&mut self, index: usize, deed: Option<Deed>) -> Result<()> {
        let lesson = deed.as_ref().and_then(|deed| self.lesson(index, deed));
        self.carry_out(Decision::Correct(index, deed))?;
        self.photo_finish.take_if(|finish| finish.verdict.is_some());
        self.referee.overruled();
        lesson.into_iter().for_each(|lesson| self.watch(lesson));
        Ok(())
    }

    /// Tracking remembers only the look of its last roll and its last tongue.
    fn lesson(&self, index: usize, deed: &Deed) -> Option<Watch> {
        let (call, later) = self.book.ledger().calls().get(index..)?.split_first()?;
        let superseded = later.iter().any(|later| std::mem::discriminant(&later.deed) == std::mem::discriminant(deed));
        match (&call.deed, deed) {
            _ if superseded => None,
            (Deed::Roll { dice: read, .. }, Deed::Roll { dice, .. }) if read != dice => {
                Some(Watch::DiceWere(dice.clone()))
            }
            (Deed::Reveal { color: read, pug: Some(_), .. }, Deed::Reveal { color, .. }) if read != color => {
                Some(Watch::TongueWas(color.clone()))
            }
            _ => None,
        }
    }

    fn overrule(&mut self, news: News) {
        self.referee.overruled();
        self.photo_finish.take_if(|finish| finish.verdict.is_some());
        self.watch_seats();
        self.announce(news);
    }

    fn rematch(&mut self) -> Result<()> {
        let (old, present) = (self.book.setup(), self.book.present());
        let renumbered =
            |&(player, bones): &(usize, u8)| Some((present.iter().position(|seated| seated.0 == player)?, bones));
        let setup = Setup {
            head_starts: old.head_starts.iter().filter_map(renumbered).collect(),
            players: present.iter().map(|(_, entrant)| entrant.clone()).collect(),
            seed: old.seed.wrapping_add(1),
            recording_ms: None,
            ..old.clone()
        };
        let keeping =
            self.book.path().and_then(Path::parent).map_or(Keeping::Nowhere, |folder| Keeping::Folder(folder.into()));
        self.book = Scorebook::open(setup, &keeping).context("the rematch cannot start")?;

        let narration = self.narrator.narration();
        let listener = present.iter().position(|seated| seated.0 == narration.listener).unwrap_or(0);
        self.narrator.set(Narration { listener, ..narration });
        self.narrator.layout = Layout::default();
        if matches!(self.options.caller, Caller::List(_)) {
            self.options.caller = Caller::Referee;
        }
        self.referee = referee_for(&self.book, &self.options);
        (self.guide, self.unjudged, self.photo_finish, self.watched_t) = (None, None, None, None);
        self.open_match();
        Ok(())
    }
}
