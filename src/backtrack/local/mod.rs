//! `local`: tabu search over partly filled grids that never break a rule.
//!
//! A *group* is a set of cells whose digits must differ. A *unit* is a group that must hold every
//! digit, such as a row. A *placement* puts a digit in a cell. It takes up, or *owns*, some
//! *slots*: its cell, and its digit in each group that has the cell. No slot ever has two owners. A
//! slot that every solution fills, which is a cell or a digit in a unit, is a *hole* while neither
//! a placement nor a given fills it.
//!
//! The search is a *walk* of many steps. A step picks a few holes at random, and makes a placement
//! that fills one. That *evicts*, or takes out of the grid, the owners of the slots that it needs,
//! which may open other holes. The step prefers the placement that leaves the fewest holes. An
//! evicted placement is *tabu*, or forbidden, for the next step, so that this one is not simply
//! undone. The grid is solved when no hole is left.
//!
//! The walk can never tell that there is no solution. Only *reduction* sometimes can, which drops
//! impossible placements before the walk starts.
//!
//! For example, placing a 5 in r1c2 takes four slots: the cell, and the 5 of row 1, of column 2 and
//! of box 1. If r7c2 holds a 5, that is evicted. Column 2 still has its 5, but the cell r7c2, and
//! the 5 of row 7 and of box 7, become holes.
//!
//! Evicting is from Blöchliger and Zufferey's PartialCol (2008). Picking holes at random follows
//! Selman, Kautz and Cohen's WalkSAT (1994), which picks a false clause at random.
//!
//! | file | its idea |
//! |---|---|
//! | `slots` | The tables of placements and slots. |
//! | `reduce` | Dropping placements that no solution uses, before the walk starts. |
//! | `walk` | The steps. |
//! | `random` | Cheap random numbers. |

mod options;
mod random;
mod reduce;
mod slots;
#[cfg(test)]
mod tests;
mod walk;

pub use self::options::LocalOptions;
use self::reduce::reduced_slots;
use self::slots::most_slots_per_placement;
use self::walk::Walk;
use crate::backtrack::candidates::Step;
use crate::base::search::{Counters, Found, GaveUp, Halt, Meter, Observer};
use crate::puzzle::{Grid, Puzzle, Rules};

/// The engine refuses a puzzle whose [`table_size`] is above this. That keeps the tables near a
/// gigabyte, which is enough for an empty grid of any supported size.
pub const MAX_TABLE_SIZE: usize = 100_000_000;

/// Returns the most entries that the tables of placements and slots can have.
pub fn table_size(rules: &Rules) -> usize {
    // `side` is 9 for a 9×9. There are side² cells, and each may hold any of `side` digits.
    let placements = rules.side().pow(3);
    let group_slots = rules.groups().len() * rules.side();
    placements * most_slots_per_placement(rules) + group_slots
}

/// On a puzzle without a solution the walk would never end. So if the caller sets no limit, it
/// gives up after this many steps for each placement, or after [`FEWEST_STEPS`] if that is more.
const STEPS_PER_PLACEMENT: u64 = 20_000;
const FEWEST_STEPS: u64 = 20_000_000;

/// Runs a [`Local::search`] from the start. The `meter` counts steps and time against the caller's
/// budget, and the `observer` is told of each change to the grid.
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
        (STEPS_PER_PLACEMENT * local.size()).max(FEWEST_STEPS)
    };
    match meter.with_allowance(allowance, |meter| local.search(meter, observer, found)) {
        // Our own limit on steps has run out, and the caller's budget has not. So the reason given
        // is that the engine cannot go on.
        Err(Halt::GaveUp(reason)) if meter.outlasts(reason) => Err(GaveUp::Stuck.into()),
        end => end,
    }
}

/// A search that can be left, and taken up again.
pub struct Local<'a> {
    puzzle: &'a Puzzle,
    /// This is `None` if reduction has shown that there is no solution.
    walk: Option<Walk>,
}

impl<'a> Local<'a> {
    pub fn new(puzzle: &'a Puzzle, options: LocalOptions, meter: &Meter) -> Result<Self, GaveUp> {
        let slots = reduced_slots(puzzle, meter.alarm())?;
        let seed = options.seed.unwrap_or(0);
        let walk = slots.map(|slots| Walk::new(slots, seed));
        Ok(Self { puzzle, walk })
    }

    /// Returns how many placements reduction has left.
    pub fn size(&self) -> u64 {
        self.walk.as_ref().map_or(0, Walk::size)
    }

    /// Walks to one solution, and hands it to `found`, which returns an error if it wants no more.
    /// `Ok` means that there are no more solutions to find, so it is returned only if reduction has
    /// shown that there is none.
    pub fn search(
        &mut self,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
        found: Found<'_, Grid>,
    ) -> Result<(), Halt> {
        let Some(walk) = &mut self.walk else {
            return Ok(());
        };
        let steps_before = meter.steps();
        let end = walk.run(meter, observer);
        meter.count(Counters {
            nodes: Some(meter.steps() - steps_before),
            ..Counters::default()
        });
        end?;
        let mut grid = self.puzzle.givens().clone();
        walk.write_to(&mut grid);
        found(&grid)?;
        // The caller wants another solution, and a walk cannot tell whether there is one.
        Err(GaveUp::Stuck.into())
    }
}
