//! The variant file, and what it shares with the other formats that are read whole.
//!
//! ```text
//! rules = ["diagonal"]
//! givens = """
//! 1 0 0 0
//! 0 0 0 0
//! 0 0 0 0
//! 0 0 0 0
//! """
//! cages = [{ sum = 7, cells = "r1c2 r1c3" }]
//! ```
//!
//! `variant_file` knows its keys. This file recognises it, reads the grid in `givens`, and places any
//! error in the text.

use super::nested;
use crate::formats::text::lines::Lines;
use crate::formats::text::read::beside::claim;
use crate::formats::text::read::beside::columns::names_a_puzzle;
use crate::formats::text::read::beside::remarks::Remarks;
use crate::formats::text::read::cells::split::{comment, uncommented};
use crate::formats::text::read::context::Context;
use crate::formats::text::read::syntax::{Entries, Read, Syntax};
use crate::formats::text::read::upcoming::Upcoming;
use crate::formats::text::variant_file::{self, Key, Parts};
use crate::formats::text::{Entry, Format, Layout, ReadError, ReadOptions};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Toml],
    layout: Layout::Grid,
    starts,
    read: Read::Block(read),
};

/// The rest of a text, or one line of it.
pub struct Document {
    pub text: String,
    pub first_line: u64,
}

impl Document {
    /// Takes all the remaining lines, but for the end of a Markdown fence.
    pub fn rest_of(lines: &mut Lines) -> Result<Self, ReadError> {
        let (first_line, mut text) = lines.rest()?;
        text.truncate(text.trim_end().trim_end_matches("\n```").len());
        Ok(Self { text, first_line })
    }

    /// The line and column of a byte.
    fn position(&self, offset: usize) -> (u64, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = self.first_line + before.matches('\n').count() as u64;
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (line, before[line_start..].chars().count() + 1)
    }

    /// The line and column of the first character inside the TOML string that starts at this byte.
    fn position_in_string(&self, offset: usize) -> (u64, usize) {
        let is_quote = |byte: &u8| matches!(byte, b'"' | b'\'');
        let quotes = self.text[offset..]
            .bytes()
            .take(3)
            .take_while(is_quote)
            .count();
        let start = offset + quotes;
        // TOML drops a newline that follows the opening quotes.
        self.position(start + usize::from(self.text[start..].starts_with('\n')))
    }

    fn locate(&self, error: ReadError, offset: usize) -> ReadError {
        let (line, column) = self.position(offset);
        error.or_at(line, column)
    }
}

/// Recognises one of the variant file's keys with a value in TOML, perhaps after other keys.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    const MOST_OTHER_LINES: usize = 64;
    if !upcoming.is_at_start() {
        return Ok(false);
    }
    let opens_a_table =
        upcoming.text.starts_with("[[cages") || upcoming.text.starts_with("[[constraints");
    if opens_a_table || upcoming.is_stated(Format::Toml) {
        return Ok(true);
    }
    for offset in 0..MOST_OTHER_LINES {
        let Some(line) = upcoming.lines.peek(offset)? else {
            break;
        };
        let text = uncommented(&line.text).trim();
        if text.is_empty() {
            continue;
        }
        let Some((key, value)) = assignment(text) else {
            break;
        };
        let is_toml_value = value.starts_with(['"', '\'', '[']);
        // A semicolon ends a statement of a program.
        let is_toml = is_toml_value && !text.ends_with(';');
        let lists_our_constraints = text.contains("kind") || text.ends_with('[');
        match key {
            "givens" | "given" if is_toml_value || offset == 0 => return Ok(is_toml_value),
            "box" | "rules" | "regions" | "cages" | "unread" if is_toml => return Ok(true),
            "constraints" if is_toml && lists_our_constraints => return Ok(true),
            // A grid in brackets is a program's.
            _ if names_a_puzzle(key) && text.contains('[') => break,
            _ => {}
        }
    }
    Ok(false)
}

/// The key and the value of a line `key = value`.
fn assignment(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once('=')?;
    let key = key.trim().trim_matches('"');
    let is_key = key
        .chars()
        .all(|character| character.is_alphanumeric() || "_-.".contains(character));
    is_key.then_some((key, value.trim_start()))
}

fn read(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    let document = Document::rest_of(lines)?;
    let entry = read_variant_file(&document, context.assembler.options(), &mut context.remarks);
    Ok(vec![entry])
}

pub fn read_variant_file(
    document: &Document,
    options: &ReadOptions,
    remarks: &mut Remarks,
) -> Result<Entry, ReadError> {
    let parts = parse(document)?;
    let at_key = |key, error| document.locate(error, parts.starts.of(key));
    let options = parts
        .keys
        .options(options)
        .map_err(|error| at_key(Key::Box, error))?;

    let (line, column) = document.position_in_string(parts.starts.of(Key::Givens));
    let entry = nested::read(&parts.givens, &options, line, remarks)
        .map_err(|error| error.within(line, column))?;
    let puzzle = parts
        .keys
        .apply(&entry.puzzle)
        .map_err(|(key, error)| at_key(key, error))?;

    for (line, text) in (document.first_line..).zip(document.text.lines()) {
        let comment = comment(text).trim();
        // A `#` within the list `unread` is part of a leftover, and those are added below.
        if !comment.is_empty() && !text.starts_with("unread") {
            remarks.add(line, comment, claim::of_comment(comment));
        }
    }
    for leftover in &parts.unread {
        remarks.add(document.first_line, leftover, claim::of_unread(leftover));
    }
    if let Some(solution) = &parts.solution {
        let stored = nested::read(
            solution,
            &options.for_solutions(),
            line,
            &mut Remarks::default(),
        );
        remarks.solution = stored.ok().map(|stored| stored.puzzle.givens().clone());
    }
    Ok(Entry {
        puzzle,
        line: document.first_line,
        style: entry.style,
        title: None,
    })
}

fn parse(document: &Document) -> Result<Parts, ReadError> {
    // The parser spends a kilobyte on each table. The largest grid, with a cage in every cell, has
    // half this many marks.
    const MOST_MARKS: usize = 800_000;
    let marks = document.text.bytes().filter(|byte| b"{[,=.".contains(byte));
    if marks.count() > MOST_MARKS {
        let message =
            "the variant file has more entries than a grid of side 255, the limit, can use";
        return Err(ReadError::at(document.first_line, 1, message));
    }
    variant_file::parse(&document.text).map_err(|error| {
        let fault = error
            .message()
            .replace("unknown field", "unknown key")
            .replace("missing field", "missing key");
        let offset = error.span().map_or(0, |span| span.start);
        document.locate(
            ReadError::new(format!("in the variant file: {}", fault.trim())),
            offset,
        )
    })
}
