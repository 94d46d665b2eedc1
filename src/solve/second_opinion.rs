//! Checking an outside solver's "unsatisfiable".
//!
//! A solution proves itself, but "there is none" does not. So varisat is asked too, off the clock.
//! If it cannot tell within a modest budget, the answer is marked as unconfirmed.

use super::engine::Kind;
use super::{Answer, Count, Engine, SolveError, Solver};
use crate::encode::{EncodeOptions, Reduce};
use crate::puzzle::Puzzle;
use crate::sat::Backend;
use crate::via_sat::Options;

const MAX_CONFLICTS: u64 = 20_000;

impl Solver {
    pub(super) fn second_opinion(&self, puzzle: &Puzzle, mut answer: Answer) -> Result<Answer, SolveError> {
        let (Kind::Sat(Options { backend: program @ Backend::External(_), extra, .. }), Ok(())) =
            (&self.engine.0, answer.end)
        else {
            return Ok(answer);
        };
        let ours = Options {
            encode: EncodeOptions::default().reduce(Reduce::Singles),
            extra: extra.clone(),
            ..Options::default()
        };
        let solver = Solver::new(Engine(Kind::Sat(ours)))
            .budget(self.budget.clone().max_steps(MAX_CONFLICTS.saturating_add(answer.count)));
        match solver.count(puzzle, answer.count + 1) {
            Ok(Count::Exactly(_)) => {}
            Ok(Count::AtLeast(_)) => {
                return Err(SolveError::Wrong(format!(
                    "{program} is wrong: it calls a satisfiable formula unsatisfiable"
                )));
            }
            Err(error @ SolveError::Internal(_)) => return Err(error),
            Ok(Count::GaveUp(_)) | Err(_) => answer.details.get_or_insert_default().is_unconfirmed = true,
        }
        Ok(answer)
    }
}
