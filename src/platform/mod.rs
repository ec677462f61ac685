//! What the engine, the window and the page need of the computer.

pub mod disk;
#[cfg(not(target_family = "wasm"))]
pub mod native;
pub mod portable;
mod running;
#[cfg(target_family = "wasm")]
pub(crate) mod web;

pub use running::Running;

pub(crate) fn now_unix_s() -> u64 {
    #[cfg(not(target_family = "wasm"))]
    return std::time::SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
    #[cfg(target_family = "wasm")]
    return (web::host::now_unix_ms() / 1000.0) as u64;
}

pub(crate) fn local_time(moment: jiff::Timestamp) -> jiff::civil::DateTime {
    #[cfg(not(target_family = "wasm"))]
    let zone = jiff::tz::TimeZone::system();
    // Asking the browser spares the page a copy of every zone's rules.
    #[cfg(target_family = "wasm")]
    let zone = jiff::tz::Offset::from_seconds(web::host::utc_offset_s(moment.as_millisecond() as f64))
        .unwrap_or(jiff::tz::Offset::UTC);
    zone.to_datetime(moment)
}

/// Does slow work on a thread of this name, or in a browser after the page is drawn. Work that cannot start is dropped.
pub(crate) fn in_background(_name: &str, work: impl FnOnce() + Send + 'static) {
    #[cfg(not(target_family = "wasm"))]
    std::thread::Builder::new().name(_name.to_owned()).spawn(work).ok();
    #[cfg(target_family = "wasm")]
    web::later::add(work);
}
