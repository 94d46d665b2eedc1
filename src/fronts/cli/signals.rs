//! Ending early, on a signal or at a deadline, with no child and no temporary file left behind.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{io, process, thread};

use signal_hook::consts::signal::*;
use signal_hook::low_level::emulate_default_handler;

use super::exit::Exit;
use super::output::{self, note};
use super::progress;
use crate::GaveUp;
use crate::base::process::sweep;

/// How long a thread that watches for something sleeps between looks.
const POLL: Duration = Duration::from_millis(10);

/// This is filled only by a command that can wind up.
static INTERRUPT: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// A flag that Ctrl-C and SIGTERM set from now on, so that a command can wind up instead of dying.
pub fn interrupt_flag() -> Arc<AtomicBool> {
    Arc::clone(INTERRUPT.get_or_init(Arc::default))
}

pub fn is_interrupted() -> bool {
    INTERRUPT
        .get()
        .is_some_and(|flag| flag.load(Ordering::Relaxed))
}

/// Catches every signal that would end the program, short of a crash.
#[cfg(unix)]
pub fn watch() -> io::Result<()> {
    // Our parent may have set SIGCHLD to be ignored. The system would then discard each child's
    // exit status and CPU time. Any handler undoes that.
    signal_hook::flag::register(SIGCHLD, Arc::default())?;
    let mut fatal = vec![
        SIGINT, SIGTERM, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGXCPU, SIGXFSZ,
    ];
    if is_ended_by_hangup() {
        fatal.push(SIGHUP);
    }
    let mut signals = signal_hook::iterator::Signals::new(fatal)?;
    thread::Builder::new().spawn(move || signals.forever().for_each(respond))?;
    Ok(())
}

#[cfg(not(unix))]
pub fn watch() -> io::Result<()> {
    let was_pressed = Arc::<AtomicBool>::default();
    signal_hook::flag::register(SIGINT, Arc::clone(&was_pressed))?;
    let poll = move || {
        loop {
            thread::sleep(POLL);
            if was_pressed.swap(false, Ordering::Relaxed) {
                respond(SIGINT);
            }
        }
    };
    thread::Builder::new().spawn(poll).map(drop)
}

/// Whether SIGHUP would end the program. `nohup` sets it to be ignored, which a handler would undo.
///
/// Only Linux lists the ignored signals without `unsafe`. Elsewhere we guess from whether the
/// output is a terminal, as `nohup` sends it to a file.
#[cfg(unix)]
fn is_ended_by_hangup() -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    match ignored {
        Some(mask) => mask >> (SIGHUP - 1) & 1 == 0,
        None => io::stdout().is_terminal() || io::stderr().is_terminal(),
    }
}

fn respond(signal: c_int) {
    let is_request_to_stop = signal == SIGINT || signal == SIGTERM;
    if is_request_to_stop && let Some(flag) = INTERRUPT.get() {
        let is_repeated = flag.swap(true, Ordering::Relaxed);
        // A second Ctrl-C does not wait for the winding up. A second SIGTERM does, because the
        // `timeout` program always sends two.
        if is_repeated && signal == SIGINT {
            end(Exit::Interrupted);
        } else {
            let _ = thread::Builder::new().spawn(end_if_output_stalls);
        }
    } else if cfg!(windows) {
        // There the default handler exits with 3, which for us means that a budget was spent.
        end(Exit::Interrupted);
    } else {
        progress::erase();
        sweep();
        let _ = emulate_default_handler(signal);
    }
}

/// Winding up prints what is finished, which takes for ever if nobody reads it.
fn end_if_output_stalls() {
    const POLLS_OF_PATIENCE: u32 = 15;
    let mut stalled = 0;
    while stalled < POLLS_OF_PATIENCE {
        thread::sleep(POLL);
        stalled = if output::is_writing() { stalled + 1 } else { 0 };
    }
    end(Exit::Interrupted);
}

/// Holds a whole command to a time limit, whatever it is doing by then.
pub fn give_up_after(timeout: Duration) -> io::Result<()> {
    let wait = move || {
        thread::sleep(timeout);
        note(format_args!("error: gave up: {}", GaveUp::Time));
        end(Exit::GaveUp)
    };
    thread::Builder::new().spawn(wait).map(drop)
}

fn end(exit: Exit) {
    progress::erase();
    sweep();
    process::exit(exit.code().into())
}
