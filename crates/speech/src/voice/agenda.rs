//! Keeps a voice up with the play: what to say next, how briefly, and what to carry over when a call comes too soon.
//! It makes no sound and reads no clock, so any voice can follow it.

use std::collections::VecDeque;
use std::sync::Arc;

use base::language::{Language, Rank, Sentence};
use engine::narrator::{CUE_S, Name, Occasion, PAUSE_S, Utterance, time_to_say_s};
use serde::Serialize;

use super::pace::Pace;
use super::{Piece, pronounce};

/// It brings espeak-ng's English to about the rate that its makers chose.
const HASTE: f32 = 1.2;
/// Older news than this much speech would only keep the voice behind.
const MOST_CARRIED_S: f64 = 4.0;
/// A score that has been cut off this often is given up.
const MOST_TRIES: u8 = 2;

/// One sentence, ready for a voice.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Speech {
    /// As it is written.
    pub text: String,
    pub pieces: Vec<Piece>,
    pub language: Language,
    /// It multiplies the voice's speed.
    pub haste: f32,
    pub rank: Rank,
    /// Which utterance it belongs to, counted from 0.
    pub utterance: usize,
}

#[derive(Debug, Default)]
pub struct Agenda {
    /// The first is under way.
    queue: VecDeque<Planned>,
    pace: Pace,
    utterances: usize,
}

#[derive(Debug)]
struct Planned {
    item: Item,
    speech: Speech,
    /// An estimate.
    ends_s: f64,
}

#[derive(Debug)]
struct Item {
    sentence: Sentence,
    language: Language,
    occasion: Occasion,
    names: Arc<[Name]>,
    utterance: usize,
    tries: u8,
    /// Later news has been said before it.
    was_put_off: bool,
}

/// From the fullest to the quickest.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
enum Manner {
    Whole,
    Short,
    Hurried,
    /// Hurried, and with no extras.
    Bare,
}

impl Agenda {
    /// Returns whether the sentence under way is to be cut off. `speed` is the voice's, with 1 as the usual.
    pub fn add(&mut self, utterance: Utterance, now_s: f64, speed: f32) -> bool {
        let Utterance { sentences, language, cue, occasion, names } = utterance;
        if sentences.is_empty() {
            return false;
        }
        let (names, utterance) = (Arc::<[Name]>::from(names), self.utterances);
        self.utterances += 1;
        let item = |sentence| Item {
            sentence,
            language,
            occasion,
            names: names.clone(),
            utterance,
            tries: 0,
            was_put_off: false,
        };
        let new: Vec<_> = sentences.into_iter().map(item).collect();

        let was_speaking = !self.queue.is_empty();
        let under_way = self.queue.pop_front_if(|first| first.is_finished_despite(occasion, now_s));
        let is_cut = was_speaking && under_way.is_none();
        if let Some(cut) = self.queue.front_mut().filter(|_| is_cut) {
            cut.item.tries += 1;
        }
        let waiting = self.queue.drain(..).map(|planned| planned.item);
        let carried = waiting.filter(|item| item.outlasts(occasion, &new)).collect();
        let items = in_order(carried, new, occasion, speed);

        let after_cue_s = now_s + if cue.is_some() { CUE_S } else { 0.0 };
        let mut at_s = under_way.as_ref().map_or(after_cue_s, |first| first.ends_s.max(now_s + PAUSE_S));
        let left_s = self.pace.room_s(occasion, now_s) - (at_s - now_s);
        let fits = |manner: &Manner| {
            let pressing = items.iter().filter(|item| item.utterance == utterance || !item.is_a_score());
            pressing.map(|item| item.length_s(*manner, speed)).sum::<f64>() <= left_s
        };
        let is_behind = items.iter().any(|item| item.utterance != utterance && item.sentence.rank == Rank::Needed);
        let fullest = if is_behind && occasion != Occasion::Finale { Manner::Short } else { Manner::Whole };
        let manners = [Manner::Whole, Manner::Short, Manner::Hurried].into_iter();
        let manner = manners.filter(|&manner| manner >= fullest).find(fits).unwrap_or(Manner::Bare);

        self.queue.extend(under_way);
        let (sooner, later): (Vec<_>, Vec<_>) =
            items.into_iter().partition(|item| manner == Manner::Whole || !item.is_a_score());
        for item in sooner.into_iter().chain(later).filter(|item| !item.words(manner).is_empty()) {
            at_s += item.length_s(manner, speed);
            self.queue.push_back(Planned { speech: item.speech(manner), item, ends_s: at_s });
        }
        is_cut
    }

    /// The sentence that is being said, or is to be begun at once.
    pub fn current(&self) -> Option<&Speech> {
        self.queue.front().map(|planned| &planned.speech)
    }

    /// The one after it, for a voice that needs time to prepare.
    pub fn upcoming(&self) -> Option<&Speech> {
        self.queue.get(1).map(|planned| &planned.speech)
    }

    /// The current sentence has been said.
    pub fn finish(&mut self) {
        self.queue.pop_front();
    }

    pub fn clear(&mut self) {
        self.queue.clear();
    }
}

/// What is still needed of the old news, then the new, and then the old turn and scores and the rest of a lesson.
fn in_order(carried: Vec<Item>, new: Vec<Item>, news: Occasion, speed: f32) -> Vec<Item> {
    let can_wait = |item: &Item| match (news, item.sentence.rank) {
        (Occasion::Step, _) => false,
        // Or a child who keeps tapping would never hear the lesson.
        (Occasion::Reply, _) => !item.was_put_off,
        (Occasion::Hint, _) if item.is_taught() => false,
        (_, rank) => matches!(rank, Rank::Turn | Rank::Score(_) | Rank::Teaching),
    };
    let (mut after, mut before): (Vec<_>, Vec<_>) = carried.into_iter().partition(can_wait);
    after.iter_mut().for_each(|item| item.was_put_off = true);
    let is_backlog = |item: &&Item| item.sentence.rank == Rank::Needed && !item.is_taught();
    while let Some(oldest) = before.iter().find(is_backlog).map(|item| item.utterance)
        && before.iter().filter(is_backlog).map(|item| item.length_s(Manner::Bare, speed)).sum::<f64>() > MOST_CARRIED_S
    {
        // Half of a call would mislead.
        before.retain(|item| item.utterance != oldest);
    }
    before.into_iter().chain(new).chain(after).collect()
}

impl Planned {
    fn is_finished_despite(&self, news: Occasion, now_s: f64) -> bool {
        match (news, self.item.sentence.rank) {
            (Occasion::Step, _) => self.item.occasion != Occasion::Hint,
            (Occasion::Lesson, Rank::Needed) => true,
            (_, Rank::Needed | Rank::Turn) | (Occasion::Reply, Rank::Teaching) if self.item.is_taught() => true,
            // It gives way to one call, but is not begun a third time.
            (_, Rank::Teaching) if self.item.tries > 0 => true,
            (Occasion::Reply | Occasion::Lesson, _) => false,
            (_, Rank::Needed | Rank::Turn) => true,
            (Occasion::Hint, _) => self.item.is_taught(),
            // To start it again would take longer than to end it.
            (_, Rank::Score(_)) => self.ends_s - now_s < 2.0 * PAUSE_S,
            (_, Rank::Teaching | Rank::Passing | Rank::Extra) => false,
        }
    }
}

impl Item {
    fn is_a_score(&self) -> bool {
        matches!(self.sentence.rank, Rank::Score(_))
    }

    fn is_taught(&self) -> bool {
        matches!(self.occasion, Occasion::Step | Occasion::Lesson)
    }

    fn outlasts(&self, news: Occasion, new: &[Self]) -> bool {
        let is_up_to_date = new.iter().all(|item| item.sentence.rank != self.sentence.rank);
        match (news, self.sentence.rank) {
            (_, Rank::Needed) | (Occasion::Reply, Rank::Teaching) if self.is_taught() => true,
            (Occasion::Reply | Occasion::Lesson, Rank::Turn) if self.is_taught() => is_up_to_date,
            (Occasion::Step, rank) if rank != Rank::Turn => self.occasion != Occasion::Hint,
            (Occasion::Lesson, Rank::Teaching) => is_up_to_date,
            (Occasion::Reply | Occasion::Lesson, _) => false,
            (_, Rank::Needed) => true,
            (Occasion::Finale, _) => false,
            (_, Rank::Teaching) => true,
            (_, Rank::Turn) => is_up_to_date,
            (_, Rank::Score(_)) => is_up_to_date && self.tries < MOST_TRIES,
            (_, Rank::Passing | Rank::Extra) => news == Occasion::Hint && self.is_taught(),
        }
    }

    fn words(&self, manner: Manner) -> &str {
        match manner {
            Manner::Whole => &self.sentence.text,
            Manner::Bare if self.sentence.rank == Rank::Extra => "",
            _ => &self.sentence.short,
        }
    }

    fn length_s(&self, manner: Manner, speed: f32) -> f64 {
        time_to_say_s(self.words(manner), self.language) / f64::from(speed * manner.haste())
    }

    fn speech(&self, manner: Manner) -> Speech {
        let text = self.words(manner);
        Speech {
            text: text.to_owned(),
            pieces: pronounce::pieces(text, self.language, &self.names),
            language: self.language,
            haste: manner.haste(),
            rank: self.sentence.rank,
            utterance: self.utterance,
        }
    }
}

impl Manner {
    fn haste(self) -> f32 {
        if self >= Self::Hurried { HASTE } else { 1.0 }
    }
}
