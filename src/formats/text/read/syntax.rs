//! What each format supplies: a test for whether it starts at the next line, and a way to read it.

use super::context::Context;
use super::upcoming::Upcoming;
use crate::formats::text::lines::{Line, Lines};
use crate::formats::text::{Entry, Format, Layout, ReadError};

pub struct Syntax {
    /// The formats that a caller may state and still have this one tried.
    pub stated_as: &'static [Format],
    /// Whether a puzzle takes one line or several.
    pub layout: Layout,
    /// Whether a puzzle in this format starts at the next line.
    pub starts: fn(&mut Upcoming) -> Result<bool, ReadError>,
    pub read: Read,
}

/// A function that reads a format. It returns the puzzles, and adds the keys and leftovers that it
/// finds to the context's remarks.
pub enum Read {
    /// Takes one line, which is one puzzle.
    Line(fn(&Line, &mut Context) -> Result<Entry, ReadError>),
    /// Takes as many lines as it needs. They may hold any number of puzzles.
    Block(fn(&mut Lines, &mut Context) -> Result<Entries, ReadError>),
    /// As `Block`, for a list so long that its puzzles are parsed one at a time.
    Lazy(fn(&mut Lines, &mut Context) -> Result<Pending, ReadError>),
}

pub type Entries = Vec<Result<Entry, ReadError>>;

/// An iterator over the puzzles of lines that have been taken. It is a function because each step
/// needs the context.
pub type Pending = Box<dyn FnMut(&mut Context) -> Option<Result<Entry, ReadError>> + Send>;
