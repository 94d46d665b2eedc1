//! SudokuMaker names each place by one number, which counts from 0 in reading order. On a 4×4:
//!
//! | place | each row has | example |
//! |---|---|---|
//! | a cell | 4 | 6 is r2c3 |
//! | a corner | 5 | 6 is the top left corner of r2c2 |
//! | a cell of the margin | 6, as the margin counts | 6 is left of row 1 |
//! | an edge | 8: its cells' left edges, then their lower edges | 1 is left of r1c2, and 5 is below it |

use serde_json::Value;

use crate::formats::text::ReadError;
use crate::formats::text::read::syntaxes::editor::keys::{found, list, number};
use crate::formats::text::read::syntaxes::editor::negative::Edge;
use crate::formats::text::read::syntaxes::editor::outside::{Place, cell_at};
use crate::puzzle::Cell;

/// The row and column, from 0, of a number in rows of this length.
fn split(value: &Value, row_length: usize) -> Result<Place, ReadError> {
    let id: u16 = number(value)?.ok_or_else(|| found(value, "the number of a place"))?;
    let id = usize::from(id);
    Ok(((id / row_length) as isize, (id % row_length) as isize))
}

/// The cells at these places, which count from 1.
fn inside<const N: usize>(
    places: [Place; N],
    id: &Value,
    side: usize,
) -> Result<Vec<Cell>, ReadError> {
    let cells: Option<Vec<Cell>> = places.iter().map(|&place| cell_at(place, side)).collect();
    cells.ok_or_else(|| found(id, &format!("a place inside the {side}×{side} grid")))
}

pub fn cells(value: &Value, side: usize) -> Result<Vec<Cell>, ReadError> {
    let mut cells = Vec::new();
    for id in list(value)? {
        let (row, column) = split(id, side)?;
        cells.extend(inside([(row + 1, column + 1)], id, side)?);
    }
    Ok(cells)
}

/// Several lists of cells, without any that are empty.
pub fn lines(value: &Value, side: usize) -> Result<Vec<Vec<Cell>>, ReadError> {
    let mut lines = Vec::new();
    for line in list(value)? {
        lines.push(cells(line, side)?);
    }
    lines.retain(|line| !line.is_empty());
    Ok(lines)
}

/// The four cells around a corner.
pub fn corner(id: &Value, side: usize) -> Result<Vec<Cell>, ReadError> {
    let (top, left) = split(id, side + 1)?;
    let square = [
        (top, left),
        (top, left + 1),
        (top + 1, left),
        (top + 1, left + 1),
    ];
    inside(square, id, side)
}

pub fn edge(id: &Value, side: usize) -> Result<Edge, ReadError> {
    let (half_row, column) = split(id, side)?;
    let (row, column) = (half_row / 2 + 1, column + 1);
    let places = if half_row % 2 == 0 {
        [(row, column - 1), (row, column)]
    } else {
        [(row, column), (row + 1, column)]
    };
    let cells = inside(places, id, side)?;
    Ok([cells[0], cells[1]])
}

pub fn margin(id: &Value, side: usize) -> Result<Place, ReadError> {
    let place = split(id, side + 2)?;
    if cell_at(place, side).is_some() {
        return Err(found(id, "a place outside the grid"));
    }
    Ok(place)
}
