//! The voice's thread.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use base::fault::Cause;
use speech::voice::Speech;

use super::speech::Synthesizer;
use super::{Playout, SAMPLE_RATE, Speaker, VoiceSettings, locked};

/// An unplugged device reports errors without pause until it is let go.
const DEVICE_CHECK: Duration = Duration::from_millis(500);
const POLL: Duration = Duration::from_millis(5);
/// The next sentence is begun within the pause that ends this one.
const LEAD_SAMPLES: usize = SAMPLE_RATE as usize / 20;

pub enum Order {
    Set(VoiceSettings),
    /// There is something new on the agenda.
    Speak,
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
    loop {
        // It is read first, so that settings which were sent before it apply to it.
        let current = playout.current();
        match orders.recv_timeout(if current.is_some() { Duration::ZERO } else { DEVICE_CHECK }) {
            Ok(Order::Set(settings)) => {
                synthesizer.set(settings);
                if notices.check(speaker.connect(playout)).is_some() {
                    synthesizer.warm_up(|| playout.is_busy());
                }
            }
            Ok(Order::Speak) => {
                if notices.check(speaker.connect(playout)).is_none() {
                    playout.hush();
                }
            }
            Err(RecvTimeoutError::Timeout) if !speaker.is_connected() && current.is_none() => playout.drop_sound(),
            Err(RecvTimeoutError::Timeout) => {
                let Some((sentence, speech)) = current else { continue };
                say(sentence, &speech, &mut synthesizer, playout, notices);
                while playout.left_of(sentence).is_some_and(|left| left > LEAD_SAMPLES) && speaker.is_connected() {
                    thread::sleep(POLL);
                }
                playout.finish(sentence);
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Makes the sound of a sentence, and while that plays, the sound of the next.
fn say(sentence: u64, speech: &Speech, synthesizer: &mut Synthesizer, playout: &Playout, notices: &Notices) {
    let is_current = |_: &_| playout.left_of(sentence).is_some();
    for phrase in synthesizer.phrases(speech).into_iter().take_while(is_current) {
        let chosen = notices.check(synthesizer.speak(&phrase, speech));
        playout
            .append(sentence, chosen.or_else(|| synthesizer.speak_plainly(&phrase, speech).ok()).unwrap_or_default());
    }
    if let Some(next) = playout.upcoming()
        && let Some(opening) = synthesizer.phrases(&next).into_iter().find(is_current)
    {
        // The synthesiser remembers it, and a failure is reported in its turn.
        let _ = synthesizer.speak(&opening, &next);
    }
}
