//! `pugeye referee`: referees a game from a camera or a recording, in the terminal.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::{interrupted, progress_bar};
use crate::calibration::Profile;
use crate::journal::{Entrant, Keeping, Setup};
use crate::narrator::{Detail, Language, Narration};
use crate::referee::Caller;
use crate::rules::{Dog, GameKind};
use crate::session::{self, Announcement, Options, Session};
use crate::source::{self, Delivery, Source};
use crate::tracking;
use crate::voice::{self, Voice, VoiceSettings};

const LAST_WORDS: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub struct Args {
    /// dog-rush or tongues-out
    #[arg(long)]
    game: GameKind,
    /// A profile from `pugeye calibrate`
    #[arg(long, value_name = "FILE")]
    calibration: Option<PathBuf>,
    /// A camera's number or name, a stream's URL, a video file or a folder of frames
    #[arg(long)]
    source: String,
    /// In turn order, each with the clock position where their arm enters the picture: Ana@6,Ben@9
    #[arg(long, required = true, value_delimiter = ',', value_name = "NAME@SEAT")]
    players: Vec<Entrant>,
    /// Dog Rush: the colour called at each drop, void ones included [default: the referee calls]
    #[arg(long, value_delimiter = ',', value_name = "COLORS")]
    calls: Vec<Dog>,
    /// Dog Rush: the dogs in play [default: all six]
    #[arg(long, value_delimiter = ',', value_name = "COLORS")]
    dogs: Vec<Dog>,
    /// Dog Rush house rule: players who start with 2 or 3 bones, as in Ana=3
    #[arg(long, value_delimiter = ',', value_name = "NAME=BONES")]
    head_start: Vec<String>,
    /// Dog Rush house rule: the touch game, with this long for each drop
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, default_missing_value = "30")]
    touch: Option<u16>,
    /// Dog Rush: save a picture and a clip of each round here
    #[arg(long, value_name = "DIR")]
    evidence: Option<PathBuf>,
    /// Tongues Out!: a matching pug is taken from an opponent's parklet
    #[arg(long)]
    steal: bool,
    /// Makes the referee's own calls the same each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the match to this file, or go on with the match that is in it
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// The player from whose seat the pugs' places are named [default: the first]
    #[arg(long, value_name = "NAME")]
    listener: Option<String>,
    #[command(flatten)]
    output: Output,
}

/// How a match is told.
#[derive(clap::Args)]
pub struct Output {
    /// Print one line of JSON for each event, in place of the narration
    #[arg(long)]
    pub json: bool,
    #[arg(long, default_value = "en", ignore_case = true)]
    language: Language,
    #[arg(long, default_value = "normal", ignore_case = true)]
    detail: Detail,
    /// Say the narration aloud
    #[arg(long)]
    speak: bool,
    /// Write each utterance here as a WAV file
    #[arg(long, value_name = "DIR")]
    speak_to: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let mut setup = args.setup()?;
    let listener = args.listener.as_deref().map(|name| player_called(name, &setup)).transpose()?.unwrap_or(0);
    let profile = Profile::open(args.game, args.calibration.as_deref())?;
    let source = source::open(&args.source)?;
    setup.recording_ms = source.duration_s().map(|seconds| (seconds * 1000.0) as u64);
    let tracker = tracking::start(&profile)?;
    let options = Options {
        profile,
        keeping: args.journal.map_or(Keeping::Nowhere, Keeping::File),
        caller: Caller::List(args.calls),
        narration: Narration { listener, ..args.output.narration() },
        evidence: args.evidence,
        ..Options::new(setup)
    };
    args.output.follow(Session::start(options, Some(tracker))?, source)
}

impl Args {
    fn setup(&self) -> Result<Setup> {
        let dog_rush = self.game == GameKind::DogRush;
        let for_this_game = [
            ("--calls", dog_rush || self.calls.is_empty()),
            ("--dogs", dog_rush || self.dogs.is_empty()),
            ("--head-start", dog_rush || self.head_start.is_empty()),
            ("--touch", dog_rush || self.touch.is_none()),
            ("--evidence", dog_rush || self.evidence.is_none()),
            ("--steal", !dog_rush || !self.steal),
        ];
        for (flag, fits) in for_this_game {
            ensure!(fits, "{flag} is not for {}: leave it out", self.game);
        }
        let mut setup = Setup { touch_s: self.touch, steal: self.steal, ..Setup::new(self.game, self.players.clone()) };
        setup.seed = self.seed.unwrap_or(setup.seed);
        if !self.dogs.is_empty() {
            setup.dogs.clone_from(&self.dogs);
        }
        for head_start in &self.head_start {
            let parsed = head_start.rsplit_once('=').and_then(|(name, bones)| Some((name, bones.trim().parse().ok()?)));
            let (name, bones) = parsed.context("write a head start as a name and 1 to 3 bones, such as Ana=3")?;
            setup.head_starts.push((player_called(name, &setup)?, bones));
        }
        setup.check()?;
        Ok(setup)
    }
}

fn player_called(name: &str, setup: &Setup) -> Result<usize> {
    let found = setup.players.iter().position(|player| player.is_called(name));
    found.with_context(|| format!("nobody is called {name}: use a name from --players"))
}

impl Output {
    pub fn narration(&self) -> Narration {
        Narration { language: self.language, detail: self.detail, listener: 0 }
    }

    /// Whether something is asked for that only the terminal does.
    pub fn needs_terminal(&self) -> bool {
        self.json || self.speak_to.is_some()
    }

    /// Referees until someone wins, the source ends or Ctrl-C is pressed.
    pub fn follow(&self, mut session: Session, mut source: Box<dyn Source>) -> Result<()> {
        if let Some(folder) = &self.speak_to {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {} (choose another place)", folder.display()))?;
        }
        if self.speak {
            // Speech cannot keep up with a recording that runs flat out.
            source = Box::new(source::Paced::new(source));
        }
        let length = source.duration_s();
        let bar = length.map_or_else(ProgressBar::hidden, |seconds| progress_bar("Refereeing", seconds as u64));
        let voice = self.speak.then(|| Voice::start(VoiceSettings::default()));
        let mut utterances = 0;
        loop {
            let announcements = session.take_announcements();
            if !announcements.is_empty() {
                utterances += 1;
                bar.suspend(|| self.tell(&announcements, utterances, voice.as_ref()))?;
            }
            if session.winner().is_some() || session.has_ended() || interrupted() {
                break;
            }
            let delivery = source.read()?;
            match &delivery {
                Delivery::Frame(frame) => bar.set_position(frame.t as u64),
                Delivery::Ended => session.give_up_question(),
                Delivery::Interrupted(_) => {}
            }
            session.receive(delivery)?;
        }
        if let Some(voice) = voice.filter(|_| !interrupted()) {
            voice.finish(LAST_WORDS);
        }
        let unsaved = session.book().unsaved();
        unsaved
            .map_or(Ok(()), |cause| anyhow::bail!("the journal lacks the last calls ({cause}): free some disk space"))
    }

    fn tell(&self, announcements: &[Announcement], number: usize, voice: Option<&Voice>) -> Result<()> {
        for announcement in announcements {
            let line = if self.json { announcement.json.to_string() } else { announcement.text.clone() };
            writeln!(io::stdout(), "{line}")?;
        }
        if let Some(voice) = voice {
            session::speak(voice, announcements);
            voice.take_notice().into_iter().for_each(|notice| eprintln!("pugeye: {notice}"));
        }
        if let (Some(folder), Some((text, language, cue))) = (&self.speak_to, session::utterance(announcements)) {
            let path = folder.join(format!("{number:04}.wav"));
            voice::write_wav(&path, &text, language.tag(), cue, &VoiceSettings::default())?;
        }
        Ok(())
    }
}
