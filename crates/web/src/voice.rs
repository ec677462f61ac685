//! Hands the agenda's sentences to the browser's voice, one at a time.

use clap::ValueEnum;
use engine::narrator::{Cue, Utterance};
use household::class::recording;
use speech::voice::{Agenda, Piece, SAMPLE_RATE, VoiceSettings, tune};
use zerocopy::IntoBytes;

use crate::protocol::{Effect, Outbox, Phrase};

pub struct Voice {
    pub settings: VoiceSettings,
    pub may_go_online: bool,
    outbox: Outbox,
    agenda: Agenda,
    /// That of the last sentence that was begun, by which the end of one that was cut off is told from it.
    number: u64,
}

impl Voice {
    pub fn new(outbox: Outbox) -> Self {
        for cue in Cue::value_variants() {
            outbox.emit(&Effect::Sound { name: &format!("{cue:?}"), rate: SAMPLE_RATE }, tune(*cue).as_bytes());
        }
        Self { settings: VoiceSettings::default(), may_go_online: false, outbox, agenda: Agenda::default(), number: 0 }
    }

    pub fn announce(&mut self, utterance: Utterance) {
        if let Some(cue) = utterance.cue {
            self.outbox.emit(&Effect::Cue { name: &format!("{cue:?}"), volume: self.settings.volume }, &[]);
        }
        let was_silent = self.agenda.current().is_none() && !utterance.sentences.is_empty();
        if self.agenda.add(utterance, base::clock::now_s(), self.settings.speed) || was_silent {
            self.speak();
        }
    }

    pub fn has_spoken(&mut self, number: u64) {
        if number == self.number && self.agenda.current().is_some() {
            self.agenda.finish();
            self.speak();
        }
    }

    /// With nothing left to say, it only cuts off.
    fn speak(&mut self) {
        let (VoiceSettings { speed, volume, .. }, speech) = (self.settings.clone(), self.agenda.current());
        let phrases =
            speech.map(|speech| phrases(&speech.pieces, speech.language.tag(), &self.outbox)).unwrap_or_default();
        self.number += 1;
        let rate = speed * speech.map_or(1.0, |speech| speech.haste);
        self.outbox
            .emit(&Effect::Speak { number: self.number, phrases, rate, volume, online: self.may_go_online }, &[]);
    }
}

fn phrases(pieces: &[Piece], own_language: &str, outbox: &Outbox) -> Vec<Phrase> {
    let plain =
        |text: &str| Phrase { text: text.to_owned(), language: own_language.to_owned(), otherwise: None, sound: None };
    let of = |(index, piece): (usize, &Piece)| match piece {
        Piece::Words(text) => vec![plain(text)],
        Piece::Foreign { text, language, respelt } => {
            vec![Phrase { language: language.to_string(), otherwise: Some(respelt.clone()), ..plain(text) }]
        }
        Piece::Recording { path, otherwise } => match recording::read(path) {
            Ok((samples, rate)) => {
                let name = format!("name {index}");
                outbox.emit(&Effect::Sound { name: &name, rate }, samples.as_bytes());
                vec![Phrase { sound: Some(name), ..plain("") }]
            }
            Err(_) => phrases(otherwise, own_language, outbox),
        },
    };
    pieces.iter().enumerate().flat_map(of).collect()
}
