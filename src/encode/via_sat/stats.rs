//! What is measured of a run through a SAT solver.

use std::time::Duration;

use crate::base::search::{Meter, Phases, Stopwatch};
use crate::sat::cdcl::Problem;
use crate::sat::cnf::Size;

/// What a run through a SAT solver can tell besides its solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct SatStats {
    /// Where the time went.
    pub phases: Phases,
    /// The number of the formula's highest variable.
    pub variables: usize,
    /// The number of its clauses. Under `amo=native`, a set counts as one.
    pub clauses: u64,
    /// The reduction left the solver nothing to do.
    pub is_settled_by_reduction: bool,
}

impl SatStats {
    pub(super) fn set_size(&mut self, size: Size) {
        self.variables = size.vars;
        self.clauses = size.clauses;
    }
}

/// Working out the size takes time, so it is left at zero unless counters are wanted.
pub fn size_if_wanted(problem: &Problem, meter: &Meter) -> Size {
    if meter.wants_counters {
        problem.size()
    } else {
        Size::default()
    }
}

/// Does some work, and adds its time to `total`. The stopwatch must have just been started.
pub fn timed<T>(total: &mut Duration, stopwatch: Stopwatch, work: impl FnOnce() -> T) -> T {
    let result = work();
    *total += stopwatch.elapsed();
    result
}
