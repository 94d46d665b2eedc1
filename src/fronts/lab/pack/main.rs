//! Builds the library as WebAssembly, and writes the lab's page with that inside it.

#[path = "../../../formats/browser/mod.rs"]
mod browser;
#[path = "../page/mod.rs"]
mod page;

/// The page's module looks for `browser` at the path that it has in the library.
mod formats {
    pub(crate) use crate::browser;
}

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let file = PathBuf::from(
        env::args_os()
            .nth(1)
            .context("name the file to write, such as lab.html")?,
    );
    let mut bound = Bindgen::new()
        .input_path(compile()?)
        .no_modules(true)?
        .remove_name_section(true)
        .generate_output()?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&bound.wasm_mut().emit_wasm())?;
    let library = format!(
        r#"<script id="wasm" type="text/plain">{}</script><script id="worker" type="text/plain">{}{}</script>"#,
        BASE64_STANDARD.encode(packed.finish()?),
        bound.js(),
        include_str!("../page/worker.js"),
    );
    let page = page::page(&library);
    fs::write(&file, &page).with_context(|| format!("cannot write {}", file.display()))?;
    println!("{}: {:.1} MB", file.display(), page.len() as f64 / 1e6);
    Ok(())
}

fn compile() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../..");
    // `fast` uses vectors, and some searches recurse once for each cell.
    let flags = r#"["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"]"#;
    let status = Command::new(env!("CARGO"))
        .current_dir(&root)
        .args(
            "rustc --release --locked --lib --crate-type cdylib --no-default-features --features web"
                .split(' '),
        )
        .args(["--target", TARGET, "--target-dir", "target/web"])
        .args(["--config", &format!("target.{TARGET}.rustflags={flags}")])
        .status()?;
    ensure!(
        status.success(),
        "the library did not build; if the target is missing, run: rustup target add {TARGET}"
    );
    Ok(root
        .join("target/web")
        .join(TARGET)
        .join("release/sudolab.wasm"))
}
