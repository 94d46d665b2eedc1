//! A JSON text: one puzzle, an array of puzzles, or one on each line.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::context::Context;
use super::document::Document;
use super::json_puzzle;
use super::json_text::{MAX_PUZZLE_BYTES, refuse_repeated_keys, without_trailing_commas};
use super::syntax::{Pending, Read, Syntax};
use super::upcoming::Upcoming;
use crate::formats::text::lines::Lines;
use crate::formats::text::{Entry, Format, Layout, ReadError};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Json, Format::Fpuzzles],
    layout: Layout::Grid,
    starts,
    read: Read::Lazy(open),
};

fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let is_stated = upcoming.is_stated(Format::Json)
        || (upcoming.is_stated(Format::Fpuzzles) && upcoming.text.starts_with(['{', '[']));
    let goes_on = (upcoming.context.has_json_lines || is_stated) && !upcoming.text.is_empty();
    Ok(goes_on || (upcoming.is_at_start() && is_json(upcoming.text)))
}

/// Not `[Puzzle]`, nor a row as Python or numpy prints it.
fn is_json(text: &str) -> bool {
    let Some(rest) = text.strip_prefix(['[', '{']).map(str::trim_start) else {
        return false;
    };
    let commas = text.matches(',').count();
    let is_flat_row = text.starts_with('[')
        && !rest.starts_with('[')
        && text.trim_end_matches(',').ends_with(']')
        && (1..15).contains(&commas)
        && text.len() < 6 * commas + 6;
    let is_bare = rest.trim_start_matches(['[', ' ']).is_empty();
    let has_json_marks = if text.starts_with('{') {
        rest.starts_with('"')
    } else {
        commas > 0 || rest.starts_with(['"', '{'])
    };
    // Python's quotes, but not an apostrophe within a string.
    let has_single_quotes = text.contains('\'')
        && text
            .replace("\\\"", "")
            .split('"')
            .step_by(2)
            .any(|bare| bare.contains('\''));
    is_bare || (has_json_marks && !is_flat_row && !has_single_quotes)
}

fn open(lines: &mut Lines, context: &mut Context) -> Result<Pending, ReadError> {
    let mut puzzles = Puzzles::open(lines, context)?;
    Ok(Box::new(move |context| puzzles.next(context)))
}

/// The puzzles of a document, parsed one at a time so that a long list costs only its text.
struct Puzzles {
    document: Document,
    offset: usize,
    /// The line and column of `offset`, kept as we go because counting afresh would be quadratic.
    position: (u64, usize),
    is_in_list: bool,
}

impl Puzzles {
    /// Takes the next line if that is whole JSON, or follows such a line; otherwise all the rest.
    fn open(lines: &mut Lines, context: &mut Context) -> Result<Self, ReadError> {
        let is_whole = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
        context.has_json_lines |= lines.peek(0)?.is_some_and(|line| is_whole(&line.text));
        if !context.has_json_lines
            && lines
                .peek(0)?
                .is_some_and(|line| line.text.starts_with("{\""))
        {
            // The first of several lines may be the damaged one.
            context.has_json_lines = lines
                .peek(1)?
                .is_some_and(|line| line.text.starts_with('{') && is_whole(&line.text));
        }
        let mut document = match if context.has_json_lines {
            lines.next()?
        } else {
            None
        } {
            Some(line) => Document {
                text: line.text,
                first_line: line.number,
            },
            None => Document::rest_of(lines)?,
        };
        let first_error = |text: &str| values::<IgnoredAny>(text).find_map(Result::err);
        let error = first_error(&document.text).and_then(|_| {
            document.text = without_trailing_commas(&document.text);
            first_error(&document.text)
        });
        if let Some(error) = error {
            let place = format!(" at line {} column {}", error.line(), error.column());
            let message = format!(
                "not valid JSON: {}",
                error.to_string().trim_end_matches(&place)
            );
            return Err(ReadError::at(
                document.first_line + (error.line() as u64).saturating_sub(1),
                error.column().max(1),
                message,
            ));
        }
        Ok(Self {
            position: (document.first_line, 1),
            document,
            offset: 0,
            is_in_list: false,
        })
    }

    fn rest(&self) -> &str {
        &self.document.text[self.offset..]
    }

    fn advance(&mut self, bytes: usize) {
        for character in self.document.text[self.offset..self.offset + bytes].chars() {
            self.position = if character == '\n' {
                (self.position.0 + 1, 1)
            } else {
                (self.position.0, self.position.1 + 1)
            };
        }
        self.offset += bytes;
    }

    fn next(&mut self, context: &mut Context) -> Option<Result<Entry, ReadError>> {
        loop {
            let character = self.rest().chars().next()?;
            match character {
                '[' if !self.is_in_list && is_list(self.rest()) => self.is_in_list = true,
                ']' => self.is_in_list = false,
                ',' | ' ' | '\t' | '\n' | '\r' => {}
                _ => break,
            }
            self.advance(1);
        }
        context.remarks.forget_puzzle();
        let (line, column) = self.position;
        let text = values::<&RawValue>(self.rest()).next()?.ok()?.get();
        let entry = match serde_json::from_str(if text.len() <= MAX_PUZZLE_BYTES {
            text
        } else {
            ""
        }) {
            // Only an object with a list in it can lose much that way, and most lines of a list have none.
            Ok(value @ Value::Object(_)) if text.contains('[') => refuse_repeated_keys(text)
                .and_then(|()| json_puzzle::read(&value, self.position, context)),
            Ok(value) => json_puzzle::read(&value, self.position, context),
            Err(_) => Err(ReadError::new(
                "found a JSON value too large or too deep to be a grid of side 255, the limit",
            )),
        };
        self.advance(text.len());
        Some(
            entry
                .map(|entry| Entry { line, ..entry })
                .map_err(|error| error.moved_to(line, column)),
        )
    }
}

fn values<'a, T: Deserialize<'a> + 'a>(
    text: &'a str,
) -> impl Iterator<Item = serde_json::Result<T>> {
    serde_json::Deserializer::from_str(text).into_iter()
}

/// Whether the array at the start of this text holds puzzles, rather than one's rows or cells.
fn is_list(text: &str) -> bool {
    let first = values::<&RawValue>(&text[1..])
        .next()
        .and_then(Result::ok)
        .map_or("", RawValue::get);
    let first = serde_json::from_str(if first.len() <= MAX_PUZZLE_BYTES {
        first
    } else {
        ""
    })
    .unwrap_or_default();
    let is_cell =
        |value: &Value| !value.is_array() && value.as_str().is_none_or(|text| text.len() < 4);
    // As many items as the first has cells make one square grid.
    let is_whole_grid = |cells: usize| {
        let count = || {
            values::<Vec<IgnoredAny>>(text)
                .next()
                .and_then(Result::ok)
                .map(|items| items.len())
        };
        cells > 255 || (cells >= 16 && cells.isqrt().pow(2) == cells && count() != Some(cells))
    };
    match &first {
        Value::Object(_) => true,
        Value::String(line) => {
            line.contains('\n')
                || (!line.contains(' ') && (line.len() > 35 || is_whole_grid(line.len())))
        }
        Value::Array(items) => !items.iter().all(is_cell) || is_whole_grid(items.len()),
        _ => false,
    }
}
