//! Checking an outside solver's "there is no other".
//!
//! A solution proves itself, but "there is none" does not. So varisat is asked too, off the clock.
//! If it cannot tell within a modest budget, the answer is marked as unconfirmed.

use super::answer::{Answer, Goal};
use super::engines::{Engine, SatEngine, SatOptions};
use super::outcome::Count;
use super::solver::Solver;
use crate::base::error::{Error, ErrorKind};
use crate::encode::Reduce;
use crate::puzzle::Puzzle;
use crate::sat::WrongAnswer;

/// The budget for a second opinion.
pub(crate) const MAX_CONFLICTS: u64 = 20_000;

/// What is said of an answer that [is unconfirmed](Answer::is_unconfirmed).
pub(crate) const UNCONFIRMED: &str = "unchecked: that there is no further solution rests on the \
                                      outside solver's word, or your own formula";

/// What varisat makes of the claim that a puzzle has no further solution.
pub(crate) enum Opinion {
    Agrees,
    Disagrees,
    CannotTell,
}

impl Solver {
    /// Puts an answer to varisat, if it claims that there is no further solution, and rests on an
    /// outside program or on the user's own formula.
    pub(super) fn confirm(&self, puzzle: &Puzzle, mut answer: Answer) -> Result<Answer, Error> {
        if answer.end.is_err() {
            return Ok(answer);
        }
        let method = &self.engine.method;
        let fault_if_wrong = if let Some(file) = method.formula_file() {
            file.formula()?
                .fault("it rejects a solution of this puzzle")
        } else if let Some(program) = method.program() {
            WrongAnswer::Unsatisfiable.by(program.name)
        } else {
            return Ok(answer);
        };
        match self.second_opinion(puzzle, answer.count)? {
            Opinion::Agrees => {}
            Opinion::CannotTell => answer.details().is_unconfirmed = true,
            Opinion::Disagrees => return Err(fault_if_wrong),
        }
        Ok(answer)
    }

    /// Asks whether a puzzle has no more than `count` solutions, under this solver's budget and
    /// extra clauses.
    pub(crate) fn second_opinion(&self, puzzle: &Puzzle, count: u64) -> Result<Opinion, Error> {
        let answer = self.referee(count).answer(puzzle, Goal::Count(count + 1));
        match answer.map(|answer| answer.count()) {
            Ok(Count::Exactly(_)) => Ok(Opinion::Agrees),
            Ok(Count::AtLeast(_)) => Ok(Opinion::Disagrees),
            Err(error) if error.kind() == ErrorKind::Internal => Err(error),
            Ok(Count::GaveUp(_)) | Err(_) => Ok(Opinion::CannotTell),
        }
    }

    /// The solver that judges a claim of `count` solutions.
    pub(crate) fn referee(&self, count: u64) -> Self {
        let mut varisat = SatEngine::built_in(SatOptions::default().reduce(Reduce::Singles));
        if let Some(judged) = self.engine.method_as::<SatEngine>() {
            varisat.extra = judged.extra.clone();
        }
        // Ruling out each of the claimed solutions may cost a conflict.
        let steps = MAX_CONFLICTS.saturating_add(count);
        let mut budget = self.budget.clone().max_steps(steps);
        // The limit on clauses was set for the engine's formula, and this is another.
        budget.max_clauses = None;
        Solver::new(Engine::from_sat(varisat)).budget(budget)
    }
}
