//! `sat:reuse=N`: one solver for N puzzles, with the givens as assumptions.
//!
//! Loading the rules is most of SAT's time on a 9×9, and this pays it once. But the solver also keeps
//! what it learned on the earlier puzzles, which is of no use to the next and slows it down. So it
//! is replaced after N.

use super::{SatOptions, SatStats, build, enumerate, size_if_wanted, timed};
use crate::cnf::{ClauseSink, FreshVars, Lit, Model, Size};
use crate::encode::Encoder;
use crate::error::{Error, Stop};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::{Oracle, Session};
use crate::search::{Found, Meter};

/// The solver that one thread keeps from puzzle to puzzle.
#[derive(Default)]
pub struct ReusedSolver(Option<Box<Loaded>>);

struct Loaded {
    encoder: Encoder,
    oracle: Oracle,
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
            |loaded: &Loaded| loaded.uses_left > 0 && loaded.encoder.puzzle().rules() == puzzle.rules();
        let loaded = match timed(&mut phases.load, || self.0.take().filter(|loaded| is_usable(loaded))) {
            Some(loaded) => loaded,
            None => timed(&mut phases.encode, || Loaded::new(puzzle, options, meter))?,
        };
        let Loaded { encoder, oracle, size, fresh, uses_left } = &mut **self.0.insert(loaded);
        (*uses_left, stats.variables, stats.clauses) = (*uses_left - 1, size.vars, size.clauses);
        timed(&mut phases.load, || oracle.load(meter))?;
        let assumptions = timed(&mut phases.encode, || encoder.assumptions(puzzle.givens()).collect());
        enumerate(encoder, &mut Assuming { oracle, assumptions, fresh, guard: None }, meter, phases, found)
    }
}

impl Loaded {
    fn new(puzzle: &Puzzle, options: &SatOptions, meter: &Meter) -> Result<Box<Self>, Error> {
        let encoder = Encoder::before(meter.alarm(), &puzzle.without_givens(), options.encode)?;
        let formula = build(&encoder, options, meter)?;
        let (size, fresh) = (size_if_wanted(&formula, meter), FreshVars::after(formula.var_count()));
        Ok(Box::new(Self {
            encoder,
            oracle: Oracle::new(formula),
            size,
            fresh,
            uses_left: options.reuse.map_or(1, u32::from),
        }))
    }
}

/// The reused solver as one puzzle sees it.
struct Assuming<'a> {
    oracle: &'a mut Oracle,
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
        self.oracle.add_clause(&[clause, &[!guard]].concat());
    }
}
