//! Finding the grids in a table of fields, in which a blank may be an empty field.
//!
//! ```text
//!  , , , ,         a margin
//!  ,1, , ,2
//!  , , , ,         a row of blanks
//!  , ,1, ,
//!  ,2, , ,1
//! ```
//!
//! An empty row or column may be blanks or a margin. So the table is taken whole, and the grid is the
//! one square in it that holds everything. If there are several such squares, it is refused.

use super::labels;
use super::row::{Row, wrong_width};
use super::symbol::{Placed, Symbol};
use crate::base::wording::{Setting, plural};
use crate::formats::text::ReadError;
use crate::puzzle::Shape;

/// The grids of one table.
#[derive(Default)]
pub struct Grids {
    pub side: usize,
    /// The cells of each, in reading order.
    pub grids: Vec<Vec<Placed>>,
}

pub fn find_grids(mut rows: Vec<Row>, stated_side: Option<usize>) -> Result<Grids, ReadError> {
    // Empty fields alone are a margin, unless they make a square.
    let is_square = rows.first().is_some_and(|row| row.width() == rows.len());
    if rows.iter().all(Row::is_empty) && !is_square {
        return Ok(Grids::default());
    }
    let top_line = rows[0].line;
    labels::strip_from_table(&mut rows, stated_side);
    let first_line = rows.first().map_or(top_line, |row| row.line);
    place_grids(&rows, stated_side).map_err(|error| error.or_at(first_line, 1))
}

/// Finds the grids of a table that has no labels.
fn place_grids(rows: &[Row], stated_side: Option<usize>) -> Result<Grids, ReadError> {
    let width = usual_width(rows);
    check_widths(rows, width)?;

    let is_filled = |row: usize, column: usize| {
        rows[row]
            .cells
            .get(column)
            .is_some_and(|cell| !cell.is_empty())
    };
    let used_rows: Vec<usize> = (0..rows.len())
        .filter(|&row| (0..width).any(|column| is_filled(row, column)))
        .collect();
    let used_columns: Vec<usize> = (0..width)
        .filter(|&column| used_rows.iter().any(|&row| is_filled(row, column)))
        .collect();
    let side = match stated_side {
        Some(side) => side,
        None => guess_side(rows, width, extent(&used_rows), extent(&used_columns))?,
    };
    // This refuses a side that is out of range.
    Shape::latin(side)?;

    let tops = tops_of_grids(&used_rows, rows.len(), side);
    let left = only_window(&used_columns, width, side);
    let (Some(tops), Some(left)) = (tops, left) else {
        let table = format!("{} of {}", plural(rows.len(), "row"), plural(width, "cell"));
        return Err(ReadError::new(format!(
            "found a table of {table}, and no one place in it for a {side}×{side} grid; save just the grid, with 0 for its blanks"
        )));
    };
    let grids = tops
        .into_iter()
        .map(|top| cut_out(&rows[top..top + side], left));
    Ok(Grids {
        side,
        grids: grids.collect(),
    })
}

/// The commonest width. Only the first rows are counted, as that takes quadratic time.
fn usual_width(rows: &[Row]) -> usize {
    const MOST_ROWS: usize = 512;
    let widths: Vec<usize> = rows.iter().take(MOST_ROWS).map(Row::width).collect();
    let frequency = |width: &usize| widths.iter().filter(|&other| other == width).count();
    widths.iter().copied().max_by_key(frequency).unwrap_or(0)
}

/// Refuses rows that differ in width by more than empty fields at their ends.
fn check_widths(rows: &[Row], width: usize) -> Result<(), ReadError> {
    let filled_width = |row: &Row| {
        let last = row.cells.iter().rposition(|cell| !cell.is_empty());
        last.map_or(0, |last| last + 1)
    };
    let fits = |row: &Row| row.is_empty() || (row.width() >= width && filled_width(row) <= width);
    // Where blanks have a mark, a separator at the end of a row is only a habit.
    let is_like_first = |row: &Row| {
        filled_width(row) == filled_width(&rows[0]) && row.width() <= filled_width(row) + 1
    };
    if rows.iter().all(fits) || rows.iter().all(is_like_first) {
        return Ok(());
    }
    Err(wrong_width(&Vec::from_iter(rows), width).expect("a row has another width"))
}

/// How many rows, or columns, there are from the first that is used to the last.
fn extent(used: &[usize]) -> usize {
    used.last().map_or(0, |last| last + 1 - used[0])
}

/// The first row of each grid. Several grids may be stacked, with or without an empty row between them.
fn tops_of_grids(used_rows: &[usize], height: usize, side: usize) -> Option<Vec<usize>> {
    if extent(used_rows) <= side {
        return only_window(used_rows, height, side).map(|top| vec![top]);
    }
    for gap in [0, 1] {
        let period = side + gap;
        let are_gaps_empty = used_rows.iter().all(|row| row % period < side);
        if (height + gap).is_multiple_of(period) && are_gaps_empty {
            return Some((0..height).step_by(period).collect());
        }
    }
    None
}

/// Where `side` rows, or columns, out of `length` must start to take in all that are used. Returns
/// `None` if there is no such place, or more than one.
fn only_window(used: &[usize], length: usize, side: usize) -> Option<usize> {
    let takes_in_all = |&start: &usize| {
        used.iter()
            .all(|index| (start..start + side).contains(index))
    };
    let starts: Vec<usize> = (0..=length.checked_sub(side)?)
        .filter(takes_in_all)
        .collect();
    match starts[..] {
        [start] => Some(start),
        _ => None,
    }
}

/// The cells of the square that has these rows, and starts in the column `left`.
fn cut_out(rows: &[Row], left: usize) -> Vec<Placed> {
    let mut cells = Vec::new();
    for row in rows {
        let missing = Placed {
            symbol: Symbol::EMPTY,
            line: row.line,
            column: 1,
        };
        for column in left..left + rows.len() {
            cells.push(row.cells.get(column).unwrap_or(&missing).clone());
        }
    }
    cells
}

fn guess_side(
    rows: &[Row],
    width: usize,
    used_height: usize,
    used_width: usize,
) -> Result<usize, ReadError> {
    let symbols = || rows.iter().flat_map(Row::symbols);
    // Where blanks have a mark, an empty cell can only be margin.
    let is_marked_blank = |symbol: &Symbol| {
        matches!(symbol, Symbol::Number(0) | Symbol::Blank(_)) && *symbol != Symbol::EMPTY
    };
    if symbols().any(is_marked_blank) && used_height >= used_width {
        return Ok(used_width);
    }

    // A side such as 4, 9 or 16 is far likelier than any other.
    let is_usual = |side: usize| side.isqrt().pow(2) == side;
    let height = rows.len();
    let largest = width.min(height);
    let is_stack = used_height > width;
    let smallest = if is_stack {
        used_width
    } else {
        used_height.max(used_width)
    };
    let with_margin = (smallest.max(4)..largest)
        .find(|&side| is_usual(side) && symbols().all(|symbol| symbol.fits(side)));
    if let Some(side) = with_margin
        && !is_usual(largest)
    {
        if width != height {
            return Ok(side);
        }
        let doubt = format!(
            "the table could be a {largest}×{largest} grid, or a {side}×{side} with a margin"
        );
        return Err(ReadError::ambiguous(
            doubt,
            [largest, side].map(|side| Setting::Size.at(side)),
        ));
    }
    // A 9×9 that has lost its last row must not pass for an 8×8 with a margin.
    if is_usual(width) {
        Ok(width)
    } else if is_usual(height) && height < 2 * width {
        Ok(height)
    } else {
        Ok(largest)
    }
}
