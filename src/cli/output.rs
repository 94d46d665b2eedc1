//! Where results and messages go.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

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
            return write(&mut File::create(path)?);
        }
        // Through a symbolic link, it is the target that is replaced.
        let target = path.canonicalize().unwrap_or(path.into());
        let create = |draft: &Path| File::create_new(draft);
        let mut draft =
            tempfile::Builder::new().prefix(".sudolab-").make_in(target.with_file_name(""), create)?;
        if let Ok(old) = target.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        write(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(target).map(drop)?)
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
