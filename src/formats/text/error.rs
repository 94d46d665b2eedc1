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
    place: Option<Place>,
    message: Message,
    is_fatal: bool,
    /// The text has one of our own words, such as `unsolvable`, in place of a grid.
    pub(crate) is_stand_in: bool,
}

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place {
    line: u64,
    column: usize,
}

impl ReadError {
    /// An error that has no place yet. [`Self::or_at`] gives it one.
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Self {
            place: None,
            message: message.into(),
            is_fatal: false,
            is_stand_in: false,
        }
    }

    pub(crate) fn at(line: u64, column: usize, message: impl Into<Message>) -> Self {
        Self::new(message).or_at(line, column)
    }

    /// Gives the error this place, unless it has one already.
    pub(crate) fn or_at(mut self, line: u64, column: usize) -> Self {
        self.place.get_or_insert(Place { line, column });
        self
    }

    /// Places an error from a string whose own positions mean nothing in the file. Even if it ended the
    /// reading of that string, the rest of the file can still be read.
    pub(crate) fn moved_to(self, line: u64, column: usize) -> Self {
        Self {
            place: Some(Place { line, column }),
            is_fatal: false,
            ..self
        }
    }

    /// Places an error from a string that starts here in the file.
    pub(crate) fn within(self, line: u64, column: usize) -> Self {
        match self.place {
            None => self.moved_to(line, column),
            // Only the string's first line is shifted to the right.
            Some(own) if own.line == 1 => self.moved_to(line, column + own.column - 1),
            Some(own) => self.moved_to(line + own.line - 1, own.column),
        }
    }

    /// The error for a text with several meanings. It names the settings, of which any one would settle
    /// the doubt.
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
        self.place.map(|place| place.line)
    }

    /// The column, from 1, in characters.
    pub fn column(&self) -> Option<usize> {
        self.place.map(|place| place.column)
    }

    /// The error in the form that compilers use: `file:3:7: found ...`.
    pub fn in_file(&self, file: &str) -> Error {
        let place = match self.place {
            Some(Place { line, column }) => format!("{file}:{line}:{column}"),
            None => file.into(),
        };
        ErrorKind::Invalid
            .because(self.message.clone())
            .about(place)
    }

    fn placed_message(&self) -> Message {
        match self.place {
            Some(Place { line, column }) => message![
                format!("line {line}, column {column}: "),
                self.message.clone()
            ],
            None => self.message.clone(),
        }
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
