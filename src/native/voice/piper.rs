//! A Piper voice: a network that turns espeak-ng's phonemes into natural speech.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use rten::Model;
use rten_tensor::{NdTensor, Tensor};
use serde::Deserialize;

use super::{NaturalVoice, SAMPLE_RATE, espeak, speech};

#[derive(Deserialize)]
struct Config {
    audio: Audio,
    espeak: Espeak,
    inference: Inference,
    phoneme_id_map: HashMap<String, Vec<i32>>,
}

#[derive(Deserialize)]
struct Audio {
    sample_rate: u32,
}

#[derive(Deserialize)]
struct Espeak {
    voice: String,
}

#[derive(Deserialize)]
struct Inference {
    noise_scale: f32,
    length_scale: f32,
    noise_w: f32,
}

pub struct Piper {
    voice: &'static NaturalVoice,
    config: Config,
    model: Model,
}

impl Piper {
    pub fn load(voice: &'static NaturalVoice) -> Result<Self> {
        let load = || {
            let config: Config = serde_json::from_slice(&fs::read(voice.config_path()?)?)?;
            ensure!(config.audio.sample_rate == SAMPLE_RATE, "it has another sample rate");
            Ok(Self { voice, config, model: Model::load_file(voice.model_path()?)? })
        };
        load().with_context(|| damaged(voice))
    }

    pub fn speak(&self, phrase: &str, speed: f32) -> Result<Vec<f32>> {
        let mut phonemes = espeak::phonemes(phrase, &self.config.espeak.voice)?;
        // The mark sets the tune. A comma's is that of a sentence that goes on.
        phonemes.push(speech::ending(phrase).unwrap_or(','));
        self.run(ids(&phonemes, &self.config.phoneme_id_map), speed).with_context(|| damaged(self.voice))
    }

    fn run(&self, ids: Vec<i32>, speed: f32) -> Result<Vec<f32>> {
        let Inference { noise_scale, length_scale, noise_w } = self.config.inference;
        let node = |name| self.model.node_id(name);
        let inputs = vec![
            (node("input_lengths")?, NdTensor::from([ids.len() as i32]).into()),
            (node("input")?, NdTensor::from_data([1, ids.len()], ids).into()),
            (node("scales")?, NdTensor::from([noise_scale, length_scale / speed, noise_w]).into()),
        ];
        let [sound] = self.model.run_n(inputs, [node("output")?], None)?;
        Ok(Tensor::<f32>::try_from(sound).map_err(|error| anyhow!("{error}"))?.into_data())
    }
}

fn damaged(voice: &NaturalVoice) -> String {
    format!("the natural voice is damaged (run `pugeye voice download {}`)", voice.language)
}

/// The network was trained on `^`, the phonemes and `$`, with `_` between each two.
fn ids(phonemes: &str, known: &HashMap<String, Vec<i32>>) -> Vec<i32> {
    let symbols: Vec<&[i32]> =
        format!("^{phonemes}$").chars().filter_map(|symbol| Some(known.get(&symbol.to_string())?.as_slice())).collect();
    symbols.join(known.get("_").map_or(&[][..], Vec::as_slice))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phonemes_are_framed_and_spaced_and_unknown_ones_dropped() {
        let known = [("_", 0), ("^", 1), ("$", 2), ("a", 14), ("ʁ", 94)].map(|(symbol, id)| (symbol.into(), vec![id]));
        assert_eq!(ids("ʁ☃a", &known.into()), [1, 0, 94, 0, 14, 0, 2]);
    }
}
