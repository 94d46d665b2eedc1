//! A line at a terminal that shows that a long command is alive, and how far it has come.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};

/// A command that prints this often, or ends this soon, needs no other sign of life.
const QUIET: Duration = Duration::from_millis(600);

static DONE: AtomicU64 = AtomicU64::new(0);
static LINE: Mutex<Option<Line>> = Mutex::new(None);

struct Line {
    /// Dropping the spinner erases it from the terminal.
    shown: Option<ProgressBar>,
    quiet_since: Instant,
}

impl Line {
    fn hidden() -> Self {
        Self {
            shown: None,
            quiet_since: Instant::now(),
        }
    }

    fn draw(&mut self, doing: &str, elapsed: Duration) {
        if self.quiet_since.elapsed() <= QUIET {
            return;
        }
        let mut message = format!("{doing}: {} s", elapsed.as_secs());
        let done = DONE.load(Ordering::Relaxed);
        if done > 0 {
            message += &format!(", {done} done");
        }
        let spinner = self.shown.get_or_insert_with(|| {
            ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear)
        });
        spinner.set_message(message);
        spinner.tick();
    }
}

/// Shows the line until [`stop`], if standard error is a terminal. `doing` is as in "solving".
pub fn start(doing: &'static str) {
    if !io::stderr().is_terminal() {
        return;
    }
    let start = Instant::now();
    *lock_line() = Some(Line::hidden());
    // If the thread cannot start, the work goes on as well without it.
    let _ = thread::Builder::new().spawn(move || redraw_until_stopped(doing, start));
}

fn redraw_until_stopped(doing: &str, start: Instant) {
    loop {
        match lock_line().as_mut() {
            Some(line) => line.draw(doing, start.elapsed()),
            None => return,
        }
        thread::sleep(Duration::from_millis(100));
    }
}

/// Counts puzzles that are finished.
pub fn add(done: usize) {
    DONE.fetch_add(done as u64, Ordering::Relaxed);
}

/// Erases the line for good.
pub fn stop() {
    *lock_line() = None;
}

/// As [`stop`], but without waiting for a write that may never end.
pub fn erase() {
    if let Ok(mut line) = LINE.try_lock() {
        *line = None;
    }
}

/// Writes to a stream while the line is neither being drawn nor in the way.
pub fn write_aside(mut stream: impl Write + IsTerminal, bytes: &[u8]) -> io::Result<()> {
    let mut line = lock_line();
    if line.is_some() && stream.is_terminal() {
        *line = Some(Line::hidden());
    }
    stream.write_all(bytes)
}

fn lock_line() -> MutexGuard<'static, Option<Line>> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}
