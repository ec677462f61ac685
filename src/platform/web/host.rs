//! What the page's worker does for the program. `web/page/host.js` is the other side.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    /// Stores a file, or with `None` deletes it.
    pub fn store(path: &str, contents: Option<Vec<u8>>);

    #[wasm_bindgen(js_name = noteDeletion)]
    pub fn note_deletion();

    /// Hands the page something to do, as JSON, with any bytes that go with it.
    pub fn emit(effect: &str, bytes: &[u8]);

    /// Fills `buffer` from the speech model's weights, and returns how many bytes there were.
    #[wasm_bindgen(js_name = readModel)]
    pub fn read_model(start: f64, buffer: &mut [u8]) -> usize;

    /// How far the device's clock was ahead of UTC at that moment.
    #[wasm_bindgen(js_name = utcOffsetS)]
    pub fn utc_offset_s(unix_ms: f64) -> i32;

    #[wasm_bindgen(js_name = reportPanic)]
    pub fn report_panic(message: &str);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    pub fn now_unix_ms() -> f64;
}
