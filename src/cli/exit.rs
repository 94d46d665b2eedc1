//! Exit codes, and Ctrl-C.

use std::io;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::output::note;
use crate::search::GaveUp;
use crate::solve::SolveError;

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
        // Whoever closed the pipe has all that they want.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Self::Success;
        }
        note(format_args!("error: {error:#}"));
        match (error.downcast_ref::<SolveError>(), error.downcast_ref::<GaveUp>()) {
            (Some(error), _) => error.into(),
            (_, Some(&reason)) => reason.into(),
            _ => Self::BadInput,
        }
    }
}

impl From<&SolveError> for Exit {
    fn from(error: &SolveError) -> Self {
        match error {
            SolveError::Unsupported(_) | SolveError::Unavailable(_) => Self::BadInput,
            SolveError::Crashed(_) | SolveError::Wrong(_) => Self::No,
            SolveError::Internal(_) => Self::Internal,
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
