//! *Restarts*: when to take back every decision.
//!
//! A bad early decision can cost a whole search. A restart keeps the learned clauses and the
//! activities, so it loses little, and decides afresh on the variables that have turned out to
//! matter. The search between two restarts is a *run*.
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
//! **Invariant.** At the end of each of those lines, every length has had the same total time. So
//! the sequence is within a logarithmic factor of whichever fixed length suits the formula.
//!
//! **Example.** A 1 stands for 50 conflicts, so the first restarts are due after 50, 100, 200, 250,
//! 300, 400 and 600 conflicts in all.

/// The conflicts in the shortest run.
const LUBY_UNIT: u64 = 50;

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

    /// A run can overshoot, because the solver restarts only when no conflict is pending.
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
    // The first line above that reaches this position has 2·power − 1 terms, and ends in `power`.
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
