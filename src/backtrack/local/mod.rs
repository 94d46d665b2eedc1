//! `local`: tabu search over partly filled grids that never break a rule.
//!
//! A *placement* puts a digit in a cell. It takes up *slots*: its cell, and its digit in each group round
//! the cell. No slot ever has two owners. One that every solution fills, a cell or a digit in a unit, is a
//! *hole* while it has none.
//!
//! A step looks at a few holes, makes the best placement that fills one, and evicts whatever is in its way.
//! An evicted placement is *tabu* for a moment, so that the step is not simply undone. The holes wander
//! until they meet, and the grid is solved when none is left. It can never tell that there is no solution.
//!
//! Evicting is from Blöchliger and Zufferey's PartialCol (2008), and attending only to a fault picked at
//! random from Selman, Kautz and Cohen's WalkSAT (1994).
//!
//! What lost: full grids with clashes, longer tabus, weights that change, and a prior by belief propagation.

mod options;
mod slots;
mod walk;

pub use self::options::LocalOptions;
use self::slots::Slots;
use self::walk::Walk;
use crate::backtrack::candidates::Step;
use crate::base::search::{Counters, Found, GaveUp, Halt, Meter, Observer};
use crate::puzzle::{Grid, Puzzle, Rules};

/// Keeps its tables near a gigabyte, which is enough for an empty grid of any side.
pub const MAX_TABLE_SIZE: usize = 100_000_000;

/// The most entries that its tables can have.
pub fn table_size(rules: &Rules) -> usize {
    (slots::width(rules) * rules.side().pow(2) + rules.groups().len()) * rules.side()
}

/// With no other limit, it gives up after this many steps for each placement, or this many in all if that is
/// more. On a puzzle without a solution it would never end.
const PATIENCE: (u64, u64) = (20_000, 20_000_000);

pub fn search(
    puzzle: &Puzzle,
    options: LocalOptions,
    meter: &mut Meter,
    observer: &mut impl Observer<Step>,
    found: Found<'_, Grid>,
) -> Result<(), Halt> {
    let mut local = Local::new(puzzle, options, meter)?;
    let is_limited = meter.steps_left().is_some() || meter.time_left().is_some();
    let allowance = if is_limited {
        u64::MAX
    } else {
        (PATIENCE.0 * local.size()).max(PATIENCE.1)
    };
    match meter.with_allowance(allowance, |meter| local.search(meter, observer, found)) {
        Err(Halt::GaveUp(reason)) if meter.outlasts(reason) => Err(GaveUp::Stuck.into()),
        end => end,
    }
}

/// A search that can be left and taken up again.
pub struct Local<'a> {
    puzzle: &'a Puzzle,
    /// `None` if reduction leaves a hole that nothing can fill.
    walk: Option<Walk>,
}

impl<'a> Local<'a> {
    pub fn new(puzzle: &'a Puzzle, options: LocalOptions, meter: &Meter) -> Result<Self, GaveUp> {
        let slots = Slots::reduced(puzzle, meter.alarm())?;
        Ok(Self {
            puzzle,
            walk: slots.map(|slots| Walk::new(slots, options.seed.unwrap_or(0))),
        })
    }

    /// How many placements reduction has left.
    pub fn size(&self) -> u64 {
        self.walk.as_ref().map_or(0, Walk::size)
    }

    /// Reports one solution. It ends without one only if reduction has found that there is none.
    pub fn search(
        &mut self,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
        found: Found<'_, Grid>,
    ) -> Result<(), Halt> {
        let (Some(walk), steps_before) = (&mut self.walk, meter.steps()) else {
            return Ok(());
        };
        let end = walk.run(meter, observer);
        meter.count(Counters {
            nodes: Some(meter.steps() - steps_before),
            ..Counters::default()
        });
        end?;
        let mut grid = self.puzzle.givens().clone();
        walk.placed()
            .for_each(|(cell, digit)| grid.set(cell, Some(digit)));
        // It cannot look for another.
        found(&grid).and(Err(GaveUp::Stuck.into()))
    }
}
