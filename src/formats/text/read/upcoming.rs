//! The next line of a text, as the tests for each format see it. A test may look ahead, but it takes
//! no line and changes nothing.

use super::cells::row::{Kind, classify};
use super::cells::split::{is_space, uncommented};
use super::context::Context;
use super::seen::Seen;
use crate::formats::text::lines::{Line, Lines};
use crate::formats::text::{Format, ReadError, ReadOptions};

pub struct Upcoming<'a, 'l> {
    pub line: &'a Line,
    /// The line without its comment and margins.
    pub text: &'a str,
    pub kind: Kind,
    /// The lines, for looking further ahead. The line itself is at offset 0.
    pub lines: &'a mut Lines<'l>,
    pub options: &'a ReadOptions,
    pub seen: &'a Seen,
    /// The side of the last good puzzle.
    pub last_side: Option<usize>,
}

impl<'a, 'l> Upcoming<'a, 'l> {
    pub fn new(line: &'a Line, lines: &'a mut Lines<'l>, context: &'a Context) -> Self {
        Self {
            line,
            text: uncommented(&line.text).trim_matches(is_space),
            kind: classify(line),
            lines,
            options: context.assembler.options(),
            seen: &context.seen,
            last_side: context.assembler.last_side(),
        }
    }

    /// Whether the caller has said that the text is in this format.
    pub fn is_stated(&self, format: Format) -> bool {
        self.options.format == Some(format)
    }

    /// Whether a document, which is read whole, could start here.
    pub fn is_at_start(&self) -> bool {
        !self.seen.has_puzzle() && !self.seen.is_nested
    }

    /// The number of cells in the next row below this line. Returns 0 if words come first, and `None`
    /// if only empty lines and frames follow.
    pub fn next_width(&mut self) -> Result<Option<usize>, ReadError> {
        const MOST_LINES_AHEAD: usize = 64;
        for offset in 1..MOST_LINES_AHEAD {
            match self.lines.peek(offset)?.map(classify) {
                Some(Kind::Row(row)) if !row.is_all_dashes() => return Ok(Some(row.width())),
                Some(Kind::Doubtful(_) | Kind::Prose) => return Ok(Some(0)),
                Some(_) => {}
                None => break,
            }
        }
        Ok(None)
    }
}
