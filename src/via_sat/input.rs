//! What a back end is given: clauses, and under `amo=native` the at-most-one sets beside them.

use super::SatOptions;
use crate::cnf::{ClauseSink, Formula, Lit};
use crate::encode::{EncodeError, Encoder, Origin, OriginSink};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::sat::cdcl::Sets;
use crate::search::Alarm;

impl SatOptions {
    pub(crate) fn encoder(&self, puzzle: &Puzzle, alarm: &Alarm) -> Result<Encoder, Error> {
        if self.is_native {
            Ok(Encoder::uncounted(puzzle, self.encode)?)
        } else {
            Encoder::before(alarm, puzzle, self.encode)
        }
    }

    pub(crate) fn input(&self, encoder: &Encoder, alarm: &Alarm) -> Result<(Formula, Sets), Error> {
        let (mut formula, sets) = if self.is_native {
            let (formula, sets) = Default::default();
            let mut sink =
                WithSets { formula, sets, size: 0, next_check: 0, limit: self.encode.max_clauses, alarm };
            encoder.write(&mut sink)?;
            (sink.formula, sink.sets)
        } else {
            (encoder.to_formula_before(alarm)?, Sets::default())
        };
        if let Some(extra) = &self.extra {
            encoder.write_extra(extra, formula.var_count().max(sets.var_count()), &mut formula)?;
        }
        Ok((formula, sets))
    }
}

struct WithSets<'a> {
    formula: Formula,
    sets: Sets,
    /// The clauses, with each literal of a set counted as one.
    size: u64,
    next_check: u64,
    limit: u64,
    alarm: &'a Alarm,
}

impl ClauseSink for WithSets<'_> {
    #[inline]
    fn add_clause(&mut self, clause: &[Lit]) {
        self.size += 1;
        self.formula.add_clause(clause);
    }
}

impl OriginSink for WithSets<'_> {
    type Stop = Error;

    const TAKES_SETS: bool = true;

    #[inline]
    fn begin(&mut self, _: Origin) -> Result<(), Error> {
        if self.size > self.limit {
            return Err(EncodeError::too_large(self.limit).into());
        } else if self.size >= self.next_check {
            self.next_check = self.size + 50_000;
            self.alarm.check()?;
        }
        Ok(())
    }

    /// An encoder says "at least one" just before "at most one", where it says both.
    fn add_set(&mut self, lits: &[Lit]) {
        if lits.len() > 1 {
            self.size += lits.len() as u64;
            self.sets.add(
                lits,
                self.formula.len().checked_sub(1).is_some_and(|last| self.formula.clause(last) == lits),
            );
        }
    }
}
