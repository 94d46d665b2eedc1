//! `sat:numbering=rcd`: a back end that sees other variable numbers than the encoder's.
//!
//! The encoder numbers its variables densely, so r4c7 = 2 is 299. A course's solver may expect 472.
//! Each literal is translated on its way to the solver, and each model on its way back.

use crate::base::error::Error;
use crate::base::search::Meter;
use crate::encode::numbering::Numbering;
use crate::sat::IncrementalSolver;
use crate::sat::cnf::{Formula, Lit, Model, Var};

/// The translation from the dense numbering, for a grid of some side.
#[derive(Clone, Copy)]
pub struct Translation {
    pub numbering: Numbering,
    pub side: usize,
}

impl Translation {
    pub fn of_lit(self, dense: Lit) -> Lit {
        self.numbering.renumber_dense(self.side, dense)
    }

    fn of_lits(self, dense: &[Lit]) -> Vec<Lit> {
        dense.iter().map(|&lit| self.of_lit(lit)).collect()
    }

    pub fn of_formula(self, dense: &Formula) -> Formula {
        dense.clauses().map(|clause| self.of_lits(clause)).collect()
    }
}

/// A solver that holds a translated formula, and is spoken to in dense numbers.
pub struct Renumbered {
    pub solver: Box<dyn IncrementalSolver>,
    pub translation: Translation,
    /// How many variables the dense formula has.
    pub var_count: usize,
}

impl IncrementalSolver for Renumbered {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(&self.translation.of_lits(clause));
    }

    fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Option<Model>, Error> {
        let assumptions = self.translation.of_lits(assumptions);
        let Some(model) = self.solver.solve(&assumptions, meter)? else {
            return Ok(None);
        };
        let true_lit = |var: Var| var.lit(model.holds(self.translation.of_lit(var.lit(true))));
        let dense_vars = (0..self.var_count).map(Var::from_index);
        Ok(Some(dense_vars.map(true_lit).collect()))
    }
}
