//! How a command ends, and the exit code that tells a script so.

use std::io;

use super::output::note;
use super::wording::{describe, library_error};
use crate::{ErrorKind, GaveUp};

/// The variants rise in precedence: if puzzles end differently, the greatest is the program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    /// `cnf solve` ends in one of these two, as SAT solvers do.
    Satisfiable,
    Unsatisfiable,
    /// The answer is no.
    No,
    GaveUp,
    BadInput,
    Interrupted,
    Internal,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::No => 1,
            Self::BadInput => 2,
            Self::GaveUp => 3,
            Self::Satisfiable => 10,
            Self::Unsatisfiable => 20,
            Self::Internal => 70,
            Self::Interrupted => 130,
        }
    }

    /// Reports an error that ends a command.
    pub fn after(error: &anyhow::Error) -> Self {
        let library = library_error(error.root_cause());
        let io_kind = match error.downcast_ref::<io::Error>() {
            Some(io_error) => Some(io_error.kind()),
            None => library.as_ref().and_then(|error| error.io_kind()),
        };
        // Only output without a verdict fails on a closed pipe, and its reader has all that it wants.
        if io_kind == Some(io::ErrorKind::BrokenPipe) {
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
        if reason == GaveUp::Interrupted {
            Self::Interrupted
        } else {
            Self::GaveUp
        }
    }
}
