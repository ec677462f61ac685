//! Starts a session, and runs it on its frames and commands.

use std::sync::Arc;

use anyhow::Result;
use base::source::{Delivery, Paced};
use engine::journal::Alone;
use engine::judge::{Caller, Finish};
use engine::session::{self, Board, Command, Options, SECRET_SHOWN_S, Session};
use vision::calibration::Profile;

use super::{Draft, Match, Plan, Tally, photo_finish};
use crate::hearing::Listening;
use crate::watch::{Feed, Kit, Pace, Task, Wants, Watch, Watcher};
use crate::{Equipment, GameScreen, Shell};

pub struct Referee<G: GameScreen> {
    pub session: Session<G>,
    board: Arc<Board<G>>,
    is_watching: bool,
    /// How long a secret has been on show with no frames to tell the time.
    secret_s: f64,
    voice: Arc<dyn Equipment>,
}

pub fn is_in_play<G: GameScreen>(board: &Board<G>) -> bool {
    board.winner.is_none() && !board.paused && !board.ended
}

impl<G: GameScreen> Match<G> {
    pub fn start(plan: Plan, shell: &mut Shell) -> Self {
        let (game, lineup) = (G::id(), shell.lineup(G::id()));
        let seed = if let Plan::Demo { seed, .. } = plan { seed } else { 0 };
        let (feed, profile, options) = match &plan {
            Plan::Demo { .. } => (Some(Feed::Demo { game, seed }), Profile::embedded(), None),
            Plan::Match(planned) => {
                let camera = shell.settings.camera.clone().filter(|_| planned.camera);
                (camera.map(Feed::Camera), shell.profile::<G>(), Some(planned.options::<G>(shell)))
            }
        };
        let paused = matches!(&plan, Plan::Match(planned) if planned.moment.paused);
        let is_alone = matches!(&options, Some(Ok(options)) if options.setup.alone().is_some());
        let listener = if is_alone { Alone::CHILD } else { lineup.listener };
        let (is_watching, narration) = (feed.is_some(), shell.narration(listener));
        let (voice, own) = (shell.equipment.clone(), profile.clone());
        let make = move |kit: Kit| {
            let sight = kit.equipment.sight::<G>();
            let options = options.unwrap_or_else(|| {
                let (options, film) = Options::for_demo(sight.demo(seed)?, seed);
                *kit.source = Some(Box::new(Paced::new(film)));
                Ok(options)
            })?;
            let tracker = is_watching.then(|| sight.tracker(&own)).transpose()?;
            // A browser keeps the replay itself, since it compresses pictures many times faster.
            let replay = is_watching && kit.equipment.browser().is_none();
            let mut session =
                Session::start(Options { profile: own, narration, replay, album: true, ..options }, tracker)?;
            session.command(Command::Pause(paused))?;
            Ok(Referee { board: Arc::new(session.board()), session, is_watching, secret_s: 0.0, voice })
        };
        Self {
            referee: Watch::start(shell, "referee", feed, make),
            profile: Arc::new(profile),
            is_watching,
            players_call: matches!(G::caller(&lineup), Caller::Players),
            has_told_failure: false,
            narration,
            tally: Tally::new(plan.fixture()),
            to_beat: Default::default(),
            plan,
            listening: Listening::default(),
            draft: Draft::default(),
            dialog: None,
            said: Default::default(),
            questions: Vec::new(),
            has_offered_teaching: false,
            wants_report: false,
            sharing: None,
            drawn_at_s: None,
        }
    }
}

impl<G: GameScreen> Referee<G> {
    pub fn obey(&mut self, command: Command<G>) {
        self.secret_s = 0.0;
        if let Err(error) = self.session.command(command) {
            self.session.refuse(&error);
        }
    }
}

impl<G: GameScreen> Task for Referee<G> {
    fn wants(&self) -> Wants {
        let is_in_play = is_in_play(&self.board);
        let is_untimed = !self.is_watching || !is_in_play || self.board.interruption.is_some();
        let after_play = if self.session.wants_frames() { Pace::Idle } else { Pace::None };
        Wants {
            pace: if is_in_play { Pace::Steady } else { after_play },
            tempo: self.session.tempo(),
            ticks: self.session.wants_ticks() || (is_untimed && self.session.shows_secret()),
            holds_turn: self.board.winner.is_none() && self.session.has_its_bearings(),
            replay: is_in_play && G::Finish::unseen().is_some(),
            finish: self.board.photo_finish.as_deref().and_then(photo_finish::span_s),
        }
    }

    fn receive(&mut self, delivery: Result<Delivery>) {
        if delivery.is_err() {
            self.session.end();
        }
        // One frame that cannot be refereed is no reason to stop looking.
        if let Err(error) = delivery.and_then(|delivery| self.session.receive(delivery)) {
            self.session.interrupt(error.into());
        }
    }

    fn tick(&mut self, elapsed_s: f64) {
        self.session.tick(elapsed_s);
        self.secret_s += elapsed_s;
        if self.secret_s > SECRET_SHOWN_S {
            self.session.hide_secrets();
        }
    }
}

impl<G: GameScreen> Watcher for Referee<G> {
    type Report = Arc<Board<G>>;

    const IS_AWAITED: bool = true;

    fn report(&mut self) -> Self::Report {
        let announcements = self.session.take_announcements();
        if let Some(utterance) = session::speech(&announcements).or(self.session.take_beep()) {
            self.voice.announce(utterance);
        }
        self.board = Arc::new(self.session.board());
        self.board.clone()
    }
}
