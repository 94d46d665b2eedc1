//! What is wrong with a text, and where.

use std::{fmt, io};

use crate::base::error::{Error, ErrorKind};
use crate::base::names::NameError;
use crate::base::wording::{Message, message};
use crate::puzzle::PuzzleError;
use crate::sat::cnf::dimacs::DimacsError;

/// Text that is no puzzle. It displays as `line 3, column 7: found ..., expected ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<u64>,
    column: Option<usize>,
    message: Message,
    is_fatal: bool,
    /// The text has one of our own words, such as `unsolvable`, in place of a grid.
    pub(crate) is_stand_in: bool,
}

impl ReadError {
    /// An error that has no place yet. [`Self::or_at`] gives it one.
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Self {
            line: None,
            column: None,
            message: message.into(),
            is_fatal: false,
            is_stand_in: false,
        }
    }

    pub(crate) fn at(line: u64, column: usize, message: impl Into<Message>) -> Self {
        Self::new(message).or_at(line, column)
    }

    pub(crate) fn or_at(self, line: u64, column: usize) -> Self {
        Self {
            line: self.line.or(Some(line)),
            column: self.column.or(Some(column)),
            ..self
        }
    }

    /// Places an error from a string whose own positions mean nothing in the file.
    pub(crate) fn moved_to(self, line: u64, column: usize) -> Self {
        Self {
            line: Some(line),
            column: Some(column),
            is_fatal: false,
            ..self
        }
    }

    /// Places an error from a string that starts here in the file.
    pub(crate) fn within(self, line: u64, column: usize) -> Self {
        let (own_line, own_column) = (self.line.unwrap_or(1), self.column.unwrap_or(1));
        self.moved_to(
            line + own_line - 1,
            if own_line == 1 {
                column + own_column - 1
            } else {
                own_column
            },
        )
    }

    /// For a text with several meanings: `doubt`, and the settings of which one would settle it.
    pub(crate) fn ambiguous(
        doubt: impl Into<Message>,
        settings: impl IntoIterator<Item = Message>,
    ) -> Self {
        Self::new(message![
            doubt,
            "; settle it with ",
            Message::join(settings, " or ")
        ])
    }

    pub(crate) fn stand_in(line: u64, word: &str) -> Self {
        Self {
            is_stand_in: true,
            ..Self::at(line, 1, format!("found the word {word} in place of a grid"))
        }
    }

    pub(crate) fn second_puzzle(line: u64) -> Self {
        Self::at(line, 1, "found a second puzzle, expected only one")
    }

    /// Says which part of the text it is about.
    pub(crate) fn about(self, part: &str) -> Self {
        Self {
            message: message![format!("{part}: "), self.message],
            ..self
        }
    }

    /// Marks the error as one after which the rest of the text cannot be read.
    pub(crate) fn fatal(self) -> Self {
        Self {
            is_fatal: true,
            ..self
        }
    }

    pub(crate) fn is_fatal(&self) -> bool {
        self.is_fatal
    }

    /// The line, from 1. An error of the whole text has none.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The column, from 1, in characters.
    pub fn column(&self) -> Option<usize> {
        self.column
    }

    /// The error in the form that compilers use: `file:3:7: found ...`.
    pub fn in_file(&self, file: &str) -> Error {
        let place = self
            .line
            .zip(self.column)
            .map(|(line, column)| format!(":{line}:{column}"));
        ErrorKind::Invalid
            .because(self.message.clone())
            .about(format_args!("{file}{}", place.unwrap_or_default()))
    }

    fn placed_message(&self) -> Message {
        let place = self
            .line
            .zip(self.column)
            .map(|(line, column)| format!("line {line}, column {column}: "));
        message![place.unwrap_or_default(), self.message.clone()]
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.placed_message().fmt(f)
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::new(error.to_string()).fatal()
    }
}

impl From<DimacsError> for ReadError {
    fn from(error: DimacsError) -> Self {
        Self::at(error.line, error.column, error.message)
    }
}

impl From<PuzzleError> for ReadError {
    fn from(error: PuzzleError) -> Self {
        Self::new(error.to_string())
    }
}

impl From<NameError> for ReadError {
    fn from(error: NameError) -> Self {
        Self::new(error.to_string())
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        ErrorKind::Invalid.because(error.placed_message())
    }
}
