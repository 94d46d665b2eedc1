//! A formula from outside, put into one numbering.

use std::collections::{BTreeSet, HashMap, HashSet};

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

/// The side and numbering under which most of the formula's clauses of positive literals say "this
/// cell has a digit" or "this digit is somewhere". Failing that, those whose variables it uses best.
pub fn guess_layout(
    formula: &Formula,
    side: Option<usize>,
    numbering: Option<Numbering>,
) -> (usize, Numbering) {
    let used: HashSet<Var> = formula.clauses().flatten().map(|lit| lit.var()).collect();
    let choices: Vec<&[Lit]> =
        formula.clauses().filter(|clause| clause.iter().all(|lit| lit.is_positive())).collect();
    let lengths: BTreeSet<usize> =
        choices.iter().map(|clause| clause.len()).filter(|length| (2..=255).contains(length)).collect();
    let sides = side.map_or_else(|| [9, 4, 16].into_iter().chain(lengths).collect(), |side| vec![side]);
    let numberings = numbering.map_or(vec![Numbering::Dense, Numbering::Rcd], |numbering| vec![numbering]);
    let fit = |&(side, numbering): &(usize, Numbering)| {
        let is_rule = |clause: &&&[Lit]| {
            let meanings: Option<Vec<(Cell, Digit)>> =
                clause.iter().map(|lit| numbering.meaning(side, lit.var())).collect();
            meanings.is_some_and(|all| {
                all.iter().all(|one| one.0 == all[0].0) || all.iter().all(|one| one.1 == all[0].1)
            })
        };
        let rules = choices.iter().filter(|clause| clause.len() == side).filter(is_rule).count();
        let cell_vars = used.iter().filter(|&&var| numbering.meaning(side, var).is_some()).count();
        (rules, cell_vars == used.len(), cell_vars * 100 / side.pow(3))
    };
    let layouts = sides.iter().flat_map(|&side| numberings.iter().map(move |&numbering| (side, numbering)));
    layouts.rev().max_by_key(fit).expect("there is always a layout to try")
}
