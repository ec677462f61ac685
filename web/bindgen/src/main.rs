//! `bindgen WASM FOLDER` writes the module that a page loads, with its JavaScript and its types.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else { bail!("usage: bindgen WASM FOLDER") };
    Bindgen::new()
        .input_path(wasm)
        .out_name("pugeye")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .omit_default_module_path(false)
        .generate(folder)
}
