//! The date and the time of day.

#[cfg(not(target_family = "wasm"))]
pub fn now_s() -> f64 {
    std::time::SystemTime::UNIX_EPOCH.elapsed().map_or(0.0, |since| since.as_secs_f64())
}

#[cfg(target_family = "wasm")]
pub fn now_s() -> f64 {
    browser::now_unix_ms() / 1000.0
}

pub fn now_unix_s() -> u64 {
    now_s() as u64
}

pub fn local_time(moment: jiff::Timestamp) -> jiff::civil::DateTime {
    #[cfg(not(target_family = "wasm"))]
    let zone = jiff::tz::TimeZone::system();
    // Asking the browser spares the page a copy of every zone's rules.
    #[cfg(target_family = "wasm")]
    let zone = jiff::tz::Offset::from_seconds(browser::utc_offset_s(moment.as_millisecond() as f64))
        .unwrap_or(jiff::tz::Offset::UTC);
    zone.to_datetime(moment)
}

#[cfg(target_family = "wasm")]
mod browser {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(raw_module = "../host.js")]
    extern "C" {
        #[wasm_bindgen(js_name = utcOffsetS)]
        pub fn utc_offset_s(unix_ms: f64) -> i32;
    }

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = Date, js_name = now)]
        pub fn now_unix_ms() -> f64;
    }
}
