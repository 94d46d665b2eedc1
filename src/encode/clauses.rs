//! The few statements from which every encoding is built.
//!
//! An encoding first names a rule, with [`Clauses::begin`], and then writes the clauses that state
//! it. Each write returns an error if the sink wants no more, which the encoding passes up with `?`.

use std::ops::Not;

use super::origin::{Auxiliary, Origin};
use super::sink::{Destination, OriginSink, Stopped};
use crate::sat::cnf::{Amo, FreshVars, Lit};

/// A literal, or the constant that takes its place when its value is known in advance.
///
/// Constants spare an encoding its special cases. It can treat a settled cell like any other, and
/// the clauses are simplified as they are written.
#[derive(Clone, Copy)]
pub enum Truth {
    Open(Lit),
    Known(bool),
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Open(lit) => Self::Open(!lit),
            Self::Known(value) => Self::Known(!value),
        }
    }
}

/// Writes clauses to a sink, and hands out auxiliary variables.
pub struct Clauses<'a> {
    sink: Destination<'a>,
    wants_origins: bool,
    fresh: FreshVars,
    amo: Amo,
    /// Room for one clause, kept to save an allocation for each.
    buffer: Vec<Lit>,
}

impl<'a> Clauses<'a> {
    /// Auxiliary variables will be numbered after the first `cell_vars`.
    pub fn new(sink: Destination<'a>, cell_vars: usize, amo: Amo) -> Self {
        Self {
            wants_origins: sink.wants_origins(),
            sink,
            fresh: FreshVars::after(cell_vars),
            amo,
            buffer: Vec::new(),
        }
    }

    /// Names the rule that the clauses from here on state.
    #[inline]
    pub fn begin(&mut self, origin: Origin) {
        if self.wants_origins {
            self.sink.begin(origin);
        }
    }

    /// Makes a new auxiliary variable, and returns the literal which says that it is true.
    pub fn auxiliary(&mut self, meaning: Auxiliary) -> Lit {
        let lit = self.fresh.lit();
        if self.wants_origins {
            self.sink.introduce(lit.var(), meaning);
        }
        lit
    }

    /// Writes one clause: at least one of these literals is true.
    #[inline]
    pub fn add(&mut self, clause: &[Lit]) -> Result<(), Stopped> {
        self.sink.add_clause(clause)
    }

    /// Writes one clause that may have constants in it. A false constant drops out. A true one
    /// satisfies the clause, so nothing is written.
    pub fn add_simplified(&mut self, clause: &[Truth]) -> Result<(), Stopped> {
        self.buffer.clear();
        for &part in clause {
            match part {
                Truth::Open(lit) => self.buffer.push(lit),
                Truth::Known(true) => return Ok(()),
                Truth::Known(false) => {}
            }
        }
        self.sink.add_clause(&self.buffer)
    }

    /// Writes `whole ↔ p₁ ∨ … ∨ pₖ`, as (¬whole ∨ p₁ ∨ … ∨ pₖ) and each (¬pᵢ ∨ whole).
    pub fn define_as_any(&mut self, whole: Lit, parts: &[Lit]) -> Result<(), Stopped> {
        self.buffer.clear();
        self.buffer.push(!whole);
        self.buffer.extend_from_slice(parts);
        self.sink.add_clause(&self.buffer)?;
        for &part in parts {
            self.add(&[!part, whole])?;
        }
        Ok(())
    }

    /// Writes "at most one of these literals is true", by the scheme that the user chose.
    pub fn at_most_one(&mut self, lits: &[Lit]) -> Result<(), Stopped> {
        self.sink.add_at_most_one(lits, self.amo, &mut self.fresh)
    }

    /// Whether [`Self::at_most_one`] comes out as a clause for each pair of literals.
    pub fn is_pairwise(&self) -> bool {
        self.amo == Amo::Pairwise && !self.sink.keeps_at_most_one_whole()
    }
}
