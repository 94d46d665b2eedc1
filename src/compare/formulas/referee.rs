//! The built-in solver that tests an outside solver's word that there is no model, or no other.
//!
//! It is `cdcl`, and it runs off the comparison's clock.

use std::time::Duration;

use super::question::Question;
use super::run::run;
use crate::base::error::Error;
use crate::base::search::{Budget, Scope};
use crate::sat::Backend;
use crate::sat::cdcl::CdclOptions;
use crate::sat::cnf::Formula;
use crate::solve::Measured;
use crate::solve::formula::{Outcome, Solver};

/// The referee gets as long as the outside solver had, and at least a second.
fn referees_budget(solvers_budget: &Budget) -> Budget {
    let time = solvers_budget
        .timeout
        .unwrap_or_default()
        .max(Duration::from_secs(1));
    solvers_budget
        .with_limits(Some(time), None)
        .on_cpu_time(Scope::Thread)
}

/// Counts models up to `limit`, which is 1 or 2. Returns `None` if it cannot tell in time.
pub fn right_count(question: &Question, limit: u64, budget: &Budget) -> Result<Option<u64>, Error> {
    let cdcl = Backend::Cdcl(CdclOptions::default()).into();
    let answer = run(
        &cdcl,
        question,
        limit,
        &referees_budget(budget),
        Measured::Time,
    )?;
    Ok(answer.gave_up().is_none().then_some(answer.count))
}

/// Finds a model that can be shown, in the formula's own numbers.
pub fn right_answer(formula: &Formula, budget: &Budget) -> Result<Outcome, Error> {
    let referee = Solver::default().budget(referees_budget(budget));
    Ok(referee.solve(&formula.clone().into())?.outcome)
}
