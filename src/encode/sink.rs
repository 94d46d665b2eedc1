//! Where an encoder's clauses go.
//!
//! The encodings see a sink only as `dyn OriginSink`, so they are compiled once however many sinks
//! there are. The price is a call through a pointer, and three things keep such calls few:
//!
//! - Most clauses belong to an "at most one", which is handed over in a single call.
//! - A sink that has no use for origins is not told them.
//! - A formula for a solver, where speed matters most, goes straight to memory: see [`Destination`].

use super::error::EncodeError;
use super::origin::{Auxiliary, Origin};
use crate::base::error::Error;
use crate::base::search::{Alarm, GaveUp};
use crate::sat::cnf::{Amo, ClauseSink, Formula, FreshVars, Lit, Size, Var};

/// Takes an encoder's clauses. Unlike a plain [`ClauseSink`], it is told which rule each clause
/// states and what each auxiliary variable means, and it can stop the encoder.
pub trait OriginSink {
    /// Whether to call [`Self::begin`] and [`Self::introduce`] at all.
    fn wants_origins(&self) -> bool {
        true
    }

    /// Announces that the clauses from here on state this rule. There may turn out to be none.
    fn begin(&mut self, _origin: Origin) {}

    /// Announces an auxiliary variable, before the first clause that uses it. The variables of an
    /// at-most-one scheme are not announced.
    fn introduce(&mut self, _var: Var, _meaning: Auxiliary) {}

    fn add_clause(&mut self, clause: &[Lit]) -> Result<(), Stopped>;

    /// Takes "at most one of these literals is true", to be written by the scheme `amo`.
    fn add_at_most_one(
        &mut self,
        lits: &[Lit],
        amo: Amo,
        fresh: &mut FreshVars,
    ) -> Result<(), Stopped> {
        // On a 9×9, no scheme takes more than four clauses for each literal.
        let mut formula = Formula::with_capacity(4 * lits.len());
        amo.encode(lits, fresh, &mut formula);
        for clause in formula.clauses() {
            self.add_clause(clause)?;
        }
        Ok(())
    }

    /// Whether the sink keeps each "at most one" as it is, and makes no clauses of it.
    fn keeps_at_most_one_whole(&self) -> bool {
        false
    }
}

/// Why a sink stopped the encoder before the last clause.
#[derive(Clone, Copy, Debug)]
pub enum Stopped {
    /// The time ran out, or the work was cancelled.
    GaveUp(GaveUp),
    /// The sink can take no more. It has reached its limit, or its file cannot be written.
    Full,
}

impl From<GaveUp> for Stopped {
    fn from(reason: GaveUp) -> Self {
        Self::GaveUp(reason)
    }
}

impl Stopped {
    /// The error to report for a sink that is full past `max_clauses`.
    pub fn into_error(self, max_clauses: u64) -> Error {
        match self {
            Self::GaveUp(reason) => reason.into(),
            Self::Full => EncodeError::too_large(max_clauses).into(),
        }
    }

    /// The reason to report for a sink that is never full.
    pub fn into_gave_up(self) -> GaveUp {
        match self {
            Self::GaveUp(reason) => reason,
            Self::Full => unreachable!("the sink has no limit"),
        }
    }
}

/// A formula in memory, which is written to directly, or any other sink.
pub enum Destination<'a> {
    Memory {
        formula: &'a mut Formula,
        alarm: &'a Alarm,
    },
    Sink(&'a mut dyn OriginSink),
}

impl OriginSink for Destination<'_> {
    fn wants_origins(&self) -> bool {
        matches!(self, Self::Sink(sink) if sink.wants_origins())
    }

    fn begin(&mut self, origin: Origin) {
        if let Self::Sink(sink) = self {
            sink.begin(origin);
        }
    }

    fn introduce(&mut self, var: Var, meaning: Auxiliary) {
        if let Self::Sink(sink) = self {
            sink.introduce(var, meaning);
        }
    }

    #[inline]
    fn add_clause(&mut self, clause: &[Lit]) -> Result<(), Stopped> {
        match self {
            Self::Memory { formula, alarm } => {
                formula.add_clause(clause);
                Ok(alarm.work(1)?)
            }
            Self::Sink(sink) => sink.add_clause(clause),
        }
    }

    fn add_at_most_one(
        &mut self,
        lits: &[Lit],
        amo: Amo,
        fresh: &mut FreshVars,
    ) -> Result<(), Stopped> {
        match self {
            Self::Memory { formula, alarm } => {
                let before = formula.len();
                amo.encode(lits, fresh, *formula);
                Ok(alarm.work(formula.len() - before)?)
            }
            Self::Sink(sink) => sink.add_at_most_one(lits, amo, fresh),
        }
    }

    fn keeps_at_most_one_whole(&self) -> bool {
        matches!(self, Self::Sink(sink) if sink.keeps_at_most_one_whole())
    }
}

/// Counts the clauses and variables, and stops once there are more than `max_clauses`.
pub struct Counter<'a> {
    pub size: Size,
    pub max_clauses: u64,
    pub alarm: &'a Alarm,
}

impl Counter<'_> {
    fn check_limits(&self, new_clauses: u64) -> Result<(), Stopped> {
        if self.size.clauses > self.max_clauses {
            return Err(Stopped::Full);
        }
        Ok(self.alarm.work(new_clauses as usize)?)
    }
}

impl OriginSink for Counter<'_> {
    fn wants_origins(&self) -> bool {
        false
    }

    fn add_clause(&mut self, clause: &[Lit]) -> Result<(), Stopped> {
        self.size.add_clause(clause);
        self.check_limits(1)
    }

    fn add_at_most_one(
        &mut self,
        lits: &[Lit],
        amo: Amo,
        fresh: &mut FreshVars,
    ) -> Result<(), Stopped> {
        let before = self.size.clauses;
        amo.encode(lits, fresh, &mut self.size);
        self.check_limits(self.size.clauses - before)
    }
}

/// Passes the clauses on to a plain sink, such as a user's own solver.
pub struct Forwarder<'a, S>(pub &'a mut S);

impl<S: ClauseSink> OriginSink for Forwarder<'_, S> {
    fn wants_origins(&self) -> bool {
        false
    }

    fn add_clause(&mut self, clause: &[Lit]) -> Result<(), Stopped> {
        self.0.add_clause(clause);
        Ok(())
    }

    fn add_at_most_one(
        &mut self,
        lits: &[Lit],
        amo: Amo,
        fresh: &mut FreshVars,
    ) -> Result<(), Stopped> {
        amo.encode(lits, fresh, self.0);
        Ok(())
    }
}
