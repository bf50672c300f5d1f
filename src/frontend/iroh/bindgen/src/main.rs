//! `regy-bindgen WASM OUT_DIR`: wasm-bindgen at the locked version, with no CLI to install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, out_dir] = arguments.as_slice() else { bail!("usage: regy-bindgen WASM OUT_DIR") };
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(out_dir)
}
