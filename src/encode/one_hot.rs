//! The three textbook encodings, on a variable for each cell and digit.
//!
//! With side n, boxes, pairwise at-most-one and P = n²·n(n−1)/2, each has n³ variables and:
//!
//! | encoding  | adds                               | clauses  | n = 9  | unit propagation finds |
//! |-----------|------------------------------------|----------|--------|------------------------|
//! | minimal   | a cell has a digit; none repeats   | n² + 3P  | 8,829  | naked singles, partly  |
//! | efficient | no cell has two digits             | n² + 4P  | 11,745 | naked singles          |
//! | extended  | every digit is somewhere in a unit | 4n² + 4P | 11,988 | hidden singles too     |
//!
//! The minimal one is enough: n cells that each have a digit, and share none, have exactly one
//! each. The rest is redundant, and only helps the solver. Two cells that share both a line and a
//! box get the same clause twice, 1,458 times at n = 9; the repeats stay so that the counts match
//! the literature.
//!
//! Minimal and extended are from Lynce and Ouaknine, "Sudoku as a SAT Problem" (2006). Efficient,
//! and reduction by the givens, are from Kwon and Jain, "Optimized CNF Encoding for Sudoku
//! Puzzles" (2006).

use super::clauses::Clauses;
use super::variables::Variables;
use super::{Encoding, Origin, OriginSink};
use crate::candidates::DigitSet;
use crate::cnf::Lit;
use crate::puzzle::{Cell, Digit, GroupId, Rules};

pub fn write<S: OriginSink>(
    rules: &Rules,
    variables: &Variables,
    encoding: Encoding,
    clauses: &mut Clauses<S>,
) -> Result<(), S::Stop> {
    write_cells(variables, encoding, clauses)?;
    write_groups(rules, 0, variables, encoding, clauses)
}

pub fn write_cells<S: OriginSink>(
    variables: &Variables,
    encoding: Encoding,
    clauses: &mut Clauses<S>,
) -> Result<(), S::Stop> {
    let mut digits = Vec::new();
    for cell in variables.settled().blanks() {
        digits.clear();
        digits.extend(variables.choices(cell).map(|(_, lit)| lit));
        clauses.state(Origin::CellHasDigit(cell), &digits)?;
        if encoding != Encoding::Minimal {
            clauses.at_most_one(Origin::CellHasOneDigit(cell), &digits)?;
        }
    }
    Ok(())
}

/// States the groups from position `first` on.
pub fn write_groups<S: OriginSink>(
    rules: &Rules,
    first: usize,
    variables: &Variables,
    encoding: Encoding,
    clauses: &mut Clauses<S>,
) -> Result<(), S::Stop> {
    let mut places = Places::new(variables);
    for (index, group) in rules.groups().iter().enumerate().skip(first) {
        let (id, is_unit) = (GroupId::from_index(index), index < rules.units().len());
        for (digit, lits) in places.among(&group.cells) {
            if encoding.says_somewhere() && is_unit {
                clauses.state(Origin::DigitIsSomewhere(id, digit), lits)?;
            }
            clauses.at_most_one(Origin::DigitDoesNotRepeat(id, digit), lits)?;
        }
    }
    Ok(())
}

/// Sorts the literals of some cells by digit, at a cost that depends only on what is open.
pub struct Places<'a> {
    variables: &'a Variables,
    by_digit: Vec<Vec<Lit>>,
}

impl<'a> Places<'a> {
    pub fn new(variables: &'a Variables) -> Self {
        let side = variables.settled().side();
        Self { variables, by_digit: (0..side).map(|_| Vec::with_capacity(side)).collect() }
    }

    /// Each digit that is not settled in one of these cells, with its literals in them.
    pub fn among(&mut self, cells: &[Cell]) -> impl Iterator<Item = (Digit, &[Lit])> {
        self.by_digit.iter_mut().for_each(Vec::clear);
        for &cell in cells {
            for (digit, lit) in self.variables.choices(cell) {
                self.by_digit[digit.index()].push(lit);
            }
        }
        let settled: DigitSet = cells.iter().filter_map(|&cell| self.variables.settled().get(cell)).collect();
        let by_digit = Digit::all(self.by_digit.len()).zip(self.by_digit.iter().map(Vec::as_slice));
        by_digit.filter(move |&(digit, _)| !settled.contains(digit))
    }
}
