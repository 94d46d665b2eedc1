//! Where an encoder writes its clauses.
//!
//! An encoder does not know what becomes of them. One sink keeps them, one only counts them, and one
//! writes them out as DIMACS, so solving, counting and exporting all run the same encoder.

use super::Lit;

/// Takes the clauses of a formula, one at a time. Implement it to feed a solver of your own.
pub trait ClauseSink {
    /// Takes one clause. An empty clause makes the formula unsatisfiable.
    fn add_clause(&mut self, clause: &[Lit]);
}

impl ClauseSink for Vec<Vec<Lit>> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.push(clause.to_vec());
    }
}

/// What a DIMACS header says of a formula. As a sink, it measures the clauses and keeps none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    /// The number of the highest variable used.
    pub vars: usize,
    pub clauses: u64,
}

impl ClauseSink for Size {
    #[inline]
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clauses += 1;
        for lit in clause {
            self.vars = self.vars.max(lit.var().index() + 1);
        }
    }
}
