//! `pugeye hear`: picks out spoken words in sound files.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use base::folders;
use base::language::Language;
use engine::journal::to_the_millisecond;
use household::settings::Settings;
use serde_json::{Value, json};
use speech::hearing::{self, Ear, Heard, HearingSettings, Vocabulary, Whisper};
use speech::voice::Download;

use super::interrupted;
use super::terminal::download_with_bar;
use crate::native::hearing::{SoundFile, SpeechModel};

#[derive(clap::Args)]
pub struct Args {
    /// Sound files: WAV, FLAC, MP3, Ogg, M4A, AIFF, or a video
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    /// The language that is spoken
    #[arg(long, default_value = "en", ignore_case = true)]
    language: Language,
    /// The words to listen for [default: the six dogs' colours]
    #[arg(long, value_delimiter = ',', value_name = "WORDS")]
    words: Vec<String>,
    #[command(flatten)]
    model: Model,
}

/// Which speech model hears.
#[derive(clap::Args)]
pub struct Model {
    /// A folder with a Whisper model to hear with [default: whisper-base, 291 MB, downloaded the first time]
    #[arg(long = "model", value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Model {
    pub fn load(&self, settings: &HearingSettings) -> Result<Whisper> {
        let chosen = self.folder.as_deref().or(settings.folder.as_deref());
        if chosen.is_none() && !SpeechModel.is_downloaded() {
            let (megabytes, folder) = (SpeechModel.size_bytes() / 1_000_000, SpeechModel.folder()?);
            eprintln!("pugeye: downloading the speech model ({megabytes} MB, once) into {}", folder.display());
            download_with_bar(hearing::BASE.name, &SpeechModel)
                .context("hearing needs its model (or give a folder that holds one as --model)")?;
        }
        crate::native::hearing::load_model(chosen)
    }
}

/// The model and the taught words that were chosen in the window.
pub fn settings() -> HearingSettings {
    let settings =
        folders::config().and_then(|folder| Settings::load(&folder.join(Settings::FILE_NAME), &games::listed()));
    let settings = settings.inspect_err(|error| eprintln!("pugeye: hearing goes on without the settings: {error:#}"));
    settings.ok().flatten().map(|settings| settings.hearing).unwrap_or_default()
}

/// A file that cannot be read does not stop the others, but fails the command.
pub fn run(args: Args) -> Result<()> {
    let settings = settings();
    let colors = hearing::colors(args.language);
    let words = if args.words.is_empty() { &colors[..] } else { &args.words };
    let vocabulary = Vocabulary::of(args.language, words, &settings.own_words);
    ensure!(!vocabulary.words.is_empty(), "--words has no word: list some, as in --words red,blue");

    let (mut ear, mut failures) = (None, Vec::new());
    for path in args.files.iter().take_while(|_| !interrupted()) {
        let heard = match (SoundFile::open(path), &mut ear) {
            (Ok(file), Some(ear)) => hear(file, ear, &vocabulary),
            (Ok(file), none) => hear(file, none.insert(Ear::new(Box::new(args.model.load(&settings)?))), &vocabulary),
            (Err(error), _) => Err(error),
        };
        let file = path.to_string_lossy();
        match heard {
            _ if interrupted() => {}
            Ok(heard) if args.json => {
                println!("{}", json!({ "file": file, "words": Vec::from_iter(heard.iter().map(fields)) }));
            }
            Ok(heard) if heard.is_empty() => println!("{file}\n  none of the words"),
            Ok(heard) => println!("{file}{}", String::from_iter(heard.iter().map(row))),
            Err(error) => {
                if args.json {
                    println!("{}", json!({ "file": file, "error": format!("{error:#}") }));
                }
                failures.push(format!("{error:#}"));
            }
        }
    }
    if failures.is_empty() { Ok(()) } else { bail!(failures.join("; ")) }
}

fn hear(mut file: SoundFile, ear: &mut Ear, vocabulary: &Vocabulary) -> Result<Vec<Heard>> {
    let mut heard = Vec::new();
    let mut read_all = || {
        while !interrupted()
            && let Some(samples) = file.read()?
        {
            heard.extend(ear.push(&samples, vocabulary, false)?);
        }
        anyhow::Ok(())
    };
    // The ear starts afresh after a damaged file too.
    let last = read_all().and(ear.finish(vocabulary))?;
    Ok(heard.into_iter().chain(last).filter(|heard| heard.word.is_some()).collect())
}

fn fields(Heard { word, sure, t, end }: &Heard) -> Value {
    json!({ "word": word, "t": to_the_millisecond(*t), "sure": sure, "end": to_the_millisecond(*end) })
}

fn row(Heard { word, sure, t, .. }: &Heard) -> String {
    format!("\n  {t:.2} s  {}{}", word.as_deref().unwrap_or_default(), if *sure { "" } else { " (unsure)" })
}
