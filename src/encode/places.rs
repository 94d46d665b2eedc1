//! Where in a group each digit can go.
//!
//! The variables are listed cell by cell, but a group's clauses need them digit by digit. One pass
//! over the group sorts them, so the cost depends only on the candidates that are still open.

use super::variables::Variables;
use crate::puzzle::{Cell, Digit, DigitSet};
use crate::sat::cnf::{Lit, Var};

/// The cells of a group that are open to one digit.
pub struct Places<'a> {
    pub digit: Digit,
    pub cells: &'a [Cell],
    /// For each of the cells, the literal which says that it holds the digit.
    pub lits: &'a [Lit],
}

/// A table with a row for each digit, which is filled afresh for each group.
pub struct PlacesByDigit<'a> {
    variables: &'a Variables,
    /// The rows lie end to end, and each has room for `side` entries.
    cells: Vec<Cell>,
    lits: Vec<Lit>,
    /// How many entries of each row are in use.
    counts: Vec<usize>,
}

impl<'a> PlacesByDigit<'a> {
    pub fn new(variables: &'a Variables) -> Self {
        let side = variables.settled().side();
        let placeholder = Var::from_index(0).lit(true);
        Self {
            variables,
            cells: vec![Cell::new(0, 0); side * side],
            lits: vec![placeholder; side * side],
            counts: vec![0; side],
        }
    }

    /// Lists the places of each digit, except those digits that a settled cell of the group holds.
    pub fn among(&mut self, group: &[Cell]) -> impl Iterator<Item = Places<'_>> {
        let side = self.counts.len();
        let mut settled = DigitSet::EMPTY;
        self.counts.fill(0);
        for &cell in group {
            if let Some(digit) = self.variables.settled().get(cell) {
                settled.insert(digit);
            }
            for (digit, lit) in self.variables.choices(cell) {
                let slot = digit.index() * side + self.counts[digit.index()];
                self.cells[slot] = cell;
                self.lits[slot] = lit;
                self.counts[digit.index()] += 1;
            }
        }
        let unsettled = Digit::all(side).filter(move |&digit| !settled.contains(digit));
        unsettled.map(|digit| self.row(digit))
    }

    #[inline]
    fn row(&self, digit: Digit) -> Places<'_> {
        let start = digit.index() * self.counts.len();
        let end = start + self.counts[digit.index()];
        Places {
            digit,
            cells: &self.cells[start..end],
            lits: &self.lits[start..end],
        }
    }
}
