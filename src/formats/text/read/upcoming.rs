//! The next line of a text, as the tests for each format see it.

use super::context::Context;
use super::row::{Kind, classify, is_space, uncommented};
use crate::formats::text::lines::{Line, Lines};
use crate::formats::text::{Format, ReadError};

pub struct Upcoming<'a, 'l> {
    pub line: &'a Line,
    /// The line without its comment and margins.
    pub text: &'a str,
    pub kind: Kind,
    /// For looking further ahead. The line itself is at offset 0.
    pub lines: &'a mut Lines<'l>,
    pub context: &'a Context,
}

impl<'a, 'l> Upcoming<'a, 'l> {
    pub fn new(line: &'a Line, lines: &'a mut Lines<'l>, context: &'a Context) -> Self {
        Self {
            line,
            text: uncommented(&line.text).trim_matches(is_space),
            kind: classify(line),
            lines,
            context,
        }
    }

    /// Whether the caller has said that the text is in this format.
    pub fn is_stated(&self, format: Format) -> bool {
        self.context.options.format == Some(format)
    }

    /// Whether a document, which is read whole, could start here.
    pub fn is_at_start(&self) -> bool {
        self.context.last_layout.is_none() && !self.context.is_nested
    }

    /// How many cells the next line has that has any; 0 for words.
    pub fn next_width(&mut self) -> Result<Option<usize>, ReadError> {
        for offset in 1..64 {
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
