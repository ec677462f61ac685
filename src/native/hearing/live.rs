//! Hears a microphone on a thread of its own, so that the camera never waits for the speech model.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use speech::hearing::{Ear, Heard, Listener, Recogniser, Vocabulary};

use super::Microphone;

/// Sound that has waited this long is passed over, so that a slow computer catches up.
const STALE: Duration = Duration::from_secs(2);

/// Dropping it closes the microphone.
pub struct LiveListener(Arc<Mutex<Shared>>);

struct Shared {
    vocabulary: Arc<Vocabulary>,
    /// `None` while the referee speaks.
    silent_since: Option<Instant>,
    /// One moment, on the sound's clock and on the wall's.
    clock: (f64, Instant),
    heard: Vec<Heard>,
    failure: Option<anyhow::Error>,
}

impl LiveListener {
    /// `name` is as for [`Microphone::open`].
    pub fn start(name: Option<String>, recogniser: Box<dyn Recogniser>) -> Result<Self> {
        let clock = (0.0, Instant::now());
        let shared =
            Shared { vocabulary: Arc::default(), silent_since: Some(clock.1), clock, heard: Vec::new(), failure: None };
        let listener = Self(Arc::new(Mutex::new(shared)));
        let (shared, (opened, outcome)) = (Arc::downgrade(&listener.0), mpsc::channel());
        let work = move || match Microphone::open(name.as_deref()) {
            Ok(microphone) => {
                opened.send(Ok(())).ok();
                if let (Err(error), Some(shared)) = (run(microphone, Ear::new(recogniser), &shared), shared.upgrade()) {
                    locked(&shared).failure = Some(error);
                }
            }
            Err(error) => drop(opened.send(Err(error))),
        };
        thread::Builder::new().name("hearing".into()).spawn(work).context("hearing could not start")?;
        outcome.recv()?.map(|()| listener)
    }
}

fn run(mut microphone: Microphone, mut ear: Ear, shared: &Weak<Mutex<Shared>>) -> Result<()> {
    // In the common pool a word would queue behind the camera's work, and a frame behind a word.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).thread_name(|_| "speech model".into()).build()?;
    loop {
        let (samples, ended) = microphone.read()?;
        let Some(shared) = shared.upgrade() else { return Ok(()) };
        let (vocabulary, speaking) = {
            let shared = locked(&shared);
            (shared.vocabulary.clone(), shared.silent_since.is_none_or(|since| since > ended))
        };
        let heard = pool.install(|| ear.push(&samples, &vocabulary, speaking || ended.elapsed() > STALE))?;
        {
            let mut shared = locked(&shared);
            shared.heard.extend(heard);
            shared.clock = (ear.now_s(), ended);
        }
        pool.install(|| ear.think_ahead(&vocabulary))?;
    }
}

impl Listener for LiveListener {
    fn listen(&mut self, vocabulary: &Vocabulary, referee_speaking: bool, _frame_t: f64) -> Result<Vec<Heard>> {
        let mut shared = locked(&self.0);
        if *shared.vocabulary != *vocabulary {
            shared.vocabulary = Arc::new(vocabulary.clone());
        }
        shared.silent_since = (!referee_speaking).then(|| shared.silent_since.unwrap_or_else(Instant::now));
        shared.failure.take().map_or_else(|| Ok(std::mem::take(&mut shared.heard)), Err)
    }

    fn now_s(&self) -> f64 {
        let (then_s, then) = locked(&self.0).clock;
        then_s + then.elapsed().as_secs_f64()
    }
}

fn locked(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
