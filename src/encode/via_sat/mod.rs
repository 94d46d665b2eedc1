//! The `sat` engine: encode, load, solve, decode; and to count, forbid that grid and solve again.

mod input;
mod options;
mod reuse;

use std::time::Duration;

pub use self::options::SatOptions;
pub use self::reuse::ReusedSolver;
use crate::base::error::{Error, Stop};
use crate::base::search::{Found, Meter, Phases, Stopwatch};
use crate::encode::Encoder;
use crate::puzzle::{Grid, Puzzle};
use crate::sat::Session;
use crate::sat::cdcl::Problem;
use crate::sat::cnf::Size;

/// What a run through a SAT solver can tell besides its solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct SatStats {
    /// Where the time went.
    pub phases: Phases,
    /// The number of the formula's highest variable.
    pub variables: usize,
    /// The number of its clauses. Under `amo=native`, a set counts as one.
    pub clauses: u64,
    /// The reduction left the solver nothing to do.
    pub is_settled_by_reduction: bool,
}

/// A puzzle's formula in a back end.
pub struct Loaded {
    encoder: Encoder,
    session: Box<dyn Session>,
}

impl Loaded {
    /// `wants_several` must be set unless the search will halt at the first solution.
    pub fn new(
        puzzle: &Puzzle,
        options: &SatOptions,
        wants_several: bool,
        meter: &Meter,
        stats: &mut SatStats,
    ) -> Result<Self, Error> {
        let phases = &mut stats.phases;
        let encoder = timed(&mut phases.encode, meter.stopwatch(), || {
            options.encoder(puzzle, meter.alarm())
        })?;
        stats.is_settled_by_reduction = encoder.is_settled();
        let input = timed(&mut phases.encode, meter.stopwatch(), || {
            options.input(&encoder, meter.alarm())
        })?;
        Size {
            vars: stats.variables,
            clauses: stats.clauses,
        } = size_if_wanted(&input, meter);
        let session = timed(&mut phases.load, meter.stopwatch(), || {
            options
                .backend
                .load(&options.arguments, input, wants_several, meter)
        })?;
        Ok(Self { encoder, session })
    }

    /// Only `cdcl` may be asked again after it has given up.
    pub fn search(
        &mut self,
        meter: &mut Meter,
        stats: &mut SatStats,
        found: Found<'_, Grid>,
    ) -> Result<(), Stop> {
        enumerate(
            &self.encoder,
            self.session.as_mut(),
            meter,
            &mut stats.phases,
            found,
        )
    }

    /// Freeing the solver is part of the price of loading it.
    pub fn free(self, meter: &Meter, stats: &mut SatStats) {
        timed(&mut stats.phases.load, meter.stopwatch(), || {
            drop(self.session)
        });
    }
}

/// Like the counters, the size is not worked out on the clock of a timed run.
fn size_if_wanted(problem: &Problem, meter: &Meter) -> Size {
    if meter.wants_counters {
        problem.size()
    } else {
        Size::default()
    }
}

fn enumerate(
    encoder: &Encoder,
    session: &mut dyn Session,
    meter: &mut Meter,
    phases: &mut Phases,
    found: Found<'_, Grid>,
) -> Result<(), Stop> {
    while let Some(model) = timed(&mut phases.solve, meter.stopwatch(), || {
        session.solve(meter)
    })? {
        let grid = timed(&mut phases.encode, meter.stopwatch(), || {
            encoder.read_solution(&model)
        })?;
        found(&grid)?;
        let exclusion = encoder
            .exclusion(&grid)
            .expect("a decoded grid has only open and settled digits");
        timed(&mut phases.load, meter.stopwatch(), || {
            session.add_clause(&exclusion)
        });
    }
    Ok(())
}

fn timed<T>(total: &mut Duration, stopwatch: Stopwatch, work: impl FnOnce() -> T) -> T {
    let result = work();
    *total += stopwatch.elapsed();
    result
}
