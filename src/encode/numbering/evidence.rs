//! Scoring one order of the row, the column and the digit against a formula.
//!
//! Under the right order, nearly every clause is about one cell, or about one digit in one group, and
//! the unit clauses are the puzzle's givens. Under a wrong one, the clauses for the boxes seem to
//! join cells that share no group, and the givens seem to be in the wrong places.

use std::collections::HashSet;

use super::linear::LinearNumbering;
use super::probe::Probes;
use super::scheme::Numbering;
use crate::puzzle::{Cell, Digit, GroupId, Puzzle, Rules};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Var};

/// Six orders are scored, so a large formula is only sampled.
const MOST_SAMPLED: usize = 20_000;

/// Fewer givens than this could match by chance.
const FEWEST_GIVENS: usize = 3;

/// What there is to choose an order by, in the formula's own numbers.
pub struct Evidence {
    /// Some clauses on cell variables that the formula has or implies.
    sample: Formula,
    /// The variables that the formula states as givens.
    stated: HashSet<Var>,
}

/// How one order reads a formula.
#[derive(Clone, Copy)]
pub struct Reading {
    pub numbering: Numbering,
    /// The column weighs more than the row.
    pub is_column_first: bool,
    /// How many of the sampled clauses are neither about one cell, nor about one digit in one group.
    pub misfits: usize,
    /// How many of the puzzle's givens it finds. It is 0 if they are few enough to be chance.
    pub givens: usize,
}

impl Reading {
    /// A less likely order must have under half the misfits. Otherwise a slip in a formula of the
    /// usual order could pass for another order.
    pub fn is_clearly_better_than(&self, other: &Self) -> bool {
        if self.givens == other.givens {
            2 * self.misfits < other.misfits
        } else {
            self.givens > other.givens
        }
    }
}

impl Evidence {
    /// `family` says which variables belong to cells. Its order does not matter.
    pub fn of(formula: &Formula, side: usize, family: Numbering) -> Self {
        let is_on_a_cell = |lit: &Lit| family.meaning(side, lit.var()).is_some();
        let on_cells = formula
            .clauses()
            .filter(|clause| clause.len() > 1 && clause.iter().all(is_on_a_cell));
        let mut sample = Formula::from_iter(on_cells.step_by(1 + formula.len() / MOST_SAMPLED));

        let probes = Probes::of(formula, side, family);
        let own_number = |dense| {
            let (cell, digit) = Numbering::Dense
                .meaning(side, dense)
                .expect("probes are of cell variables");
            family.var(side, cell, digit)
        };
        for pair in &probes.exclusions {
            sample.add_clause(&pair.map(|var| own_number(var).lit(false)));
        }
        Self {
            sample,
            stated: probes.stated().into_iter().map(own_number).collect(),
        }
    }

    pub fn sample_size(&self) -> usize {
        self.sample.len()
    }

    /// What share of the sample so many misfits are. An empty sample counts as all misfits.
    pub fn share_of_sample(&self, misfits: usize) -> f64 {
        if self.sample.is_empty() {
            1.0
        } else {
            misfits as f64 / self.sample.len() as f64
        }
    }

    /// Whether the formula states the givens of some puzzle.
    pub fn states_givens(&self) -> bool {
        self.stated.len() >= FEWEST_GIVENS
    }

    pub fn read_as(&self, linear: LinearNumbering, puzzle: &Puzzle) -> Reading {
        let side = puzzle.rules().side();
        let numbering = Numbering::of(linear, side);
        let fits = |clause: &[Lit]| {
            let meanings = numbering.meanings(side, clause);
            meanings.is_some_and(|meanings| is_about_a_rule(&meanings, puzzle.rules()))
        };
        let [row_weight, column_weight, _] = linear.weights;
        Reading {
            numbering,
            is_column_first: column_weight > row_weight,
            misfits: self.sample.clauses().filter(|clause| !fits(clause)).count(),
            givens: self.givens_found(numbering, puzzle),
        }
    }

    /// Counts the puzzle's givens that the formula states. Returns 0 unless they are more than two
    /// thirds of those that could match.
    fn givens_found(&self, numbering: Numbering, puzzle: &Puzzle) -> usize {
        let side = puzzle.rules().side();
        let mut given_count = 0;
        let mut found = 0;
        for (cell, digit) in puzzle.givens().filled() {
            given_count += 1;
            if self.stated.contains(&numbering.var(side, cell, digit)) {
                found += 1;
            }
        }
        let could_match = self.stated.len().min(given_count);
        let is_telling = found >= FEWEST_GIVENS && 3 * found > 2 * could_match;
        if is_telling { found } else { 0 }
    }
}

/// Whether a clause's literals are all about one cell, or all about one digit in one group.
pub fn is_about_a_rule(meanings: &[(Cell, Digit)], rules: &Rules) -> bool {
    let (first_cell, first_digit) = meanings[0];
    let is_about_group = |group: &GroupId| {
        meanings
            .iter()
            .all(|&(cell, digit)| digit == first_digit && rules.groups_of(cell).contains(group))
    };
    meanings.iter().all(|&(cell, _)| cell == first_cell)
        || rules.groups_of(first_cell).iter().any(is_about_group)
}
