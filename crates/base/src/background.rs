//! Slow work. A browser has no thread to do it on, so there it waits until the page shows what is being waited for.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

thread_local! {
    static IS_DEFERRED: Cell<bool> = const { Cell::new(false) };
    static WAITING: RefCell<VecDeque<Box<dyn FnOnce()>>> = RefCell::default();
}

/// From now on, this thread's slow work waits for `do_next`.
pub fn defer() {
    IS_DEFERRED.set(true);
}

/// `name` is its thread's. Work that cannot start is dropped.
pub fn in_background(name: &str, work: impl FnOnce() + Send + 'static) {
    if IS_DEFERRED.get() {
        WAITING.with_borrow_mut(|waiting| waiting.push_back(Box::new(work)));
    } else {
        std::thread::Builder::new().name(name.to_owned()).spawn(work).ok();
    }
}

/// Returns whether there was any.
pub fn do_next() -> bool {
    WAITING.with_borrow_mut(VecDeque::pop_front).map(|work| work()).is_some()
}

pub fn is_waiting() -> bool {
    WAITING.with_borrow(|waiting| !waiting.is_empty())
}
