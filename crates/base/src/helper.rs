//! A second worker, for a platform that has no threads. It takes one job at a time, and nobody ever waits for it:
//! whoever needs an answer that is not back works it out.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use image::RgbImage;

use crate::GameId;

/// What a game wants worked out from a picture, in its own words.
pub struct Job {
    pub game: GameId,
    pub order: String,
    pub image: Arc<RgbImage>,
}

/// It is set once the job is back, to `None` if that failed.
pub type Ticket = Arc<OnceLock<Option<String>>>;

enum Helper {
    Idle,
    /// The job is here until the platform has fetched it.
    Busy(Option<Job>, Ticket),
}

thread_local! {
    static HELPER: RefCell<Option<Helper>> = const { RefCell::new(None) };
}

/// From now on, this thread's jobs are left for `fetch`.
pub fn hire() {
    HELPER.set(Some(Helper::Idle));
}

pub fn is_idle() -> bool {
    HELPER.with_borrow(|helper| matches!(helper, Some(Helper::Idle)))
}

/// `None` if no helper is idle. The job is then not written out at all.
pub fn hand_over(job: impl FnOnce() -> Option<Job>) -> Option<Ticket> {
    let (job, ticket) = (is_idle().then(job)??, Ticket::default());
    HELPER.set(Some(Helper::Busy(Some(job), ticket.clone())));
    Some(ticket)
}

pub fn fetch() -> Option<Job> {
    HELPER.with_borrow_mut(|helper| if let Some(Helper::Busy(job, _)) = helper { job.take() } else { None })
}

/// Of the job that was fetched last.
pub fn deliver(answer: Option<String>) {
    if let Some(Helper::Busy(_, ticket)) = HELPER.replace(Some(Helper::Idle)) {
        ticket.get_or_init(|| answer);
    }
}
