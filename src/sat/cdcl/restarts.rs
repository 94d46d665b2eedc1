//! *Restarts*: when to take back every decision.
//!
//! A *decision* is a guess at a variable's value. A *conflict* is a clause that has become false,
//! and from each one the solver *learns* a new clause that keeps it from the same mistake.
//!
//! A bad early decision can trap the search for a long time. A restart escapes it and loses little,
//! because the solver keeps its learned clauses and each variable's *activity*: a score for its
//! part in recent conflicts. The new decisions start with the most active variables. The search
//! between two restarts is a *run*, and its length is counted in conflicts.
//!
//! The runs' lengths follow the *Luby sequence* (Luby, Sinclair and Zuckerman, 1993). It is built
//! by writing all that there is so far a second time, and then the next power of two:
//!
//! ```text
//! 1
//! 1  1  2
//! 1  1  2  1  1  2  4
//! 1  1  2  1  1  2  4  1  1  2  1  1  2  4  8
//! ```
//!
//! **Invariant.** In each of those lines, the runs of each length add up to the same total. The
//! third has four 1s, two 2s and one 4. Nobody knows in advance which length suits a formula, but
//! that length gets an equal share of the time, and the number of lengths grows only
//! logarithmically. For independent runs, the paper proves that the expected time is within a
//! logarithmic factor of the time with the best fixed length.
//!
//! **Example.** A 1 stands for 50 conflicts, so the first restarts are due after 50, 100, 200, 250,
//! 300, 400 and 600 conflicts in all.

/// The conflicts in the shortest run.
const LUBY_UNIT: u64 = 50;

/// Counts down the conflicts to the next restart.
pub struct Restarts {
    /// The number of the current run, from 1.
    run: u64,
    conflicts_left: u64,
}

impl Restarts {
    pub fn new() -> Self {
        Self {
            run: 1,
            conflicts_left: LUBY_UNIT,
        }
    }

    /// The count stops at 0. One conflict can lead straight to another, and the solver deals with
    /// them all before it restarts, so a run can be a little longer than planned.
    pub fn count_conflict(&mut self) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }

    pub fn is_due(&self) -> bool {
        self.conflicts_left == 0
    }

    pub fn start_next_run(&mut self) {
        self.run += 1;
        self.conflicts_left = LUBY_UNIT * luby(self.run);
    }
}

/// The term of the Luby sequence at a position, which counts from 1.
fn luby(position: u64) -> u64 {
    // Of the lines at the top of this file, take the first that reaches this position. It has
    // 2·power − 1 terms, and ends in `power`.
    let power = 1 << position.ilog2();
    if position == 2 * power - 1 {
        power
    } else {
        // The position is in the second copy of the line before, which has power − 1 terms.
        luby(position - (power - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runs_follow_the_luby_sequence() {
        let mut restarts = Restarts::new();
        for term in [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8] {
            for _ in 0..term * LUBY_UNIT {
                assert!(!restarts.is_due());
                restarts.count_conflict();
            }
            assert!(restarts.is_due());
            restarts.start_next_run();
        }
    }
}
