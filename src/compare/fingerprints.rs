//! Fingerprints of what can change while its name stays the same: a formula, a program, a script.
//!
//! A run's header keeps them, so that its records are never joined by those of a changed contender.

use std::collections::BTreeMap;
use std::env;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use sha2::{Digest, Sha256};

use crate::base::wording::printable;
use crate::sat::cnf::Formula;

/// A SHA-256 for each name.
pub type Fingerprints = BTreeMap<String, String>;

pub fn hexadecimal(hasher: Sha256) -> String {
    hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

pub fn of_formula(name: &str, formula: &Formula) -> Fingerprints {
    let mut hasher = Sha256::new();
    for clause in formula.clauses() {
        for number in clause
            .iter()
            .map(|lit| i64::from(lit.to_dimacs()))
            .chain([0])
        {
            hasher.update(number.to_le_bytes());
        }
    }
    Fingerprints::from([(printable(name), hexadecimal(hasher))])
}

/// The program, and each file that its arguments name.
pub fn of_command(program: &str, arguments: &[String]) -> Fingerprints {
    let mut fingerprints = Fingerprints::new();
    if let Some(fingerprint) = find_program(program).and_then(|path| of_file(&path)) {
        fingerprints.insert(printable(program), fingerprint);
    }
    for path in files_named_by(arguments) {
        if let Some(fingerprint) = of_file(&path) {
            fingerprints.insert(printable(&path.to_string_lossy()), fingerprint);
        }
    }
    fingerprints
}

/// An engine of your own is compiled into the program that is running.
pub fn of_this_program() -> Fingerprints {
    static FINGERPRINT: OnceLock<Option<String>> = OnceLock::new();
    let fingerprint = FINGERPRINT.get_or_init(|| of_file(&env::current_exe().ok()?));
    fingerprint
        .iter()
        .map(|fingerprint| ("the program that holds it".into(), fingerprint.clone()))
        .collect()
}

fn find_program(program: &str) -> Option<PathBuf> {
    let directories = if program.contains(std::path::is_separator) {
        vec![PathBuf::new()]
    } else {
        env::split_paths(&env::var_os("PATH")?).collect()
    };
    let names = [
        program.to_string(),
        format!("{program}{}", env::consts::EXE_SUFFIX),
    ];
    let mut paths = directories
        .iter()
        .flat_map(|directory| names.iter().map(|name| directory.join(name)));
    paths.find(|path| path.is_file())
}

/// Paths that may or may not exist.
fn files_named_by(arguments: &[String]) -> Vec<PathBuf> {
    // A name may be only a part of an argument, as in `sh -c 'python3 main.py'` or `config=my.toml`.
    let is_divider = |character: char| character.is_whitespace() || "=<;|&".contains(character);
    let parts = arguments
        .iter()
        .flat_map(|argument| argument.split(is_divider))
        .filter(|part| !part.is_empty());
    let mut words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let mut outputs = Vec::new();
    let mut is_redirected = false;
    for part in parts {
        if is_redirected {
            outputs.push(part)
        } else {
            words.push(part)
        }
        is_redirected = part.ends_with('>');
    }
    // What a program writes is no part of it.
    let is_a_log = |word: &str| [".log", ".err"].iter().any(|ending| word.ends_with(ending));
    words.retain(|word| !outputs.contains(word) && !is_a_log(word));

    let mut paths: Vec<PathBuf> = words.iter().map(PathBuf::from).collect();
    // An interpreter adds the ending itself, as in `java -cp out Main` or `python3 -m solver`.
    let directories = words.iter().map(Path::new).filter(|path| path.is_dir());
    for directory in directories.chain([Path::new("")]) {
        for word in &words {
            let stem = word.replace('.', "/");
            paths.extend(
                ["class", "py", "js"].map(|ending| directory.join(format!("{stem}.{ending}"))),
            );
        }
    }
    paths.sort();
    paths.dedup();
    paths
}

/// Returns `None` for anything but a plain file, since reading a pipe or a device might never end.
fn of_file(path: &Path) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    let mut file = BufReader::new(File::open(path).ok()?);
    let mut hasher = Sha256::new();
    loop {
        let bytes = file.fill_buf().ok()?;
        if bytes.is_empty() {
            return Some(hexadecimal(hasher));
        }
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
}
