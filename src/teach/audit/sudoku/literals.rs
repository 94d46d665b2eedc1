//! The literals for cells and digits. Inside an audit, every formula has the dense numbering.

use std::collections::HashSet;

use crate::encode::numbering::Numbering;
use crate::puzzle::{Cell, Digit};
use crate::sat::cnf::Lit;

/// Returns the literal that says that a cell holds a digit.
pub fn holds(side: usize, cell: Cell, digit: Digit) -> Lit {
    Numbering::Dense.var(side, cell, digit).lit(true)
}

/// Returns the literals for each digit in one cell.
pub fn digits_of(side: usize, cell: Cell) -> Vec<Lit> {
    Digit::all(side)
        .map(|digit| holds(side, cell, digit))
        .collect()
}

/// Returns the literals for one digit in each of some cells.
pub fn places_of(side: usize, digit: Digit, cells: &[Cell]) -> Vec<Lit> {
    cells.iter().map(|&cell| holds(side, cell, digit)).collect()
}

/// Whether the unit clauses make every literal of the set false, except for `lit`.
pub fn is_last_of(lit: Lit, set: &[Lit], unit_clauses: &HashSet<Lit>) -> bool {
    let is_struck = |lit: Lit| unit_clauses.contains(&!lit);
    !is_struck(lit) && set.iter().all(|&other| other == lit || is_struck(other))
}
