//! A grid whose blanks are only spaces, so that its bars must place the digits: a Markdown table, with
//! a bar after each cell, or a drawing with one after each box.

use super::context::Context;
use super::row::{Kind, Row, Word, as_cell, classify, is_bar, is_space, uncommented, words};
use super::symbol::{Placed, Symbol};
use super::syntax::{Entries, Read, Syntax};
use super::table;
use super::upcoming::Upcoming;
use crate::formats::text::lines::{Line, Lines};
use crate::formats::text::{Format, Layout, ReadError};
use crate::puzzle::Shape;

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Grid, Format::Sheet],
    layout: Layout::Grid,
    starts,
    read: Read::Block(read),
};

const MOST_LINES: usize = 2 * Shape::MAX_SIDE + 4;

/// What stands between the bars of one line.
struct Barred {
    line: u64,
    /// Each with the column at which it starts.
    parts: Vec<(usize, String)>,
    /// The last part ends in a bar, and so has kept its trailing spaces.
    is_closed: bool,
}

impl Barred {
    fn of(line: &Line) -> Option<Self> {
        let text = uncommented(&line.text).trim_end_matches(is_space);
        let mut column = 1;
        let mut parts = Vec::from_iter(text.split(is_bar).map(|part| {
            column += part.chars().count() + 1;
            (column - part.chars().count() - 1, part.to_string())
        }));
        let is_closed =
            text.trim_start_matches(is_space).starts_with(is_bar) && text.ends_with(is_bar);
        if is_closed {
            parts.remove(0);
            parts.pop();
        }
        // A double bar between boxes has nothing between its halves.
        let is_spaced = parts.iter().any(|(_, part)| part.starts_with(' '));
        parts.retain(|(column, part)| {
            !(is_spaced && part.is_empty() && *column <= text.chars().count())
        });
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
            .flat_map(move |(_, part)| part.split(is_between))
            .filter(|word| !word.is_empty())
    }

    fn has_mark_for_blank(&self) -> bool {
        self.words().any(|word| match Symbol::of_word(word) {
            Symbol::Blank(' ') => false,
            Symbol::Other(word) => word.contains(Symbol::BLANK_MARKS) || word.len() > 12,
            Symbol::Number(_) => word.starts_with('0') || (word.len() > 2 && word.contains('0')),
            symbol => symbol.is_numeric(),
        })
    }
}

/// The barred lines from the next on, and how many lines they take with their rules. `None` if a
/// blank has a mark, or if no cell is missing, for then the bars are only a frame.
fn gather(
    lines: &mut Lines,
    allows_marks: bool,
) -> Result<Option<(Vec<Barred>, usize)>, ReadError> {
    let (mut rows, mut end) = (Vec::<Barred>::new(), 0);
    let count = |row: &Barred| row.words().map(str::len).sum::<usize>();
    while end < MOST_LINES {
        let is_full_square = !rows.is_empty()
            && rows
                .iter()
                .all(|row| [row.words().count(), count(row)].contains(&rows.len()));
        let Some(line) = (if is_full_square {
            lines.peek_at_hand(end)?
        } else {
            lines.peek(end)?
        }) else {
            break;
        };
        let is_rule = line
            .text
            .contains(|character: char| !is_bar(character) && !is_space(character))
            && match classify(line) {
                Kind::Ornament => true,
                Kind::Row(row) => row.is_all_dashes(),
                _ => false,
            };
        match Barred::of(line) {
            _ if is_rule && end > 0 => {}
            Some(row) if !is_rule && (allows_marks || !row.has_mark_for_blank()) => rows.push(row),
            Some(_) => return Ok(None),
            None if is_full_square => return Ok(None),
            None => break,
        }
        end += 1;
    }
    let full = rows
        .iter()
        .map(|row| row.words().count())
        .max()
        .unwrap_or(0);
    // Where a whole column is blank, even the fullest row is too short to make a square.
    let side = if full < rows.len() && !rows.len().is_multiple_of(full) {
        rows.len()
    } else {
        full.max(4)
    };
    let has_gaps = rows
        .iter()
        .any(|row| row.words().count() < side && count(row) != rows.len());
    let is_even = rows
        .iter()
        .all(|row| row.parts.len() == rows[0].parts.len());
    let has_digits = rows
        .iter()
        .flat_map(Barred::words)
        .all(|word| word.len() < 8)
        && rows
            .iter()
            .any(|row| row.words().any(|word| word.contains(char::is_numeric)));
    Ok(
        (rows.len() >= 4 && is_even && (allows_marks || (has_gaps && has_digits)))
            .then_some((rows, end)),
    )
}

fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let allows_marks = upcoming.is_stated(Format::Sheet);
    Ok(upcoming.text.contains(is_bar) && gather(upcoming.lines, allows_marks)?.is_some())
}

fn read(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    let (mut rows, end) = gather(lines, true)?.unwrap_or_default();
    lines
        .take(end.max(1))
        .for_each(|line| context.read_comment(&line));
    let across = rows.first().map_or(0, |row| row.parts.len());
    if 2 * across <= rows.len() {
        let side = rows.len();
        return table::read(
            by_position(&rows)?,
            Shape::with_boxes(across, side / across).ok(),
            context,
        );
    }
    // Markdown demands a header, so a table of cells alone has an empty one.
    if rows.len() == across + 1 && rows[0].words().next().is_none() {
        rows.remove(0);
    }
    let fields = |row: &Barred| {
        let cell = |(column, part): &(usize, String)| {
            as_cell(
                Word {
                    text: part.trim(),
                    column: *column,
                },
                row.line,
            )
        };
        Row::of_fields(row.line, row.parts.iter().map(cell).collect())
    };
    table::read(rows.iter().map(fields).collect(), None, context)
}

/// Each part is a box's cells, evenly spaced. Digits of one column must stand exactly above one another.
fn by_position(rows: &[Barred]) -> Result<Vec<Row>, ReadError> {
    let (side, across) = (rows.len(), rows[0].parts.len());
    let out_of_line = |line, column| {
        ReadError::at(
            line,
            column,
            "found spaces for blanks, in rows that do not line up as a square; write 0 or . for each blank",
        )
    };
    let starts = |row: &Barred| Vec::from_iter(row.parts.iter().map(|&(column, _)| column));
    if let Some(row) = rows
        .iter()
        .find(|row| side % across != 0 || starts(row) != starts(&rows[0]))
    {
        return Err(out_of_line(row.line, 1));
    }
    let (per_box, mut places) = (side / across, vec![None; side]);
    let mut table = Vec::new();
    for row in rows {
        let mut cells = vec![
            Placed {
                symbol: Symbol::Blank('.'),
                line: row.line,
                column: 1
            };
            side
        ];
        for (position, (start, part)) in row.parts.iter().enumerate() {
            let is_open = position + 1 == across && !row.is_closed;
            let width = if is_open { &row.parts[0].1 } else { part }
                .chars()
                .count()
                .max(1);
            let spaced = if width < 2 * per_box - 1 {
                part.chars().flat_map(|cell| [cell, ' ']).collect()
            } else {
                part.clone()
            };
            let width = if width < 2 * per_box - 1 {
                2 * width
            } else {
                width
            };
            for word in words(&spaced, is_space) {
                // Twice the offset of the word's middle, to stay in whole numbers.
                let (first, end) = (word.column - 1, word.column - 1 + word.text.chars().count());
                let slot = (first + end) * per_box / (2 * width);
                let column = position * per_box + slot;
                let is_in_line = slot < per_box && {
                    let (usual_first, usual_end) = *places[column].get_or_insert((first, end));
                    usual_first == first || usual_end == end
                };
                if !is_in_line || cells[column].symbol != Symbol::Blank('.') {
                    return Err(out_of_line(row.line, start + first));
                }
                cells[column] = as_cell(
                    Word {
                        column: start + first,
                        ..word
                    },
                    row.line,
                );
            }
        }
        table.push(Row::of_fields(row.line, cells));
    }
    Ok(table)
}
