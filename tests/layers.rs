//! Rust allows cycles between modules; this test does not.

use std::fs;
use std::path::{Path, PathBuf};

fn source_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        // A package of its own.
        Ok(_) if path.join("Cargo.toml").exists() => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| source_files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension != "rs") => Vec::new(),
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
    let modules = include_str!("../src/lib.rs")
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    modules.filter(|&module| module != "testing").collect()
}

#[test]
fn imports_run_one_way() {
    let layers = layers();
    for (position, &module) in layers.iter().enumerate() {
        let allowed: &[&str] = match module {
            "check" => &["puzzle"],
            // These know no Sudoku.
            "wording" | "search" | "cnf" | "process" | "sat" => {
                &["names", "wording", "search", "error", "cnf", "process"]
            }
            "direct" => &["names", "puzzle", "search", "candidates"],
            // A front may use anything, and does so by its public name where it has one.
            "cli" | "python" => continue,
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
    for module in layers().into_iter().filter(|module| !["cli", "python"].contains(module)) {
        for (file, code) in code_of(module) {
            for word in ["print!", "println!", "io::stdout", "io::stderr", "process::exit", "clap", "anyhow"]
            {
                assert!(!code.contains(word), "{} uses {word}", file.display());
            }
        }
    }
}

/// A directory's `mod.rs` and its files may know each other, but no two of those files may.
#[test]
fn no_files_import_each_other() {
    let files: Vec<(PathBuf, String)> = layers().into_iter().flat_map(code_of).collect();
    let imports = |from: &PathBuf, code: &str, to: &PathBuf| {
        let name = to.file_stem().unwrap().display().to_string();
        let mut paths = code.split("use super::").skip(1).map(|rest| rest.split(';').next().unwrap());
        from != to
            && from.parent() == to.parent()
            && !from.ends_with("mod.rs")
            && paths.any(|path| match path.strip_prefix('{') {
                Some(list) => list.split([',', '}']).any(|item| item.trim() == name),
                None => path.split("::").next() == Some(&name),
            })
    };
    // Whatever is left when the files that import no other have been taken away is in a cycle.
    let mut left = Vec::from_iter(&files);
    while let Some(leaf) =
        left.iter().position(|(from, code)| !left.iter().any(|(to, _)| imports(from, code, to)))
    {
        left.swap_remove(leaf);
    }
    assert!(left.is_empty(), "{:?}", Vec::from_iter(left.iter().map(|(file, _)| file)));
}

#[test]
fn the_library_names_no_flag() {
    for (file, code) in layers().into_iter().filter(|&module| module != "cli").flat_map(code_of) {
        // These are the outside solvers' flags.
        if file.ends_with("sat/program.rs") {
            continue;
        }
        let flag =
            code.split("--").skip(1).find(|rest| rest.starts_with(|next: char| next.is_ascii_lowercase()));
        assert!(flag.is_none(), "{} names --{:.20}", file.display(), flag.unwrap());
    }
}
