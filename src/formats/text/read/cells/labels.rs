//! Row and column labels round a grid: `1 2 3 ...`, `0 1 2 ...` or `A B C ...`.
//!
//! ```text
//!  ,A,B,C,D        the header, after an empty corner
//! 1,1, , ,
//! 2, , ,1,
//! 3, ,1, ,
//! 4, , , ,1
//! ```
//!
//! A first row of `1 2 3 4` may well be givens. So labels are stripped only where the rest makes a
//! square without them.

use super::row::Row;
use super::symbol::{Placed, Symbol};
use crate::formats::text::Alphabet;

/// Whether symbols count up from 0 or 1, as labels do.
fn are_labels(symbols: &[&Symbol]) -> bool {
    let count_up_from = |first: usize| {
        let mut numbered = symbols.iter().zip(first..);
        numbered.all(|(symbol, expected)| label_value(symbol) == Some(expected))
    };
    symbols.len() > 1 && (count_up_from(0) || count_up_from(1))
}

/// `1`, `A`, `r1` and `Row 1` all count as 1.
fn label_value(symbol: &Symbol) -> Option<usize> {
    match symbol {
        Symbol::Number(number) => Some(*number as usize),
        Symbol::Letter(letter) => Alphabet::FromA.value(*letter),
        Symbol::Other(word) => {
            let figures = word.trim_start_matches(|character: char| !character.is_ascii_digit());
            figures.parse().ok()
        }
        Symbol::Blank(_) => None,
    }
}

/// Strips the labels from a drawn grid. Lines of dashes do not count as rows here.
pub fn strip_from_drawing(rows: &mut Vec<Row>) {
    let Some(first) = rows.iter().position(|row| !row.is_all_dashes()) else {
        return;
    };
    let header = &rows[first];
    let rows_below = rows[first + 1..]
        .iter()
        .filter(|row| !row.is_all_dashes())
        .count();
    if header.width() == rows_below
        && header.is_spaced
        && are_labels(&Vec::from_iter(header.symbols()))
    {
        rows.remove(first);
    }

    let rows: Vec<&mut Row> = rows.iter_mut().filter(|row| !row.is_all_dashes()).collect();
    let side = rows.len();
    let has_room_for_label = |row: &&mut Row| row.width() == side + 1 && row.is_spaced;
    if !rows.iter().all(has_room_for_label) {
        return;
    }
    let first_column: Vec<&Symbol> = rows.iter().map(|row| &row.cells[0].symbol).collect();
    if are_labels(&first_column) {
        for row in rows {
            row.cells.remove(0);
            // The bar after the label now has no cell before it.
            row.bars.retain(|&before| before > 1);
            for before in &mut row.bars {
                *before -= 1;
            }
        }
    }
}

/// Strips the labels from a table, with whatever headings stand above them.
pub fn strip_from_table(rows: &mut Vec<Row>, stated_side: Option<usize>) {
    let is_exactly = |side| side == rows.len() && rows.iter().all(|row| row.width() == side);
    if stated_side.is_some_and(is_exactly) {
        return;
    }
    let Some(top) = top_row(rows) else {
        return;
    };
    let first_filled = |row: &Row| row.cells.iter().position(|cell| !cell.is_empty());
    let left = rows.iter().filter_map(first_filled).min().unwrap_or(0);

    let header_width = column_label_count(&rows[top]).filter(|&width| rows.len() > top + width);
    let has_corner = has_empty_corner(&rows[top..], left);
    let start = if header_width.is_some() || has_corner {
        top + 1
    } else {
        top
    };

    // Row labels must agree with the header, or else leave a whole grid's width beside them.
    let are_row_labels = |&count: &usize| match header_width {
        _ if has_corner => true,
        Some(width) => count == width,
        None => {
            let overflows = |row: &Row| {
                row.cells
                    .iter()
                    .skip(left + count)
                    .any(|cell| !cell.is_empty())
            };
            rows[start..].iter().any(overflows)
        }
    };
    if let Some(side) = row_label_count(&rows[start..], left).filter(are_row_labels) {
        rows.drain(..start);
        strip_row_labels(rows, left, side);
    } else if header_width == Some(rows.len() - top - 1) {
        // With more rows than this, the table is a stack of grids, and its top row holds givens.
        rows.drain(..start);
    }
}

/// The row at which a table starts. That is a header with its grid below it and only headings above
/// it, or else the first row that is not empty.
fn top_row(rows: &[Row]) -> Option<usize> {
    let first = rows.iter().position(|row| !row.is_empty())?;
    for top in first + 1..rows.len() {
        let is_under_heading = rows[top - 1]
            .filled()
            .iter()
            .all(|symbol| !symbol.is_numeric());
        if !is_under_heading {
            break;
        }
        let labels = rows[top].filled();
        if rows.len() == top + 1 + labels.len() && are_labels(&labels) {
            return Some(top);
        }
    }
    Some(first)
}

/// The number of labels in a row that is a header. A word, such as `row`, may stand in its corner.
fn column_label_count(row: &Row) -> Option<usize> {
    match &row.filled()[..] {
        labels if are_labels(labels) => Some(labels.len()),
        [Symbol::Other(_), labels @ ..] if are_labels(labels) => Some(labels.len()),
        _ => None,
    }
}

/// The number of labels that run down the column `left`, if the rows have room for a square beside them.
fn row_label_count(rows: &[Row], left: usize) -> Option<usize> {
    let column: Vec<&Symbol> = rows
        .iter()
        .map_while(|row| row.cells.get(left).filter(|cell| !cell.is_empty()))
        .map(|cell| &cell.symbol)
        .collect();
    (are_labels(&column) && rows[0].width() > left + column.len()).then_some(column.len())
}

/// Whether the first row starts with an empty cell that has row labels below it. The row is then a
/// header, even if its own labels are damaged.
fn has_empty_corner(rows: &[Row], left: usize) -> bool {
    let header = &rows[0];
    let fits_header = |count| count >= 4 && left + count + 1 == header.width();
    header.cells.get(left).is_some_and(Placed::is_empty)
        && row_label_count(&rows[1..], left).is_some_and(fits_header)
}

/// Strips the labels in the column `left`, and the empty margins round a grid of this side.
fn strip_row_labels(rows: &mut Vec<Row>, left: usize, side: usize) {
    while rows.len() > side && rows.last().is_some_and(Row::is_empty) {
        rows.pop();
    }
    for row in rows {
        row.cells.drain(..row.width().min(left + 1));
        while row.width() > side && row.cells.last().is_some_and(Placed::is_empty) {
            row.cells.pop();
        }
    }
}
