//! Writes the JavaScript and the types for a WebAssembly file into a folder, with the module as `core.wasm.xz`.
//!
//! Many static hosts do not compress WebAssembly, and gzip would leave it half as large again.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let [file, folder] = &arguments[..] else {
        return Err("give a WebAssembly file and a folder".into());
    };
    Bindgen::new()
        .input_path(file)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?;

    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    // WebAssembly is not aligned to words.
    options.lzma_options.pb = 0;
    let mut packed = XzWriter::new(File::create(folder.join("core.wasm.xz"))?, options)?;
    packed.write_all(&fs::read(folder.join("hexcgt_web_bg.wasm"))?)?;
    packed.finish()?;
    Ok(())
}
