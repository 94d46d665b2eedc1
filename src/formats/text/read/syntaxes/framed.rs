//! A grid whose blanks are only spaces, so that its bars must place the digits. It is a Markdown table,
//! with a bar after each cell, or a drawing with one after each box:
//!
//! ```text
//! | 1 |   |   |   |          |1  |   |
//! |---|---|---|---|          |   |1  |
//! |   |   | 1 |   |    or    |---+---|
//! |   | 1 |   |   |          |  1|   |
//! |   |   |   | 1 |          |   |  1|
//! ```

use crate::formats::text::lines::{Line, Lines};
use crate::formats::text::read::cells::row::{Kind, Row, classify};
use crate::formats::text::read::cells::split::{
    Word, as_cell, is_bar, is_space, uncommented, words,
};
use crate::formats::text::read::cells::symbol::{Placed, Symbol};
use crate::formats::text::read::cells::table;
use crate::formats::text::read::context::Context;
use crate::formats::text::read::syntax::{Entries, Read, Syntax};
use crate::formats::text::read::upcoming::Upcoming;
use crate::formats::text::{Format, Layout, ReadError};
use crate::puzzle::Shape;

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Grid, Format::Sheet],
    layout: Layout::Grid,
    starts,
    read: Read::Block(read),
};

/// The largest grid takes this many, with a divider after each row, and labels.
const MOST_LINES: usize = 2 * Shape::MAX_SIDE + 4;
const FEWEST_ROWS: usize = 4;

/// How the blanks of a frame may be written.
#[derive(Clone, Copy, PartialEq)]
enum Blanks {
    /// If they have a mark, the bars are only an ornament, and `grid` reads the text.
    OnlySpaces,
    Any,
}

fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let blanks = if upcoming.is_stated(Format::Sheet) {
        Blanks::Any
    } else {
        Blanks::OnlySpaces
    };
    Ok(upcoming.text.contains(is_bar) && Frame::peek(upcoming.lines, blanks)?.is_some())
}

fn read(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    let Frame { rows, line_count } = Frame::peek(lines, Blanks::Any)?.unwrap_or_default();
    for line in lines.take(line_count.max(1)) {
        context.remarks.add_comment_of(&line);
    }
    let across = rows.first().map_or(0, |row| row.parts.len());
    let are_parts_boxes = 2 * across <= rows.len();
    let mut drawn = None;
    let table = if are_parts_boxes {
        drawn = Shape::with_boxes(across, rows.len() / across).ok();
        rows_of_boxes(&rows)?
    } else {
        rows_of_cells(&rows)
    };
    let grids = table::find_grids(table, context.assembler.options().side())?;
    Ok(context.assembler.entries(grids, drawn))
}

/// What stands between two bars.
struct Part {
    column: usize,
    text: String,
}

/// A line with bars in it.
struct BarredLine {
    line: u64,
    parts: Vec<Part>,
    /// The last part ends in a bar, and so has kept its trailing spaces.
    is_closed: bool,
}

impl BarredLine {
    /// Returns `None` unless the line has at least two parts.
    fn of(line: &Line) -> Option<Self> {
        let text = uncommented(&line.text).trim_end_matches(is_space);
        let mut parts = Vec::new();
        let mut column = 1;
        for part in text.split(is_bar) {
            parts.push(Part {
                column,
                text: part.into(),
            });
            column += part.chars().count() + 1;
        }
        let is_closed =
            text.trim_start_matches(is_space).starts_with(is_bar) && text.ends_with(is_bar);
        if is_closed {
            parts.remove(0);
            parts.pop();
        }
        // Where parts are padded, an empty one is the inside of a double bar. But the line's last
        // part may be empty because its spaces were trimmed.
        if parts.iter().any(|part| part.text.starts_with(' ')) {
            let last_column = text.chars().count();
            parts.retain(|part| !part.text.is_empty() || part.column > last_column);
        }
        (parts.len() > 1).then_some(Self {
            line: line.number,
            parts,
            is_closed,
        })
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        // A drawing of ours has its givens in brackets, with no space between.
        let is_between = |character: char| character.is_whitespace() || "[]".contains(character);
        self.parts
            .iter()
            .flat_map(move |part| part.text.split(is_between))
            .filter(|word| !word.is_empty())
    }

    /// The number of its cells that are written out, if each is a word.
    fn word_count(&self) -> usize {
        self.words().count()
    }

    /// The number of its cells that are written out, if each is a character.
    fn character_count(&self) -> usize {
        self.words().map(str::len).sum()
    }

    fn has_mark_for_blank(&self) -> bool {
        // A longer word is no label, but cells that have been run together.
        const LONGEST_LABEL: usize = 12;
        self.words().any(|word| match Symbol::of_word(word) {
            Symbol::Blank(mark) => mark != ' ',
            // `10` is a digit, but `530` is three cells.
            Symbol::Number(_) => word.starts_with('0') || (word.len() > 2 && word.contains('0')),
            Symbol::Letter(letter) => matches!(letter, 'x' | 'X'),
            Symbol::Other(word) => word.contains(Symbol::BLANK_MARKS) || word.len() > LONGEST_LABEL,
        })
    }
}

#[derive(Default)]
struct Frame {
    rows: Vec<BarredLine>,
    /// How many lines the rows take, with their dividers.
    line_count: usize,
}

impl Frame {
    /// Gathers the barred lines from the next on. Returns `None` if they are not in this format.
    fn peek(lines: &mut Lines, blanks: Blanks) -> Result<Option<Self>, ReadError> {
        let mut rows: Vec<BarredLine> = Vec::new();
        let mut line_count = 0;
        while line_count < MOST_LINES {
            let is_full =
                |row: &BarredLine| [row.word_count(), row.character_count()].contains(&rows.len());
            let is_full_square = !rows.is_empty() && rows.iter().all(is_full);
            // On a pipe, we must not wait for more after a complete grid.
            let next = if is_full_square {
                lines.peek_at_hand(line_count)?
            } else {
                lines.peek(line_count)?
            };
            let Some(line) = next else {
                break;
            };
            let is_divider = is_divider(line);
            match BarredLine::of(line) {
                _ if is_divider && line_count > 0 => {}
                Some(_) if is_divider => return Ok(None),
                Some(row) if blanks == Blanks::OnlySpaces && row.has_mark_for_blank() => {
                    return Ok(None);
                }
                Some(row) => rows.push(row),
                // No cell is missing, so the bars are only an ornament.
                None if is_full_square => return Ok(None),
                None => break,
            }
            line_count += 1;
        }
        let is_even = rows
            .iter()
            .all(|row| row.parts.len() == rows[0].parts.len());
        let is_table = rows.len() >= FEWEST_ROWS && is_even;
        let is_ours = is_table && (blanks == Blanks::Any || (has_gaps(&rows) && has_digits(&rows)));
        Ok(is_ours.then_some(Self { rows, line_count }))
    }
}

fn is_divider(line: &Line) -> bool {
    // Bars and spaces alone are a row of blanks.
    if line
        .text
        .chars()
        .all(|character| is_bar(character) || is_space(character))
    {
        return false;
    }
    match classify(line) {
        Kind::Ornament => true,
        Kind::Row(row) => row.is_all_dashes(),
        _ => false,
    }
}

/// Whether some row has fewer cells written out than the grid is wide.
fn has_gaps(rows: &[BarredLine]) -> bool {
    let fullest = rows.iter().map(BarredLine::word_count).max().unwrap_or(0);
    // Where a whole column is blank, even the fullest row is too short to make a square.
    let lacks_a_column = fullest < rows.len() && !rows.len().is_multiple_of(fullest);
    let side = if lacks_a_column {
        rows.len()
    } else {
        fullest.max(FEWEST_ROWS)
    };
    rows.iter()
        .any(|row| row.word_count() < side && row.character_count() != rows.len())
}

/// Whether the table holds digits, and is not one of prose.
fn has_digits(rows: &[BarredLine]) -> bool {
    const LONGEST_WORD: usize = 7;
    let words = || rows.iter().flat_map(BarredLine::words);
    words().all(|word| word.len() <= LONGEST_WORD)
        && words().any(|word| word.contains(char::is_numeric))
}

/// Reads a table in which each part is one cell.
fn rows_of_cells(mut rows: &[BarredLine]) -> Vec<Row> {
    // Markdown demands a header, so a table of cells alone has an empty one.
    if rows.len() == rows[0].parts.len() + 1 && rows[0].word_count() == 0 {
        rows = &rows[1..];
    }
    let mut table = Vec::new();
    for row in rows {
        let mut cells = Vec::new();
        for part in &row.parts {
            let word = Word {
                text: part.text.trim(),
                column: part.column,
            };
            cells.push(as_cell(word, row.line));
        }
        table.push(Row::of_fields(row.line, cells));
    }
    table
}

/// Reads a drawing in which each part is one row of a box, with its cells evenly spaced.
///
/// A part is cut into as many equal slots as it has cells, and a digit belongs to the slot that holds
/// its middle. To be safe, the digits of one column must also stand exactly above one another.
fn rows_of_boxes(rows: &[BarredLine]) -> Result<Vec<Row>, ReadError> {
    const UNFILLED: Symbol = Symbol::Blank('.');
    let side = rows.len();
    let across = rows[0].parts.len();
    let starts = |row: &BarredLine| Vec::from_iter(row.parts.iter().map(|part| part.column));
    let is_out_of_line =
        |row: &&BarredLine| !side.is_multiple_of(across) || starts(row) != starts(&rows[0]);
    if let Some(row) = rows.iter().find(is_out_of_line) {
        return Err(out_of_line(row.line, 1));
    }
    let box_width = side / across;
    // For each column, where its first digit starts and ends within its part.
    let mut places: Vec<Option<(usize, usize)>> = vec![None; side];
    let mut table = Vec::new();
    for row in rows {
        let unfilled = Placed {
            symbol: UNFILLED,
            line: row.line,
            column: 1,
        };
        let mut cells = vec![unfilled; side];
        for (stack, part) in row.parts.iter().enumerate() {
            let (text, width) = spaced_out(row, stack, box_width);
            for word in words(&text, is_space) {
                let start = word.column - 1;
                let end = start + word.length();
                // The middle is at (start + end) / 2, and each slot is width / box_width wide.
                let slot = (start + end) * box_width / (2 * width);
                if slot >= box_width {
                    return Err(out_of_line(row.line, part.column + start));
                }
                let column = stack * box_width + slot;
                let (usual_start, usual_end) = *places[column].get_or_insert((start, end));
                let is_aligned = start == usual_start || end == usual_end;
                if !is_aligned || cells[column].symbol != UNFILLED {
                    return Err(out_of_line(row.line, part.column + start));
                }
                let word_in_line = Word {
                    text: word.text,
                    column: part.column + start,
                };
                cells[column] = as_cell(word_in_line, row.line);
            }
        }
        table.push(Row::of_fields(row.line, cells));
    }
    Ok(table)
}

/// The text of one of a row's parts, with spaces between its cells, and the width that it then has.
fn spaced_out(row: &BarredLine, stack: usize, box_width: usize) -> (String, usize) {
    let text = &row.parts[stack].text;
    // A last part with no bar after it has lost its trailing spaces, so we measure the first part.
    let is_trimmed = stack + 1 == row.parts.len() && !row.is_closed;
    let measured = if is_trimmed { &row.parts[0].text } else { text };
    let width = measured.chars().count().max(1);
    let has_room_for_spaces = width >= 2 * box_width - 1;
    if has_room_for_spaces {
        (text.clone(), width)
    } else {
        let spaced = text.chars().flat_map(|cell| [cell, ' ']).collect();
        (spaced, 2 * width)
    }
}

fn out_of_line(line: u64, column: usize) -> ReadError {
    let message = "found spaces for blanks, in rows that do not line up as a square; write 0 or . for each blank";
    ReadError::at(line, column, message)
}
