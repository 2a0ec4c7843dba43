//! Builds the playground as a static page in `target/site`.
//!
//! wasm-bindgen's generator must be the very version that the playground links. As a library in the
//! same lock file it always is, and there is no tool to install.

use std::{error::Error, fs, path::Path, process::Command};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<(), Box<dyn Error>> {
    let playground = Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("no parent folder")?;
    let (target, site) = (playground.join("target"), playground.join("target/site"));
    let mut build = Command::new(env!("CARGO"));
    build.current_dir(playground).args(["build", "--target", TARGET, "--target-dir"]).arg(&target);
    if !build.status()?.success() {
        return Err(format!("the build failed; it needs `rustup target add {TARGET}`").into());
    }
    let module = target.join(TARGET).join("debug/playground.wasm");
    Bindgen::new().input_path(module).web(true)?.remove_name_section(true).generate(&site)?;
    fs::write(site.join("index.html"), include_str!("../index.html"))?;
    println!("Wrote {}. Serve that folder with any web server.", site.display());
    Ok(())
}
