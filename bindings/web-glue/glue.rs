//! Writes the JavaScript and the types through which the page calls its WebAssembly.
//!
//! It stands in for the `wasm-bindgen` command, which takes minutes to install and must be of the
//! very version of the crate. Here, Cargo sees to that.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder, name] = &Vec::from_iter(env::args_os())[..] else {
        bail!("usage: glue MODULE.wasm FOLDER NAME");
    };
    Bindgen::new()
        .input_path(module)
        .out_name(&name.to_string_lossy())
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
