//! The one engine behind the command line and the dashboard: frames and commands in, announcements out.

mod alone;
mod announcement;
pub(crate) mod avi;
mod board;
mod captions;
mod command;
mod deciding;
mod evidence;
pub mod gestures;
mod guiding;
mod log;
mod options;
mod practice;
mod questions;
mod replay;
mod seating;
mod wrong_call;

use std::sync::Arc;

pub use alone::AloneState;
pub use announcement::{Announcement, speech};
use anyhow::Result;
use base::fault::Cause;
use base::source::{Delivery, Frame};
pub use board::{Board, OpenQuestion, PastCall, PlayerState, QuestionId, Suspended};
use captions::Captions;
pub use captions::{Caption, SECRET_SHOWN_S};
pub use command::Command;
use evidence::Evidence;
use guiding::Guiding;
pub use options::Options;
use practice::Practice;
use questions::Questions;
use replay::Replay;
pub use replay::{PhotoFinish, Still};
use seating::Seats;
use vision::scene::Upright;
use wrong_call::Album;

use super::Game;
use super::journal::{Keeping, Scorebook, to_the_millisecond};
use super::judge::{Beat, Caller, Decision, Judge, Situation};
use super::narrator::{Cue, Guide, Narrator, News, Step, Trouble, Utterance};
use super::tracking::{Obstruction, Tempo, Tracker};

pub struct Session<G: Game> {
    options: Options<G>,
    tracker: Option<Box<dyn Tracker<G>>>,
    judge: Box<dyn Judge<G>>,
    book: Scorebook<G>,
    /// The journal of a recording that is being refereed again. The recording is followed silently,
    /// in a scratch book, up to where the journal ends.
    resuming: Option<Scorebook<G>>,
    practice: Option<Practice<G>>,
    /// Whether the last goal came by a command, and not from the judge.
    goal_was_given: bool,
    /// That of the question that was asked last.
    question_id: QuestionId,
    questions: Questions,
    narrator: Narrator<G>,
    guide: Option<Guide<G>>,
    guiding: Guiding<G>,
    beeps: bool,
    /// The one that was said last.
    step: Option<Step>,
    seats: Seats<G>,

    upright: Upright,
    frame: Option<Frame>,
    /// When the last frame was, unless play has stopped since.
    watched_t: Option<f64>,
    view: G::View,
    paused: bool,
    ended: bool,
    trouble: Option<Trouble>,

    replay: Option<Replay>,
    album: Option<Album>,
    evidence: Option<Evidence>,
    /// The end of the last round, held back until there is a verdict.
    unjudged: Option<PhotoFinish<G>>,
    photo_finish: Option<Arc<PhotoFinish<G>>>,

    outbox: Vec<Announcement<G>>,
    captions: Captions,
    past_calls: Arc<[PastCall<G>]>,
    taught: Option<Arc<G::Profile>>,
    told_winner: Option<usize>,
    told_unsaved: bool,
}

impl<G: Game> Session<G> {
    /// Without a tracker the session is a scorekeeper, driven by commands alone.
    pub fn start(options: Options<G>, tracker: Option<Box<dyn Tracker<G>>>) -> Result<Self> {
        options.setup.check()?;
        let evidence = options.evidence.as_deref().map(Evidence::open).transpose()?;
        let mut book = Scorebook::open(options.setup.clone(), &options.keeping)?;
        if !options.asks_seats {
            book.take_seats_of(&options.setup.players)?;
        }
        let mut session = Self {
            narrator: Narrator::new(options.narration, tracker.is_some()),
            tracker,
            judge: G::judge(&book, &options.caller, &options.profile),
            book,
            resuming: None,
            practice: None,
            goal_was_given: false,
            question_id: QuestionId::default(),
            questions: Questions::default(),
            guide: None,
            guiding: Guiding::default(),
            beeps: false,
            step: None,
            seats: Seats::default(),
            upright: Upright::default(),
            frame: None,
            watched_t: None,
            view: G::View::default(),
            paused: false,
            ended: false,
            trouble: None,
            replay: (options.replay || evidence.is_some()).then(Replay::default),
            album: (options.replay || options.album).then(Album::default),
            evidence,
            unjudged: None,
            photo_finish: None,
            outbox: Vec::new(),
            captions: Captions::default(),
            past_calls: Arc::default(),
            taught: None,
            told_winner: None,
            told_unsaved: false,
            options,
        };
        for (t, note) in session.book.ledger().places() {
            G::recall_places(&mut session.narrator.places, *t, note);
        }
        let recording = session.options.setup.recording_ms;
        let same_recording = recording.is_some() && recording == session.book.setup().recording_ms;
        let catches_up = same_recording && session.book.ledger().entries() > 0 && session.winner().is_none();
        if session.options.asks_seats && !catches_up {
            session.call_the_roll(|_| false);
        }
        let suspended = session.options.question.take().filter(|it| it.entries == session.book.ledger().entries());
        if session.options.practice && session.book.ledger().entries() == 0 {
            session.begin_practice()?;
            session.take_stock();
        } else {
            // A win that was in question must not be announced.
            suspended.into_iter().for_each(|suspended| session.judge.resume(suspended.judge));
            session.open_match();
        }
        if catches_up {
            let scratch = Scorebook::open(session.book.setup().clone(), &Keeping::Nowhere)?;
            session.resuming = Some(std::mem::replace(&mut session.book, scratch));
            session.brief_tracker();
            if session.options.asks_seats {
                session.call_the_roll(|_| false);
            }
            if session.options.practice {
                session.begin_practice()?;
                session.take_stock();
            }
        }
        if !session.is_the_win_in_question() {
            session.consult(|judge, _| Vec::from_iter(judge.question().cloned().map(Decision::Ask)));
        }
        session.teach();
        Ok(session)
    }

    /// Acts on whatever a source delivered.
    pub fn receive(&mut self, delivery: Delivery) -> Result<()> {
        match delivery {
            Delivery::Frame(frame) => self.step(&frame)?,
            Delivery::Interrupted(cause) => self.interrupt(cause),
            Delivery::Ended => {
                let is_on = self.wants_frames() && self.book().game().winner().is_none();
                let last = self.tracker.as_mut().filter(|_| is_on).map(|tracker| tracker.finish()).transpose()?;
                last.iter().flatten().for_each(|observation| self.observe(observation));
                self.end();
                self.ask_again();
            }
        }
        Ok(())
    }

    /// Referees one frame.
    pub fn step(&mut self, frame: &Frame) -> Result<()> {
        if self.paused {
            return Ok(());
        }
        if !self.has_its_bearings() {
            self.upright = Upright::default();
        }
        let (frame, has_turned) = &self.upright.right(frame)?;
        self.frame = Some(frame.clone());
        self.captions.next_moment(frame.t);
        self.catch_up();
        let Some(tracker) = &mut self.tracker else { return Ok(()) };
        let observations = tracker.observe(frame)?;
        self.view = tracker.view();
        if matches!(self.trouble, Some(Trouble::Source(_))) {
            self.set_trouble(None);
        }
        let elapsed_s = self.watched_t.filter(|_| self.trouble.is_none()).map_or(0.0, |last| frame.t - last);
        if self.is_the_win_in_question() {
            self.watched_t = Some(frame.t);
            self.watch_the_seats(frame, elapsed_s)?;
            self.watch_for_an_answer(frame, elapsed_s);
        }
        if self.book().game().winner().is_some() {
            return Ok(());
        }
        if let Some(replay) = &mut self.replay {
            replay.push(frame)?;
        }
        self.album.iter_mut().for_each(|album| album.forget_the_old(frame.t));
        if let Some(bearings) = self.bearings() {
            G::follow(
                &mut self.narrator.places,
                bearings,
                Situation { t: frame.t, book: &self.book, view: &self.view },
            );
        }

        if *has_turned {
            self.announce(News::Turned);
        }
        self.watch_the_seats(frame, elapsed_s)?;

        for observation in &observations {
            self.sample(observation, frame);
            self.observe(observation);
        }
        self.watch_for_an_answer(frame, elapsed_s);
        self.teach();
        self.guide_hand();
        // A player's time runs from when their hand has been led to its start.
        let is_being_led =
            self.guide.as_ref().is_some_and(|guide| !guide.is_asked) && self.judge.is_timing(self.situation());
        if let Some(last) = self.watched_t.replace(frame.t).filter(|_| self.trouble.is_none() && !is_being_led) {
            self.consult(|judge, now| judge.wait(frame.t - last, now));
            self.teach();
        }
        self.name_what_is_touched();
        self.catch_up();
        Ok(())
    }

    /// Whether a player's time is running with no frames to count it by.
    pub fn wants_ticks(&self) -> bool {
        self.tracker.is_none() && !self.paused && self.judge.is_timing(self.situation())
    }

    /// This much time has passed, in a match with no camera.
    pub fn tick(&mut self, elapsed_s: f64) {
        if self.wants_ticks() {
            self.captions.next_moment(self.t());
            self.consult(|judge, now| judge.wait(elapsed_s, now));
            self.teach();
        }
    }

    /// The source has no picture just now. Play goes on at the next frame.
    pub fn interrupt(&mut self, cause: Cause) {
        self.stop_watching();
        self.set_trouble(Some(Trouble::Source(cause)));
    }

    /// The source has ended.
    pub fn end(&mut self) {
        self.ended = true;
        self.end_the_roll_call();
        if let Some(real) = self.resuming.take() {
            (self.book, self.practice, self.narrator.is_practice) = (real, None, false);
        }
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn wants_frames(&self) -> bool {
        !self.paused && !self.ended
    }

    pub fn tempo(&self) -> Tempo {
        let tempo = self.tracker.as_ref().map(|tracker| tracker.tempo()).unwrap_or_default();
        let may_wave = self.is_calling_the_roll() || self.judge.question().is_some();
        match tempo {
            _ if self.guide.is_some() => Tempo::Steering,
            tempo if may_wave => tempo.min(Tempo::Reaching),
            tempo => tempo,
        }
    }

    /// Whether a caption still gives a secret. Frames hide it after `SECRET_SHOWN_S`.
    pub fn shows_secret(&self) -> bool {
        self.captions.shows_secret()
    }

    pub fn hide_secrets(&mut self) {
        self.captions.hide_secrets();
    }

    /// Tells the players why something that they asked for was not done.
    pub fn refuse(&mut self, error: &anyhow::Error) {
        self.announce(News::Refused(error.into()));
    }

    /// What has been announced since the last time, oldest first. It is all in the journal already.
    pub fn take_announcements(&mut self) -> Vec<Announcement<G>> {
        std::mem::take(&mut self.outbox)
    }

    /// The beep for a hand that is being guided, if one is due. It has no words, and so is no announcement.
    pub fn take_beep(&mut self) -> Option<Utterance> {
        let is_due = std::mem::take(&mut self.beeps) && self.resuming.is_none();
        is_due.then(|| Utterance::sound(Cue::Beep, self.narrator.narration().language))
    }

    pub fn book(&self) -> &Scorebook<G> {
        self.resuming.as_ref().unwrap_or(&self.book)
    }

    pub fn winner(&self) -> Option<usize> {
        self.book().game().winner().filter(|_| !self.is_the_win_in_question())
    }

    fn t(&self) -> f64 {
        self.frame.as_ref().map_or(0.0, |frame| to_the_millisecond(frame.t))
    }

    fn size(&self) -> (u32, u32) {
        self.frame.as_ref().map_or((0, 0), |frame| frame.image.dimensions())
    }

    fn situation(&self) -> Situation<'_, G> {
        Situation { t: self.t(), book: &self.book, view: &self.view }
    }

    fn open_match(&mut self) {
        self.brief_tracker();
        self.open_with(News::Started { resumed: self.book.ledger().entries() > 0 });
        self.begin_unseen();
        self.take_stock();
    }

    /// Forgets all that was seen of the last book's match.
    fn begin_afresh(&mut self, caller: &Caller<G::Goal>) {
        self.judge = G::judge(&self.book, caller, &self.options.profile);
        (self.guide, self.unjudged, self.photo_finish, self.watched_t) = (None, None, None, None);
        (self.narrator.places, self.step) = (G::Places::default(), None);
        self.album.iter_mut().for_each(|album| *album = Album::default());
    }

    fn begin_unseen(&mut self) {
        if self.tracker.is_none() && self.book.ledger().called().is_some() && self.judge.question().is_none() {
            self.consult(|judge, now| judge.begin_unseen(now));
        }
    }

    fn brief_tracker(&mut self) {
        let briefing = G::briefing(&self.book.setup().variant, self.seats_to_watch());
        // The briefing knows nothing of the round to come.
        briefing.into_iter().chain(G::next_round(&self.book)).for_each(|watch| self.watch(watch));
    }

    fn watch(&mut self, watch: G::Watch) {
        if let Some(tracker) = &mut self.tracker {
            tracker.watch(watch);
            self.taught = tracker.taught().map(Arc::new);
        }
    }

    fn stop_watching(&mut self) {
        self.watched_t = None;
        self.judge.looked_away();
        self.cut_the_clip();
    }

    fn set_trouble(&mut self, trouble: Option<Trouble>) {
        if trouble != self.trouble {
            self.trouble = trouble.clone();
            self.cut_the_clip();
            self.announce(trouble.map_or(News::Restored, News::Interrupted));
        }
    }

    /// Swaps the journal back in once the scratch book has reached its end.
    fn catch_up(&mut self) {
        let (t, entries) = (self.t(), self.book.ledger().entries());
        let reached = |real: &mut Scorebook<G>| entries >= real.ledger().entries() || t > real.ledger().latest_t();
        if let Some(real) = self.resuming.take_if(|real| self.practice.is_none() && reached(real)) {
            self.book = real;
            self.brief_tracker();
        }
    }

    fn observe(&mut self, observation: &G::Observation) {
        tracing::debug!(t = self.t(), ?observation, "seen");
        self.questions.note_play();
        let beat = G::beat(observation);
        let round_began = matches!(beat, Some(Beat::RoundBegan));
        if !matches!(beat, Some(Beat::Obstructed(_))) {
            if G::is_play(observation) {
                self.note_a_move(round_began);
            } else if self.is_calling_the_roll() {
                return;
            }
        }
        match beat {
            Some(Beat::Obstructed(obstruction)) => {
                self.set_trouble(obstruction.map(Trouble::Picture));
                if obstruction == Some(Obstruction::Moved) {
                    self.doubt_the_seats();
                }
            }
            Some(Beat::RoundBegan) => self.photo_finish = None,
            Some(Beat::MoveMade) => self.guide = None,
            Some(Beat::Finished(seen)) => {
                self.guide = None;
                self.unjudged = Some(PhotoFinish::new(seen, self.t(), self.size(), self.replay.as_ref()));
            }
            Some(Beat::SecretHidden) => self.hide_secrets(),
            None => {}
        }
        let now = Situation { t: self.t(), book: &self.book, view: &self.view };
        G::notice(&mut self.narrator.places, observation, now);
        // A move that shows the last step to be done is the first of the real match.
        self.end_practice_if_done();
        self.consult(|judge, now| judge.observe(observation, now));
    }

    fn announce(&mut self, news: News<G>) {
        if self.resuming.is_some() {
            return;
        }
        let unsaved = self.book.unsaved().cloned();
        if std::mem::replace(&mut self.told_unsaved, unsaved.is_some()) != unsaved.is_some() {
            self.announce(unsaved.map_or(News::Saved, News::Unsaved));
        }
        log::news(&news, self.t());
        self.narrator.attend_to(&news, &self.book);
        let line = self.narrator.tell(&news, &self.book);
        self.captions.add(&news, &line);
        let announcement = Announcement::new(news, line, &self.narrator, self.situation());
        self.guiding.wait_for(&announcement, self.t(), self.narrator.is_practice);
        self.outbox.push(announcement);
    }
}
