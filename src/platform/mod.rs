//! What the engine and the window need of the computer.

pub(crate) mod disk;
#[cfg(not(target_family = "wasm"))]
pub mod native;
pub mod portable;
mod running;

pub use running::Running;

pub(crate) fn now_unix_s() -> u64 {
    std::time::SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}
