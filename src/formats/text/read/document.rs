//! The variant file, and what it shares with the other formats that are read whole.

use super::columns::names_a_puzzle;
use super::context::Context;
use super::remarks::Remarks;
use super::row::{comment, uncommented};
use super::syntax::{Entries, Read, Syntax};
use super::upcoming::Upcoming;
use super::{claim, nested};
use crate::formats::text::lines::Lines;
use crate::formats::text::variant_file::{self, Key};
use crate::formats::text::{Entry, Format, Layout, ReadError};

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
    pub fn rest_of(lines: &mut Lines) -> Result<Self, ReadError> {
        let (first_line, mut text) = lines.rest()?;
        text.truncate(text.trim_end().trim_end_matches("\n```").len());
        Ok(Self { text, first_line })
    }

    /// The line and column of a byte.
    pub fn position(&self, offset: usize) -> (u64, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (
            self.first_line + before.matches('\n').count() as u64,
            before[line_start..].chars().count() + 1,
        )
    }

    pub fn locate(&self, error: ReadError, offset: usize) -> ReadError {
        let (line, column) = self.position(offset);
        error.or_at(line, column)
    }
}

/// The key of a line that starts `key =`.
fn assigned_key(text: &str) -> Option<&str> {
    let key = text.split_once('=')?.0.trim().trim_matches('"');
    key.chars()
        .all(|character| character.is_alphanumeric() || "_-.".contains(character))
        .then_some(key)
}

/// One of its own keys with a value in TOML, or other keys that lead up to `givens`.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    const MOST_OTHER_LINES: usize = 64;
    if !upcoming.is_at_start()
        || upcoming.is_stated(Format::Toml)
        || ["[[cages", "[[constraints"]
            .iter()
            .any(|table| upcoming.text.starts_with(table))
    {
        return Ok(upcoming.is_at_start());
    }
    for offset in 0..MOST_OTHER_LINES {
        let Some(text) = upcoming
            .lines
            .peek(offset)?
            .map(|line| uncommented(&line.text).trim())
        else {
            break;
        };
        let is_toml = text
            .split_once('=')
            .is_some_and(|(_, value)| value.trim_start().starts_with(['"', '\'', '[']));
        match assigned_key(text) {
            Some("givens" | "given") if is_toml || offset == 0 => return Ok(is_toml),
            Some("box" | "rules" | "regions" | "cages" | "unread")
                if is_toml && !text.ends_with(';') =>
            {
                return Ok(true);
            }
            Some("constraints")
                if is_toml
                    && (text.contains("kind") || text.ends_with('['))
                    && !text.ends_with(';') =>
            {
                return Ok(true);
            }
            // A grid in brackets is a program's.
            Some(key) if names_a_puzzle(key) && text.contains('[') => break,
            None if !text.is_empty() => break,
            _ => {}
        }
    }
    Ok(false)
}

fn read(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    Ok(vec![read_variant_file(&Document::rest_of(lines)?, context)])
}

pub fn read_variant_file(
    document: &Document,
    Context {
        options, remarks, ..
    }: &mut Context,
) -> Result<Entry, ReadError> {
    // The parser spends a kilobyte on each table. The largest grid, with a cage in every cell, has
    // half this many marks.
    const MOST_MARKS: usize = 800_000;
    if document
        .text
        .bytes()
        .filter(|byte| b"{[,=.".contains(byte))
        .count()
        > MOST_MARKS
    {
        return Err(document.locate(
            ReadError::new(
                "the variant file has more entries than a grid of side 255, the limit, can use",
            ),
            0,
        ));
    }
    let parts = variant_file::parse(&document.text).map_err(|error| {
        let message = error
            .message()
            .replace("unknown field", "unknown key")
            .replace("missing field", "missing key");
        document.locate(
            ReadError::new(format!("in the variant file: {}", message.trim())),
            error.span().map_or(0, |span| span.start),
        )
    })?;
    let at_key = |(key, error)| document.locate(error, parts.spans.start(key));
    let options = parts
        .keys
        .options(options)
        .map_err(|error| at_key((Key::Box, error)))?;

    // TOML drops a newline that follows the opening quotes.
    let start = parts.givens.span().start;
    let quotes = document.text[start..]
        .bytes()
        .take(3)
        .take_while(|byte| b"\"'".contains(byte))
        .count();
    let (line, column) = document
        .position(start + quotes + usize::from(document.text[start + quotes..].starts_with('\n')));
    let entry = nested::read(parts.givens.get_ref(), options.clone(), line, remarks)
        .map_err(|error| error.within(line, column))?;
    let puzzle = parts.keys.apply(&entry.puzzle).map_err(at_key)?;
    for (line, text) in (document.first_line..)
        .zip(document.text.lines())
        .filter(|(_, text)| !text.starts_with("unread"))
    {
        let comment = comment(text).trim();
        if !comment.is_empty() {
            remarks.add(line, comment, claim::of_comment(comment));
        }
    }
    for leftover in &parts.unread {
        remarks.add(document.first_line, leftover, claim::of_unread(leftover));
    }
    if let Some(solution) = &parts.solution {
        let stored = nested::read(
            solution,
            options.for_solutions(),
            line,
            &mut Remarks::default(),
        );
        remarks.solution = stored.ok().map(|stored| stored.puzzle.givens().clone());
    }
    Ok(Entry {
        puzzle,
        line: document.first_line,
        title: None,
        ..entry
    })
}
