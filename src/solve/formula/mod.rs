//! The checked entry to the SAT solvers for any formula, as `solver.rs` is for a puzzle.
//!
//! The formula is made compact, a back end solves it, and the model is translated back and checked
//! against the original clauses. `checker` does that, `answer` holds the result,
//! and `count` counts the models.

mod answer;
mod checker;
mod count;
#[cfg(test)]
mod tests;

use std::io::Write;

pub use self::answer::{Answer, Outcome};
pub(crate) use self::checker::check_model;
use super::engines::Engine;
use super::outcome::Count;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Meter};
use crate::base::wording::{Call, message};
use crate::formats::text::Cnf;
use crate::sat::cdcl::CdclOptions;
use crate::sat::cnf::{Compact, Lit, Model, Renumbering, Var};
use crate::sat::{Backend, Calls, ConfiguredBackend, solve_with_proof};

/// A model also lists the variables that are in no clause, unless there are more than this.
const MOST_UNUSED_VARIABLES_LISTED: usize = 1_000_000;

/// A built-in SAT solver with a budget. The default is `cdcl`, without limits.
///
/// ```
/// use sudolab::Count;
/// use sudolab::cnf::{Cnf, Solver};
///
/// let cnf: Cnf = "p cnf 3 2\n1 2 0\n-1 0\n".parse()?;
/// let solver = Solver::new(&"dpll".parse()?)?;
/// assert_eq!(solver.solve(&cnf)?.outcome.to_string(), "s SATISFIABLE\nv -1 2 -3 0");
/// assert_eq!(solver.count(&cnf, 1000)?, Count::Exactly(2));
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    backend: ConfiguredBackend,
    budget: Budget,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            backend: Backend::Cdcl(CdclOptions::default()).into(),
            budget: Budget::default(),
        }
    }
}

impl Solver {
    /// The engine must be `cdcl`, `dpll` or `varisat`, with no key that says how to encode a puzzle.
    pub fn new(engine: &Engine) -> Result<Self, Error> {
        let backend = engine.backend_for_formulas()?.clone();
        // Its word that there is no model would be passed on as ours.
        if let ConfiguredBackend::External { program, .. } = &backend {
            return Err(ErrorKind::Unsupported.because(message![
                format!(
                    "{} is an outside solver; to check its answers, use ",
                    program.name
                ),
                Call("compare")
            ]));
        }
        Ok(Self {
            backend,
            budget: Budget::default(),
        })
    }

    /// Limits each call. A step is a conflict, or for `dpll` a guess.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Looks for a model. Any that it returns has been checked against every clause.
    pub fn solve(&self, cnf: &Cnf) -> Result<Answer, Error> {
        self.answer(cnf, None)
    }

    /// As [`Self::solve`], and writes a DRAT proof while it searches. If there is no model, any DRAT
    /// checker can verify that from the proof and the formula's file.
    pub fn solve_with_proof(&self, cnf: &Cnf, mut proof: impl Write) -> Result<Answer, Error> {
        self.answer(cnf, Some(&mut proof))
    }

    fn answer(&self, cnf: &Cnf, proof: Option<&mut dyn Write>) -> Result<Answer, Error> {
        cnf.check_is_a_formula()?;
        let meter = &mut Meter::start(&self.budget);
        let Compact {
            formula,
            renumbering,
        } = Compact::new(cnf.formula(), []);
        let found = match proof {
            Some(out) => {
                let rename = &|lit| renumbering.original(lit);
                solve_with_proof(formula.into(), &self.backend, rename, out, meter)
            }
            None => {
                let solver = self.backend.start(formula.into(), Calls::One, meter);
                solver.and_then(|mut solver| solver.solve(&[], meter))
            }
        };
        Ok(Answer {
            outcome: outcome(cnf, &renumbering, found)?,
            counters: meter.counters,
        })
    }

    /// Counts the models that differ on the [shown](Cnf::shown) variables, up to a limit. If the
    /// formula does not say which those are, [all](Cnf::variables) are shown.
    pub fn count(&self, cnf: &Cnf, limit: u64) -> Result<Count, Error> {
        cnf.check_is_a_formula()?;
        let shown = cnf.shown()?.unwrap_or_else(|| cnf.variables());
        let meter = &mut Meter::start(&self.budget);
        match count::count(cnf.formula(), &shown, limit, &self.backend, meter) {
            Ok(count) if count < limit => Ok(Count::Exactly(count)),
            Ok(_) => Ok(Count::AtLeast(limit)),
            Err(error) => match error.kind() {
                ErrorKind::GaveUp(reason) => Ok(Count::GaveUp(reason)),
                _ => Err(error),
            },
        }
    }
}

/// Translates what a back end found for the compact formula, and checks it.
fn outcome(
    cnf: &Cnf,
    renumbering: &Renumbering,
    found: Result<Option<Model>, Error>,
) -> Result<Outcome, Error> {
    Ok(match found {
        Ok(Some(model)) => {
            let lits = in_original_numbers(&model, cnf, renumbering);
            check_model(cnf.formula(), &lits)?;
            Outcome::Satisfiable(lits)
        }
        Ok(None) => Outcome::Unsatisfiable,
        Err(error) => match error.kind() {
            ErrorKind::GaveUp(reason) => Outcome::GaveUp(reason),
            _ => return Err(error),
        },
    })
}

/// The true literals, by rising variable.
///
/// Many scripts find variable n at place n of a model, so a variable that is in no clause is listed
/// too, as false. That is left out only where the numbering is so sparse that it would fill the
/// output.
fn in_original_numbers(model: &Model, cnf: &Cnf, renumbering: &Renumbering) -> Vec<Lit> {
    let true_lit = |var: Var| {
        let compact = renumbering.compact(var.lit(true));
        var.lit(compact.is_some_and(|lit| model.holds(lit)))
    };
    let all = cnf.variables();
    if all.len() - renumbering.len() <= MOST_UNUSED_VARIABLES_LISTED {
        all.iter().map(true_lit).collect()
    } else {
        let used = renumbering.originals().iter().copied();
        used.map(true_lit).collect()
    }
}
