//! `sat:reuse=N`: one solver for N puzzles, with the givens as assumptions.
//!
//! Loading the rules is most of SAT's time on a 9×9, and this pays it once. But the solver also keeps
//! what it learned on the earlier puzzles, which is of no use to the next and slows it down. So it
//! is replaced after N.

use super::{SatOptions, SatStats, enumerate, size_if_wanted, timed};
use crate::base::error::{Error, Stop};
use crate::base::search::{Found, Meter};
use crate::encode::Encoder;
use crate::puzzle::{Grid, Puzzle};
use crate::sat::cnf::{FreshVars, Lit, Model, Size};
use crate::sat::{Assumer, Session};

/// The solver that one thread keeps from puzzle to puzzle.
#[derive(Default)]
pub struct ReusedSolver(Option<Box<Kept>>);

struct Kept {
    encoder: Encoder,
    oracle: Box<dyn Assumer>,
    size: Size,
    fresh: FreshVars,
    uses_left: u32,
}

impl ReusedSolver {
    pub fn search(
        &mut self,
        puzzle: &Puzzle,
        options: &SatOptions,
        meter: &mut Meter,
        stats: &mut SatStats,
        found: Found<'_, Grid>,
    ) -> Result<(), Stop> {
        let phases = &mut stats.phases;
        let is_usable =
            |kept: &Kept| kept.uses_left > 0 && kept.encoder.puzzle().rules() == puzzle.rules();
        let kept = match timed(&mut phases.load, meter.stopwatch(), || {
            self.0.take().filter(|kept| is_usable(kept))
        }) {
            Some(kept) => kept,
            None => timed(&mut phases.encode, meter.stopwatch(), || {
                Kept::new(puzzle, options, meter)
            })?,
        };
        let Kept {
            encoder,
            oracle,
            size,
            fresh,
            uses_left,
        } = &mut **self.0.insert(kept);
        (*uses_left, stats.variables, stats.clauses) = (*uses_left - 1, size.vars, size.clauses);
        timed(&mut phases.load, meter.stopwatch(), || oracle.load(meter))?;
        let assumptions = timed(&mut phases.encode, meter.stopwatch(), || {
            encoder.assumptions(puzzle.givens()).collect()
        });
        enumerate(
            encoder,
            &mut Assuming {
                oracle: oracle.as_mut(),
                assumptions,
                fresh,
                guard: None,
            },
            meter,
            phases,
            found,
        )
    }
}

impl Kept {
    fn new(puzzle: &Puzzle, options: &SatOptions, meter: &Meter) -> Result<Box<Self>, Error> {
        let encoder = options.encoder(&puzzle.without_givens(), meter.alarm())?;
        let input = options.input(&encoder, meter.alarm())?;
        let (size, fresh) = (
            size_if_wanted(&input, meter),
            FreshVars::after(input.size().vars),
        );
        Ok(Box::new(Self {
            encoder,
            oracle: options
                .backend
                .load_for_assumptions(&options.arguments, input, meter)?,
            size,
            fresh,
            uses_left: options.reuse.map_or(1, u32::from),
        }))
    }
}

/// The reused solver as one puzzle sees it.
struct Assuming<'a> {
    oracle: &'a mut dyn Assumer,
    assumptions: Vec<Lit>,
    fresh: &'a mut FreshVars,
    /// Added clauses hold only while this is assumed, as the next puzzle may have the same solution.
    guard: Option<Lit>,
}

impl Session for Assuming<'_> {
    fn solve(&mut self, meter: &mut Meter) -> Result<Option<Model>, Error> {
        Ok(self.oracle.ask(&self.assumptions, meter)?)
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        let guard = *self.guard.get_or_insert_with(|| {
            let guard = self.fresh.lit();
            self.assumptions.push(guard);
            guard
        });
        self.oracle.add(&[clause, &[!guard]].concat());
    }
}
