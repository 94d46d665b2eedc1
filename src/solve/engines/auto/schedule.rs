//! The usual plan of the engine `auto`: backtrack for a while, and then start again with an engine
//! that learns.
//!
//! Backtracking starts at once and finishes most puzzles, but can spend very long on a wrong guess.
//! `lcg` and the SAT solvers pay more for each step, but learn from their mistakes.
//!
//! So backtracking goes first, with an *allowance*: the number of guesses that it may make before
//! the next engine takes over. The user's own limit on steps and time is the *budget*, and reaching that ends
//! the whole search. A [`Meter`] keeps track of both.
//!
//! `cp` and `lcg` run through [`split`], which shares a long search among the cores.

use crate::backtrack::{CpOptions, cp};
use crate::base::error::{ErrorKind, Stop};
use crate::base::search::{Halt, Meter};
use crate::encode::{Encoding, Reduce};
use crate::puzzle::{Puzzle, Rules};
use crate::sat::Backend;
use crate::sat::cdcl::CdclOptions;
use crate::solve::engines::descriptor::Method;
use crate::solve::engines::fast::Fast;
use crate::solve::engines::sat::{SatEngine, SatOptions};
use crate::solve::lcg::{self, LcgOptions};
use crate::solve::search::Search;
use crate::solve::split;

/// The guesses that `fast` is allowed. They take about the time that SAT needs for a hard 9×9, and
/// are far more than any puzzle with exactly one solution takes.
pub const FAST_ALLOWANCE: u64 = 10_000;

/// The guesses that `cp` is allowed before `lcg`. Most puzzles need fewer, and `cp` is quicker on those.
const CP_BEFORE_LCG: u64 = 1000;

/// The guesses that `cp` is allowed before SAT, on a small grid. They take some seconds.
const CP_BEFORE_SAT: u64 = 300_000;

/// The guesses that `lcg` is allowed, which take about a minute. The allowance is generous
/// because a small puzzle that is slow for `lcg` is seldom quicker with SAT.
const LCG_ALLOWANCE: u64 = 4_000_000;

/// Backtracking lists solutions much faster than SAT, so each one wanted raises the allowance.
const ALLOWANCE_PER_SOLUTION: u64 = 20;

/// A *listing* is a search that hands each solution to the caller as it is found. It follows the
/// schedule for this many solutions. The engine that gets so far then starts again, and is limited
/// only by the budget.
const SOLUTIONS_ON_TRIAL: u64 = 1000;

/// A grid with at most this many rows counts as small.
pub const LARGEST_SMALL_SIDE: usize = 16;

pub struct Schedule {
    /// These go in order, each with its allowance before that is raised for the solutions wanted.
    /// The last also takes SAT's place if the formula is too large.
    stages: &'static [(Choice, Allowance)],
    sat: Choice,
}

#[derive(Clone, Copy)]
enum Allowance {
    Guesses(u64),
    /// A large grid with few givens takes a guess for most cells, even if no guess is wrong.
    TwoForEachCell,
}

/// The engines that a schedule chooses from.
#[derive(Clone, Copy)]
enum Choice {
    /// Backtracking for *classic* puzzles only: 9×9, with 3×3 boxes and no further rule.
    Fast,
    /// Backtracking with constraint propagation, for any puzzle.
    Cp,
    /// Lazy clause generation, for any puzzle.
    Lcg,
    /// The SAT solver from the crate `varisat`.
    Varisat,
    /// Our own SAT solver, named after its method: conflict-driven clause learning.
    Cdcl,
}

impl Choice {
    fn search(self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        match self {
            Self::Fast => Fast.search(search, meter),
            Self::Cp => {
                let tree = cp::tree(search.puzzle, CpOptions::default(), meter.alarm())?;
                Ok(split::search(tree, search, meter)?)
            }
            Self::Lcg => {
                let tree = lcg::tree(search.puzzle, LcgOptions::default(), meter.alarm())?;
                Ok(split::search(tree, search, meter)?)
            }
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
            Self {
                stages: &[(Choice::Fast, Allowance::Guesses(FAST_ALLOWANCE))],
                sat: Choice::Varisat,
            }
        } else if puzzle.rules().side() > LARGEST_SMALL_SIDE {
            Self {
                stages: &[(Choice::Cp, Allowance::TwoForEachCell)],
                sat: Choice::Cdcl,
            }
        } else if !suits_lcg(puzzle.rules()) {
            Self {
                stages: &[(Choice::Cp, Allowance::Guesses(CP_BEFORE_SAT))],
                sat: Choice::Cdcl,
            }
        } else {
            Self {
                stages: &[
                    (Choice::Cp, Allowance::Guesses(CP_BEFORE_LCG)),
                    (Choice::Lcg, Allowance::Guesses(LCG_ALLOWANCE)),
                ],
                sat: Choice::Cdcl,
            }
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

    /// Runs each stage within its allowance, and then turns to SAT. If the formula is too large to be
    /// written, the last stage runs again, limited only by the budget.
    fn follow(&self, search: &mut Search, meter: &mut Meter) -> Ending {
        let raise = search.tally.limit.saturating_mul(ALLOWANCE_PER_SOLUTION);
        let mut last_stage = self.sat;
        for (position, &(engine, allowance)) in self.stages.iter().enumerate() {
            let guesses = match allowance {
                Allowance::Guesses(guesses) => guesses,
                Allowance::TwoForEachCell => 2 * search.puzzle.rules().side().pow(2) as u64,
            };
            let end = meter.with_allowance(guesses.saturating_add(raise), |meter| match position {
                0 => engine.search(search, meter),
                _ => start_again_with(engine, search, meter),
            });
            if !is_out_of_allowance(&end, meter) {
                return Ending { engine, end };
            }
            last_stage = engine;
        }

        let mut engine = self.sat;
        let mut end = start_again_with(engine, search, meter);
        if is_formula_too_large(&end) {
            // The answer will not come from SAT, so it should carry no statistics of SAT.
            search.sat_stats = None;
            engine = last_stage;
            end = start_again_with(engine, search, meter);
        }
        Ending { engine, end }
    }
}

/// Whether learning from the rules' explanations is likely to pay. There are two cases where it does not.
///
/// - The only rules are that digits do not repeat. With few givens, such a puzzle can take `lcg` a
///   hundred times as long as `cp` or SAT.
/// - There is a sum whose digits may repeat or whose weights differ, such as a little killer or an
///   arrow. Its explanations blame the bounds of most of its cells, so the clauses seldom apply again.
fn suits_lcg(rules: &Rules) -> bool {
    !rules.primitives().is_empty() && !cp::has_a_loose_sum(rules)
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
    use crate::puzzle::{Grid, Shape};
    use crate::solve::tally::Listing;
    use crate::solve::{Count, Solver};
    use crate::testing::unlimited;

    fn empty(side: usize) -> Puzzle {
        Puzzle::empty(Rules::new(Shape::new(side).unwrap()))
    }

    /// An empty 12×12 takes more guesses than this allows for its first three solutions.
    const IMPATIENT: Schedule = Schedule {
        stages: &[
            (Choice::Cp, Allowance::Guesses(0)),
            (Choice::Lcg, Allowance::Guesses(0)),
        ],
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
    fn lcg_gets_cages_and_lines_but_no_loose_sums() {
        let suits = |name| suits_lcg(crate::solve::sets::puzzle(name).unwrap().rules());
        assert!(suits("small-killer") && suits("modern-thermo"));
        assert!(!suits("modern-arrow") && !suits("wikipedia"));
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
