//! A very short search for a contradiction among a few clauses, such as those of one gate.
//!
//! It is DPLL with a handful of guesses. It is asked thousands of times, and so must cost almost nothing to start.

use std::collections::{BTreeSet, HashSet};

use super::{Conflict, Formula, Lit, Propagator, Var};
use crate::base::search::Alarm;

const MOST_GUESSES: usize = 64;

struct Search<'a> {
    formula: &'a Formula,
    propagator: Propagator,
    guesses_left: usize,
    /// The clauses that have had a part in a conflict.
    used: BTreeSet<usize>,
}

/// The positions of some of these clauses that have no model together. `None` if there are none, or none are found.
pub fn plain_contradiction(clauses: &[Vec<Lit>]) -> Option<Vec<usize>> {
    // A literal whose negation is nowhere can be made true, so its clause has no part in a contradiction.
    let lits = HashSet::<Lit>::from_iter(clauses.iter().flatten().copied());
    let positions = Vec::from_iter(
        (0..clauses.len()).filter(|&it| clauses[it].iter().all(|&lit| lits.contains(&!lit))),
    );

    let vars = BTreeSet::from_iter(
        positions
            .iter()
            .flat_map(|&it| &clauses[it])
            .map(|lit| lit.var()),
    );
    let vars = Vec::from_iter(vars);
    let packed = |lit: &Lit| {
        Var::from_index(vars.partition_point(|&var| var < lit.var())).lit(lit.is_positive())
    };
    let formula = Formula::from_iter(
        positions
            .iter()
            .map(|&it| Vec::from_iter(clauses[it].iter().map(packed))),
    );

    let (propagator, start) = Propagator::start(&formula, &Alarm::default()).ok()?;
    let mut search = Search {
        formula: &formula,
        propagator,
        guesses_left: MOST_GUESSES,
        used: BTreeSet::new(),
    };
    search.fails_after(start).then(|| {
        search
            .used
            .into_iter()
            .map(|index| positions[index])
            .collect()
    })
}

impl Search<'_> {
    /// Whether every way to go on from a propagation ends in a conflict.
    fn fails_after(&mut self, propagation: Result<(), Conflict>) -> bool {
        if let Err(Conflict(clause)) = propagation {
            self.note_causes(clause.expect("only free variables are guessed"));
            return true;
        }
        let free = self
            .propagator
            .vars()
            .find(|var| self.propagator.value(var.lit(true)).is_none());
        let Some(var) = free.filter(|_| self.guesses_left > 0) else {
            return false;
        };
        self.guesses_left -= 1;
        let start = self.propagator.trail().len();
        [true, false].into_iter().all(|value| {
            let propagation = self.propagator.assume(var.lit(value));
            let fails = self.fails_after(propagation);
            self.propagator.undo_to(start);
            fails
        })
    }

    /// Notes a false clause, the clauses that made it false, and so on back.
    fn note_causes(&mut self, conflict: usize) {
        let mut false_lits =
            HashSet::<Lit>::from_iter(self.formula.clause(conflict).iter().copied());
        self.used.insert(conflict);
        for &(lit, reason) in self.propagator.trail().iter().rev() {
            if let Some(reason) = reason.filter(|_| false_lits.contains(&!lit)) {
                self.used.insert(reason);
                false_lits.extend(self.formula.clause(reason));
            }
        }
    }
}
