//! The few statements from which every encoding is built.

use super::{Helper, Origin, OriginSink};
use crate::cnf::{Amo, FreshVars, Lit};

pub struct Clauses<'a, S> {
    pub sink: &'a mut S,
    pub fresh: FreshVars,
    pub amo: Amo,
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

    /// A new auxiliary variable.
    pub fn helper(&mut self, meaning: Helper) -> Lit {
        let lit = self.fresh.lit();
        self.sink.introduce(lit.var(), meaning);
        lit
    }

    /// `whole` is true exactly when one of the `parts` is.
    pub fn define_as_any(&mut self, origin: Origin, whole: Lit, parts: &[Lit]) -> Result<(), S::Stop> {
        self.state(origin, &[&[!whole], parts].concat())?;
        parts.iter().for_each(|&part| self.sink.add_clause(&[!part, whole]));
        Ok(())
    }

    #[inline]
    pub fn at_most_one(&mut self, origin: Origin, lits: &[Lit]) -> Result<(), S::Stop> {
        self.sink.begin(origin)?;
        self.amo.encode(lits, &mut self.fresh, self.sink);
        Ok(())
    }
}
