//! The one job of the `wasm-bindgen` program that the package needs. Built from the same lock file as the bindings,
//! it always has their version, and there is nothing to install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: glue MODULE FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("hnefi")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
