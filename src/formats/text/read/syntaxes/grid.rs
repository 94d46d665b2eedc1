//! A grid drawn a row a line: spaced or not, bare or framed.
//!
//! ```text
//! 1 . | . .          1000
//! . . | 1 .          0010
//! ----+----    or    0100
//! . 1 | . .          0001
//! . . | . 1
//! ```
//!
//! Rows are gathered in *runs*, which end at an empty line or a title. A grid is one run, a part of
//! a run that holds several grids, or several runs that add up exactly, as when its bands are set
//! apart. So a row never borrows cells, and a grid never borrows rows.
//!
//! A line of dashes alone may be a *divider* between bands, or a row of blanks. It stays among the
//! rows until the whole grid can tell which.

use crate::base::wording::{Message, Setting, message, plural};
use crate::formats::text::lines::{Line, Lines};
use crate::formats::text::read::assembler::Square;
use crate::formats::text::read::beside::claim;
use crate::formats::text::read::beside::remarks::Remarks;
use crate::formats::text::read::between;
use crate::formats::text::read::cells::labels;
use crate::formats::text::read::cells::row::{Kind, Row, classify, wrong_width};
use crate::formats::text::read::cells::symbol::{Placed, Symbol};
use crate::formats::text::read::context::Context;
use crate::formats::text::read::syntax::{Entries, Read, Syntax};
use crate::formats::text::read::upcoming::Upcoming;
use crate::formats::text::{Format, Layout, ReadError};
use crate::puzzle::Shape;

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Grid],
    layout: Layout::Grid,
    starts,
    read: Read::Block(read),
};

/// A frame may put a few lines between any two rows, but not this many.
const MOST_LINES_AHEAD: usize = 4096;

/// Recognises a row that is no header, outside a list of one-line puzzles or a program.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    if upcoming.seen.is_in_list() || upcoming.seen.is_in_source {
        return Ok(false);
    }
    let is_row = match &upcoming.kind {
        Kind::Row(_) => true,
        Kind::Doubtful(row) => is_first_row(row.width(), upcoming.lines)?,
        Kind::Empty | Kind::Ornament | Kind::Prose => false,
    };
    Ok(is_row && !between::is_no_row(upcoming)?)
}

/// Whether a doubtful line of this width is a row, and not a title. Three or four lines of one width
/// with digits in them are a grid, however strange its other marks.
fn is_first_row(width: usize, lines: &mut Lines) -> Result<bool, ReadError> {
    let lines_needed = if width < 6 { 3 } else { 4 };
    let mut has_digit = false;
    for offset in 0..lines_needed {
        match lines.peek(offset)?.map(classify) {
            Some(Kind::Row(row) | Kind::Doubtful(row)) if row.width() == width => {
                has_digit |= row
                    .symbols()
                    .any(|symbol| matches!(symbol, Symbol::Number(_)));
            }
            _ => return Ok(false),
        }
    }
    // A title as wide as the rows below it is still a title, if they are complete without it.
    Ok(has_digit && !has_grid_below(width, lines)?)
}

fn has_grid_below(side: usize, lines: &mut Lines) -> Result<bool, ReadError> {
    for offset in 1..=side {
        let kind = lines.peek(offset)?.map(classify);
        if !matches!(kind, Some(Kind::Row(_) | Kind::Ornament)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Reads the grid that starts at the next line, or nothing if only dividers stand there.
fn read(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    let mut run = Run::gather(lines, 0, &[])?;
    labels::strip_from_drawing(&mut run.rows);
    let Some(side) = side_of(&run.rows) else {
        take_lines(run.end.max(1), lines, &mut context.remarks);
        return Ok(Vec::new());
    };
    run.join_further_bands(side, lines)?;

    let rows = without_dividers(&run.rows, side);
    if rows.is_empty() {
        take_lines(run.end, lines, &mut context.remarks);
        return Ok(Vec::new());
    }
    let holds_whole_grids = rows.len() >= side && (run.is_cut || rows.len().is_multiple_of(side));
    if !holds_whole_grids {
        take_lines(run.end, lines, &mut context.remarks);
        return Err(wrong_width(&rows, side).unwrap_or_else(|| wrong_height(&rows, side)));
    }

    // Any further grids of the run are left for the next call.
    let rows = &rows[..side];
    let line_count = lines.count_through(rows[side - 1].line);
    take_lines(line_count, lines, &mut context.remarks);
    for row in rows {
        if let Some(note) = &row.note {
            let claims = claim::of_line(note.trim_matches(['(', ')', '<', '←', ' ']));
            context.remarks.add(row.line, note, claims);
        }
    }
    if let Some(error) = wrong_width(rows, side) {
        return Err(error);
    }
    let cells: Vec<Placed> = rows.iter().flat_map(|row| &row.cells).cloned().collect();
    let square = Square {
        cells: &cells,
        side,
        drawn: drawn_shape(rows),
        layout: Layout::Grid,
    };
    Ok(vec![context.assembler.entry(square)])
}

/// Takes the lines of a grid, and keeps their comments.
fn take_lines(count: usize, lines: &mut Lines, remarks: &mut Remarks) {
    for line in lines.take(count) {
        remarks.add_comment_of(&line);
    }
}

struct Run {
    rows: Vec<Row>,
    /// The offset of the line that ended the run.
    end: usize,
    /// The run goes on, and was cut here only to bound the lookahead.
    is_cut: bool,
}

impl Run {
    /// Gathers the rows from the offset `start` on. `before` are the rows that the grid has already.
    fn gather(lines: &mut Lines, start: usize, before: &[Row]) -> Result<Self, ReadError> {
        let mut run = Self {
            rows: Vec::new(),
            end: start,
            is_cut: false,
        };
        loop {
            let so_far = || certain_rows(before).chain(certain_rows(&run.rows));
            let count = so_far().count();
            let width = so_far().map(Row::width).max().unwrap_or(0);

            // On a pipe, whoever is at the other end may be waiting for the answer.
            let is_square = count > 0 && count == width;
            if is_square && lines.is_live && lines.at_hand(run.end).is_none() {
                return Ok(run);
            }
            let has_two_grids = count > 2 * width.min(Shape::MAX_SIDE);
            if has_two_grids || run.end > MOST_LINES_AHEAD {
                run.is_cut = true;
                return Ok(run);
            }
            let Some(line) = lines.peek(run.end)? else {
                return Ok(run);
            };
            let fills_a_gap = |row: &Row| row.width() == width && count % width != 0;
            match classify(line) {
                Kind::Row(row) if row.width() > Shape::MAX_SIDE && count == 0 => {
                    return Err(too_wide(&row));
                }
                Kind::Row(row) if row.is_whole_line() => return Ok(run),
                Kind::Row(row) => run.rows.push(row),
                // `starts` has shown the very first line to be a row.
                Kind::Doubtful(row) if run.end == 0 || fills_a_gap(&row) => run.rows.push(row),
                Kind::Ornament => {}
                Kind::Empty | Kind::Prose | Kind::Doubtful(_) => return Ok(run),
            }
            run.end += 1;
        }
    }

    /// Adds the runs that follow after empty lines, as long as they fit wholly into the grid.
    fn join_further_bands(&mut self, side: usize, lines: &mut Lines) -> Result<(), ReadError> {
        let is_empty = |line: &Line| matches!(classify(line), Kind::Empty);
        while !self.is_cut && without_dividers(&self.rows, side).len() < side {
            let mut start = self.end;
            while start < MOST_LINES_AHEAD && lines.peek(start)?.is_some_and(is_empty) {
                start += 1;
            }
            let next = Self::gather(lines, start, &self.rows)?;
            let joined = [self.rows.as_slice(), &next.rows].concat();
            if next.rows.is_empty() || without_dividers(&joined, side).len() > side {
                break;
            }
            self.rows = joined;
            self.end = next.end;
        }
        Ok(())
    }
}

/// The rows that cannot be dividers.
fn certain_rows(rows: &[Row]) -> impl Iterator<Item = &Row> {
    rows.iter().filter(|row| !row.is_all_dashes())
}

/// The width that most rows have, so that a damaged first row is the one reported. Dashes alone have
/// a side only if they make a square, which is an empty grid.
fn side_of(rows: &[Row]) -> Option<usize> {
    let widths: Vec<usize> = certain_rows(rows).map(Row::width).collect();
    if widths.is_empty() {
        return rows
            .first()
            .map(Row::width)
            .filter(|&width| width == rows.len());
    }
    let frequency = |width: &usize| widths.iter().filter(|&other| other == width).count();
    // Going backwards gives a tie to the earliest width.
    widths.iter().copied().rev().max_by_key(frequency)
}

/// Drops the lines of dashes that are dividers. One as wide as a row is a row if dashes are this
/// grid's blanks, unless the grid is complete without it.
fn without_dividers(rows: &[Row], side: usize) -> Vec<&Row> {
    let certain: Vec<&Row> = certain_rows(rows).collect();
    let possible: Vec<&Row> = rows
        .iter()
        .filter(|row| !row.is_all_dashes() || row.width() == side)
        .collect();

    let symbols = || certain.iter().flat_map(|row| row.symbols());
    let has_dashes = symbols().any(|symbol| *symbol == Symbol::Blank('-'));
    let has_blanks = symbols().any(|symbol| matches!(symbol, Symbol::Blank(_) | Symbol::Number(0)));
    let dashes_are_blanks = has_dashes || (!has_blanks && possible.len() == side);
    let is_complete_without =
        certain.len().is_multiple_of(side) && !possible.len().is_multiple_of(side);
    if dashes_are_blanks && !is_complete_without {
        possible
    } else {
        certain
    }
}

/// The boxes that the bars show, if they stand evenly and alike in every row.
fn drawn_shape(rows: &[&Row]) -> Option<Shape> {
    let side = rows.len();
    let &width = rows[0].bars.first()?;
    let even_bars: Vec<usize> = (width..side).step_by(width).collect();
    let is_boxed =
        width > 1 && side.is_multiple_of(width) && rows.iter().all(|row| row.bars == even_bars);
    if !is_boxed {
        return None;
    }
    Shape::with_boxes(side / width, width).ok()
}

fn too_wide(row: &Row) -> ReadError {
    let message = format!(
        "found a row of {} cells, past the limit on a side, {}",
        row.width(),
        Shape::MAX_SIDE
    );
    ReadError::at(row.line, 1, message).fatal()
}

fn wrong_height(rows: &[&Row], side: usize) -> ReadError {
    let found = format!(
        "found {} of {}, expected {side} rows",
        plural(rows.len(), "row"),
        plural(side, "cell")
    );
    // The lines may be a list of small puzzles, with one slip that made them look like rows.
    let small = side.isqrt();
    let symbols = rows.iter().flat_map(|row| row.symbols());
    let misfits = symbols.filter(|symbol| !symbol.fits(small)).count();
    let hint = if small * small == side && misfits <= 1 {
        message![
            format!("; if each line is a {small}×{small} puzzle, say "),
            Setting::Size.at(small)
        ]
    } else {
        Message::default()
    };
    ReadError::at(rows[0].line, 1, message![found, hint])
}
