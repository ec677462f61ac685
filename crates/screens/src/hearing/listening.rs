//! Listens to the players for as long as a match is on the screen.

use anyhow::Context;
use base::fault::Fault;
use engine::Game;
use engine::session::{Board, Command};
use speech::hearing::{Conversation, HearingSettings, Listener};

use crate::Shell;
use crate::art::Icon;
use crate::job::{Job, finished};

/// How often the listener is asked, when no camera redraws the screen anyway.
const POLL_S: f32 = 0.05;

#[derive(Default)]
pub struct Listening {
    /// Those that it was started with. After a failure it tries again only once they have been opened.
    settings: Option<HearingSettings>,
    starting: Option<Job<Box<dyn Listener>>>,
    listener: Option<Box<dyn Listener>>,
    conversation: Conversation,
}

impl Listening {
    /// What the players have told the referee since the last time.
    pub fn follow<G: Game>(&mut self, board: &Board<G>, shell: &mut Shell) -> Vec<Command<G>> {
        // The settings need the microphone for themselves, to learn a word.
        let wanted = Some(&shell.settings.hearing)
            .filter(|settings| settings.on && (shell.in_browser() || !shell.preferences_open));
        if wanted != self.settings.as_ref() {
            *self = wanted.cloned().map(|settings| Self::start(settings, shell)).unwrap_or_default();
        }
        if let Some(started) = finished(&mut self.starting) {
            self.listener = shell.or_notice(started);
        }
        let Some(listener) = &mut self.listener else { return Vec::new() };
        shell.redraw.after(POLL_S);
        let speaking = shell.equipment.hearing().is_some_and(|hearing| hearing.referee_is_speaking());
        let frame_t = board.frame.as_ref().map_or(0.0, |frame| frame.t);
        let commands = self.conversation.follow(listener.as_mut(), board, speaking, frame_t);
        shell.or_notice(commands).unwrap_or_else(|| {
            self.listener = None;
            Vec::new()
        })
    }

    pub fn sign(&self, shell: &Shell) -> Option<(Icon, String)> {
        match (&self.listener, &self.starting) {
            (Some(listener), _) if listener.is_ready() => Some((Icon::Microphone, shell.text("listening"))),
            (None, None) => None,
            _ => Some((Icon::Again, shell.text("listening-soon"))),
        }
    }

    fn start(settings: HearingSettings, shell: &mut Shell) -> Self {
        let mut listening = Self {
            settings: Some(settings.clone()),
            conversation: Conversation::new(settings.own_words.clone()),
            ..Self::default()
        };
        match shell.equipment.hearing().map(|hearing| hearing.has_model(&settings)) {
            Some(true) => {
                listening.starting = Some(Job::start(shell, "listen", move |equipment| {
                    equipment.hearing().context(Fault::NoMicrophone)?.listen(&settings)
                }));
            }
            Some(false) => shell.notify(shell.text("hearing-needs-model")),
            None => {}
        }
        listening
    }
}
