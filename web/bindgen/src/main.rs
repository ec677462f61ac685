//! `bindgen WASM FOLDER` writes the module that a page loads, with its JavaScript and its types. It is written twice:
//! `relaxed.wasm` with fused multiply-adds, and `plain.wasm` for browsers without them, which saves compiling it again.

mod lowering;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;
use wasmparser::{Validator, WasmFeatures};

fn main() -> Result<()> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else { bail!("usage: bindgen WASM FOLDER") };
    let (mut bindgen, folder) = (Bindgen::new(), Path::new(folder));
    bindgen.input_path(wasm).out_name("pugeye").web(true)?.typescript(true).remove_name_section(true);
    let mut output = bindgen.generate_output()?;
    lowering::rewrite(output.wasm_mut(), lowering::exact_extreme);
    output.emit(folder)?;
    fs::rename(folder.join("pugeye_bg.wasm"), folder.join("relaxed.wasm"))?;

    lowering::rewrite(output.wasm_mut(), lowering::unfused);
    let plain = output.wasm_mut().emit_wasm();
    let without_it = WasmFeatures::default() - WasmFeatures::RELAXED_SIMD;
    Validator::new_with_features(without_it).validate_all(&plain).context("the plain build is not plain")?;
    Ok(fs::write(folder.join("plain.wasm"), plain)?)
}
