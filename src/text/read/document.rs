//! Formats that are read whole, and the grids that they hold as text.

use super::{Entry, Reader};
use crate::text::lines::Lines;
use crate::text::variant_file::{self, Key};
use crate::text::{ReadError, ReadOptions};

/// The rest of a text, or one line of it.
pub struct Document {
    pub text: String,
    pub first_line: u64,
}

impl Document {
    pub fn rest_of(lines: &mut Lines) -> Result<Self, ReadError> {
        let (first_line, mut text) = lines.rest()?;
        text.truncate(text.trim_end().trim_end_matches("\n```").len());
        Ok(Self { text, first_line })
    }

    /// The line and column of a byte.
    pub fn position(&self, offset: usize) -> (u64, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (self.first_line + before.matches('\n').count() as u64, before[line_start..].chars().count() + 1)
    }

    pub fn locate(&self, error: ReadError, offset: usize) -> ReadError {
        let (line, column) = self.position(offset);
        error.or_at(line, column)
    }
}

/// Reads the one grid in a string that came out of a document.
pub fn nested_grid(text: &str, options: ReadOptions) -> Result<Entry, ReadError> {
    let mut reader = Reader::new(text.as_bytes(), options);
    reader.context.is_nested = true;
    reader.only()
}

pub fn read_variant_file(document: &Document, options: &ReadOptions) -> Result<Entry, ReadError> {
    // The parser spends a kilobyte on each table. The largest grid, with a cage in every cell, has
    // half this many marks.
    const MOST_MARKS: usize = 800_000;
    if document.text.bytes().filter(|byte| b"{[,=.".contains(byte)).count() > MOST_MARKS {
        return Err(document.locate(
            ReadError::new("the variant file has more entries than a grid of side 255, the limit, can use"),
            0,
        ));
    }
    let parts = variant_file::parse(&document.text).map_err(|error| {
        let message =
            error.message().replace("unknown field", "unknown key").replace("missing field", "missing key");
        document.locate(
            ReadError::new(format!("in the variant file: {}", message.trim())),
            error.span().map_or(0, |span| span.start),
        )
    })?;
    let at_key = |(key, error)| document.locate(error, parts.spans.start(key));
    let options = parts.keys.options(options).map_err(|error| at_key((Key::Box, error)))?;

    // TOML drops a newline that follows the opening quotes.
    let start = parts.givens.span().start;
    let quotes = document.text[start..].bytes().take(3).take_while(|byte| b"\"'".contains(byte)).count();
    let (line, column) =
        document.position(start + quotes + usize::from(document.text[start + quotes..].starts_with('\n')));
    let entry = nested_grid(parts.givens.get_ref(), options).map_err(|error| error.within(line, column))?;
    let puzzle = parts.keys.apply(&entry.puzzle).map_err(at_key)?;
    Ok(Entry { puzzle, line: document.first_line, title: None, ..entry })
}
