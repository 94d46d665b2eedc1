//! Finding the grids in a table of fields, in which a blank may be an empty field.
//!
//! An empty row or column may then be blanks or a margin, so the table is taken whole, and the grid is
//! the one square in it that holds everything.

use super::context::Context;
use super::grid::wrong_width;
use super::labels;
use super::row::Row;
use super::symbol::{Placed, Symbol};
use super::syntax::Entries;
use crate::base::wording::{Setting, plural};
use crate::formats::text::{Layout, ReadError};
use crate::puzzle::Shape;

pub fn read(
    mut rows: Vec<Row>,
    drawn: Option<Shape>,
    context: &mut Context,
) -> Result<Entries, ReadError> {
    // Empty fields alone are a margin, unless they make a square.
    if rows.iter().all(Row::is_empty) && rows.first().is_none_or(|row| row.width() != rows.len()) {
        return Ok(Vec::new());
    }
    let first_line = rows[0].line;
    labels::strip_from_table(&mut rows, context.options.side());
    let first_line = rows.first().map_or(first_line, |row| row.line);
    let (side, grids) =
        find_grids(&rows, context.options.side()).map_err(|error| error.or_at(first_line, 1))?;
    Ok(grids
        .iter()
        .map(|cells| context.entry(cells, side, drawn, Layout::Grid))
        .collect())
}

/// The side, and each grid's cells.
fn find_grids(
    rows: &[Row],
    stated_side: Option<usize>,
) -> Result<(usize, Vec<Vec<Placed>>), ReadError> {
    let widths = rows.iter().map(Row::width);
    let width = widths
        .clone()
        .take(512)
        .max_by_key(|&width| {
            widths
                .clone()
                .take(512)
                .filter(|&other| other == width)
                .count()
        })
        .unwrap_or(0);
    let is_spare = |row: &&Row| {
        row.is_empty()
            || row
                .cells
                .get(width..)
                .is_some_and(|extra| extra.iter().all(Placed::is_empty))
    };
    // Where blanks have a mark, a separator at the end of a row is only a habit.
    let filled_width = |row: &Row| {
        row.cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    };
    let has_even_rows = rows.iter().all(|row| {
        filled_width(row) == filled_width(&rows[0]) && row.width() <= filled_width(row) + 1
    });
    if !rows.iter().all(|row| is_spare(&row)) && !has_even_rows {
        return Err(
            wrong_width(&rows.iter().collect::<Vec<_>>(), width).expect("a row has another width")
        );
    }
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
    let extent = |used: &[usize]| used.last().map_or(0, |last| last + 1 - used[0]);
    let side = match stated_side {
        Some(side) => side,
        None => guess_side(rows, width, extent(&used_rows), extent(&used_columns))?,
    };
    Shape::latin(side)?;

    // The offsets at which a window of `side` takes in everything.
    let windows = |used: &[usize], length: usize| {
        let fits = |start: &usize| {
            used.iter()
                .all(|index| (*start..start + side).contains(index))
        };
        (0..(length + 1).saturating_sub(side))
            .filter(fits)
            .collect::<Vec<_>>()
    };
    let stacked = |gap: usize| {
        let is_regular = (rows.len() + gap).is_multiple_of(side + gap)
            && used_rows.iter().all(|row| row % (side + gap) < side);
        (is_regular && extent(&used_rows) > side)
            .then(|| (0..rows.len()).step_by(side + gap).collect())
    };
    let tops: Option<Vec<usize>> =
        stacked(0)
            .or_else(|| stacked(1))
            .or(Some(windows(&used_rows, rows.len())).filter(|tops| tops.len() == 1));
    let (Some(tops), &[left]) = (tops, &windows(&used_columns, width)[..]) else {
        let table = format!("{} of {}", plural(rows.len(), "row"), plural(width, "cell"));
        return Err(ReadError::new(format!(
            "found a table of {table}, and no one place in it for a {side}×{side} grid; save just the grid, with 0 for its blanks"
        )));
    };
    let cell = |row: &Row, column| {
        row.cells.get(column).cloned().unwrap_or(Placed {
            symbol: Symbol::Blank(' '),
            line: row.line,
            column: 1,
        })
    };
    let grid = |top: usize| {
        rows[top..top + side]
            .iter()
            .flat_map(|row| (left..left + side).map(move |column| cell(row, column)))
            .collect()
    };
    Ok((side, tops.into_iter().map(grid).collect()))
}

fn guess_side(
    rows: &[Row],
    width: usize,
    used_height: usize,
    used_width: usize,
) -> Result<usize, ReadError> {
    let whole = width.min(rows.len());
    let is_square = |side: usize| side.isqrt().pow(2) == side;
    let symbols = || rows.iter().flat_map(Row::symbols);
    // Where blanks have a mark, an empty cell can only be margin.
    if symbols().any(|symbol| {
        matches!(symbol, Symbol::Number(0)) || matches!(symbol, Symbol::Blank(mark) if *mark != ' ')
    }) && used_height >= used_width
    {
        return Ok(used_width);
    }
    let used = if used_height > width {
        used_width
    } else {
        used_height.max(used_width)
    };
    let smaller = (used.max(4)..whole)
        .find(|&side| is_square(side) && symbols().all(|symbol| symbol.fits(side)));
    match smaller {
        _ if width == rows.len() && is_square(whole) => Ok(whole),
        Some(side) if width == rows.len() => Err(ReadError::ambiguous(
            format!("the table could be a {whole}×{whole} grid, or a {side}×{side} with a margin"),
            [whole, side].map(|side| Setting::Size.at(side)),
        )),
        Some(side) if !is_square(whole) => Ok(side),
        // A 9×9 that has lost its last row must not pass for an 8×8 with a margin.
        _ if is_square(width) => Ok(width),
        _ if is_square(rows.len()) && rows.len() < 2 * width => Ok(rows.len()),
        _ => Ok(whole),
    }
}
