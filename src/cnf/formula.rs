//! Two sinks: one keeps the clauses, and one only measures them.

use super::{ClauseSink, Lit, Model};

/// Clauses in memory, end to end in one buffer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Formula {
    lits: Vec<Lit>,
    ends: Vec<usize>,
}

impl Formula {
    pub fn with_capacity(clauses: usize) -> Self {
        // Most clauses have two literals.
        Self { lits: Vec::with_capacity(clauses * 9 / 4), ends: Vec::with_capacity(clauses) }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn clause(&self, index: usize) -> &[Lit] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.lits[start..self.ends[index]]
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.lits[std::mem::replace(start, end)..end]))
    }

    /// The number of the highest variable used.
    pub fn var_count(&self) -> usize {
        self.lits.iter().max().map_or(0, |lit| lit.var().index() + 1)
    }

    pub fn size(&self) -> Size {
        Size { vars: self.var_count(), clauses: self.len() as u64 }
    }

    /// The position of the first clause that a model makes false.
    pub fn first_broken(&self, model: &Model) -> Option<usize> {
        self.clauses().position(|clause| !clause.iter().any(|&lit| model.holds(lit)))
    }

    pub fn write_to(&self, sink: &mut impl ClauseSink) {
        self.clauses().for_each(|clause| sink.add_clause(clause));
    }
}

impl ClauseSink for Formula {
    #[inline]
    fn add_clause(&mut self, clause: &[Lit]) {
        self.lits.extend_from_slice(clause);
        self.ends.push(self.lits.len());
    }
}

/// What a DIMACS header says of a formula.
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
        self.vars = clause.iter().fold(self.vars, |vars, lit| vars.max(lit.var().index() + 1));
    }
}
