//! A grid drawn a row a line: spaced or not, bare or framed.
//!
//! Rows are gathered in *runs*, which end at an empty line or a title. A grid is one run, a part of
//! a run that holds several grids, or several runs that add up exactly, as when its bands are set
//! apart. So a row never borrows cells, and a grid never borrows rows.

use super::context::Context;
use super::row::{Kind, Row, classify};
use super::symbol::{Placed, Symbol};
use super::syntax::{Entries, Read, Syntax};
use super::upcoming::Upcoming;
use super::{between, claim, labels};
use crate::base::wording::{Message, Setting, message, plural};
use crate::formats::text::lines::Lines;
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

/// A row that is no header, outside a list of one-line puzzles.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    if upcoming.context.last_layout == Some(Layout::Line) || upcoming.context.is_in_source {
        return Ok(false);
    }
    let is_row = match &upcoming.kind {
        Kind::Row(_) => true,
        Kind::Doubtful(row) => starts_a_block(row, upcoming.lines)?,
        Kind::Empty | Kind::Ornament | Kind::Prose => false,
    };
    Ok(is_row && !between::is_no_row(upcoming)?)
}

/// Lines of one width with digits in them are a grid, however strange its other marks.
fn starts_a_block(first: &Row, lines: &mut Lines) -> Result<bool, ReadError> {
    let mut has_digit = false;
    for offset in 0..first.width().clamp(4, 6) / 2 + 1 {
        match lines.peek(offset)?.map(classify) {
            Some(Kind::Row(row) | Kind::Doubtful(row)) if row.width() == first.width() => {
                has_digit |= row
                    .symbols()
                    .any(|symbol| matches!(symbol, Symbol::Number(_)));
            }
            _ => return Ok(false),
        }
    }
    // A title as wide as the rows below it is still a title, if they are complete without it.
    let is_complete = |lines: &mut Lines| -> Result<bool, ReadError> {
        for offset in 1..=first.width() {
            if !matches!(
                lines.peek(offset)?.map(classify),
                Some(Kind::Row(_) | Kind::Ornament)
            ) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    Ok(has_digit && !is_complete(lines)?)
}

#[derive(Default)]
struct Run {
    rows: Vec<Row>,
    /// The offset of the line that ended the run.
    end: usize,
    /// The run goes on, and was cut here only to bound the lookahead.
    is_cut: bool,
}

impl Run {
    /// Gathers the rows from `start` on. `before` are the rows that the grid has already.
    fn gather(lines: &mut Lines, start: usize, before: &[Row]) -> Result<Self, ReadError> {
        let mut run = Self {
            end: start,
            ..Self::default()
        };
        loop {
            let so_far = || {
                before
                    .iter()
                    .chain(&run.rows)
                    .filter(|row| !row.is_all_dashes())
            };
            let (count, width) = (
                so_far().count(),
                so_far().map(Row::width).max().unwrap_or(0),
            );
            // Whoever is at the other end may be waiting for the answer.
            if lines.is_live && lines.at_hand(run.end).is_none() && count > 0 && count == width {
                return Ok(run);
            }
            if (count > 0 && count > 2 * width.min(Shape::MAX_SIDE)) || run.end > MOST_LINES_AHEAD {
                return Ok(Self {
                    is_cut: true,
                    ..run
                });
            }
            let Some(line) = lines.peek(run.end)? else {
                return Ok(run);
            };
            match classify(line) {
                Kind::Row(row) if row.width() > Shape::MAX_SIDE && count == 0 => {
                    return Err(too_wide(&row));
                }
                Kind::Row(row) if row.is_whole_line() => return Ok(run),
                Kind::Row(row) => run.rows.push(row),
                Kind::Doubtful(row)
                    if run.end == 0 || (row.width() == width && count % width != 0) =>
                {
                    run.rows.push(row)
                }
                Kind::Ornament => {}
                Kind::Empty | Kind::Prose | Kind::Doubtful(_) => return Ok(run),
            }
            run.end += 1;
        }
    }
}

fn too_wide(row: &Row) -> ReadError {
    ReadError::at(
        row.line,
        1,
        format!(
            "found a row of {} cells, past the limit on a side, {}",
            row.width(),
            Shape::MAX_SIDE
        ),
    )
    .fatal()
}

/// Reads the grid that starts at the next line, or nothing if only rules stand there.
fn read(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    let Run {
        mut rows,
        mut end,
        is_cut,
    } = Run::gather(lines, 0, &[])?;
    labels::strip_from_drawing(&mut rows);
    let Some(side) = usual_width(&rows).or_else(|| {
        rows.first()
            .map(Row::width)
            .filter(|&width| width == rows.len())
    }) else {
        pass(end.max(1), lines, context);
        return Ok(Vec::new());
    };
    while without_rules(&rows, side).len() < side && !is_cut {
        let mut start = end;
        while start < MOST_LINES_AHEAD
            && lines
                .peek(start)?
                .is_some_and(|line| matches!(classify(line), Kind::Empty))
        {
            start += 1;
        }
        let more = Run::gather(lines, start, &rows)?;
        let joined = [rows.as_slice(), &more.rows].concat();
        if more.rows.is_empty() || without_rules(&joined, side).len() > side {
            break;
        }
        (rows, end) = (joined, more.end);
    }

    let rows = without_rules(&rows, side);
    if rows.is_empty() {
        pass(end, lines, context);
        return Ok(Vec::new());
    } else if rows.len() < side || (!is_cut && !rows.len().is_multiple_of(side)) {
        pass(end, lines, context);
        return Err(wrong_width(&rows, side).unwrap_or_else(|| wrong_height(&rows, side)));
    }
    let rows = &rows[..side];
    pass(lines.count_through(rows[side - 1].line), lines, context);
    for (line, note) in rows
        .iter()
        .filter_map(|row| Some((row.line, row.note.as_ref()?)))
    {
        context.remarks.add(
            line,
            note,
            claim::of_line(note.trim_matches(['(', ')', '<', '←', ' '])),
        );
    }
    if let Some(error) = wrong_width(rows, side) {
        return Err(error);
    }
    let cells: Vec<Placed> = rows
        .iter()
        .flat_map(|row| row.cells.iter().cloned())
        .collect();
    Ok(vec![context.entry(
        &cells,
        side,
        drawn_shape(rows),
        Layout::Grid,
    )])
}

/// Takes the lines of a grid, with their comments.
fn pass(count: usize, lines: &mut Lines, context: &mut Context) {
    lines
        .take(count)
        .for_each(|line| context.read_comment(&line));
}

/// The width that most rows have, so that a damaged first row is the one reported.
fn usual_width(rows: &[Row]) -> Option<usize> {
    let widths = rows
        .iter()
        .filter(|row| !row.is_all_dashes())
        .map(Row::width);
    widths
        .clone()
        .rev()
        .max_by_key(|&width| widths.clone().filter(|&other| other == width).count())
}

/// Drops the lines of dashes that are rules. One as wide as a row is a row if dashes are this
/// grid's blanks, unless the grid is complete without it.
fn without_rules(rows: &[Row], side: usize) -> Vec<&Row> {
    let certain = || rows.iter().filter(|row| !row.is_all_dashes());
    let has_other_blanks = certain()
        .flat_map(Row::symbols)
        .any(|symbol| matches!(symbol, Symbol::Blank(mark) if *mark != '-'));
    let has_dashes = certain()
        .flat_map(Row::symbols)
        .any(|symbol| *symbol == Symbol::Blank('-'));
    let with_dashes: Vec<&Row> = rows
        .iter()
        .filter(|row| !row.is_all_dashes() || row.width() == side)
        .collect();
    let is_complete_without =
        certain().count() % side == 0 && !with_dashes.len().is_multiple_of(side);
    let dashes_are_blanks = has_dashes
        || (!has_other_blanks
            && with_dashes.len() == side
            && !certain()
                .flat_map(Row::symbols)
                .any(|symbol| *symbol == Symbol::Number(0)));
    if dashes_are_blanks && !is_complete_without {
        with_dashes
    } else {
        certain().collect()
    }
}

pub fn wrong_width(rows: &[&Row], side: usize) -> Option<ReadError> {
    let (number, row) = (1..).zip(rows).find(|(_, row)| row.width() != side)?;
    let column = row
        .cells
        .get(side)
        .map(|cell| cell.column)
        .or(row.cells.last().map(|cell| cell.column + 1));
    let message = format!(
        "found {} in row {number}, expected {side}",
        plural(row.width(), "cell")
    );
    let has_blanks = rows
        .iter()
        .flat_map(|row| row.symbols())
        .any(|symbol| matches!(symbol, Symbol::Blank(_) | Symbol::Number(0)) || symbol.is_x());
    let hint = if has_blanks {
        ""
    } else {
        "; a blank needs a mark, such as 0, unless the grid has a frame"
    };
    Some(ReadError::at(row.line, column.unwrap_or(1), message + hint))
}

fn wrong_height(rows: &[&Row], side: usize) -> ReadError {
    let small = side.isqrt();
    let hint = if small * small == side
        && rows
            .iter()
            .flat_map(|row| row.symbols())
            .filter(|symbol| !symbol.fits(small))
            .count()
            < 2
    {
        message![
            format!("; if each line is a {small}×{small} puzzle, say "),
            Setting::Size.at(small)
        ]
    } else {
        Message::default()
    };
    let message = format!(
        "found {} of {}, expected {side} rows",
        plural(rows.len(), "row"),
        plural(side, "cell")
    );
    ReadError::at(rows[0].line, 1, message![message, hint])
}

/// The boxes that the bars show, if they stand evenly and alike in every row.
fn drawn_shape(rows: &[&Row]) -> Option<Shape> {
    let (side, &width) = (rows.len(), rows[0].bars.first()?);
    let even: Vec<usize> = (width..side).step_by(width).collect();
    let is_boxed = width > 1 && side % width == 0 && rows.iter().all(|row| row.bars == even);
    is_boxed.then(|| Shape::with_boxes(side / width, width).ok())?
}
