//! A grid saved from a spreadsheet: fields set off by commas, semicolons or tabs.
//!
//! ```text
//! 1,,,
//! ,,1,
//! ,1,,
//! ,,,1
//! ```
//!
//! This file gathers the rows, and `table` finds the grids among them.

use crate::formats::text::lines::{Line, Lines};
use crate::formats::text::read::beside::words::Words;
use crate::formats::text::read::between::header_numbers;
use crate::formats::text::read::cells::row::Row;
use crate::formats::text::read::cells::split::{Word, as_cell, csv_fields, is_space, uncommented};
use crate::formats::text::read::cells::symbol::{Placed, Symbol};
use crate::formats::text::read::cells::table;
use crate::formats::text::read::context::Context;
use crate::formats::text::read::syntax::{Entries, Read, Syntax};
use crate::formats::text::read::upcoming::Upcoming;
use crate::formats::text::{Format, Layout, ReadError};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Sheet],
    layout: Layout::Grid,
    starts,
    read: Read::Block(read),
};

/// A line's separator is the first of these that it has. A comma comes last, as it may be a decimal point.
const SEPARATORS: [char; 3] = [';', '\t', ','];
const MOST_CELLS: usize = 1 << 20;

/// Recognises a row of fields, outside a list of one-line puzzles or a program.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    if upcoming.seen.is_in_list() || upcoming.seen.is_in_source {
        return Ok(false);
    }
    let text = upcoming.text;
    // A size may stand above a grid with a tab or two after it. The row of a 3×3 is as short.
    let is_tiny_cell = |field| matches!(field, "" | "0" | "1" | "2" | "3");
    let is_tiny_row = text.len() > 1 && text.split(SEPARATORS).all(is_tiny_cell);
    let separator_count = upcoming.line.text.matches(SEPARATORS).count();
    let is_size = header_numbers(text).is_some() && separator_count <= 2 && !is_tiny_row;
    // MiniZinc's `n = 9;` has a semicolon too.
    let is_assignment = text.starts_with(char::is_alphabetic)
        && text.contains('=')
        && text.find(';') == Some(text.len() - 1);
    Ok(!is_size && !is_assignment && separator_of(upcoming.line).is_some())
}

/// The separator of a line that is a row of a sheet. Over two thirds of its fields must be cells, not
/// counting the first, which may be a label.
fn separator_of(line: &Line) -> Option<char> {
    let text = uncommented(&line.text);
    if text.contains(['[', '{', '(', '|']) {
        return None;
    }
    let separator = SEPARATORS
        .into_iter()
        .find(|&separator| text.contains(separator))?;
    let row = split(line, separator)?;

    let is_cell = |symbol: &Symbol| !matches!(symbol, Symbol::Other(_) | Symbol::Number(1000..));
    let is_row_label = |symbol: &Symbol| match symbol {
        Symbol::Other(word) => Words::of(word).are_all(&["r", "row"]),
        _ => false,
    };
    // Words among empty fields are a heading, unless they only label an empty row.
    let is_words = |symbol: &Symbol| !is_cell(symbol) && !is_row_label(symbol);
    let is_heading = !row.is_empty() && row.filled().into_iter().all(is_words);
    let cell_count = row
        .symbols()
        .skip(1)
        .filter(|symbol| is_cell(symbol))
        .count();
    let is_mostly_cells = 3 * cell_count > 2 * row.width().saturating_sub(1);
    (is_mostly_cells && !is_heading).then_some(separator)
}

fn split(line: &Line, separator: char) -> Option<Row> {
    let text = uncommented(&line.text);
    let is_padding = |character| is_space(character) || matches!(character, '"' | '\'');
    let mut cells = Vec::new();
    let mut column = 1;
    // A cell has no separator inside its quotes, so the raw pieces of the line give the columns.
    for (field, raw) in csv_fields(text, separator)?
        .iter()
        .zip(text.split(separator))
    {
        let text = field.trim_matches(is_padding);
        cells.push(as_cell(Word { text, column }, line.number));
        column += raw.chars().count() + 1;
    }
    Some(Row::of_fields(line.number, cells))
}

/// Takes the lines up to the next empty one or heading, and returns the grids among them.
fn read(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    let separator = lines.peek(0)?.and_then(separator_of).unwrap_or(',');
    let mut rows: Vec<Row> = Vec::new();
    let mut cell_count = 0;
    while let Some(line) = lines.peek(0)? {
        let has_fields = |row: &Row| row.width() > 1 || !row.is_empty();
        match split(line, separator).filter(has_fields) {
            Some(row) if separator_of(line).is_some() || is_damaged_row(&row, &rows) => {
                cell_count += row.width();
                rows.push(row);
            }
            // An empty line may stand between bands, or after every row.
            None if is_unfinished(&rows) => {}
            _ => break,
        }
        if cell_count > MOST_CELLS {
            let message = "found over a million cells in one table, the limit; put an empty line between the grids";
            return Err(ReadError::at(line.number, 1, message).fatal());
        }
        context.remarks.add_comment_of(line);
        lines.next()?;
    }
    let grids = table::find_grids(rows, context.assembler.options().side())?;
    Ok(context.assembler.entries(grids, None))
}

/// Whether a grid has begun, and is still at least two rows short of a square.
fn is_unfinished(rows: &[Row]) -> bool {
    let is_short = rows
        .first()
        .is_some_and(|first| rows.len() + 1 < first.width());
    is_short && !rows.iter().all(Row::is_empty)
}

/// Whether a line that does not look like a row is one all the same. Within a grid even words are a
/// row, so that they are reported.
fn is_damaged_row(row: &Row, above: &[Row]) -> bool {
    let is_under_label = above
        .last()
        .is_some_and(|last| matches!(last.cells[0].symbol, Symbol::Other(_)));
    let is_title = row.cells[1..].iter().all(Placed::is_empty);
    is_under_label || (is_unfinished(above) && !is_title)
}
