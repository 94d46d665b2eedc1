//! Results go to standard output or to a file, and messages go to standard error.
//!
//! Whoever reads the output may leave early, as `head` does. That is no error, so this module
//! remembers it, and a command asks whether it is worth going on.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::progress;
use crate::base::process::Draft;

static WRITES_UNDER_WAY: AtomicUsize = AtomicUsize::new(0);
static PIPE_CLOSED: OnceLock<Instant> = OnceLock::new();

/// Shows a text's control characters as escapes, so that a terminal does not obey them.
pub fn escaped(text: impl Display) -> String {
    escape_controls(&text.to_string())
}

fn escape_controls(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Writes a message, which may quote anything, to standard error. If that is closed, the message
/// is dropped.
pub fn note(message: impl Display) {
    write_note(&message.to_string());
}

fn write_note(message: &str) {
    let mut lines = String::new();
    for line in message.split('\n') {
        lines += &escape_controls(line);
        lines.push('\n');
    }
    let _ = write_all(io::stderr(), lines.as_bytes());
}

/// Writes a result and a newline to standard output.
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

/// Whether a write to standard output has found that nobody reads it.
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

/// What a callback returns to the loop that called it.
pub fn stop_if(must_stop: bool) -> ControlFlow<()> {
    if must_stop {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

/// Whether some thread is in the middle of a write, which may be blocked.
pub fn is_writing() -> bool {
    WRITES_UNDER_WAY.load(Ordering::Relaxed) > 0
}

fn write_all(stream: impl Write + IsTerminal, bytes: &[u8]) -> io::Result<()> {
    WRITES_UNDER_WAY.fetch_add(1, Ordering::Relaxed);
    let result = progress::write_aside(stream, bytes);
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

/// A function that writes a file's content.
type Content<'a, T = ()> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<T>;

/// Writes a file whole or not at all, and returns what `write` does.
pub fn write_file<T>(path: &Path, write: Content<T>) -> Result<T> {
    replace_file(path, write).with_context(|| format!("cannot write {}", path.display()))
}

/// As [`write_file`], for content that is already in memory.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    write_file(path, &mut |out| out.write_all(text.as_bytes()))
}

/// Writes a draft beside the file, and renames it once it is complete.
fn replace_file<T>(path: &Path, write: Content<T>) -> io::Result<T> {
    // A device or a pipe, such as /dev/null, must be written to and not replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return write(&mut File::create(path)?);
    }
    let mut draft = Draft::of(path)?;
    let written = write(draft.file())?;
    draft.finish(|| Ok(()))?;
    Ok(written)
}

/// Writes to a file, or to standard output if there is no path or it is `-`.
pub fn write_to(path: Option<&Path>, write: Content) -> Result<()> {
    match path {
        Some(path) if path != "-" => write_file(path, write),
        _ => Ok(write(&mut UntilClosed)?),
    }
}

/// Makes a directory and its parents, unless they are there already.
pub fn create_directory(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Standard output for text that carries no verdict, and so can end as soon as nobody reads it.
struct UntilClosed;

impl Write for UntilClosed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_all(io::stdout(), bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
