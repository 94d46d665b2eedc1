//! Checking an outside solver's "there is no other".
//!
//! A solution proves itself, but "there is none" does not. So varisat is asked too, off the clock.
//! If it cannot tell within a modest budget, the answer is marked as unconfirmed.

use super::Solver;
use super::answer::{Answer, Goal};
use super::engine::{Engine, Kind};
use super::outcome::Count;
use crate::base::error::{Error, ErrorKind};
use crate::encode::Reduce;
use crate::encode::via_sat::SatOptions;
use crate::puzzle::Puzzle;
use crate::sat::Backend;

pub(crate) const MAX_CONFLICTS: u64 = 20_000;

/// What is said of an answer that [is unconfirmed](Answer::is_unconfirmed).
pub(crate) const UNCONFIRMED: &str = "unchecked: that there is no further solution rests on the outside solver's word, or your own formula";

/// What varisat makes of the claim that a puzzle has no further solution.
pub(crate) enum Opinion {
    Agrees,
    Disagrees,
    CannotTell,
}

impl Solver {
    /// Puts the answer to varisat, if it rests on an outside solver's word, or on the user's own formula.
    pub(super) fn confirm(&self, puzzle: &Puzzle, mut answer: Answer) -> Result<Answer, Error> {
        let (Kind::Sat(SatOptions { backend, own, .. }), Ok(())) = (&self.engine.0, answer.end)
        else {
            return Ok(answer);
        };
        if own.is_some() || matches!(backend, Backend::External(_)) {
            match (self.second_opinion(puzzle, answer.count)?, own) {
                (Opinion::Agrees, _) => {}
                (Opinion::CannotTell, _) => answer.details().is_unconfirmed = true,
                (Opinion::Disagrees, Some(own)) => {
                    return Err(own.fault("it rejects a solution of this puzzle"));
                }
                (Opinion::Disagrees, None) => {
                    return Err(ErrorKind::Wrong.because(format!(
                        "{backend} is wrong: it calls a satisfiable formula unsatisfiable"
                    )));
                }
            }
        }
        Ok(answer)
    }

    /// Whether a puzzle has no more than `count` solutions, under this solver's budget and extra clauses.
    pub(crate) fn second_opinion(&self, puzzle: &Puzzle, count: u64) -> Result<Opinion, Error> {
        match self
            .referee(count)
            .answer(puzzle, Goal::Count(count + 1))
            .map(|answer| answer.count())
        {
            Ok(Count::Exactly(_)) => Ok(Opinion::Agrees),
            Ok(Count::AtLeast(_)) => Ok(Opinion::Disagrees),
            Err(error) if error.kind() == ErrorKind::Internal => Err(error),
            Ok(Count::GaveUp(_)) | Err(_) => Ok(Opinion::CannotTell),
        }
    }

    /// The solver that judges a claim of `count` solutions. Ruling each of them out may cost it a conflict.
    pub(crate) fn referee(&self, count: u64) -> Self {
        let extra = if let Kind::Sat(options) = &self.engine.0 {
            options.extra.clone()
        } else {
            None
        };
        let varisat = SatOptions {
            extra,
            ..SatOptions::default().reduce(Reduce::Singles)
        };
        let budget = self
            .budget
            .clone()
            .max_steps(MAX_CONFLICTS.saturating_add(count));
        Solver::new(Engine(Kind::Sat(varisat))).budget(budget)
    }
}
