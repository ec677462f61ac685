//! The one engine behind the command line and the dashboard: frames and commands in, announcements out.

mod announcement;
mod avi;
mod captions;
mod command;
mod evidence;
mod replay;
mod running;
mod snapshot;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;

pub use announcement::{Announcement, speak, utterance};
pub use captions::Caption;
pub use command::Command;
pub use replay::{PhotoFinish, Still};
pub use running::Running;
pub use snapshot::{OpenQuestion, PastCall, PlayerState, Snapshot, TurnReveal};

use super::journal::{Deed, Entrant, Keeping, Scorebook, Setup, to_the_millisecond};
use super::judge::{self, Caller, Decision, Referee, Table, Topic};
use super::narrator::{Guide, Narration, Narrator, News, Trouble};
use super::tracking::{Observation, Tracker, View, Watch};
use crate::calibration::Profile;
use crate::rules::GameKind;
use crate::sim::demo::Demo;
use crate::source::{Frame, Source};
use captions::Captions;
use evidence::Evidence;
use replay::Replay;

pub struct Options {
    pub setup: Setup,
    pub profile: Profile,
    pub keeping: Keeping,
    pub caller: Caller,
    pub narration: Narration,
    /// Whether to hold the last seconds in memory, for the photo finish and for reporting a wrong call.
    pub replay: bool,
    /// A folder for a picture and a clip of each Dog Rush round.
    pub evidence: Option<PathBuf>,
}

impl Options {
    /// The referee calls the dogs, in English, and nothing is stored.
    pub fn new(setup: Setup) -> Self {
        Self {
            profile: Profile::embedded(setup.game),
            setup,
            keeping: Keeping::Nowhere,
            caller: Caller::Referee,
            narration: Narration::default(),
            replay: false,
            evidence: None,
        }
    }

    /// The options for a simulated game, and its pictures.
    pub fn for_demo(game: GameKind, seed: u64, demo: Demo) -> (Self, Box<dyn Source>) {
        let players = demo.players.into_iter().map(|(name, seat)| Entrant { name, seat }).collect();
        let setup = Setup { seed, ..Setup::new(game, players) };
        (Self { caller: Caller::List(demo.calls), ..Self::new(setup) }, demo.source)
    }
}

pub struct Session {
    options: Options,
    tracker: Option<Box<dyn Tracker>>,
    referee: Box<dyn Referee>,
    book: Scorebook,
    /// The journal of a recording that is being refereed again. The recording is followed silently,
    /// in a scratch book, up to where the journal ends.
    resuming: Option<Scorebook>,
    narrator: Narrator,
    guide: Option<Guide>,

    frame: Option<Frame>,
    /// When the last frame was, unless play has stopped since.
    watched_t: Option<f64>,
    view: View,
    paused: bool,
    ended: bool,
    trouble: Option<Trouble>,

    replay: Option<Replay>,
    evidence: Option<Evidence>,
    /// The last pulls, held back until there is a verdict.
    unjudged: Option<PhotoFinish>,
    photo_finish: Option<Arc<PhotoFinish>>,

    outbox: Vec<Announcement>,
    captions: Captions,
    past_calls: Arc<[PastCall]>,
    taught: Option<Arc<Profile>>,
    told_winner: Option<usize>,
    told_unsaved: bool,
}

impl Session {
    /// Without a tracker the session is a scorekeeper, driven by commands alone.
    pub fn start(options: Options, tracker: Option<Box<dyn Tracker>>) -> Result<Self> {
        if let Caller::List(dogs) = &options.caller
            && let Some(&dog) = dogs.iter().find(|dog| !options.setup.dogs.contains(dog))
        {
            anyhow::bail!("the {dog} dog is called but is not in play: add it to the dogs, or call another");
        }
        options.setup.check()?;
        let evidence = options.evidence.as_deref().map(Evidence::open).transpose()?;
        let book = Scorebook::open(options.setup.clone(), &options.keeping)?;
        let mut session = Self {
            tracker,
            referee: referee_for(&book, &options),
            book,
            resuming: None,
            narrator: Narrator::new(options.narration),
            guide: None,
            frame: None,
            watched_t: None,
            view: View::default(),
            paused: false,
            ended: false,
            trouble: None,
            replay: (options.replay || evidence.is_some()).then(Replay::default),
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
        session.open_match();
        let recording = session.options.setup.recording_ms;
        let same_recording = recording.is_some() && recording == session.book.setup().recording_ms;
        if same_recording && session.book.ledger().entries() > 0 && session.winner().is_none() {
            let scratch = Scorebook::open(session.book.setup().clone(), &Keeping::Nowhere)?;
            session.resuming = Some(std::mem::replace(&mut session.book, scratch));
        }
        Ok(session)
    }

    /// Referees one frame.
    pub fn step(&mut self, frame: &Frame) -> Result<()> {
        if self.paused {
            return Ok(());
        }
        self.frame = Some(frame.clone());
        self.captions.next_moment(frame.t);
        self.catch_up();
        let Some(tracker) = &mut self.tracker else { return Ok(()) };
        let observations = tracker.observe(frame)?;
        self.view = tracker.view();
        if matches!(self.trouble, Some(Trouble::Source(_))) {
            self.set_trouble(None);
        }
        if self.winner().is_some() {
            return Ok(());
        }
        if let Some(replay) = &mut self.replay {
            replay.push(frame)?;
        }
        self.narrator.layout.follow(&self.view, !self.book.ledger().calls().is_empty());

        for observation in &observations {
            self.notice(observation);
            self.consult(|referee, table| referee.observe(observation, table));
            if matches!(observation, Observation::Landed { .. }) {
                self.offer_guidance();
            }
        }
        if let Some(last) = self.watched_t.replace(frame.t).filter(|_| self.trouble.is_none()) {
            self.consult(|referee, table| referee.wait(frame.t - last, table));
        }
        self.guide_hand(Vec2::new(frame.image.width() as f32, frame.image.height() as f32));
        self.catch_up();
        Ok(())
    }

    /// The source has no picture just now. Play goes on at the next frame.
    pub fn interrupt(&mut self, cause: String) {
        self.stop_watching();
        self.set_trouble(Some(Trouble::Source(cause)));
    }

    /// Nobody is there to answer the open question.
    pub fn give_up_question(&mut self) {
        self.consult(|referee, _| referee.give_up());
    }

    /// The source has ended.
    pub fn end(&mut self) {
        self.ended = true;
        if let Some(real) = self.resuming.take() {
            self.book = real;
        }
    }

    /// What has been announced since the last time, oldest first. It is all in the journal already.
    pub fn take_announcements(&mut self) -> Vec<Announcement> {
        std::mem::take(&mut self.outbox)
    }

    pub fn book(&self) -> &Scorebook {
        self.resuming.as_ref().unwrap_or(&self.book)
    }

    pub fn winner(&self) -> Option<usize> {
        self.book().game().winner()
    }

    fn t(&self) -> f64 {
        self.frame.as_ref().map_or(0.0, |frame| to_the_millisecond(frame.t))
    }

    fn table(&self) -> Table<'_> {
        Table { t: self.t(), book: &self.book, view: &self.view }
    }

    fn open_match(&mut self) {
        self.watch_seats();
        self.watch(Watch::Dogs(self.book.setup().dogs.clone()));
        self.watch(Watch::Feeling(self.book.setup().touch_s.is_some()));
        self.announce(News::Started { resumed: self.book.ledger().entries() > 0 });
        self.take_stock();
    }

    fn watch_seats(&mut self) {
        self.watch(Watch::Seats(self.book.present().into_iter().map(|(_, player)| player.seat).collect()));
    }

    fn watch(&mut self, watch: Watch) {
        if let Some(tracker) = &mut self.tracker {
            tracker.watch(watch);
            self.taught = tracker.taught().map(Arc::new);
        }
    }

    fn stop_watching(&mut self) {
        self.watched_t = None;
        // To the referee, a gap in the frames is one more time that it could not see.
        self.consult(|referee, table| referee.observe(&Observation::Obstructed(None), table));
    }

    fn set_trouble(&mut self, trouble: Option<Trouble>) {
        if trouble != self.trouble {
            self.trouble = trouble.clone();
            self.announce(trouble.map_or(News::Restored, News::Interrupted));
        }
    }

    /// Swaps the journal back in once the scratch book has reached its end.
    fn catch_up(&mut self) {
        let (t, entries) = (self.t(), self.book.ledger().entries());
        let reached = |real: &mut Scorebook| entries >= real.ledger().entries() || t > real.ledger().latest_t();
        if let Some(real) = self.resuming.take_if(reached) {
            self.book = real;
        }
    }

    /// What an observation means to the session itself, apart from the referee.
    fn notice(&mut self, observation: &Observation) {
        match observation {
            Observation::Obstructed(obstruction) => self.set_trouble(obstruction.map(Trouble::Picture)),
            Observation::Landed { .. } => self.photo_finish = None,
            Observation::PullInDoubt => self.guide = None,
            Observation::Pulled(pulls) => {
                self.guide = None;
                self.unjudged = Some(PhotoFinish::new(pulls.clone(), self.t(), self.replay.as_ref()));
            }
            Observation::PutDown { .. } => self.captions.hide_colors(),
            _ => {}
        }
    }

    fn consult(&mut self, ask: impl FnOnce(&mut dyn Referee, Table) -> Vec<Decision>) {
        let table = Table { t: self.t(), book: &self.book, view: &self.view };
        let decisions = ask(self.referee.as_mut(), table);
        if decisions.is_empty() {
            return;
        }
        // The rules have the last word: a referee that they contradict has lost the thread of the turn.
        if decisions.into_iter().try_for_each(|decision| self.carry_out(decision)).is_err() {
            self.referee.overruled();
        }
        self.take_stock();
    }

    fn carry_out(&mut self, decision: Decision) -> Result<()> {
        self.catch_up();
        let news = match decision {
            Decision::CallDog(dog) => self.book.call_dog(self.t(), dog).map(|()| News::Called(dog))?,
            Decision::Play(deed) => return self.play(deed),
            Decision::Correct(index, deed) => {
                let replaced = deed.is_some();
                self.book.correct(index, deed)?;
                News::Corrected { index, now: self.book.ledger().calls().get(index).filter(|_| replaced).cloned() }
            }
            Decision::Ask(question) => {
                if question.topic != Topic::WhichCall && self.unjudged.is_some() {
                    self.photo_finish = self.unjudged.clone().map(Arc::new);
                }
                News::Asked(question)
            }
            Decision::Say(remark) => News::Remarked(remark),
            Decision::Teach(lesson) => {
                self.watch(lesson);
                return Ok(());
            }
        };
        self.announce(news);
        Ok(())
    }

    fn play(&mut self, deed: Deed) -> Result<()> {
        let call = self.book.play(self.t(), deed)?;
        self.announce(News::Played(call.clone()));
        if call.deed.changes_players() {
            self.watch_seats();
        } else if self.book.setup().game == GameKind::DogRush {
            self.guide = None;
            self.show_verdict(call);
        }
        Ok(())
    }

    /// Follows every change to the book.
    fn take_stock(&mut self) {
        if self.resuming.is_some() {
            return;
        }
        self.past_calls = self.list_calls();
        let winner = self.winner();
        if std::mem::replace(&mut self.told_winner, winner) != winner
            && let Some(winner) = winner
        {
            self.announce(News::Won(winner));
        }
    }

    /// In the touch game a hand is led to the called dog unasked.
    fn offer_guidance(&mut self) {
        let called = self.book.ledger().called();
        if self.book.setup().touch_s.is_some() && self.view.dogs.iter().any(|&(dog, _)| Some(dog) == called) {
            self.guide = Some(Guide::after_the_call(self.t()));
        }
    }

    fn guide_hand(&mut self, size: Vec2) {
        let Some(mut guide) = self.guide.take() else { return };
        if let Some(step) = guide.next(&self.narrator, self.table(), size) {
            self.announce(News::Guided(step));
        }
        self.guide = Some(guide).filter(|guide| !guide.is_over(self.t()));
    }

    fn announce(&mut self, news: News) {
        if self.resuming.is_some() {
            return;
        }
        let unsaved = self.book.unsaved().map(str::to_owned);
        if std::mem::replace(&mut self.told_unsaved, unsaved.is_some()) != unsaved.is_some() {
            self.announce(unsaved.map_or(News::Saved, News::Unsaved));
        }
        let line = self.narrator.tell(&news, self.table());
        self.captions.add(&news, &line);
        self.outbox.push(Announcement::new(news, line, &self.narrator, self.table()));
    }
}

fn referee_for(book: &Scorebook, options: &Options) -> Box<dyn Referee> {
    let palette = options.profile.palette.iter().map(|swatch| swatch.name.clone()).collect();
    judge::start(book, options.caller.clone(), palette)
}
