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
//! the literature. A reduced formula has no such duty, and drops them.
//!
//! Minimal and extended are from Lynce and Ouaknine, "Sudoku as a SAT Problem" (2006). Efficient,
//! and reduction by the givens, are from Kwon and Jain, "Optimized CNF Encoding for Sudoku
//! Puzzles" (2006).

use super::clauses::Clauses;
use super::variables::Variables;
use super::{Encoding, Origin, OriginSink};
use crate::puzzle::{Cell, Digit, DigitSet, GroupId, Rules};
use crate::sat::cnf::{Amo, Lit, Var};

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
    let (drops_repeats, lines) = (
        variables.is_reduced() && clauses.amo == Amo::Pairwise && !S::TAKES_SETS,
        2 * rules.side(),
    );
    let mut places = Places::new(variables);
    for (index, group) in rules.groups().iter().enumerate().skip(first) {
        let (id, is_unit) = (GroupId::from_index(index), index < rules.units().len());
        for (digit, lits, cells) in places.among(&group.cells) {
            if encoding.says_somewhere() && is_unit {
                clauses.state(Origin::DigitIsSomewhere(id, digit), lits)?;
            }
            let origin = Origin::DigitDoesNotRepeat(id, digit);
            if drops_repeats && index >= lines {
                write_pairs_off_lines(origin, lits, cells, clauses)?;
            } else {
                clauses.at_most_one(origin, lits)?;
            }
        }
    }
    Ok(())
}

/// Pairwise at-most-one, less the pairs that a row or a column has already forbidden.
fn write_pairs_off_lines<S: OriginSink>(
    origin: Origin,
    lits: &[Lit],
    cells: &[Cell],
    clauses: &mut Clauses<S>,
) -> Result<(), S::Stop> {
    clauses.sink.begin(origin)?;
    for (i, a) in cells.iter().enumerate() {
        for (j, b) in cells.iter().enumerate().skip(i + 1) {
            if a.row() != b.row() && a.column() != b.column() {
                clauses.sink.add_clause(&[!lits[i], !lits[j]]);
            }
        }
    }
    Ok(())
}

/// Sorts the literals of some cells by digit, at a cost that depends only on what is open.
pub struct Places<'a> {
    variables: &'a Variables,
    /// For each digit, room for a literal in each cell of a unit, and how much of it is used.
    lits: Vec<Lit>,
    cells: Vec<Cell>,
    counts: Vec<usize>,
}

impl<'a> Places<'a> {
    pub fn new(variables: &'a Variables) -> Self {
        let (side, unused) = (variables.settled().side(), Var::from_index(0).lit(true));
        Self {
            variables,
            lits: vec![unused; side * side],
            cells: vec![Cell::new(0, 0); side * side],
            counts: vec![0; side],
        }
    }

    /// Each digit that is not settled in one of a group's cells, with its literals and their cells.
    pub fn among(&mut self, group: &[Cell]) -> impl Iterator<Item = (Digit, &[Lit], &[Cell])> {
        let (side, mut settled) = (self.counts.len(), DigitSet::EMPTY);
        self.counts.fill(0);
        for &cell in group {
            if let Some(digit) = self.variables.settled().get(cell) {
                settled.insert(digit);
            }
            for (digit, lit) in self.variables.choices(cell) {
                let slot = digit.index() * side + self.counts[digit.index()];
                (self.lits[slot], self.cells[slot]) = (lit, cell);
                self.counts[digit.index()] += 1;
            }
        }
        let this = &*self;
        Digit::all(side)
            .filter(move |&digit| !settled.contains(digit))
            .map(move |digit| {
                let used = digit.index() * side..digit.index() * side + this.counts[digit.index()];
                (digit, &this.lits[used.clone()], &this.cells[used])
            })
    }
}
