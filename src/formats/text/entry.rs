//! A puzzle as a text gave it.

use super::{Layout, Style};
use crate::puzzle::Puzzle;

/// A puzzle with its place in a text, its title, and its layout and alphabet, so that a
/// [`Writer`](crate::Writer) can answer in kind. [`Reader::entries`](crate::Reader::entries) gives them.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) puzzle: Puzzle,
    pub(crate) line: u64,
    pub(crate) style: Style,
    /// Boxed to keep entries small, as most have none.
    #[allow(clippy::box_collection)]
    pub(crate) title: Option<Box<String>>,
}

impl Entry {
    /// The puzzle.
    #[inline]
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The line on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The title above it, or the id beside it.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref().map(String::as_str)
    }
}

/// A puzzle that came from no text. It is written as rows of numbers.
impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            line: 1,
            style: Style::plain(Layout::Grid),
            title: None,
        }
    }
}

impl From<&Puzzle> for Entry {
    fn from(puzzle: &Puzzle) -> Self {
        puzzle.clone().into()
    }
}
