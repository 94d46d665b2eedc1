//! One puzzle's formula in a SAT solver, and the loop that lists its solutions.

use super::options::FormulaOptions;
use super::stats::{SatStats, size_if_wanted, timed};
use crate::base::error::{Error, Stop};
use crate::base::search::{Found, Meter, Phases};
use crate::encode::Encoder;
use crate::puzzle::{Grid, Puzzle};
use crate::sat::{Calls, ConfiguredBackend, IncrementalSolver};

/// A puzzle's formula in a back end.
pub struct Loaded {
    encoder: Encoder,
    solver: Box<dyn IncrementalSolver>,
}

impl Loaded {
    /// Encodes the puzzle, and hands the formula to the back end.
    pub fn new(
        puzzle: &Puzzle,
        formula: &FormulaOptions,
        backend: &ConfiguredBackend,
        calls: Calls,
        meter: &Meter,
        stats: &mut SatStats,
    ) -> Result<Self, Error> {
        let encoder = timed(&mut stats.phases.encode, meter.stopwatch(), || {
            formula.encoder(puzzle, meter.alarm())
        })?;
        stats.is_settled_by_reduction = encoder.is_settled();
        let problem = timed(&mut stats.phases.encode, meter.stopwatch(), || {
            formula.input(&encoder, meter.alarm())
        })?;
        stats.set_size(size_if_wanted(&problem, meter));
        let solver = timed(&mut stats.phases.load, meter.stopwatch(), || {
            backend.load(problem, calls, meter)
        })?;
        Ok(Self { encoder, solver })
    }

    /// Reports each solution. After it has given up, it can be called again.
    pub fn search(
        &mut self,
        meter: &mut Meter,
        stats: &mut SatStats,
        found: Found<'_, Grid>,
    ) -> Result<(), Stop> {
        let solver = self.solver.as_mut();
        enumerate(&self.encoder, solver, meter, &mut stats.phases, found)
    }

    /// Frees the solver, which is part of the price of loading it.
    pub fn free(self, meter: &Meter, stats: &mut SatStats) {
        timed(&mut stats.phases.load, meter.stopwatch(), || {
            drop(self.solver)
        });
    }
}

/// Finds a model, reports its grid, and adds a clause that forbids that grid, until there is no
/// model left.
pub fn enumerate(
    encoder: &Encoder,
    solver: &mut dyn IncrementalSolver,
    meter: &mut Meter,
    phases: &mut Phases,
    found: Found<'_, Grid>,
) -> Result<(), Stop> {
    loop {
        let verdict = timed(&mut phases.solve, meter.stopwatch(), || {
            solver.solve(&[], meter)
        })?;
        let Some(model) = verdict else {
            return Ok(());
        };
        let grid = timed(&mut phases.encode, meter.stopwatch(), || {
            encoder.read_solution(&model)
        })?;
        found(&grid)?;
        let exclusion = encoder
            .exclusion(&grid)
            .expect("a decoded grid has only open and settled digits");
        timed(&mut phases.load, meter.stopwatch(), || {
            solver.add_clause(&exclusion)
        });
    }
}
