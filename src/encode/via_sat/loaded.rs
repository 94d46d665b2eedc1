//! One puzzle's formula in a SAT solver, and the loop that lists its solutions.
//!
//! A SAT solver finds one *model*: values for the variables that satisfy every clause. To get
//! another solution, we add a *blocking clause*, which says that some cell differs from the grid
//! just found. If that grid has 5 in r1c1, 3 in r1c2 and so on, the clause is
//!
//! ```text
//! ¬(r1c1 is 5) ∨ ¬(r1c2 is 3) ∨ …
//! ```
//!
//! The solver is *incremental*: it can be given more clauses and asked again. When it finds no
//! model, every solution has been listed.
//!
//! Before encoding, an optional *reduction* fills in the givens and makes easy deductions. A cell
//! that it fills is *settled*. Such a cell has no variables, so the blocking clause leaves it out.

use super::options::FormulaOptions;
use super::renumbered::Renumbered;
use super::stats::{SatStats, size_if_wanted, timed};
use crate::base::error::{Error, Stop};
use crate::base::search::{Found, Meter, Phases};
use crate::encode::Encoder;
use crate::encode::numbering::Numbering;
use crate::puzzle::{Grid, Puzzle};
use crate::sat::cdcl::{Cdcl, CdclOptions, Problem};
use crate::sat::{Calls, ConfiguredBackend, IncrementalSolver};

/// A puzzle's formula in a *back end*, which is whichever SAT solver was chosen.
pub struct Loaded<S: ?Sized = dyn IncrementalSolver> {
    encoder: Encoder,
    solver: Box<S>,
}

impl Loaded {
    /// Encodes the puzzle, and hands the formula to the back end. `calls` is a hint of whether the
    /// solver will be asked once or many times.
    pub fn new(
        puzzle: &Puzzle,
        formula: &FormulaOptions,
        backend: &ConfiguredBackend,
        calls: Calls,
        meter: &Meter,
        stats: &mut SatStats,
    ) -> Result<Self, Error> {
        Self::by(puzzle, formula, meter, stats, |problem| {
            if formula.numbering == Numbering::Dense {
                return backend.load(problem, calls, meter);
            }
            let translation = formula.translation(puzzle);
            let translated = translation.of_formula(&problem.formula);
            Ok(Box::new(Renumbered {
                solver: backend.load(translated.into(), calls, meter)?,
                translation,
                var_count: problem.formula.var_count(),
            }))
        })
    }
}

impl Loaded<Cdcl> {
    /// As [`Loaded::new`], for the one back end that can move between threads.
    pub fn in_cdcl(
        puzzle: &Puzzle,
        formula: &FormulaOptions,
        meter: &Meter,
        stats: &mut SatStats,
    ) -> Result<Self, Error> {
        Self::by(puzzle, formula, meter, stats, |problem| {
            let options = CdclOptions::default();
            Ok(Box::new(Cdcl::new(problem, options, None, meter.alarm())?))
        })
    }
}

impl<S: IncrementalSolver + ?Sized> Loaded<S> {
    fn by(
        puzzle: &Puzzle,
        formula: &FormulaOptions,
        meter: &Meter,
        stats: &mut SatStats,
        load: impl FnOnce(Problem) -> Result<Box<S>, Error>,
    ) -> Result<Self, Error> {
        let encoder = timed(&mut stats.phases.encode, meter.stopwatch(), || {
            formula.encoder(puzzle, meter.alarm())
        })?;
        stats.is_settled_by_reduction = encoder.is_settled();
        let problem = timed(&mut stats.phases.encode, meter.stopwatch(), || {
            formula.input(&encoder, meter.alarm())
        })?;
        stats.set_size(size_if_wanted(&problem, meter));
        let solver = timed(&mut stats.phases.load, meter.stopwatch(), || load(problem))?;
        Ok(Self { encoder, solver })
    }

    /// Reports each solution to `found`. It gives up if the meter's budget of time or steps runs
    /// out. Another call then goes on with the solutions that have not been reported.
    pub fn search(
        &mut self,
        meter: &mut Meter,
        stats: &mut SatStats,
        found: Found<'_, Grid>,
    ) -> Result<(), Stop> {
        let solver = self.solver.as_mut();
        enumerate(&self.encoder, solver, meter, &mut stats.phases, found)
    }

    /// Frees the solver's memory, and counts the time that this takes as loading time.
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
    solver: &mut (impl IncrementalSolver + ?Sized),
    meter: &mut Meter,
    phases: &mut Phases,
    found: Found<'_, Grid>,
) -> Result<(), Stop> {
    loop {
        let verdict = timed(&mut phases.solve, meter.stopwatch(), || {
            // The empty list means that no literal is assumed to be true for this call.
            solver.solve(&[], meter)
        })?;
        let Some(model) = verdict else {
            return Ok(());
        };
        let grid = timed(&mut phases.encode, meter.stopwatch(), || {
            encoder.read_solution(&model)
        })?;
        found(&grid)?;
        // This cannot fail: the grid came from a model, so the formula allows each of its digits.
        let blocking_clause = encoder
            .exclusion(&grid)
            .expect("a decoded grid has only open and settled digits");
        timed(&mut phases.load, meter.stopwatch(), || {
            solver.add_clause(&blocking_clause)
        });
    }
}
