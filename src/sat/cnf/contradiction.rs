//! A very short search for a contradiction among a few clauses, such as those of one gate.
//!
//! It is DPLL with a handful of guesses. It is asked thousands of times, and so must cost almost
//! nothing to start. Its answer is an *unsatisfiable core*: the clauses that took part in some
//! conflict, which have no model together.
//!
//! For example, take a ∨ b, a ∨ ¬b, ¬a ∨ c and ¬a. No clause has ¬c, so c is a *pure literal*, and
//! the third clause is set aside. Then ¬a forces b by the first clause, and makes the second false.
//! The core is the first, second and fourth.

use std::collections::{BTreeSet, HashSet};

use super::{ClauseSink, Conflict, Formula, Lit, Propagator, Var};
use crate::base::search::Alarm;

const MAX_GUESSES: usize = 64;

/// Returns the positions of some of these clauses that have no model together. Returns `None` if
/// the clauses have a model, or the search runs out of guesses.
pub fn plain_contradiction(clauses: &[Vec<Lit>]) -> Option<Vec<usize>> {
    let positions = without_pure_literals(clauses);
    let formula = renumbered(clauses, &positions);
    let (propagator, propagation) = Propagator::start(&formula, &Alarm::default()).ok()?;
    let mut search = Search {
        formula: &formula,
        propagator,
        guesses_left: MAX_GUESSES,
        core: BTreeSet::new(),
    };
    if !search.fails_after(propagation) {
        return None;
    }
    Some(search.core.iter().map(|&index| positions[index]).collect())
}

/// The positions of the clauses that have no pure literal. A literal whose negation is in no clause
/// can simply be made true, so its clause has no part in a contradiction.
fn without_pure_literals(clauses: &[Vec<Lit>]) -> Vec<usize> {
    let all_lits: HashSet<Lit> = clauses.iter().flatten().copied().collect();
    let is_pure = |lit: &Lit| !all_lits.contains(&!*lit);
    (0..clauses.len())
        .filter(|&position| !clauses[position].iter().any(is_pure))
        .collect()
}

/// The clauses at these positions, with their variables numbered from 0 without gaps. That keeps
/// the propagator's tables small.
fn renumbered(clauses: &[Vec<Lit>], positions: &[usize]) -> Formula {
    let mut vars = Vec::new();
    for &position in positions {
        vars.extend(clauses[position].iter().map(|lit| lit.var()));
    }
    vars.sort_unstable();
    vars.dedup();

    let renumber = |lit: &Lit| {
        let rank = vars.partition_point(|&var| var < lit.var());
        Var::from_index(rank).lit(lit.is_positive())
    };
    let mut formula = Formula::default();
    for &position in positions {
        let clause: Vec<Lit> = clauses[position].iter().map(renumber).collect();
        formula.add_clause(&clause);
    }
    formula
}

struct Search<'a> {
    formula: &'a Formula,
    propagator: Propagator,
    guesses_left: usize,
    /// The clauses that have had a part in a conflict.
    core: BTreeSet<usize>,
}

impl Search<'_> {
    /// Whether every way to go on from a propagation is shown to end in a conflict.
    fn fails_after(&mut self, propagation: Result<(), Conflict>) -> bool {
        if let Err(Conflict(clause)) = propagation {
            self.add_to_core(clause.expect("only free variables are guessed"));
            return true;
        }
        if self.guesses_left == 0 {
            return false;
        }
        let is_free = |var: &Var| self.propagator.value(var.lit(true)).is_none();
        let Some(var) = self.propagator.vars().find(is_free) else {
            return false;
        };
        self.guesses_left -= 1;
        self.fails_with(var.lit(true)) && self.fails_with(var.lit(false))
    }

    fn fails_with(&mut self, guess: Lit) -> bool {
        let start = self.propagator.trail().len();
        let propagation = self.propagator.assume(guess);
        let fails = self.fails_after(propagation);
        self.propagator.undo_to(start);
        fails
    }

    /// Adds a false clause to the core, with the clauses that made it false, and so on back.
    fn add_to_core(&mut self, conflict: usize) {
        self.core.insert(conflict);
        let mut false_lits: HashSet<Lit> = self.formula.clause(conflict).iter().copied().collect();
        for &(lit, reason) in self.propagator.trail().iter().rev() {
            if let Some(reason) = reason
                && false_lits.contains(&!lit)
            {
                self.core.insert(reason);
                false_lits.extend(self.formula.clause(reason));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_has_the_documented_core() {
        let [a, b, c] = [0, 1, 2].map(|index| Var::from_index(index).lit(true));
        let clauses = [vec![a, b], vec![a, !b], vec![!a, c], vec![!a]];
        assert_eq!(plain_contradiction(&clauses), Some(vec![0, 1, 3]));
        assert_eq!(plain_contradiction(&clauses[..3]), None);
    }
}
