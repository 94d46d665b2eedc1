//! The error of every call that can fail in more than one way.

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::{fmt, io};

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::base::names::NameError;
use crate::base::search::{GaveUp, Halt, Meter};
use crate::base::wording::{Message, Setting, Wording, display_as_text, message};

/// Why a call has no result. The library's narrower errors all convert into it.
///
/// ```
/// use sudolab::{ErrorKind, Goal, Setting, Solver};
///
/// let solver = Solver::new("sat".parse()?).max_clauses(100);
/// let error = solver.answer(&sudolab::sets::puzzle("wikipedia")?, Goal::First).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Unsupported);
/// assert!(error.settings().eq([Setting::MaxClauses]));
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    io: Option<io::ErrorKind>,
    /// What the call had found before it failed. Only the caller knows its type, so that the SAT
    /// solvers can use this error without knowing what a grid is.
    partial_result: Option<Arc<dyn Any + Send + Sync + RefUnwindSafe>>,
    /// What went wrong, for a caller that must tell two errors of one kind apart.
    cause: Option<Arc<dyn Any + Send + Sync + RefUnwindSafe>>,
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or the settings make no sense.
    Invalid,
    /// They make sense, but this engine or call cannot take them, or they pass a limit.
    Unsupported,
    /// A file or an outside program cannot be used.
    Unavailable,
    /// An outside program failed.
    Crashed,
    /// An outside program gave a wrong answer.
    Wrong,
    /// The budget was spent.
    GaveUp(GaveUp),
    /// A fault in sudolab, such as a solution that the checker rejects.
    Internal,
}

impl ErrorKind {
    /// An error of this kind, with this message.
    pub(crate) fn because(self, message: impl Into<Message>) -> Error {
        Error {
            kind: self,
            message: message.into(),
            io: None,
            partial_result: None,
            cause: None,
        }
    }
}

impl Error {
    /// An error of your own, as for an engine that cannot take a puzzle.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        kind.because(message.to_string())
    }

    pub(crate) fn with_cause(self, cause: impl Any + Send + Sync + RefUnwindSafe) -> Self {
        Self {
            cause: Some(Arc::new(cause)),
            ..self
        }
    }

    pub(crate) fn cause_as<T: Any>(&self) -> Option<&T> {
        let cause: &dyn Any = self.cause.as_deref()?;
        cause.downcast_ref()
    }

    /// What kind of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether a search gave up only because its [allowance](Meter::with_allowance) of steps ran out, so that
    /// the caller's own budget goes on.
    pub(crate) fn is_end_of_allowance(&self, meter: &Meter) -> bool {
        matches!(self.kind(), ErrorKind::GaveUp(reason) if meter.outlasts(reason))
    }

    /// What went wrong, if it was reading or writing.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io
    }

    pub(crate) fn with_partial_result(self, found: impl Any + Send + Sync + RefUnwindSafe) -> Self {
        Self {
            partial_result: Some(Arc::new(found)),
            ..self
        }
    }

    /// What the call had found before it failed, if it left something of this type.
    pub(crate) fn partial_result<T: Any>(&self) -> Option<&T> {
        let found: &dyn Any = self.partial_result.as_deref()?;
        found.downcast_ref()
    }

    /// The settings to which the message points.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.message.settings()
    }

    /// The message, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        let prefix = if self.kind == ErrorKind::Internal {
            "internal error: "
        } else {
            ""
        };
        format!("{prefix}{}", self.message.text(wording))
    }

    pub(crate) fn message(&self) -> &Message {
        &self.message
    }

    /// Says what the error is about, as in `file: message`.
    pub(crate) fn about(self, subject: impl fmt::Display) -> Self {
        Self {
            message: message![format!("{subject}: "), self.message],
            ..self
        }
    }
}

display_as_text!(Error);

impl std::error::Error for Error {}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("kind", &self.kind)
            .field("message", &self.message)
            .field("io", &self.io)
            .finish_non_exhaustive()
    }
}

/// Two errors are equal if they say the same, whatever was found before them.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.message == other.message && self.io == other.io
    }
}

impl Eq for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Error", 2)?;
        fields.serialize_field("kind", &self.kind)?;
        fields.serialize_field("message", &self.to_string())?;
        fields.end()
    }
}

impl From<GaveUp> for Error {
    fn from(reason: GaveUp) -> Self {
        ErrorKind::GaveUp(reason).because(format!("gave up: {reason}"))
    }
}

impl From<NameError> for Error {
    fn from(error: NameError) -> Self {
        Self::new(ErrorKind::Invalid, error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self {
            io: Some(error.kind()),
            ..Self::new(ErrorKind::Unavailable, error)
        }
    }
}

/// Why a search that can also fail ended before it had seen everything.
#[derive(Debug)]
pub(crate) enum Stop {
    Halted(Halt),
    Failed(Error),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl From<GaveUp> for Stop {
    fn from(reason: GaveUp) -> Self {
        Self::Halted(reason.into())
    }
}

/// Giving up is one of a search's outcomes, and no failure.
impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        if let ErrorKind::GaveUp(reason) = error.kind {
            reason.into()
        } else {
            Self::Failed(error)
        }
    }
}
