//! The few statements from which every encoding is built.

use super::{Origin, OriginSink};
use crate::cnf::{Amo, FreshVars, Lit};

pub struct Clauses<'a, S> {
    pub sink: &'a mut S,
    pub fresh: FreshVars,
    amo: Amo,
}

impl<'a, S: OriginSink> Clauses<'a, S> {
    /// Auxiliary variables are numbered after the `cell_vars`.
    pub fn new(sink: &'a mut S, cell_vars: usize, amo: Amo) -> Self {
        Self { sink, fresh: FreshVars::after(cell_vars), amo }
    }

    /// One clause: at least one of these literals is true.
    #[inline]
    pub fn state(&mut self, origin: Origin, clause: &[Lit]) -> Result<(), S::Stop> {
        self.sink.begin(origin)?;
        self.sink.add_clause(clause);
        Ok(())
    }

    #[inline]
    pub fn at_most_one(&mut self, origin: Origin, lits: &[Lit]) -> Result<(), S::Stop> {
        self.sink.begin(origin)?;
        self.amo.encode(lits, &mut self.fresh, self.sink);
        Ok(())
    }
}
