//! espeak-ng, which is run as a program because it is under the GPL.

use std::io::Write;
use std::process::Stdio;
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};

use super::SAMPLE_RATE;
use crate::native::system::Program;

/// Slower than espeak-ng's own 175, for small children.
const WORDS_A_MINUTE: f32 = 150.0;
const FRENCH_WORDS_A_MINUTE: f32 = 135.0;
/// Far clearer than espeak-ng's own French, but not free software, so the user has to install it.
const MBROLA_FRENCH: &str = "mb-fr4";

pub fn speak(text: &str, language: &str, speed: f32) -> Result<Vec<f32>> {
    match language {
        "en" => speak_as("en-us", text, WORDS_A_MINUTE * speed, 0),
        "fr" if has_clear_french() => speak_as(MBROLA_FRENCH, text, FRENCH_WORDS_A_MINUTE * speed, 0),
        // Its words run together unless they are set apart.
        "fr" => speak_as("fr", text, FRENCH_WORDS_A_MINUTE * speed, 2),
        other => speak_as(other, text, WORDS_A_MINUTE * speed, 0),
    }
}

/// A name in another script, by the voice of its language.
pub fn speak_foreign(name: &str, language: &str, speed: f32) -> Result<Vec<f32>> {
    match language {
        // Its Hebrew has no vowels but those that are written.
        "he" => bail!("espeak-ng cannot read Hebrew"),
        // The plain `cmn` reads its own pinyin as English.
        "zh" => speak(name, "cmn-latn-pinyin", speed),
        // It would sound a feminine ending as t.
        "ar" => speak(&name.replace('ة', "ا"), language, speed),
        _ => speak(name, language, speed),
    }
}

/// Whether MBROLA and its French voice are installed.
pub fn has_clear_french() -> bool {
    static WORKS: OnceLock<bool> = OnceLock::new();
    *WORKS.get_or_init(|| speak_as(MBROLA_FRENCH, "a", WORDS_A_MINUTE, 0).is_ok_and(|sound| !sound.is_empty()))
}

/// `word_gap` is in hundredths of a second.
fn speak_as(voice: &str, text: &str, words_a_minute: f32, word_gap: u8) -> Result<Vec<f32>> {
    let wav = run(text, voice, &["--stdout", "-s", &format!("{words_a_minute:.0}"), "-g", &word_gap.to_string()])?;
    let reader = hound::WavReader::new(wav.as_slice()).context("espeak-ng made no sound: reinstall it")?;
    ensure!(reader.spec().sample_rate == SAMPLE_RATE, "espeak-ng's voice \"{voice}\" is not supported: use en or fr");
    // On a pipe the header cannot state the length, so the samples end in an error.
    Ok(reader.into_samples::<i16>().map_while(Result::ok).map(|sample| f32::from(sample) / 32768.0).collect())
}

/// The text in IPA, without punctuation.
pub fn phonemes(text: &str, voice: &str) -> Result<String> {
    Ok(without_language_marks(&String::from_utf8_lossy(&run(text, voice, &["-q", "--ipa"])?)))
}

/// A borrowed word comes as `(en)fˈʊtbɔːl(fr)`.
fn without_language_marks(ipa: &str) -> String {
    let sounds: String = ipa.split(['(', ')']).step_by(2).collect();
    sounds.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn run(text: &str, voice: &str, options: &[&str]) -> Result<Vec<u8>> {
    let mut child = Program::Espeak
        .command()
        .args(["-v", voice, "-b", "1", "--stdin"])
        .args(options)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|_| Program::Espeak.missing())?;
    if let Some(mut input) = child.stdin.take() {
        // If it has quit already, its exit status says so.
        let _ = writeln!(input, "{text}");
    }
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "espeak-ng cannot speak the language \"{voice}\": use en or fr, or reinstall it");
    Ok(output.stdout)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_borrowed_word_loses_its_marks() {
        assert_eq!(without_language_marks(" lə (en)fˈʊtbɔːl(fr)\nʁˈuʒ\n"), "lə fˈʊtbɔːl ʁˈuʒ");
    }
}
