//! The one interface to every SAT solver.

use std::borrow::Cow;

use crate::base::error::Error;
use crate::base::search::{GaveUp, Meter};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Model};

/// A solver that holds a formula, and can be asked about it many times.
///
/// There are two ways to change the question. An added clause stays for good. An *assumption* is a
/// literal that must be true for one call only. A solver that has given up can be asked again.
pub trait IncrementalSolver {
    fn add_clause(&mut self, clause: &[Lit]);

    /// Returns a model in which the assumptions hold, or `None` if there is no such model.
    fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Option<Model>, Error>;

    /// Does any loading that the next `solve` would begin with, so that it can be timed apart.
    fn prepare(&mut self, _meter: &Meter) -> Result<(), GaveUp> {
        Ok(())
    }
}

/// How a solver is expected to be used. This affects only its speed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calls {
    /// It will be asked once, without assumptions.
    One,
    Many,
}

/// States assumptions as unit clauses, for a solver that starts afresh each time.
pub(super) fn with_unit_clauses<'a>(formula: &'a Formula, assumptions: &[Lit]) -> Cow<'a, Formula> {
    let mut formula = Cow::Borrowed(formula);
    for &lit in assumptions {
        formula.to_mut().add_clause(&[lit]);
    }
    formula
}
