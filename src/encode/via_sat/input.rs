//! What a back end is given: clauses, and under `amo=native` the at-most-one sets beside them.

use super::options::FormulaOptions;
use super::renumbered::Translation;
use crate::base::error::Error;
use crate::base::search::Alarm;
use crate::encode::{Encoder, OriginSink, Stopped};
use crate::puzzle::Puzzle;
use crate::sat::cdcl::Problem;
use crate::sat::cnf::{Amo, ClauseSink, Formula, FreshVars, Lit, Var};

impl FormulaOptions {
    /// Makes the encoder that these options ask for.
    pub(crate) fn encoder(&self, puzzle: &Puzzle, alarm: &Alarm) -> Result<Encoder, Error> {
        if let Some(own) = &self.own {
            Encoder::own(puzzle, own)
        } else if self.is_native {
            // Sets are smaller than their clauses would be, so `WithSets` does the counting.
            Ok(Encoder::uncounted(puzzle, self.encode)?)
        } else {
            Encoder::before(alarm, puzzle, self.encode)
        }
    }

    /// Runs the encoder, and adds any extra clauses of the user's.
    pub(crate) fn input(&self, encoder: &Encoder, alarm: &Alarm) -> Result<Problem, Error> {
        let mut problem = if self.is_native {
            with_sets(encoder, alarm)?
        } else {
            encoder.to_formula_before(alarm)?.into()
        };
        if let Some(extra) = &self.extra {
            encoder.write_extra(extra, problem.size().vars, &mut problem.formula)?;
        }
        Ok(problem)
    }

    pub(super) fn translation(&self, puzzle: &Puzzle) -> Translation {
        Translation {
            numbering: self.numbering,
            side: puzzle.rules().side(),
        }
    }

    /// A puzzle's formula as an outside solver gets it, and the variables that stand for cells.
    pub(crate) fn as_written(
        &self,
        puzzle: &Puzzle,
        alarm: &Alarm,
    ) -> Result<(Formula, Vec<Var>), Error> {
        let encoder = self.encoder(puzzle, alarm)?;
        let translation = self.translation(puzzle);
        let formula = translation.of_formula(&self.input(&encoder, alarm)?.formula);
        let mut cell_vars = Vec::new();
        for index in 0..encoder.cell_var_count() {
            let dense = Var::from_index(index).lit(true);
            cell_vars.push(translation.of_lit(dense).var());
        }
        Ok((formula, cell_vars))
    }
}

/// Runs the encoder, and keeps each "at most one" as a set of literals.
fn with_sets(encoder: &Encoder, alarm: &Alarm) -> Result<Problem, Error> {
    alarm.check()?;
    let max_size = encoder.options().max_clauses;
    let mut sink = WithSets {
        problem: Problem::default(),
        size: 0,
        max_size,
        alarm,
    };
    match encoder.write(&mut sink) {
        Ok(()) => Ok(sink.problem),
        Err(stopped) => Err(stopped.into_error(max_size)),
    }
}

/// A sink for a solver that propagates "at most one" itself.
struct WithSets<'a> {
    problem: Problem,
    /// The number of clauses so far. Each literal of a set counts as one.
    size: u64,
    max_size: u64,
    alarm: &'a Alarm,
}

impl WithSets<'_> {
    fn grow(&mut self, amount: usize) -> Result<(), Stopped> {
        self.size += amount as u64;
        if self.size > self.max_size {
            return Err(Stopped::Full);
        }
        Ok(self.alarm.work(amount)?)
    }
}

impl OriginSink for WithSets<'_> {
    fn wants_origins(&self) -> bool {
        false
    }

    fn add_clause(&mut self, clause: &[Lit]) -> Result<(), Stopped> {
        self.problem.formula.add_clause(clause);
        self.grow(1)
    }

    fn add_at_most_one(&mut self, lits: &[Lit], _: Amo, _: &mut FreshVars) -> Result<(), Stopped> {
        if lits.len() < 2 {
            return Ok(());
        }
        // An encoding that means "exactly one" writes the clause for "at least one" just before
        // this. The set then takes that clause's place.
        let is_exactly_one = self.problem.formula.pop_if(lits);
        self.problem.sets.add(lits, is_exactly_one);
        self.grow(lits.len())
    }

    fn keeps_at_most_one_whole(&self) -> bool {
        true
    }
}
