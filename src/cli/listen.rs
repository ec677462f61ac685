//! `pugeye referee --listen`: hears the players during a match in the terminal.

use std::path::{Path, PathBuf};

use anyhow::Result;
use engine::Game;
use engine::judge::Caller;
use engine::session::{Options, Session};
use speech::hearing::{Conversation, HearingSettings, Listener};

use super::hear::{self, Model};
use crate::native::hearing::{LiveListener, Microphone, RecordedListener, SoundFile};

/// A word that starts with the last frame is still heard out.
const LAST_WORD_S: f64 = 1.5;

#[derive(clap::Args)]
pub struct ListenFlags {
    /// Hear the players: "mic", a microphone's number or name, or a sound file that starts with the video
    #[arg(long, value_name = "SOURCE")]
    listen: Option<PathBuf>,
    #[command(flatten)]
    model: Model,
}

impl ListenFlags {
    /// The players then call the goals, unless those were listed.
    pub fn start<G: Game>(&self, options: &mut Options<G>) -> Result<Option<Overhearing>> {
        let Some(source) = &self.listen else { return Ok(None) };
        if !matches!(&options.caller, Caller::List(goals) if !goals.is_empty()) {
            options.caller = Caller::Players;
        }
        let settings = hear::settings();
        let listener = Some(self.open(source, &settings)?);
        Ok(Some(Overhearing { listener, conversation: Conversation::new(settings.own_words) }))
    }

    fn open(&self, source: &Path, settings: &HearingSettings) -> Result<Box<dyn Listener>> {
        if source.exists() || source.extension().is_some() {
            let file = SoundFile::open(source)?;
            return Ok(Box::new(RecordedListener::new(file, Box::new(self.model.load(settings)?))));
        }
        let is_usual = |name: &String| ["default", "mic", "microphone"].contains(&name.to_lowercase().as_str());
        let name = Some(source.to_string_lossy().into_owned()).filter(|name| !is_usual(name));
        // Nothing is downloaded for a microphone that is not there.
        Microphone::open(name.as_deref())?;
        let listener = LiveListener::start(name, Box::new(self.model.load(settings)?))?;
        eprintln!("pugeye: listening to the microphone; no sound is stored or sent");
        Ok(Box::new(listener))
    }
}

pub struct Overhearing {
    /// `None` once it has failed. The match goes on.
    listener: Option<Box<dyn Listener>>,
    conversation: Conversation,
}

impl Overhearing {
    pub fn obey<G: Game>(&mut self, session: &mut Session<G>, referee_speaking: bool, frame_t: f64) {
        let Some(listener) = &mut self.listener else { return };
        match self.conversation.follow(listener.as_mut(), &session.board(), referee_speaking, frame_t) {
            Ok(commands) => {
                for command in commands {
                    session.command(command).unwrap_or_else(|error| session.refuse(&error));
                }
            }
            Err(error) => {
                self.listener = None;
                session.refuse(&error);
            }
        }
    }

    /// The video has ended at `frame_t`.
    pub fn finish<G: Game>(&mut self, session: &mut Session<G>, frame_t: f64) {
        self.obey(session, false, frame_t + LAST_WORD_S);
    }
}
