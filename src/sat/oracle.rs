//! Many questions about one formula, each under its own assumptions and budget.

use super::Session;
use super::varisat::Varisat;
use crate::base::search::{GaveUp, Meter};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Model};

/// varisat with a copy of its clauses, so that it can be loaded again after it has given up.
/// Variables must be numbered without large gaps, as it spends memory on each up to the highest.
pub struct Oracle {
    formula: Formula,
    solver: Option<Varisat>,
}

impl Oracle {
    pub fn new(formula: Formula) -> Self {
        Self {
            formula,
            solver: None,
        }
    }

    /// Loads the solver, unless it is loaded already in a way that can serve this meter.
    pub fn load(&mut self, meter: &Meter) -> Result<(), GaveUp> {
        if !self
            .solver
            .as_ref()
            .is_some_and(|solver| solver.can_serve(meter))
        {
            self.solver = Some(Varisat::load(&self.formula, true, meter)?);
        }
        Ok(())
    }

    /// A model in which the assumptions hold, if there is one.
    pub fn ask(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Option<Model>, GaveUp> {
        meter.alarm().check()?;
        self.load(meter)?;
        let mut solver = self.solver.take().expect("it was just loaded");
        solver.assume(assumptions);
        let answer = solver.search(meter)?;
        self.solver = Some(solver);
        Ok(answer)
    }
}

impl ClauseSink for Oracle {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
        if let Some(solver) = &mut self.solver {
            solver.add_clause(clause);
        }
    }
}
