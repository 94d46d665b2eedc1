//! Many questions about one formula, each under its own assumptions and budget.

use super::backend::ConfiguredBackend;
use super::incremental::{Calls, IncrementalSolver};
use crate::base::error::ErrorKind;
use crate::base::search::{Budget, GaveUp, Meter};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Model};

/// The default back end, for a caller that does not care which solver answers. It is built in, so
/// it may give up but cannot fail.
///
/// Variables must be numbered without large gaps, as a solver spends memory on each up to the
/// highest.
pub struct Oracle(Box<dyn IncrementalSolver>);

impl Oracle {
    pub fn new(formula: Formula) -> Self {
        let unlimited = Meter::start(&Budget::default());
        let solver = ConfiguredBackend::default().start(formula.into(), Calls::Many, &unlimited);
        Self(solver.expect("a built-in solver without a limit always starts"))
    }

    /// Returns a model in which the assumptions hold, or `None` if there is no such model.
    pub fn ask(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Option<Model>, GaveUp> {
        meter.alarm().check()?;
        let answer = self.0.solve(assumptions, meter);
        answer.map_err(|error| match error.kind() {
            ErrorKind::GaveUp(reason) => reason,
            _ => unreachable!("a built-in solver cannot fail: {error}"),
        })
    }
}

impl ClauseSink for Oracle {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.0.add_clause(clause);
    }
}
