//! `pugeye voice`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use base::language::Language;
use engine::narrator::{Cue, Utterance};
use speech::voice::{Download, VoiceSettings};

use super::terminal::download_with_bar;
use crate::native::voice;
use crate::native::voice::{NATURAL_VOICES, NaturalVoice, Studio, Voice};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Show which voice each language uses
    List,
    /// Download a natural voice (63 MB, from huggingface.co) and use it from now on
    Download {
        /// en or fr
        #[arg(default_value = "en")]
        language: String,
    },
    /// Delete a natural voice and go back to the plain one
    Remove {
        /// en or fr
        #[arg(default_value = "en")]
        language: String,
    },
    /// Speak a sentence
    Say(Say),
}

#[derive(clap::Args)]
struct Say {
    text: String,
    /// en or fr
    #[arg(long, default_value = "en")]
    language: String,
    /// A sound to play first
    #[arg(long, ignore_case = true)]
    cue: Option<Cue>,
    #[command(flatten)]
    manner: Manner,
    /// Write a WAV file instead of playing
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
}

/// How the voice speaks.
#[derive(clap::Args)]
pub struct Manner {
    /// The voice's speed, from 0.5 to 2 [default: 1]
    #[arg(long, value_parser = |text: &str| between(text, 0.5, 2.0))]
    speed: Option<f32>,
    /// The voice's volume, from 0 to 1 [default: 1]
    #[arg(long, value_parser = |text: &str| between(text, 0.0, 1.0))]
    volume: Option<f32>,
    /// Use espeak-ng even if a natural voice is downloaded
    #[arg(long)]
    plain: bool,
}

impl Manner {
    pub fn settings(&self) -> VoiceSettings {
        self.over(&VoiceSettings::default())
    }

    /// The usual settings, but for what the flags change.
    pub fn over(&self, usual: &VoiceSettings) -> VoiceSettings {
        VoiceSettings {
            natural: usual.natural && !self.plain,
            speed: self.speed.unwrap_or(usual.speed),
            volume: self.volume.unwrap_or(usual.volume),
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    match args.task.unwrap_or(Task::List) {
        Task::List => NATURAL_VOICES.iter().for_each(show),
        Task::Download { language } => download(NaturalVoice::of(&language)?)?,
        Task::Remove { language } => {
            let voice = NaturalVoice::of(&language)?;
            voice.remove()?;
            show(voice);
        }
        Task::Say(args) => say(args)?,
    }
    Ok(())
}

fn show(voice: &NaturalVoice) {
    let NaturalVoice { language, name, .. } = voice;
    if voice.is_downloaded() {
        println!("{language}: the natural voice {name}");
    } else {
        let megabytes = voice.size_bytes() / 1_000_000;
        let plain = match *language {
            "fr" if voice::has_clear_french() => "espeak-ng with MBROLA",
            "fr" => "espeak-ng, which is much clearer with the package mbrola-fr4",
            _ => "espeak-ng",
        };
        println!("{language}: {plain} (`pugeye voice download {language}` gets a natural voice of {megabytes} MB)");
    }
}

fn download(voice: &NaturalVoice) -> Result<()> {
    download_with_bar(voice.name, voice)?;
    show(voice);
    Ok(())
}

fn say(args: Say) -> Result<()> {
    let language = NaturalVoice::of(&args.language)?.language;
    let settings = args.manner.settings();
    let utterance =
        Utterance { cue: args.cue, ..Utterance::plain(&args.text, Language::named(language).unwrap_or_default()) };
    if let Some(path) = args.wav {
        return Studio::new(&settings).write(&path, utterance, 0.0);
    }
    let voice = Voice::start(settings);
    voice.announce(utterance);
    voice.finish(Duration::from_secs(600));
    match voice.take_notice() {
        Some(notice) => bail!(notice),
        None => Ok(()),
    }
}

fn between(text: &str, low: f32, high: f32) -> Result<f32, String> {
    let number = text.replace(',', ".").parse().ok();
    number.filter(|number| (low..=high).contains(number)).ok_or_else(|| format!("use a number from {low} to {high}"))
}
