//! A grid saved from a spreadsheet: fields set off by commas, semicolons or tabs.

use super::between::header_numbers;
use super::columns;
use super::context::Context;
use super::row::{Row, is_space, uncommented};
use super::symbol::{Placed, Symbol};
use super::syntax::{Entries, Read, Syntax};
use super::table;
use super::upcoming::Upcoming;
use super::words::Words;
use crate::formats::text::lines::{Line, Lines};
use crate::formats::text::{Format, Layout, ReadError};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Sheet],
    layout: Layout::Grid,
    starts,
    read: Read::Block(read),
};

const MOST_CELLS: usize = 1 << 20;

/// A row of fields, outside a list of one-line puzzles.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let (line, text, context) = (upcoming.line, upcoming.text, upcoming.context);
    // A size may stand above a grid with a tab or two after it. The row of a 3×3 is as short.
    let is_tiny_row = text.len() > 1
        && text
            .split([',', ';', '\t'])
            .all(|field| matches!(field, "" | "0" | "1" | "2" | "3"));
    let is_size = header_numbers(text).is_some()
        && line.text.matches([',', ';', '\t']).count() <= 2
        && !is_tiny_row;
    let is_assignment = text.starts_with(char::is_alphabetic)
        && text.contains('=')
        && text.find(';') == Some(text.len() - 1);
    Ok(context.last_layout != Some(Layout::Line)
        && !context.is_in_source
        && !is_size
        && !is_assignment
        && separator_of(line).is_some())
}

/// The separator of a line that is a row of a sheet: mostly cells, after what may be a label.
fn separator_of(line: &Line) -> Option<u8> {
    let text = uncommented(&line.text);
    let separator = *b";\t,"
        .iter()
        .find(|&&separator| text.contains(char::from(separator)))?;
    let row = split(line, separator).filter(|_| !text.contains(['[', '{', '(', '|']))?;
    let is_cell = |symbol: &&Symbol| !matches!(symbol, Symbol::Other(_) | Symbol::Number(1000..));
    let is_row_label = |symbol: &Symbol| matches!(symbol, Symbol::Other(word) if Words::of(word).are_all(&["r", "row"]));
    // Words among empty fields are a heading, unless they only label an empty row.
    let filled = || {
        row.cells
            .iter()
            .filter(|cell| !cell.is_empty())
            .map(|cell| &cell.symbol)
    };
    let is_heading =
        !row.is_empty() && !filled().any(|symbol| is_cell(&symbol) || is_row_label(symbol));
    let rest = row.symbols().skip(1);
    (!is_heading && 3 * rest.clone().filter(is_cell).count() > 2 * rest.count())
        .then_some(separator)
}

fn split(line: &Line, separator: u8) -> Option<Row> {
    let text = uncommented(&line.text);
    // A cell has no separator inside its quotes, so the separators give the columns.
    let starts = text
        .chars()
        .zip(2..)
        .filter(|&(character, _)| character == char::from(separator))
        .map(|(_, column)| column);
    let cell = |(field, column): (&str, usize)| {
        let word =
            field.trim_matches(|character| is_space(character) || matches!(character, '"' | '\''));
        Placed {
            symbol: Symbol::of_word(word),
            line: line.number,
            column,
        }
    };
    let record = columns::split(text, separator)?;
    Some(Row::of_fields(
        line.number,
        record
            .iter()
            .zip(std::iter::once(1).chain(starts))
            .map(cell)
            .collect(),
    ))
}

/// Takes the lines up to the next empty one or heading, and returns the grids among them.
fn read(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    let separator = lines.peek(0)?.and_then(separator_of).unwrap_or(b',');
    let (mut rows, mut cells) = (Vec::<Row>::new(), 0);
    while let Some(line) = lines.peek(0)? {
        let row = split(line, separator).filter(|row| row.width() > 1 || !row.is_empty());
        // Within a grid, even words are a row, so that they are reported.
        let is_within_grid = rows
            .first()
            .is_some_and(|first| rows.len() + 1 < first.width())
            && !rows.iter().all(Row::is_empty);
        let has_labels = rows
            .last()
            .is_some_and(|last| matches!(last.cells[0].symbol, Symbol::Other(_)));
        let belongs = |row: &Row| {
            separator_of(line).is_some()
                || has_labels
                || (is_within_grid && !row.cells[1..].iter().all(Placed::is_empty))
        };
        match row {
            Some(row) if belongs(&row) => {
                cells += row.width();
                rows.push(row);
            }
            // An empty line between bands, or after every row.
            None if is_within_grid => {}
            _ => break,
        }
        if cells > MOST_CELLS {
            let message = "found over a million cells in one table, the limit; put an empty line between the grids";
            return Err(ReadError::at(line.number, 1, message).fatal());
        }
        lines.take(1).for_each(|line| context.read_comment(&line));
    }
    table::read(rows, None, context)
}
