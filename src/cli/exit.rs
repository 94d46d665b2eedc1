//! Exit codes, and Ctrl-C.

use std::io;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::output::note;
use super::wording::{describe, library_error};
use crate::{ErrorKind, GaveUp};

/// In rising order of precedence: of several, the greatest is the program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    /// The answer is no.
    No,
    GaveUp,
    BadInput,
    Interrupted,
    Internal,
}

impl Exit {
    /// Reports an error that ends a command.
    pub fn after(error: &anyhow::Error) -> Self {
        let library = library_error(error.root_cause());
        let io = error.downcast_ref::<io::Error>().map(io::Error::kind);
        // Whoever closed the pipe has all that they want.
        if io.or(library.as_ref().and_then(|error| error.io_kind())) == Some(io::ErrorKind::BrokenPipe) {
            return Self::Success;
        }
        note(format_args!("error: {}", describe(error)));
        library.map_or(Self::BadInput, |error| error.kind().into())
    }
}

impl From<ErrorKind> for Exit {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Invalid | ErrorKind::Unsupported | ErrorKind::Unavailable => Self::BadInput,
            ErrorKind::Crashed | ErrorKind::Wrong => Self::No,
            ErrorKind::GaveUp(reason) => reason.into(),
            ErrorKind::Internal => Self::Internal,
        }
    }
}

impl From<GaveUp> for Exit {
    fn from(reason: GaveUp) -> Self {
        if reason == GaveUp::Interrupted { Self::Interrupted } else { Self::GaveUp }
    }
}

const INTERRUPTED: u8 = 130;

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Success => 0,
            Exit::No => 1,
            Exit::BadInput => 2,
            Exit::GaveUp => 3,
            Exit::Internal => 70,
            Exit::Interrupted => INTERRUPTED,
        })
    }
}

/// A flag that Ctrl-C sets, so that a command can wind up. A second Ctrl-C exits at once.
pub fn interrupt_flag() -> io::Result<Arc<AtomicBool>> {
    let (interrupt, was_pressed) = (Arc::default(), Arc::default());
    flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), Arc::clone(&was_pressed))?;
    flag::register(SIGINT, was_pressed)?;
    for signal in [SIGINT, SIGTERM] {
        flag::register(signal, Arc::clone(&interrupt))?;
    }
    Ok(interrupt)
}
