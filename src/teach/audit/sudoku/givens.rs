//! Does a formula state the puzzle's givens, and nothing more?
//!
//! A formula *states* that a cell has a digit in one of two ways. It has the positive unit clause.
//! Or it works by elimination, with negative unit clauses for all the cell's other digits, or for
//! all the digit's other places in a unit. Mere entailment would be the wrong test: a puzzle with
//! one solution entails every digit of it, so a stored answer would pass.
//!
//! # Example
//!
//! A 4×4 has the one given r1c1 = 1.
//!
//! | unit clauses | the mark |
//! |---|---|
//! | r1c1 = 1 | It is exact. |
//! | r1c1 ≠ 2, r1c1 ≠ 3, r1c1 ≠ 4 | It is exact, by elimination. |
//! | r1c1 = 1, r1c2 ≠ 1 | It is exact: the second only strikes the given from a peer. |
//! | r1c1 ≠ 2 | The given is missing. |
//! | r1c1 = 1, r2c2 = 4 | The second is wrong: neither the given nor the rules say so. |

use std::collections::HashSet;

use super::backbone;
use super::literals::{digits_of, holds, is_last_of, places_of};
use super::submission::{Submission, UnitClause};
use super::target::Target;
use crate::backtrack::candidates::left_by_givens;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::puzzle::{Cell, Digit, Puzzle, Rules};
use crate::sat::cnf::Lit;
use crate::teach::audit::formula::entailment::UNLIMITED;

/// The conflicts for a first look at each unit clause. One wrong clause settles the mark, and it is
/// then not worth a long search for others.
const FIRST_ALLOWANCE: u64 = 10_000;

/// What a formula's unit clauses state.
pub struct Statements<'a> {
    rules: &'a Rules,
    /// The literals of all its unit clauses on cells.
    all: HashSet<Lit>,
    /// The literals of those that are unit clauses in the file itself.
    written: HashSet<Lit>,
}

impl<'a> Statements<'a> {
    pub fn of(submission: &Submission, rules: &'a Rules) -> Self {
        let mut all = HashSet::new();
        let mut written = HashSet::new();
        for unit in submission.unit_clauses() {
            all.insert(unit.lit);
            if unit.is_written {
                written.insert(unit.lit);
            }
        }
        Self {
            rules,
            all,
            written,
        }
    }

    /// Whether the formula states that the cell has the digit, outright or by elimination.
    fn is_stated(&self, cell: Cell, digit: Digit) -> bool {
        let side = self.rules.side();
        let lit = holds(side, cell, digit);
        if self.all.contains(&lit) || is_last_of(lit, &digits_of(side, cell), &self.all) {
            return true;
        }
        let units = self.rules.units().iter();
        units
            .filter(|unit| unit.cells.contains(&cell))
            .any(|unit| is_last_of(lit, &places_of(side, digit, &unit.cells), &self.all))
    }

    /// Returns the givens that are stated, but not by a positive unit clause in the file.
    pub fn in_another_form(&self, puzzle: &Puzzle) -> Vec<(Cell, Digit)> {
        let side = self.rules.side();
        let is_written = |cell, digit| self.written.contains(&holds(side, cell, digit));
        let givens = puzzle.givens().filled();
        givens
            .filter(|&(cell, digit)| !is_written(cell, digit) && self.is_stated(cell, digit))
            .collect()
    }

    /// Returns the givens that are not stated. If the formula puts a wrong digit in a given's
    /// place, that is one fault and not two, so the given is not listed here.
    pub fn missing(&self, puzzle: &Puzzle, wrong: &[UnitClause]) -> Vec<(Cell, Digit)> {
        let has_a_wrong_digit = |cell| {
            wrong.iter().any(|unit| unit.cell == cell)
                && Digit::all(self.rules.side()).any(|digit| self.is_stated(cell, digit))
        };
        let givens = puzzle.givens().filled();
        givens
            .filter(|&(cell, digit)| !self.is_stated(cell, digit) && !has_a_wrong_digit(cell))
            .collect()
    }
}

/// Returns the unit clauses that say more than the givens do, each once. To strike a given's digit
/// from its peers, or other digits from its cell, says no more.
pub fn beyond_givens(units: &[UnitClause], puzzle: &Puzzle) -> Vec<UnitClause> {
    let candidates = left_by_givens(puzzle);
    let mut seen = HashSet::new();
    let mut beyond = Vec::new();
    for &unit in units {
        let is_given = puzzle.givens().get(unit.cell) == Some(unit.digit);
        let says_more = if unit.lit.is_positive() {
            !is_given
        } else {
            is_given || candidates[unit.cell].contains(unit.digit)
        };
        if says_more && seen.insert(unit.lit) {
            beyond.push(unit);
        }
    }
    beyond
}

/// Returns unit clauses that the rules do not entail. The list may be incomplete, but it is empty
/// only if the rules entail them all.
pub fn not_entailed(
    units: &[UnitClause],
    rules: Target,
    meter: &mut Meter,
) -> Result<Vec<UnitClause>, Error> {
    let mut classified = backbone::classify(units, rules, FIRST_ALLOWANCE, meter)?;
    let is_settled =
        !classified.not_entailed.is_empty() || classified.entailed.len() == units.len();
    if !is_settled {
        classified = backbone::classify(units, rules, UNLIMITED, meter)?;
    }
    let is_wrong = |unit: &UnitClause| classified.not_entailed.contains(&unit.lit);
    Ok(units.iter().copied().filter(is_wrong).collect())
}
