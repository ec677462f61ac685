//! A recording that the browser has been asked for, and the screen that waits for it.

use std::sync::mpsc::Sender;

use anyhow::Result;
use base::fault::Fault;
use household::class::recording;
use screens::Job;
use speech::hearing::Lesson;

/// A new request leaves an older one unanswered.
#[derive(Default)]
pub enum Recorder {
    #[default]
    Idle,
    Name(Sender<Result<Option<Vec<u8>>>>),
    Word(Sender<Result<Lesson>>),
}

impl Recorder {
    pub fn ask<T>(&mut self, kind: fn(Sender<Result<T>>) -> Self) -> Job<T> {
        let (answer, job) = Job::answered_later();
        *self = kind(answer);
        job
    }

    pub fn recorded(&mut self, bytes: &[u8], rate_hz: u32) {
        let samples = Vec::from_iter(bytes.as_chunks().0.iter().map(|&sample| f32::from_ne_bytes(sample)));
        if let Self::Name(answer) = std::mem::take(self) {
            answer.send(recording::name_in(&samples, rate_hz)).ok();
        }
    }

    pub fn taught(&mut self, lesson: Lesson) {
        if let Self::Word(answer) = std::mem::take(self) {
            answer.send(Ok(lesson)).ok();
        }
    }

    pub fn fail(&mut self) {
        match std::mem::take(self) {
            Self::Idle => {}
            Self::Name(answer) => drop(answer.send(Err(Fault::BrowserNoMicrophone.into()))),
            Self::Word(answer) => drop(answer.send(Err(Fault::BrowserNoMicrophone.into()))),
        }
    }
}
