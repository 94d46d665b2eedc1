//! One numbering for two formulas: the shown variables first, and then each formula's auxiliaries.
//!
//! With 10, 20 and 30 shown, the clause `20 -7 0` becomes `2 -4 0`. Variable 7 is an auxiliary, so
//! it has nothing to do with any 7 in the other formula.

use crate::sat::cnf::auxiliaries::put_shown_first;
use crate::sat::cnf::{Formula, Lit, Var, Variables};

/// The shown variables that occur in some formula, by rising number. Any other is free in every
/// formula, so it cannot tell them apart, and costs no memory.
pub struct Shown(Vec<Var>);

impl Shown {
    pub fn new(variables: &Variables, formulas: &[&Formula]) -> Self {
        let mut vars = Vec::from_iter(formulas.iter().flat_map(|formula| formula.vars()));
        vars.retain(|&var| variables.contains(var));
        vars.sort_unstable();
        vars.dedup();
        Self(vars)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn renumber(&self, formula: &Formula) -> Formula {
        let place_of = |var| self.0.binary_search(&var).ok().map(Var::from_index);
        put_shown_first(formula, self.count(), place_of).0
    }

    /// Returns a shown literal as the files have it.
    pub fn original(&self, lit: Lit) -> Lit {
        self.0[lit.var().index()].lit(lit.is_positive())
    }
}
