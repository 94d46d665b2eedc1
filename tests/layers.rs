//! Rust allows cycles between modules; this test does not.

use std::fs;
use std::path::{Path, PathBuf};

fn source_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| source_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|file| file.exists())),
    }
}

/// Each file of a module with its code, less comments and tests.
fn code_of(module: &str) -> Vec<(PathBuf, String)> {
    let files = source_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
    assert!(!files.is_empty(), "no source for {module}");
    let code = |file: &PathBuf| {
        let text = fs::read_to_string(file).unwrap();
        let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        product.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    let is_product = |file: &&PathBuf| !file.ends_with("tests.rs") && !file.ends_with("recipes.rs");
    files.iter().filter(is_product).map(|file| (file.clone(), code(file))).collect()
}

/// The modules in the order in which `lib.rs` lists them.
fn layers() -> Vec<&'static str> {
    let modules =
        include_str!("../src/lib.rs").lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    modules.filter(|&module| module != "testing").collect()
}

#[test]
fn imports_run_one_way() {
    let layers = layers();
    for (position, &module) in layers.iter().enumerate() {
        let allowed: &[&str] = match module {
            "check" => &["puzzle"],
            // These know no Sudoku.
            "search" | "cnf" | "process" | "sat" => &["names", "search", "cnf", "process"],
            "direct" => &["puzzle", "search", "candidates"],
            _ => &layers,
        };
        for (file, code) in code_of(module) {
            for path in code.split("crate::").skip(1) {
                let used = path
                    .split(|character: char| !character.is_alphanumeric() && character != '_')
                    .next()
                    .unwrap();
                let is_below = layers[..position].contains(&used) && allowed.contains(&used);
                assert!(used == module || is_below, "{} imports {used:?}", file.display());
            }
        }
    }
}

#[test]
fn only_the_command_line_prints_exits_or_sees_clap() {
    for module in layers().into_iter().filter(|&module| module != "cli") {
        for (file, code) in code_of(module) {
            for word in ["print!", "println!", "io::stdout", "io::stderr", "process::exit", "clap", "anyhow"]
            {
                assert!(!code.contains(word), "{} uses {word}", file.display());
            }
        }
    }
}
