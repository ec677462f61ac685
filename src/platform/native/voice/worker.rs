//! The voice's thread.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;

use super::speech::Synthesizer;
use super::{Playout, Speaker, VoiceSettings, locked};
use crate::fault::Cause;

/// An unplugged device reports errors without pause until it is let go.
const DEVICE_CHECK: Duration = Duration::from_millis(500);

pub enum Order {
    Set(VoiceSettings),
    Say { call: u64, text: String, language: String },
}

/// Every notice so far, and how many of them have been taken.
#[derive(Clone, Default)]
pub struct Notices(Arc<Mutex<(Vec<Cause>, usize)>>);

impl Notices {
    pub fn add(&self, notice: Cause) {
        let (all, _) = &mut *locked(&self.0);
        if !all.contains(&notice) {
            all.push(notice);
        }
    }

    pub fn take(&self) -> Option<Cause> {
        let (all, taken) = &mut *locked(&self.0);
        all.get(*taken).cloned().inspect(|_| *taken += 1)
    }

    fn check<T>(&self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.add(error.into())).ok()
    }
}

pub fn run(mut speaker: impl Speaker, orders: &Receiver<Order>, playout: &Playout, notices: &Notices) {
    let mut synthesizer = Synthesizer::new(VoiceSettings::default());
    let mut last_call = 0;
    loop {
        match orders.recv_timeout(DEVICE_CHECK) {
            Ok(Order::Set(settings)) => {
                synthesizer.set(settings);
                if notices.check(speaker.connect(playout)).is_some() {
                    synthesizer.warm_up(|| playout.is_busy());
                }
            }
            Ok(Order::Say { call, text, language }) if playout.is_current(call) => {
                last_call = call;
                if notices.check(speaker.connect(playout)).is_none() {
                    playout.abandon(call);
                    continue;
                }
                for phrase in synthesizer.phrases(&text, &language).into_iter().take_while(|_| playout.is_current(call))
                {
                    let natural = notices.check(synthesizer.speak(&phrase, &language));
                    let samples = natural.or_else(|| synthesizer.speak_plainly(&phrase, &language).ok());
                    playout.append(call, samples.unwrap_or_default());
                }
                playout.end_call(call);
            }
            Err(RecvTimeoutError::Timeout) if !speaker.is_connected() => playout.abandon(last_call),
            Err(RecvTimeoutError::Disconnected) => return,
            _ => {}
        }
    }
}
