//! Tells a match in the terminal as it is played: in lines, aloud, or in WAV files.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use base::language::Language;
use base::source::{Delivery, Paced, Source};
use engine::Game;
use engine::narrator::{Detail, Narration};
use engine::session::{self, Announcement, Session};
use indicatif::ProgressBar;

use super::listen::Overhearing;
use super::terminal::printable;
use super::voice::Manner;
use super::{interrupted, progress_bar};
use crate::native::system::Awake;
use crate::native::voice::{Studio, Voice};

const LAST_WORDS: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub struct Commentary {
    /// Print one line of JSON for each event, in place of the narration
    #[arg(long)]
    json: bool,
    /// The language of the narration
    #[arg(long, default_value = "en", ignore_case = true)]
    language: Language,
    /// How much the narration says
    #[arg(long, default_value = "normal", ignore_case = true)]
    detail: Detail,
    /// Say the narration aloud
    #[arg(long)]
    speak: bool,
    /// Write each utterance here as a WAV file
    #[arg(long, value_name = "DIR")]
    speak_to: Option<PathBuf>,
    #[command(flatten)]
    pub manner: Manner,
}

impl Commentary {
    pub fn narration(&self) -> Narration {
        Narration { language: self.language, detail: self.detail, listener: 0 }
    }

    /// Whether something is asked for that only the terminal does.
    pub fn needs_terminal(&self) -> bool {
        self.json || self.speak_to.is_some()
    }

    /// Referees until someone wins, the source ends or Ctrl-C is pressed.
    pub fn follow<G: Game>(&self, session: Session<G>, source: Box<dyn Source>) -> Result<()> {
        self.follow_with(session, source, None)
    }

    pub fn follow_with<G: Game>(
        &self,
        mut session: Session<G>,
        mut source: Box<dyn Source>,
        mut players: Option<Overhearing>,
    ) -> Result<()> {
        let mut wav_paths = self.speak_to.as_deref().map(free_wav_paths).transpose()?;
        if self.speak {
            // Speech cannot keep up with a recording that runs flat out.
            source = Box::new(Paced::new(source));
        }
        let _awake = source.is_live().then(Awake::hold);
        let length = source.duration_s();
        let bar = length.map_or_else(ProgressBar::hidden, |seconds| progress_bar("Refereeing", seconds as u64));
        let voice = self.speak.then(|| Voice::start(self.manner.settings()));
        let (mut studio, mut t) = (Studio::new(&self.manner.settings()), 0.0);
        loop {
            let announcements = session.take_announcements();
            if let Some(utterance) = session::speech(&announcements) {
                bar.suspend(|| self.print(&announcements))?;
                voice.iter().for_each(|voice| voice.announce(utterance.clone()));
                if let Some(path) = wav_paths.as_mut().and_then(Iterator::next) {
                    studio.write(&path, utterance, t)?;
                }
            }
            if let Some((beep, voice)) = session.take_beep().zip(voice.as_ref()) {
                voice.announce(beep);
            }
            pass_on_notices(voice.as_ref(), &bar);
            if session.winner().is_some() || session.has_ended() || interrupted() {
                break;
            }
            let delivery = source.read()?;
            match &delivery {
                Delivery::Frame(frame) => t = frame.t,
                Delivery::Ended => {
                    players.iter_mut().for_each(|players| players.finish(&mut session, t));
                    session.give_up_question();
                }
                Delivery::Interrupted(_) => {}
            }
            bar.set_position(t as u64);
            session.receive(delivery)?;
            let speaking = voice.as_ref().is_some_and(Voice::is_speaking);
            players.iter_mut().for_each(|players| players.obey(&mut session, speaking, t));
        }
        if let Some(voice) = voice.filter(|_| !interrupted()) {
            voice.finish_unless(LAST_WORDS, interrupted);
            pass_on_notices(Some(&voice), &bar);
        }
        match session.book().unsaved() {
            Some(cause) => bail!("the journal lacks the last calls ({cause}): check its disk"),
            None => Ok(()),
        }
    }

    fn print<G: Game>(&self, announcements: &[Announcement<G>]) -> Result<()> {
        for announcement in announcements {
            let line = if self.json { announcement.json.to_string() } else { announcement.text.clone() };
            writeln!(io::stdout(), "{}", printable(&line))?;
        }
        Ok(())
    }
}

fn pass_on_notices(voice: Option<&Voice>, bar: &ProgressBar) {
    while let Some(notice) = voice.and_then(Voice::take_notice) {
        bar.suspend(|| eprintln!("pugeye: {notice}"));
    }
}

/// A resumed match must not write over what was said before.
fn free_wav_paths(folder: &Path) -> Result<impl Iterator<Item = PathBuf>> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {} (choose another place)", folder.display()))?;
    Ok((1_u32..).map(|number| folder.join(format!("{number:04}.wav"))).filter(|path| !path.exists()))
}
