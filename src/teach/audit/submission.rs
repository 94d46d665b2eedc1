//! A formula from outside, put into one numbering.

use std::collections::{HashMap, HashSet};

use crate::cnf::{ClauseSink, Formula, FreshVars, Lit, Var};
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

/// The side and numbering whose cell variables the formula comes closest to using, all of them.
/// Auxiliaries can make a formula fit several sides, and then the usual ones win.
pub fn guess_layout(
    formula: &Formula,
    side: Option<usize>,
    numbering: Option<Numbering>,
) -> (usize, Numbering) {
    let used: HashSet<Var> = formula.clauses().flatten().map(|lit| lit.var()).collect();
    let sides = side.map_or(vec![9, 4, 16, 6, 25], |side| vec![side]);
    let numberings = numbering.map_or(vec![Numbering::Dense, Numbering::Rcd], |numbering| vec![numbering]);
    let fit = |&(side, numbering): &(usize, Numbering)| {
        let cell_vars = used.iter().filter(|&&var| numbering.meaning(side, var).is_some()).count();
        let is_exact = cell_vars == used.len() && cell_vars == side.pow(3);
        let is_nearly_whole = 10 * cell_vars >= 8 * side.pow(3);
        (is_exact, is_nearly_whole, if is_nearly_whole { 0 } else { cell_vars * 1000 / side.pow(3) })
    };
    let layouts = sides.iter().flat_map(|&side| numberings.iter().map(move |&numbering| (side, numbering)));
    let lowest = used.iter().min().map_or(0, |var| var.index());
    // rcd leaves the low numbers unused, and dense leaves none.
    let suits_lowest = |&(side, numbering): &(usize, Numbering)| {
        (numbering == Numbering::Rcd) == (lowest >= 110)
            && numbering.meaning(side, Var::from_index(lowest)).is_some()
    };
    layouts
        .rev()
        .max_by_key(|layout| (suits_lowest(layout), fit(layout)))
        .expect("there is always a layout to try")
}
