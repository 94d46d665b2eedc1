//! A JSON text: one puzzle, an array of puzzles, or one on each line.
//!
//! ```text
//! {"puzzle": "1.....1..1.....1", "rules": ["diagonal"]}
//! [[1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]]
//! ["1.....1..1.....1", ".413.3..4.31..4."]
//! ```
//!
//! This file finds where each puzzle starts and ends, and `json_puzzle` reads it.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::document::Document;
use super::json_puzzle::{self, Position};
use crate::formats::text::lines::Lines;
use crate::formats::text::read::assembler::Assembler;
use crate::formats::text::read::beside::remarks::Remarks;
use crate::formats::text::read::cells::field::SHORTEST_PUZZLE;
use crate::formats::text::read::cells::json_text::{
    MAX_PUZZLE_BYTES, first_fault, refuse_repeated_keys, without_trailing_commas,
};
use crate::formats::text::read::cells::row::LONGEST_UNSPACED_ROW;
use crate::formats::text::read::context::Context;
use crate::formats::text::read::syntax::{Pending, Read, Syntax};
use crate::formats::text::read::upcoming::Upcoming;
use crate::formats::text::{Entry, Format, Layout, ReadError};
use crate::puzzle::Shape;

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Json, Format::Fpuzzles, Format::Sudokumaker],
    layout: Layout::Grid,
    starts,
    read: Read::Lazy(open),
};

fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let text = upcoming.text;
    let is_for_an_editor =
        upcoming.is_stated(Format::Fpuzzles) || upcoming.is_stated(Format::Sudokumaker);
    let is_stated =
        upcoming.is_stated(Format::Json) || (is_for_an_editor && text.starts_with(['{', '[']));
    if is_stated || upcoming.seen.has_json_lines {
        return Ok(!text.is_empty());
    }
    Ok(upcoming.is_at_start() && starts_json(text))
}

/// Whether a line starts a JSON document. `[Puzzle]` does not, nor does what Python or NumPy prints.
fn starts_json(text: &str) -> bool {
    let Some(rest) = text.strip_prefix(['[', '{']).map(str::trim_start) else {
        return false;
    };
    let is_only_brackets = rest.trim_start_matches(['[', ' ']).is_empty();
    if is_only_brackets {
        return true;
    }
    let has_json_marks = if text.starts_with('{') {
        rest.starts_with('"')
    } else {
        (text.contains(',') || rest.starts_with(['"', '{'])) && !is_one_row(text, rest)
    };
    has_json_marks && !has_single_quotes(text)
}

/// Whether a line is like `[5, 3, 0, 0]`: a flat list of short items, too few for a whole grid. `inside`
/// is the line after its opening bracket.
fn is_one_row(text: &str, inside: &str) -> bool {
    // This is the length of `null, `.
    const LONGEST_ITEM: usize = 6;
    let item_count = text.matches(',').count() + 1;
    let is_flat_list = !inside.starts_with(['[', '{']) && text.trim_end_matches(',').ends_with(']');
    is_flat_list
        && (2..SHORTEST_PUZZLE).contains(&item_count)
        && text.len() < LONGEST_ITEM * item_count
}

/// Whether a line has Python's quotes. An apostrophe within double quotes does not count.
fn has_single_quotes(text: &str) -> bool {
    if !text.contains('\'') {
        return false;
    }
    let unescaped = text.replace("\\\"", "");
    let mut outside_strings = unescaped.split('"').step_by(2);
    outside_strings.any(|piece| piece.contains('\''))
}

/// Takes the next line if the text has a value on each line, and otherwise all the rest.
fn open(lines: &mut Lines, context: &mut Context) -> Result<Pending, ReadError> {
    if !context.seen.has_json_lines {
        context.seen.has_json_lines = has_a_value_a_line(lines)?;
    }
    let document = if context.seen.has_json_lines
        && let Some(line) = lines.next()?
    {
        Document {
            text: line.text,
            first_line: line.number,
        }
    } else {
        Document::rest_of(lines)?
    };
    let mut puzzles = Puzzles::new(document)?;
    Ok(Box::new(move |context| {
        puzzles.next(&mut context.assembler, &mut context.remarks)
    }))
}

fn has_a_value_a_line(lines: &mut Lines) -> Result<bool, ReadError> {
    let is_whole = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
    let first = lines.peek(0)?.map_or("", |line| &line.text);
    if is_whole(first) {
        return Ok(true);
    }
    if !first.starts_with("{\"") {
        return Ok(false);
    }
    // The first of several lines may be the damaged one.
    let second = lines.peek(1)?.map_or("", |line| &line.text);
    Ok(second.starts_with('{') && is_whole(second))
}

/// The puzzles of a document, parsed one at a time so that a long list costs only its text.
struct Puzzles {
    /// It is valid JSON.
    text: String,
    /// The byte up to which it has been read.
    offset: usize,
    /// The line and column of `offset`, kept as we go because counting afresh would be quadratic.
    position: Position,
    is_in_list: bool,
}

impl Puzzles {
    fn new(document: Document) -> Result<Self, ReadError> {
        let Document {
            mut text,
            first_line,
        } = document;
        if first_fault(&text).is_some() {
            text = without_trailing_commas(&text);
            if let Some(fault) = first_fault(&text) {
                return Err(invalid_json(&fault, first_line));
            }
        }
        Ok(Self {
            text,
            offset: 0,
            position: Position {
                line: first_line,
                column: 1,
            },
            is_in_list: false,
        })
    }

    fn rest(&self) -> &str {
        &self.text[self.offset..]
    }

    fn advance(&mut self, bytes: usize) {
        for character in self.text[self.offset..self.offset + bytes].chars() {
            if character == '\n' {
                self.position.line += 1;
                self.position.column = 1;
            } else {
                self.position.column += 1;
            }
        }
        self.offset += bytes;
    }

    fn next(
        &mut self,
        assembler: &mut Assembler,
        remarks: &mut Remarks,
    ) -> Option<Result<Entry, ReadError>> {
        // Pass over the brackets and commas of a list of puzzles.
        loop {
            match self.rest().chars().next()? {
                '[' if !self.is_in_list && is_list_of_puzzles(self.rest()) => {
                    self.is_in_list = true
                }
                ']' => self.is_in_list = false,
                ',' | ' ' | '\t' | '\n' | '\r' => {}
                _ => break,
            }
            self.advance(1);
        }
        remarks.forget_puzzle();
        let Position { line, column } = self.position;
        let text = first_value::<&RawValue>(self.rest())?.get();
        let entry = read_puzzle(text, self.position, assembler, remarks);
        self.advance(text.len());
        Some(match entry {
            Ok(entry) => Ok(Entry { line, ..entry }),
            Err(error) => Err(error.moved_to(line, column)),
        })
    }
}

fn invalid_json(fault: &serde_json::Error, first_line: u64) -> ReadError {
    // The parser's message ends with a place that counts from the start of the document.
    let place = format!(" at line {} column {}", fault.line(), fault.column());
    let message = format!(
        "not valid JSON: {}",
        fault.to_string().trim_end_matches(&place)
    );
    let line = first_line + (fault.line() as u64).saturating_sub(1);
    ReadError::at(line, fault.column().max(1), message)
}

fn read_puzzle(
    text: &str,
    position: Position,
    assembler: &mut Assembler,
    remarks: &mut Remarks,
) -> Result<Entry, ReadError> {
    let Some(value) = parse_within_limits(text) else {
        return Err(ReadError::new(
            "found a JSON value too large or too deep to be a grid of side 255, the limit",
        ));
    };
    // Only an object with a list in it can lose much by a repeated key, and most lines have no list.
    if value.is_object() && text.contains('[') {
        refuse_repeated_keys(text)?;
    }
    json_puzzle::read(&value, position, assembler, remarks)
}

fn parse_within_limits(text: &str) -> Option<Value> {
    if text.len() > MAX_PUZZLE_BYTES {
        return None;
    }
    serde_json::from_str(text).ok()
}

/// The value at the start of a text, whatever follows it.
fn first_value<'a, T: Deserialize<'a>>(text: &'a str) -> Option<T> {
    serde_json::Deserializer::from_str(text)
        .into_iter()
        .next()?
        .ok()
}

/// Whether the array at the start of this text holds puzzles, rather than one puzzle's rows or cells.
/// Its first item tells.
fn is_list_of_puzzles(text: &str) -> bool {
    let first =
        first_value::<&RawValue>(&text[1..]).and_then(|first| parse_within_limits(first.get()));
    let is_cell =
        |value: &Value| !value.is_array() && value.as_str().is_none_or(|text| text.len() < 4);
    // An item of 16 cells is a 4×4, unless there are 16 items: then they are the rows of one grid.
    let is_whole_grid = |cells: usize| {
        let is_square = cells >= SHORTEST_PUZZLE && cells.isqrt().pow(2) == cells;
        let item_count = || first_value::<Vec<IgnoredAny>>(text).map(|items| items.len());
        cells > Shape::MAX_SIDE || (is_square && item_count() != Some(cells))
    };
    match &first {
        Some(Value::Object(_)) => true,
        Some(Value::String(line)) if line.contains('\n') => true,
        Some(Value::String(line)) if line.contains(' ') => false,
        Some(Value::String(line)) => line.len() > LONGEST_UNSPACED_ROW || is_whole_grid(line.len()),
        Some(Value::Array(items)) => !items.iter().all(is_cell) || is_whole_grid(items.len()),
        _ => false,
    }
}
