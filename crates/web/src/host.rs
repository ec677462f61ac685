//! What the page's worker does for the program. `web/page/host.js` is the other side.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    /// Hands the page something to do, as JSON, with any bytes that go with it.
    pub fn emit(effect: &str, bytes: &[u8]);

    /// Fills `buffer` from the speech model's weights, and returns how many bytes there were.
    #[wasm_bindgen(js_name = readModel)]
    pub fn read_model(start: f64, buffer: &mut [u8]) -> usize;

    #[wasm_bindgen(js_name = reportPanic)]
    pub fn report_panic(message: &str);
}
