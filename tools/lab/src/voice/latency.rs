//! Measures the time from a call to its first spoken sample, for espeak-ng and for each downloaded voice.
//! The sound card's own buffer comes on top.

use std::io::Write;
use std::sync::mpsc::{self, Sender};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use pugeye::native::voice::{NaturalVoice, Playout, Speaker, Voice};
use speech::voice::{Download, VoiceSettings};

/// No two begin alike, so that none is spoken from memory.
const CALLS: [(&str, &[&str]); 2] = [
    (
        "en",
        &[
            "Red dog!",
            "Ana rolled red and yellow.",
            "Green! That is a match.",
            "Ben pulled first, on the blue dog.",
            "Too close to call. Who pulled first?",
            "It is Maya's turn.",
            "Leo wins with four bones!",
            "Sofia has three pugs and Ben has two.",
            "Put the pug back where it was and pass the dice.",
        ],
    ),
    ("fr", &["Chien rouge !", "Ana a lancé rouge et jaune.", "Ben a tiré le premier, sur le chien bleu."]),
];

struct Microphone(Sender<Playout>);

impl Speaker for Microphone {
    fn connect(&mut self, playout: &Playout) -> Result<()> {
        let _ = self.0.send(playout.clone());
        Ok(())
    }

    fn is_connected(&mut self) -> bool {
        true
    }
}

pub fn run(out: &mut dyn Write) -> Result<()> {
    for (language, calls) in CALLS {
        measure("espeak-ng", false, language, calls, out)?;
        let natural = NaturalVoice::of(language)?;
        if natural.is_downloaded() {
            measure(natural.name, true, language, calls, out)?;
        }
    }
    Ok(())
}

fn measure(name: &str, natural: bool, language: &str, calls: &[&str], out: &mut dyn Write) -> Result<()> {
    let (sender, playouts) = mpsc::channel();
    let voice = Voice::start_on(VoiceSettings { natural, ..Default::default() }, || Microphone(sender));
    let playout = playouts.recv()?;
    let start_up_ms = time_call(&voice, &playout, "Hello.", language)?;
    let mut times_ms =
        calls.iter().map(|call| time_call(&voice, &playout, call, language)).collect::<Result<Vec<_>>>()?;
    times_ms.sort_unstable();
    let (median, worst) = (times_ms[times_ms.len() / 2], times_ms[times_ms.len() - 1]);
    writeln!(
        out,
        "{name}, {language}: median {median} ms, worst {worst} ms, {start_up_ms} ms straight after starting"
    )?;
    Ok(())
}

fn time_call(voice: &Voice, playout: &Playout, text: &str, language: &str) -> Result<u128> {
    let (start, mut first_sound) = (Instant::now(), None);
    voice.say(text, language, None);
    while voice.is_speaking() {
        sleep(Duration::from_millis(1));
        let mut buffer = [0.0; 4096];
        playout.fill(&mut buffer);
        if buffer.iter().any(|&sample| sample != 0.0) {
            first_sound.get_or_insert(start.elapsed());
        }
    }
    match (first_sound, voice.take_notice()) {
        (Some(delay), None) => Ok(delay.as_millis()),
        (_, notice) => bail!(notice.map_or_else(|| format!("\"{text}\" made no sound"), |notice| notice.to_string())),
    }
}
