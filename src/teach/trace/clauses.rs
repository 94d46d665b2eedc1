//! Tracing the solvers that work on clauses.
//!
//! `dpll` and `cdcl` report each step to an observer. varisat cannot be watched, so its trace has
//! only the clauses that it learns.

use super::frame::Recorder;
use super::learning::Learning;
use super::replay::Replay;
use crate::base::error::Error;
use crate::base::search::{Budget, DynObserver, GaveUp, Meter};
use crate::encode::via_sat::FormulaOptions;
use crate::encode::{Encoder, NarratedFormula};
use crate::puzzle::Puzzle;
use crate::sat::cdcl::{Cdcl, CdclOptions, Problem};
use crate::sat::cnf::Model;
use crate::sat::{ConfiguredBackend, dpll};
use crate::solve::engines::SatEngine;
use crate::solve::{Outcome, verify};

/// A puzzle's formula, and the built-in back end that is to be watched on it.
pub struct SatRun {
    encoder: Encoder,
    formula: FormulaOptions,
    backend: ConfiguredBackend,
}

impl SatRun {
    /// It is an error if the formula would pass the budget's limit on clauses.
    pub fn new(puzzle: &Puzzle, engine: &SatEngine, budget: &Budget) -> Result<Self, Error> {
        let formula = engine.formula(budget)?;
        // The trace quotes clauses even under `amo=native`, so they are always counted.
        let encoder = match &formula.own {
            Some(own) => Encoder::own(puzzle, own)?,
            None => Encoder::new(puzzle, formula.encode)?,
        };
        Ok(Self {
            encoder,
            formula,
            backend: engine.backend().clone(),
        })
    }

    /// Runs the solver, and records its steps. A solution is checked.
    pub fn record(&self, meter: &mut Meter, recorder: &mut Recorder) -> Result<Outcome, Error> {
        let encoder = &self.encoder;
        let narrated = &NarratedFormula::new(encoder);
        let mut replay = Replay::new(encoder, narrated, recorder);
        let verdict = match self.backend {
            ConfiguredBackend::Cdcl { options, seed } => {
                let problem = self.formula.input(encoder, meter.alarm())?;
                watch_cdcl(problem, options, seed, replay, meter)
            }
            ConfiguredBackend::Dpll(branching) => {
                let observer = &mut DynObserver::new(&mut replay);
                dpll::solve(&narrated.formula, branching, meter, observer)
            }
            ConfiguredBackend::Varisat => replay.learning(meter),
            ConfiguredBackend::External { .. } => unreachable!("a tracer refuses a program"),
        };
        match verdict {
            Ok(Some(model)) => {
                let solution = encoder.read_solution(&model)?;
                verify(encoder.puzzle(), &solution)?;
                Ok(Outcome::Solved(solution))
            }
            Ok(None) => Ok(Outcome::Unsolvable),
            Err(reason) => Ok(Outcome::GaveUp(reason)),
        }
    }
}

fn watch_cdcl(
    problem: Problem,
    options: CdclOptions,
    seed: Option<u64>,
    replay: Replay,
    meter: &mut Meter,
) -> Result<Option<Model>, GaveUp> {
    let mut learning = Learning::new(replay, meter.alarm())?;
    let mut solver = Cdcl::new(problem, options, seed, meter.alarm())?;
    solver.solve(&[], meter, &mut DynObserver::new(&mut learning))
}
