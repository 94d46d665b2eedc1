//! When to take back every decision.
//!
//! A bad early decision can cost a whole search. A restart keeps the clauses and the activities, so it
//! loses little, and decides afresh on what has turned out to matter.
//!
//! The runs are 1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, ... times as long as the first. Every length
//! gets the same time in all, so this is within a logarithmic factor of whichever suits the formula (Luby,
//! Sinclair and Zuckerman, 1993). Restarting when the glue rises, as Glucose does, was no better here.

const SHORTEST_RUN: u64 = 50;

#[derive(Default)]
pub struct Restarts {
    conflicts: u64,
    /// How many climbs from 1 have ended. Each goes up to the largest power of two that divides its number.
    climbs: u64,
    doublings: u32,
}

impl Restarts {
    pub fn count_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// Once it has said so, the next run begins.
    pub fn is_due(&mut self) -> bool {
        let is_due = self.conflicts >= SHORTEST_RUN << self.doublings;
        if is_due && self.doublings == self.climbs.trailing_ones() {
            *self = Self {
                conflicts: 0,
                climbs: self.climbs + 1,
                doublings: 0,
            };
        } else if is_due {
            (self.conflicts, self.doublings) = (0, self.doublings + 1);
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runs_are_lubys() {
        let mut restarts = Restarts::default();
        let run = |()| {
            (1..)
                .find(|_| (restarts.count_conflict(), restarts.is_due()).1)
                .unwrap_or(0)
                / SHORTEST_RUN
        };
        assert_eq!(
            [(); 15].map(run),
            [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]
        );
    }
}
