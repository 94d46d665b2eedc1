//! A line at a terminal that shows that a long command is alive, and how far it has come.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};

/// A command that prints this often, or ends this soon, needs no other sign of life.
const QUIET: Duration = Duration::from_millis(600);

static DONE: AtomicU64 = AtomicU64::new(0);
static LINE: Mutex<Option<Line>> = Mutex::new(None);

struct Line {
    /// Dropping it erases it.
    shown: Option<ProgressBar>,
    quiet_since: Instant,
}

/// Shows the line until [`stop`], if standard error is a terminal. `doing` is as in "solving".
pub fn start(doing: &'static str) {
    if !io::stderr().is_terminal() {
        return;
    }
    let start = Instant::now();
    with_line(|line| {
        *line = Some(Line {
            shown: None,
            quiet_since: start,
        })
    });
    let draw = move |line: &mut Line| {
        let done = Some(DONE.load(Ordering::Relaxed)).filter(|&done| done > 0);
        let count = done
            .map(|done| format!(", {done} done"))
            .unwrap_or_default();
        if line.quiet_since.elapsed() > QUIET {
            let shown = line.shown.get_or_insert_with(|| {
                ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear)
            });
            shown.set_message(format!("{doing}: {} s{count}", start.elapsed().as_secs()));
            shown.tick();
        }
    };
    // The work goes on as well without it.
    let _ = thread::Builder::new().spawn(move || {
        while with_line(|line| line.as_mut().map(draw)).is_some() {
            thread::sleep(Duration::from_millis(100));
        }
    });
}

/// Counts puzzles that are finished.
pub fn add(done: usize) {
    DONE.fetch_add(done as u64, Ordering::Relaxed);
}

pub fn stop() {
    with_line(Option::take);
}

/// As [`stop`], but without waiting for a write that may never end.
pub fn erase() {
    LINE.try_lock().iter_mut().for_each(|line| **line = None);
}

/// Writes to a stream while the line is not being drawn, nor in the way.
pub fn aside<S: IsTerminal, T>(mut stream: S, write: impl FnOnce(&mut S) -> T) -> T {
    with_line(|line| {
        if let Some(line) = line.as_mut().filter(|_| stream.is_terminal()) {
            *line = Line {
                shown: None,
                quiet_since: Instant::now(),
            };
        }
        write(&mut stream)
    })
}

fn with_line<T>(change: impl FnOnce(&mut Option<Line>) -> T) -> T {
    change(&mut LINE.lock().unwrap_or_else(PoisonError::into_inner))
}
