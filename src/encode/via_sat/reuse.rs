//! `sat:reuse=N`: one solver for N puzzles, with the givens as assumptions.
//!
//! Loading the rules is most of SAT's time on a 9×9, and this pays it once. But the solver also
//! keeps what it learned on the earlier puzzles, which is of no use to the next and slows it down.
//! So it is replaced after N.

use std::num::NonZeroU32;

use super::loaded::enumerate;
use super::options::FormulaOptions;
use super::stats::{SatStats, size_if_wanted, timed};
use crate::base::error::{Error, Stop};
use crate::base::search::{Found, Meter};
use crate::encode::Encoder;
use crate::puzzle::{Grid, Puzzle};
use crate::sat::cnf::{FreshVars, Lit, Model, Size};
use crate::sat::{Calls, ConfiguredBackend, IncrementalSolver};

/// Which solver to keep, and for how many puzzles.
pub struct Reuse<'a> {
    pub formula: &'a FormulaOptions,
    pub backend: &'a ConfiguredBackend,
    pub puzzles: NonZeroU32,
}

/// The solver that one thread keeps from puzzle to puzzle.
#[derive(Default)]
pub struct ReusedSolver(Option<Box<Kept>>);

/// A solver that holds the rules, without any givens.
struct Kept {
    encoder: Encoder,
    solver: Box<dyn IncrementalSolver>,
    size: Size,
    fresh: FreshVars,
    uses_left: u32,
}

impl ReusedSolver {
    pub fn search(
        &mut self,
        puzzle: &Puzzle,
        reuse: &Reuse,
        meter: &mut Meter,
        stats: &mut SatStats,
        found: Found<'_, Grid>,
    ) -> Result<(), Stop> {
        // Freeing a solver is part of the price of loading it.
        timed(&mut stats.phases.load, meter.stopwatch(), || {
            drop(self.0.take_if(|kept| !kept.can_take(puzzle)))
        });
        let kept = match &mut self.0 {
            Some(kept) => kept,
            None => {
                let new = timed(&mut stats.phases.encode, meter.stopwatch(), || {
                    Kept::new(puzzle, reuse, meter)
                })?;
                self.0.insert(Box::new(new))
            }
        };
        kept.uses_left -= 1;
        stats.set_size(kept.size);

        let phases = &mut stats.phases;
        timed(&mut phases.load, meter.stopwatch(), || {
            kept.solver.prepare(meter)
        })?;
        let assumptions = timed(&mut phases.encode, meter.stopwatch(), || {
            kept.encoder.assumptions(puzzle.givens()).collect()
        });
        let mut solver = UnderGivens {
            solver: kept.solver.as_mut(),
            assumptions,
            fresh: &mut kept.fresh,
            activation: None,
        };
        enumerate(&kept.encoder, &mut solver, meter, phases, found)
    }
}

impl Kept {
    fn new(puzzle: &Puzzle, reuse: &Reuse, meter: &Meter) -> Result<Self, Error> {
        let rules_alone = puzzle.without_givens();
        let encoder = reuse.formula.encoder(&rules_alone, meter.alarm())?;
        let problem = reuse.formula.input(&encoder, meter.alarm())?;
        Ok(Self {
            encoder,
            size: size_if_wanted(&problem, meter),
            fresh: FreshVars::after(problem.size().vars),
            solver: reuse.backend.start(problem, Calls::Many, meter)?,
            uses_left: reuse.puzzles.get(),
        })
    }

    fn can_take(&self, puzzle: &Puzzle) -> bool {
        self.uses_left > 0 && self.encoder.puzzle().rules() == puzzle.rules()
    }
}

/// The kept solver as one puzzle sees it.
///
/// A clause that forbids one of this puzzle's solutions must not outlive the puzzle, as the next
/// may have the same solution. So a clause C is added as C ∨ ¬a, where the *activation literal* a
/// is a new variable that only this puzzle assumes.
struct UnderGivens<'a> {
    solver: &'a mut dyn IncrementalSolver,
    /// The givens, and then the activation literal once there is one.
    assumptions: Vec<Lit>,
    fresh: &'a mut FreshVars,
    activation: Option<Lit>,
}

impl IncrementalSolver for UnderGivens<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        let activation = *self.activation.get_or_insert_with(|| {
            let activation = self.fresh.lit();
            self.assumptions.push(activation);
            activation
        });
        self.solver.add_clause(&[clause, &[!activation]].concat());
    }

    fn solve(&mut self, further: &[Lit], meter: &mut Meter) -> Result<Option<Model>, Error> {
        meter.alarm().check()?;
        let assumptions = [&self.assumptions, further].concat();
        self.solver.solve(&assumptions, meter)
    }
}
