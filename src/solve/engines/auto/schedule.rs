//! The usual plan of the engine `auto`: backtrack for a while, and then start again with SAT.
//!
//! Backtracking starts at once and finishes most puzzles, but can spend very long on a wrong guess.
//! A SAT solver must wait for the puzzle to be written as a formula, but learns from its mistakes.
//!
//! So backtracking goes first, with an *allowance*: the number of guesses that it may make before
//! SAT takes over. The user's own limit on steps and time is the *budget*, and reaching that ends
//! the whole search. A [`Meter`] keeps track of both.

use crate::backtrack::CpOptions;
use crate::base::error::{ErrorKind, Stop};
use crate::base::search::{Halt, Meter};
use crate::encode::{Encoding, Reduce};
use crate::puzzle::Puzzle;
use crate::sat::Backend;
use crate::sat::cdcl::CdclOptions;
use crate::solve::engines::descriptor::Method;
use crate::solve::engines::fast::Fast;
use crate::solve::engines::sat::{SatEngine, SatOptions};
use crate::solve::search::Search;

/// The guesses that `fast` is allowed. They take about the time that SAT needs for a hard 9×9, and
/// are far more than any puzzle with exactly one solution takes.
pub const FAST_ALLOWANCE: u64 = 10_000;

/// The guesses that `cp` is allowed on a small grid, which take some seconds. The allowance is
/// generous because a small puzzle that is slow for `cp` is seldom quicker with SAT.
const CP_ALLOWANCE: u64 = 300_000;

/// Backtracking lists solutions much faster than SAT, so each one wanted raises the allowance.
const ALLOWANCE_PER_SOLUTION: u64 = 20;

/// A *listing* is a search that hands each solution to the caller as it is found. It follows the
/// schedule for this many solutions. The engine that gets so far then starts again, and is limited
/// only by the budget.
const SOLUTIONS_ON_TRIAL: u64 = 1000;

/// A grid with at most this many rows counts as small.
pub const LARGEST_SMALL_SIDE: usize = 16;

pub struct Schedule {
    /// This goes first. It also takes SAT's place if the formula is too large.
    backtracking: Choice,
    /// Its allowance, before that is raised for the solutions wanted.
    guesses: u64,
    sat: Choice,
}

/// The engines that a schedule chooses from.
#[derive(Clone, Copy)]
enum Choice {
    /// Backtracking for *classic* puzzles only: 9×9, with 3×3 boxes and no further rule.
    Fast,
    /// Backtracking with constraint propagation, for any puzzle.
    Cp,
    /// The SAT solver from the crate `varisat`.
    Varisat,
    /// Our own SAT solver, named after its method: conflict-driven clause learning.
    Cdcl,
}

impl Choice {
    fn search(self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        match self {
            Self::Fast => Fast.search(search, meter),
            Self::Cp => CpOptions::default().search(search, meter),
            Self::Varisat => best_varisat().search(search, meter),
            Self::Cdcl => best_cdcl().search(search, meter),
        }
    }
}

/// The engine that a user calls `sat:encoding=triad,reduce=singles`. It fills the cells that are
/// plainly forced (the *singles*), and writes the rest as `encode/triad.rs` describes.
fn best_varisat() -> SatEngine {
    let options = SatOptions::default().encoding(Encoding::Triad);
    SatEngine::built_in(options.reduce(Reduce::Singles))
}

/// The engine that a user calls `cdcl:amo=native,reduce=singles`. It fills the singles, and hands
/// each "at most one" to the solver whole, and not as clauses.
pub fn best_cdcl() -> SatEngine {
    let options = SatOptions::default().backend(Backend::Cdcl(CdclOptions::default()));
    SatEngine::built_in(options.native_amo().reduce(Reduce::Singles))
}

/// How a schedule ended, and with which engine.
struct Ending {
    engine: Choice,
    end: Result<(), Stop>,
}

impl Schedule {
    pub fn of(puzzle: &Puzzle) -> Self {
        if puzzle.as_classic().is_some() {
            return Self {
                backtracking: Choice::Fast,
                guesses: FAST_ALLOWANCE,
                sat: Choice::Varisat,
            };
        }
        let side = puzzle.rules().side();
        let guesses = if side <= LARGEST_SMALL_SIDE {
            CP_ALLOWANCE
        } else {
            // A large grid with few givens takes a guess for most cells, even if no guess is wrong.
            2 * side.pow(2) as u64
        };
        Self {
            backtracking: Choice::Cp,
            guesses,
            sat: Choice::Cdcl,
        }
    }

    /// Hands solutions to `search.tally`, which counts them up to its `limit`. Ends with
    /// [`Halt::Enough`] if no more are wanted, and with `Ok` if there are no more.
    pub fn search(&self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        if search.tally.listing.is_some() {
            self.list(search, meter)
        } else {
            self.follow(search, meter).end
        }
    }

    /// A listing may be endless, and so would give backtracking an endless allowance. So the
    /// schedule is followed only for the first solutions, and the engine that finds those goes on.
    fn list(&self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        let limit = search.tally.limit;
        search.tally.limit = limit.min(SOLUTIONS_ON_TRIAL);
        // An engine that starts again finds some solutions again. The tally skips those that it
        // remembers, so the caller gets each only once.
        search.tally.remember_listed(true);
        let trial = self.follow(search, meter);

        let has_passed = matches!(trial.end, Err(Stop::Halted(Halt::Enough)));
        if !has_passed || search.tally.is_listing_over() {
            return trial.end;
        }
        search.tally.start_again()?;
        search.tally.limit = limit;
        // This is the last start, so the solutions from here on need not be remembered.
        search.tally.remember_listed(false);
        trial.engine.search(search, meter)
    }

    /// Backtracks within the allowance, and then turns to SAT. If the formula is too large to be
    /// written, it backtracks again, limited only by the budget.
    fn follow(&self, search: &mut Search, meter: &mut Meter) -> Ending {
        let raise = search.tally.limit.saturating_mul(ALLOWANCE_PER_SOLUTION);
        let allowance = self.guesses.saturating_add(raise);
        let mut engine = self.backtracking;
        let mut end = meter.with_allowance(allowance, |meter| engine.search(search, meter));

        if is_out_of_allowance(&end, meter) {
            engine = self.sat;
            end = start_again_with(engine, search, meter);
        }
        if is_formula_too_large(&end) {
            // The answer will not come from SAT, so it should carry no statistics of SAT.
            search.sat_stats = None;
            engine = self.backtracking;
            end = start_again_with(engine, search, meter);
        }
        Ending { engine, end }
    }
}

fn start_again_with(engine: Choice, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
    search.tally.start_again()?;
    engine.search(search, meter)
}

/// Whether an engine stopped only because its allowance ended, while the budget goes on.
pub fn is_out_of_allowance(end: &Result<(), Stop>, meter: &Meter) -> bool {
    matches!(end, Err(Stop::Halted(Halt::GaveUp(reason))) if meter.outlasts(*reason))
}

fn is_formula_too_large(end: &Result<(), Stop>) -> bool {
    matches!(end, Err(Stop::Failed(error)) if error.kind() == ErrorKind::Unsupported)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::ops::ControlFlow;

    use super::*;
    use crate::encode::via_sat::ReusedSolver;
    use crate::puzzle::{Grid, Rules, Shape};
    use crate::solve::tally::Listing;
    use crate::solve::{Count, Solver};
    use crate::testing::unlimited;

    fn empty(side: usize) -> Puzzle {
        Puzzle::empty(Rules::new(Shape::new(side).unwrap()))
    }

    /// An empty 12×12 takes more guesses than this allows for its first three solutions.
    const IMPATIENT: Schedule = Schedule {
        backtracking: Choice::Cp,
        guesses: 0,
        sat: Choice::Cdcl,
    };

    #[test]
    fn sat_takes_over_from_backtracking_unless_its_formula_is_too_large() {
        let puzzle = empty(12);
        for (max_clauses, is_by_sat) in [(1_000_000, true), (10, false)] {
            let solver = Solver::default().max_clauses(max_clauses);
            let mut reused = ReusedSolver::default();
            let mut search = solver.new_search(&puzzle, 3, &mut reused);
            let end = IMPATIENT.search(&mut search, &mut unlimited());
            assert!(matches!(end, Err(Stop::Halted(Halt::Enough))));
            assert_eq!(search.sat_stats.is_some(), is_by_sat);
            assert_eq!(search.tally.answer.count, 3);
        }
    }

    #[test]
    fn a_listing_repeats_no_solution_when_sat_takes_over() {
        let puzzle = empty(4);
        let mut listed = HashSet::new();
        let mut deliver = |grid: &Grid| {
            assert!(listed.insert(grid.clone()));
            ControlFlow::Continue(())
        };
        let solver = Solver::default();
        let mut reused = ReusedSolver::default();
        let mut search = solver.new_search(&puzzle, 1000, &mut reused);
        search.tally.listing = Some(Listing::new(1000, &mut deliver));
        search.tally.remember_listed(true);

        let meter = &mut unlimited();
        let end = meter.with_allowance(50, |meter| Choice::Cp.search(&mut search, meter));
        assert!(is_out_of_allowance(&end, meter));
        assert!(search.tally.answer.count > 0);
        start_again_with(Choice::Cdcl, &mut search, meter).unwrap();

        let answer = search.tally.close(Ok(())).unwrap();
        assert_eq!(answer.count(), Count::Exactly(288));
        assert_eq!(listed.len(), 288);
    }
}
