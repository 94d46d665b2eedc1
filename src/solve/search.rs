//! What an engine is handed for one search of one puzzle.

use super::tally::Tally;
use super::threads::Threads;
use crate::backtrack::candidates::Step;
use crate::base::search::{Budget, DynObserver};
use crate::encode::via_sat::{ReusedSolver, SatStats};
use crate::puzzle::{Grid, Puzzle};

/// A question for an engine, with room for what the engine finds. Most engines need only the first
/// three fields.
pub struct Search<'a> {
    /// The engine has not refused this puzzle. Except for `fast`, its givens do not clash.
    pub puzzle: &'a Puzzle,
    /// Takes each solution, and says when there are enough.
    pub tally: Tally<'a>,
    /// If the search is being traced, this sees each step.
    pub observer: Option<DynObserver<'a, Step>>,

    /// The limits. Those on time and steps are already on the meter.
    pub budget: &'a Budget,
    /// Whether the search's time and counters will be reported.
    pub is_timed: bool,
    pub threads: &'a Threads,
    /// The SAT solver that `sat:reuse` has kept from earlier puzzles.
    pub reused: &'a mut ReusedSolver,

    /// An engine that runs a SAT solver records that here.
    pub sat_stats: Option<SatStats>,
    /// An engine that gets stuck may leave here how far it came.
    pub reached: Option<Grid>,
}
