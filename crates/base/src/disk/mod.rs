//! Files: the computer's own, or in a browser those that the page keeps.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "computer.rs")]
mod files;

pub use files::*;

pub fn read(path: &std::path::Path) -> std::io::Result<Vec<u8>> {
    read_start(path, u64::MAX)
}
