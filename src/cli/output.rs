//! Where results and messages go.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

/// A message on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// A result and a newline on standard output. Unlike `println!`, it reports a closed pipe.
pub fn say(result: impl Display) -> io::Result<()> {
    io::stdout().write_all(format!("{result}\n").as_bytes())
}

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let attempt = || {
        // A device or a pipe, such as /dev/null, must be written to and not replaced.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return write(&mut std::fs::File::create(path)?);
        }
        // Through a symbolic link, it is the target that is replaced.
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        write(&mut file)?;
        file.commit()
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes to a file, or to standard output if there is none or it is `-`.
pub fn write_to(path: Option<&Path>, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    match path.filter(|&path| path != "-") {
        Some(path) => write_file(path, write),
        None => Ok(write(&mut io::stdout().lock())?),
    }
}
