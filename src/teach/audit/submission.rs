//! A formula from outside, put into one numbering.

use std::collections::{HashMap, HashSet};

use crate::cnf::{ClauseSink, Formula, FreshVars, Lit};
use crate::numbering::Numbering;
use crate::puzzle::{Cell, Digit};

/// The clauses in their order, with dense numbers for the cells and the auxiliaries packed after.
pub struct Submission {
    pub(super) formula: Formula,
    pub(super) side: usize,
    /// The highest number in use, by a cell or an auxiliary.
    pub(super) var_count: usize,
}

impl Submission {
    pub fn new(original: &Formula, side: usize, numbering: Numbering) -> Self {
        let (mut formula, mut fresh, mut auxiliaries) =
            (Formula::default(), FreshVars::after(side.pow(3)), HashMap::new());
        for clause in original.clauses() {
            let mut renumber = |lit: &Lit| match numbering.meaning(side, lit.var()) {
                Some((cell, digit)) => Numbering::Dense.var(side, cell, digit).lit(lit.is_positive()),
                None => {
                    auxiliaries.entry(lit.var()).or_insert_with(|| fresh.lit().var()).lit(lit.is_positive())
                }
            };
            let mut clause: Vec<Lit> = clause.iter().map(&mut renumber).collect();
            clause.sort_unstable();
            clause.dedup();
            formula.add_clause(&clause);
        }
        Self { formula, side, var_count: fresh.used() }
    }

    pub(super) fn holds(&self, cell: Cell, digit: Digit) -> Lit {
        Numbering::Dense.var(self.side, cell, digit).lit(true)
    }

    /// Whether each of these digits is in the formula as a unit clause.
    pub fn states(&self, mut givens: impl Iterator<Item = (Cell, Digit)>) -> bool {
        let units: HashSet<&[Lit]> = self.formula.clauses().filter(|clause| clause.len() == 1).collect();
        givens.all(|(cell, digit)| units.contains(&[self.holds(cell, digit)][..]))
    }
}
