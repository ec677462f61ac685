//! Sound in, and words out with their time and doubt.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::detector::{Detector, Utterance};
use super::doubt::likeliest;
use super::{SAMPLE_RATE, Vocabulary};

/// A word that follows other talk more closely is part of that talk.
const ALONE_S: f64 = 0.6;
/// It may follow one of the words this closely.
const BETWEEN_WORDS_S: f64 = 0.34;
/// The referee's voice still hangs in the speaker and the room for this long.
const ECHO_S: f64 = 0.3;
const SAME_S: f64 = 0.07;

/// For this long after other talk, a word must be clearer, unless it is this much louder.
const TALK_LINGERS_S: f64 = 8.0;
const OVER_TALK_DB: f32 = 7.0;
/// A voice this little above the room's noise may be a part of it.
const MURMUR_DB: f32 = 11.0;

pub trait Recogniser: Send {
    /// For each word, the logarithm of the chance that the sound is that word and nothing more.
    /// What the chances leave over is "none of them".
    fn weigh(&self, samples: &[f32], vocabulary: &Vocabulary) -> Result<Vec<f32>>;

    /// The sound as text, whether or not it is one of the words.
    fn spell(&self, samples: &[f32], vocabulary: &Vocabulary) -> Result<String>;
}

/// Something that someone other than the referee said.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Heard {
    /// The name of the likeliest word, or `None` for other talk.
    pub word: Option<String>,
    pub sure: bool,
    /// When the voice started and stopped, in seconds of the sound.
    pub t: f64,
    pub end: f64,
}

pub struct Ear {
    recogniser: Box<dyn Recogniser>,
    detector: Detector,
    samples: u64,
    referee_until_s: f64,
    /// When the last word of the vocabulary ended.
    word_until_s: f64,
    /// The end and the peak of each recent utterance that was none of the words.
    talk: Vec<(f64, f32)>,
    ahead: Option<Weighed>,
}

/// An utterance that was weighed before it was known to be over.
struct Weighed {
    t: f64,
    end: f64,
    vocabulary: Vocabulary,
    chances: Vec<f32>,
}

impl Ear {
    pub fn new(recogniser: Box<dyn Recogniser>) -> Self {
        let never = f64::NEG_INFINITY;
        Self {
            recogniser,
            detector: Detector::default(),
            samples: 0,
            referee_until_s: never,
            word_until_s: never,
            talk: Vec::new(),
            ahead: None,
        }
    }

    pub fn recogniser(&self) -> &dyn Recogniser {
        self.recogniser.as_ref()
    }

    /// How much sound has been pushed.
    pub fn now_s(&self) -> f64 {
        self.samples as f64 / f64::from(SAMPLE_RATE)
    }

    /// Whatever is said while the referee speaks is ignored, since it cannot be told from the referee's own words.
    pub fn push(&mut self, samples: &[f32], vocabulary: &Vocabulary, referee_speaking: bool) -> Result<Vec<Heard>> {
        self.samples += samples.len() as u64;
        if referee_speaking {
            self.referee_until_s = self.now_s() + ECHO_S;
        }
        let utterances = self.detector.push(samples)?;
        self.hear(utterances, vocabulary)
    }

    /// Weighs a word while the pause after it is still being waited out. A live listener calls it after each push.
    pub fn think_ahead(&mut self, vocabulary: &Vocabulary) -> Result<()> {
        if let Some(likely) = self.detector.likely()
            && self.may_be_a_word(&likely, vocabulary)
            && self.weighed(&likely, vocabulary).is_none()
        {
            let chances = self.recogniser.weigh(&likely.samples, vocabulary)?;
            self.ahead = Some(Weighed { t: likely.t, end: likely.end, vocabulary: vocabulary.clone(), chances });
        }
        Ok(())
    }

    /// Ends this sound, and starts afresh for another.
    pub fn finish(&mut self, vocabulary: &Vocabulary) -> Result<Vec<Heard>> {
        let last = std::mem::take(&mut self.detector).finish();
        let heard = self.hear(Vec::from_iter(last), vocabulary);
        (self.samples, self.talk, self.ahead) = (0, Vec::new(), None);
        [self.referee_until_s, self.word_until_s] = [f64::NEG_INFINITY; 2];
        heard
    }

    fn hear(&mut self, mut utterances: Vec<Utterance>, vocabulary: &Vocabulary) -> Result<Vec<Heard>> {
        utterances.retain(|utterance| utterance.t > self.referee_until_s);
        utterances.iter().map(|utterance| self.recognise(utterance, vocabulary)).collect()
    }

    fn may_be_a_word(&self, &Utterance { t, end, quiet_before_s, .. }: &Utterance, vocabulary: &Vocabulary) -> bool {
        let next_word = (BETWEEN_WORDS_S..ALONE_S).contains(&(t - self.word_until_s));
        let follows_talk = quiet_before_s < ALONE_S && !next_word && t - self.referee_until_s > ALONE_S;
        t > self.referee_until_s && !follows_talk && end - t <= vocabulary.longest_s()
    }

    fn weighed(&self, utterance: &Utterance, vocabulary: &Vocabulary) -> Option<&[f32]> {
        // The room's noise is measured anew at each frame, which can move a word's ends a little.
        let same = |ahead: &&Weighed| (ahead.t - utterance.t).abs().max((ahead.end - utterance.end).abs()) < SAME_S;
        Some(&self.ahead.as_ref().filter(same).filter(|ahead| ahead.vocabulary == *vocabulary)?.chances)
    }

    fn recognise(&mut self, utterance: &Utterance, vocabulary: &Vocabulary) -> Result<Heard> {
        let &Utterance { t, end, peak_db, room_db, .. } = utterance;
        self.talk.retain(|&(ended, _)| t - ended < TALK_LINGERS_S);
        if !self.may_be_a_word(utterance, vocabulary) {
            return Ok(self.talk(utterance));
        }
        let chances = match self.weighed(utterance, vocabulary) {
            Some(chances) => chances.to_vec(),
            None => self.recogniser.weigh(&utterance.samples, vocabulary)?,
        };
        let amid_talk =
            peak_db < room_db + MURMUR_DB || self.talk.iter().any(|&(_, talk_db)| peak_db < talk_db + OVER_TALK_DB);
        let Some((word, sure)) = likeliest(&chances, vocabulary, amid_talk) else { return Ok(self.talk(utterance)) };
        if sure {
            self.word_until_s = end;
        }
        Ok(Heard { word: Some(word.name.clone()), sure, t, end })
    }

    fn talk(&mut self, &Utterance { t, end, peak_db, .. }: &Utterance) -> Heard {
        self.talk.push((end, peak_db));
        Heard { word: None, sure: false, t, end }
    }
}
