//! Where results and messages go.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::progress;
use crate::base::process::{Leftover, Tracked};

static WRITES_UNDER_WAY: AtomicUsize = AtomicUsize::new(0);
static PIPE_CLOSED: OnceLock<Instant> = OnceLock::new();

/// Somebody else's text with its control characters shown as escapes, which no terminal obeys.
pub fn escaped(text: impl Display) -> String {
    let shown = |character: char| {
        if character.is_control() {
            character.escape_default().to_string()
        } else {
            character.into()
        }
    };
    text.to_string().chars().map(shown).collect()
}

/// A message on standard error, which may quote anything. If that is closed, it is dropped.
pub fn note(message: impl Display) {
    let lines: String = message
        .to_string()
        .split('\n')
        .map(|line| escaped(line) + "\n")
        .collect();
    let _ = write_all(io::stderr(), lines.as_bytes());
}

/// A result and a newline on standard output.
pub fn say(result: impl Display) -> io::Result<()> {
    print(format!("{result}\n").as_bytes())
}

/// Writes to standard output. A closed pipe is no error, so that the command goes on to its exit code.
pub fn print(bytes: &[u8]) -> io::Result<()> {
    match write_all(io::stdout(), bytes) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            PIPE_CLOSED.get_or_init(Instant::now);
            Ok(())
        }
        result => result,
    }
}

pub fn is_closed() -> bool {
    PIPE_CLOSED.get().is_some()
}

/// Whether a command that judges a series of puzzles should stop, as nobody reads its answers. It goes
/// on for a moment, so that its exit code does not depend on a race with the reader.
pub fn is_abandoned() -> bool {
    const GRACE: Duration = Duration::from_millis(500);
    PIPE_CLOSED
        .get()
        .is_some_and(|closed| closed.elapsed() > GRACE)
}

pub fn is_writing() -> bool {
    WRITES_UNDER_WAY.load(Ordering::Relaxed) > 0
}

fn write_all(stream: impl Write + IsTerminal, bytes: &[u8]) -> io::Result<()> {
    WRITES_UNDER_WAY.fetch_add(1, Ordering::Relaxed);
    let result = progress::aside(stream, |stream| stream.write_all(bytes));
    WRITES_UNDER_WAY.fetch_sub(1, Ordering::Relaxed);
    result
}

/// Standard output, as [`print`] writes to it.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        print(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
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
        let make = || {
            tempfile::Builder::new()
                .prefix(".sudolab-")
                .make_in(target.with_file_name(""), create)
        };
        let mut draft = Tracked::new(make, |draft| Leftover::Path(draft.path().into()))?;
        if let Ok(old) = target.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        write(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        Ok(draft.finish(|draft| draft.persist(target)).map(drop)?)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes to a file, or to standard output if there is none or it is `-`.
pub fn write_to(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    match path.filter(|&path| path != "-") {
        Some(path) => write_file(path, write),
        None => Ok(write(&mut UntilClosed)?),
    }
}

/// For output that carries no verdict, and so can end as soon as nobody reads it.
struct UntilClosed;

impl Write for UntilClosed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_all(io::stdout(), bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
