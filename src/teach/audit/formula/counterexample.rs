//! An assignment on which two formulas differ, in their files' own numbers.
//!
//! A student loses marks by it, so it is checked first. The check goes back to the clauses as they
//! were read, and uses another solver. It shares nothing with the proof that found the assignment.

use serde::Serialize;

use super::inclusion;
use super::shown::Shown;
use super::simplified::Simplified;
use super::verdict::Blamed;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::Budget;
use crate::formats::text::Cnf;
use crate::sat::cnf::auxiliaries::{is_shown, shown_length};
use crate::sat::cnf::{ClauseSink, Lit, Var};
use crate::solve::formula::{Outcome, Solver};

/// An assignment to the shown variables that one formula accepts, and the other rejects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// A true literal for each shown variable that either formula uses.
    pub values: Vec<Lit>,
    /// Those of the values that are enough for the rejection.
    pub cause: Vec<Lit>,
    /// Clauses of the formula that rejects it. They have no model with the `cause`.
    pub blamed: Vec<Blamed>,
}

impl Counterexample {
    /// Translates what the proof found, and checks it.
    pub(super) fn checked(
        found: &inclusion::Counterexample,
        accepting: &Simplified,
        rejecting: &Simplified,
        shown: &Shown,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let true_lit = |var: Var| shown.original(var.lit(found.model.holds(var.lit(true))));
        let values = Vec::from_iter((0..shown.count()).map(Var::from_index).map(true_lit));

        let clause_at = |&index: &usize| rejecting.formula.clause(index);
        let mut clauses = Vec::from_iter(found.blamed.iter().map(clause_at));
        // A blamed clause without auxiliaries is false as it stands, and needs no other.
        if shown_length(clauses[0], shown.count()) == clauses[0].len() {
            clauses.truncate(1);
        }
        let lits = clauses.concat().into_iter();
        let shown_lits = lits.filter(|&lit| is_shown(lit, shown.count()));
        let mut cause = Vec::from_iter(shown_lits.map(|lit| true_lit(lit.var())));
        cause.sort_unstable();
        cause.dedup();

        if !has_a_model_with(accepting.file, &values, budget)?
            || has_a_model_with(rejecting.file, &cause, budget)?
        {
            return Err(ErrorKind::Internal.because("a counterexample did not pass its check"));
        }
        Ok(Self {
            values,
            cause,
            blamed: rejecting.blame_all(&found.blamed),
        })
    }
}

fn has_a_model_with(file: &Cnf, values: &[Lit], budget: &Budget) -> Result<bool, Error> {
    let mut formula = file.formula().clone();
    for &lit in values {
        formula.add_clause(&[lit]);
    }
    let solver = Solver::new(&"varisat".parse()?)?.budget(budget.clone());
    match solver.solve(&formula.into())?.outcome {
        Outcome::Satisfiable(_) => Ok(true),
        Outcome::Unsatisfiable => Ok(false),
        Outcome::GaveUp(reason) => Err(reason.into()),
    }
}
