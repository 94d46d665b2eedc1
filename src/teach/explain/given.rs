//! A digit in a cell, and lists of those.

use crate::puzzle::{Cell, Digit};

/// A digit in a cell.
pub type Given = (Cell, Digit);

/// Writes each given as `r1c2=3`.
pub(super) fn names(givens: &[Given]) -> Vec<String> {
    let name = |(cell, digit): &Given| format!("{cell}={digit}");
    givens.iter().map(name).collect()
}

pub(super) fn cells(givens: &[Given]) -> Vec<Cell> {
    givens.iter().map(|&(cell, _)| cell).collect()
}
