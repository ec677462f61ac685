//! The voice with no speaker: its sound as samples or as WAV files.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};
use engine::narrator::Utterance;
use speech::voice::{Agenda, SAMPLE_RATE, Speech, VoiceSettings};

use super::speech::Synthesizer;

pub struct Studio {
    settings: VoiceSettings,
    synthesizer: Synthesizer,
    agenda: Agenda,
}

impl Studio {
    pub fn new(settings: &VoiceSettings) -> Self {
        let settings = settings.in_range();
        Self { synthesizer: Synthesizer::new(settings.clone()), settings, agenda: Agenda::default() }
    }

    /// One sentence, with the pause after it.
    pub fn sound(&mut self, speech: &Speech) -> Result<Vec<f32>> {
        let phrases = self.synthesizer.phrases(speech);
        let sounds = phrases.iter().map(|phrase| self.synthesizer.speak(phrase, speech));
        Ok(sounds.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Writes what a voice would set out to say at `now_s`, which is briefer if the last utterances came quickly.
    pub fn write(&mut self, path: &Path, utterance: Utterance, now_s: f64) -> Result<()> {
        let mut samples = utterance.cue.map(::speech::voice::tune).unwrap_or_default();
        self.agenda.add(utterance, now_s, self.settings.speed);
        while let Some(speech) = self.agenda.current().cloned() {
            self.agenda.finish();
            samples.extend(self.sound(&speech)?);
        }
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut wav = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut wav, spec)?;
        for sample in samples {
            writer.write_sample((sample * self.settings.volume * f32::from(i16::MAX)) as i16)?;
        }
        writer.finalize()?;
        base::storage::replace(path, wav.get_ref())
            .with_context(|| format!("cannot write {} (choose another place)", path.display()))
    }
}
