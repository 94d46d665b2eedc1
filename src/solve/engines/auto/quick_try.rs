//! `auto`'s first look at a puzzle: `mrv`, for as long as it goes well.
//!
//! Most grids are easy, and then the strong engines spend longer on building their tables than
//! `mrv` needs for the whole search. On a hard grid `mrv` soon meets *dead ends*, where its guesses
//! have led to a contradiction. It stops after a few, so little time is lost.

use super::schedule::is_out_of_allowance;
use crate::backtrack::candidates::Step;
use crate::backtrack::{MrvOptions, mrv};
use crate::base::error::Stop;
use crate::base::search::{GaveUp, Halt, Meter, Observer};
use crate::puzzle::{Grid, Puzzle};
use crate::solve::search::Search;

/// After this many dead ends, the grid is taken to be hard.
const MOST_DEAD_ENDS: u32 = 16;

/// This allows a guess for each cell of a 25×25. Larger open grids are quicker by local search.
const MOST_GUESSES: u64 = 625;

/// Whether the try is worth making. `fast` starts sooner still on a classic puzzle, and `mrv` is
/// slow at any rule but "no digit repeats".
pub fn suits(puzzle: &Puzzle) -> bool {
    puzzle.as_classic().is_none() && puzzle.rules().primitives().is_empty()
}

/// Stops a search once it has met [`MOST_DEAD_ENDS`].
struct DeadEnds(u32);

impl Observer<Step> for DeadEnds {
    #[inline]
    fn see(&mut self, step: impl FnOnce() -> Step) {
        if matches!(step(), Step::DeadEnd(_)) {
            self.0 += 1;
        }
    }

    #[inline]
    fn has_seen_enough(&self) -> bool {
        self.0 >= MOST_DEAD_ENDS
    }
}

/// What came of the try.
pub enum Try {
    /// The whole search is over, and ended in this way.
    Ended(Result<(), Stop>),
    /// Another engine must start again.
    Abandoned,
}

pub fn search(search: &mut Search, meter: &mut Meter) -> Try {
    let puzzle = search.puzzle;
    let mut dead_ends = DeadEnds(0);
    // The next engine would find the same solutions, and a listing must not repeat them.
    search.tally.remember_listed(true);
    let found = &mut |grid: &Grid| search.tally.take(grid);
    let end = meter.with_allowance(MOST_GUESSES, |meter| {
        mrv::search(puzzle, MrvOptions::default(), meter, &mut dead_ends, found)
    });

    // When `dead_ends` stops the search, that is reported as an interruption, just as Ctrl-C is.
    // Its count tells the two apart.
    let was_interrupted = matches!(end, Err(Halt::GaveUp(GaveUp::Interrupted)));
    let end = end.map_err(Stop::from);
    if (was_interrupted && dead_ends.has_seen_enough()) || is_out_of_allowance(&end, meter) {
        Try::Abandoned
    } else {
        Try::Ended(end)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::base::search::Budget;
    use crate::puzzle::{Puzzle, Rules, Shape};
    use crate::solve::generate::Generator;
    use crate::solve::{Outcome, Solver};

    fn rules(side: usize) -> Rules {
        Rules::new(Shape::new(side).unwrap())
    }

    #[test]
    fn a_large_grid_that_needs_no_guess_costs_no_step() {
        let generator = Generator::new(rules(36)).fill(90.0);
        let puzzle = generator.puzzle(0, &Budget::default()).unwrap();
        let solver = Solver::default().budget(Budget::default().max_steps(0));
        assert!(matches!(solver.solve(&puzzle), Ok(Outcome::Solved(_))));
    }

    #[test]
    fn a_listing_that_outlasts_the_try_repeats_no_solution() {
        let puzzle = Puzzle::empty(rules(6));
        let solutions = Solver::default().solutions(&puzzle, 2000).unwrap();
        assert_eq!(solutions.len(), 2000);
        assert_eq!(HashSet::<_>::from_iter(solutions).len(), 2000);
    }
}
