//! What a back end is given: clauses, and under `amo=native` the at-most-one sets beside them.

use super::SatOptions;
use crate::base::error::Error;
use crate::base::search::Alarm;
use crate::encode::{EncodeError, Encoder, Origin, OriginSink};
use crate::puzzle::Puzzle;
use crate::sat::cdcl::Problem;
use crate::sat::cnf::{ClauseSink, Lit};

impl SatOptions {
    pub(crate) fn encoder(&self, puzzle: &Puzzle, alarm: &Alarm) -> Result<Encoder, Error> {
        if let Some(own) = &self.own {
            Encoder::own(puzzle, own)
        } else if self.is_native {
            Ok(Encoder::uncounted(puzzle, self.encode)?)
        } else {
            Encoder::before(alarm, puzzle, self.encode)
        }
    }

    pub(crate) fn input(&self, encoder: &Encoder, alarm: &Alarm) -> Result<Problem, Error> {
        let mut problem = if self.is_native {
            let (problem, limit) = (Problem::default(), self.encode.max_clauses);
            let mut sink = WithSets {
                problem,
                size: 0,
                next_check: 0,
                limit,
                alarm,
            };
            encoder.write(&mut sink)?;
            sink.problem
        } else {
            encoder.to_formula_before(alarm)?.into()
        };
        if let Some(extra) = &self.extra {
            encoder.write_extra(extra, problem.size().vars, &mut problem.formula)?;
        }
        Ok(problem)
    }
}

struct WithSets<'a> {
    problem: Problem,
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
        self.problem.formula.add_clause(clause);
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
            self.problem
                .sets
                .add(lits, self.problem.formula.pop_if(lits));
        }
    }
}
