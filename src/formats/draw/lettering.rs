//! Where a digit or the candidates go within a cell, and how large they are.

use maud::{Markup, html};
use serde::Serialize;

use super::geometry::{CELL, Point};
use crate::puzzle::{Cell, Digit};

/// The height of a cage's sum, which candidates keep clear of.
pub const LABEL_HEIGHT: f64 = 18.0;
const TOP_MARGIN: f64 = 5.0;
const BOTTOM_MARGIN: f64 = 6.0;
const SIDE_MARGIN: f64 = 7.0;
const LARGEST_CANDIDATE: f64 = 16.0;

/// Positions are measured from a cell's top left corner. `browser/board.js` reads these fields.
#[derive(Serialize)]
pub struct Lettering {
    /// The width and height of a cell.
    cell: f64,
    /// How much of a cell's top is kept free of candidates.
    top: f64,
    pub digit_size: f64,
    digit_at: Point,
    pub candidate_size: f64,
    /// The place of each digit as a candidate.
    pub candidate_at: Vec<Point>,
}

impl Lettering {
    pub fn in_whole_cell(side: usize) -> Self {
        Self::new(side, TOP_MARGIN)
    }

    /// The lettering for a puzzle that has labels, such as sums, in the corners of its cells.
    pub fn below_labels(side: usize) -> Self {
        Self::new(side, LABEL_HEIGHT)
    }

    fn new(side: usize, top: f64) -> Self {
        // A digit from 10 on is written with two figures, and so must be smaller.
        let figures = f64::from(side.ilog10() + 1);
        let digit_size = 41.0 - 5.0 * figures;
        let centre = Point::new(CELL / 2.0, CELL / 2.0 + 1.0);

        // The candidates stand in a table of ⌈√side⌉ columns: 3 by 3 on a 9×9.
        let columns = (side - 1).isqrt() + 1;
        let rows = side.div_ceil(columns);
        let width = (CELL - 2.0 * SIDE_MARGIN) / columns as f64;
        let height = (CELL - BOTTOM_MARGIN - top) / rows as f64;
        let size_that_fits = f64::min(0.98 * height, 1.6 * width / figures);
        let candidate_size = size_that_fits.min(LARGEST_CANDIDATE);
        let place_of = |index: usize| {
            let x = SIDE_MARGIN + ((index % columns) as f64 + 0.5) * width;
            let y = top + ((index / columns) as f64 + 0.5) * height;
            Point::new(x, y).baseline(candidate_size).rounded()
        };
        Self {
            cell: CELL,
            top,
            digit_size,
            digit_at: centre.baseline(digit_size).rounded(),
            candidate_size: (10.0 * candidate_size).round() / 10.0,
            candidate_at: (0..side).map(place_of).collect(),
        }
    }

    /// Writes a cell's digit in its middle.
    pub fn digit(&self, cell: Cell, digit: Digit) -> Markup {
        write(digit, Point::corner(cell) + self.digit_at)
    }

    /// Writes a candidate in its own place in the cell.
    pub fn candidate(&self, cell: Cell, digit: Digit) -> Markup {
        write(
            digit,
            Point::corner(cell) + self.candidate_at[digit.index()],
        )
    }
}

fn write(digit: Digit, at: Point) -> Markup {
    let Point { x, y } = at.rounded();
    html! { text x=(x) y=(y) { (digit) } }
}
