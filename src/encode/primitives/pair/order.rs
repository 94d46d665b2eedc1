//! `order`: the pairs that are not allowed, a rectangle at a time.
//!
//! Draw the pairs as a table. "The first is from a to b, and the second from c to d" is a rectangle in
//! it, which four `≤` literals forbid, or fewer at the table's edge. Here is "x < y" for three digits:
//!
//! ```text
//!      y=1 2 3
//! x=1    ✗ · ·     not y ≤ 1
//!   2    ✗ ✗ ·     x ≤ 1, or not y ≤ 2
//!   3    ✗ ✗ ✗     x ≤ 2
//! ```
//!
//! So an inequality takes n clauses of two literals at most, beside the cells' own order literals.
//! For one, unit propagation is arc consistent. For any relation, once one cell is filled it moves the
//! other's least and greatest digit to partners, but may leave digits in between that are none. See
//! Tamura, Taga, Kitagawa and Banbara, "Compiling Finite Linear CSP into SAT" (2009).

use std::collections::BTreeSet;

use crate::encode::OriginSink;
use crate::encode::primitives::statement::Statement;
use crate::puzzle::Pair;

pub fn write<S: OriginSink>(pair: &Pair, out: &mut Statement<S>) -> Result<(), S::Stop> {
    let [rows, columns] = pair
        .cells
        .map(|cell| Vec::from_iter(out.digits(cell).iter()));
    let is_forbidden =
        |row: usize, column: usize| !pair.partners(0, rows[row]).contains(columns[column]);

    // Each run of forbidden pairs in a row, stretched up and down as far as it will go.
    let mut rectangles = BTreeSet::new();
    let positions = Vec::from_iter(0..columns.len());
    for row in 0..rows.len() {
        let runs = positions.chunk_by(|&a, &b| is_forbidden(row, a) == is_forbidden(row, b));
        for run in runs.filter(|run| is_forbidden(row, run[0])) {
            let ends_it = |&other: &usize| !run.iter().all(|&column| is_forbidden(other, column));
            let top = (0..row).rfind(ends_it).map_or(0, |other| other + 1);
            let bottom = (row..rows.len()).find(ends_it).unwrap_or(rows.len());
            rectangles.insert((top, bottom, run[0], run[0] + run.len()));
        }
    }

    let (x, y) = (
        out.is_among_first(pair.cells[0])?,
        out.is_among_first(pair.cells[1])?,
    );
    rectangles
        .into_iter()
        .try_for_each(|(top, bottom, left, right)| {
            out.any([x[top], !x[bottom], y[left], !y[right]])
        })
}
