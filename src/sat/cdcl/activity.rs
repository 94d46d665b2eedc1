//! Which variable to decide on: *VSIDS*, the variable state independent decaying sum, in the form
//! that the solver MiniSat gave it.
//!
//! A variable is *free* while it has no value. When the solver can deduce no more, it *decides*: it
//! guesses a value for a free variable. A *conflict* is a clause that the values have made false.
//! The solver traces it back to its causes, and then undoes some values, which frees their
//! variables again. VSIDS prefers the variables that took part in recent conflicts.
//!
//! Each variable has an *activity*, and the free variable with the highest is decided next. Every
//! variable met in tracing a conflict is *bumped*, by adding an increment to its activity.
//! Old bumps should count for less than new ones. Rather than make every activity *decay* after
//! each conflict, the solver makes the increment grow, which gives the same order.
//!
//! Two things differ from MiniSat. The increment grows more slowly as the search goes on. And each
//! variable has a *prior*, which is its first activity and multiplies each of its bumps. The prior
//! is higher for a variable that is likely to be true, as estimated by *belief propagation* (see
//! `priors.rs`). If that is turned off, all priors are equal.
//!
//! **Invariant.** Every free variable is in a max-heap, ordered by activity. One that gets a value
//! is not removed until it comes to the top, which saves work for the many that are free again
//! before then.
//!
//! **Example.** All priors are 1, and the increment grows by about 5% at each early conflict.
//!
//! ```text
//!                       increment    a      b      c
//! at the start                       1      1      1
//! a conflict on a, b    1            2      2      1
//! a conflict on b, c    1.05         2      3.05   2.05
//! ```
//!
//! The order is now b, c, a. Although a and c have had one bump each, c's is more recent.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::heap::VarHeap;
use super::trail::Trail;
use crate::sat::cnf::Var;

/// The fraction by which the increment grows at the first conflict. Fast growth soon makes old
/// conflicts count for nothing, which solves easy problems soonest. A long search does better if it
/// remembers more of them, so the fraction then falls.
const INITIAL_GROWTH: f32 = 0.05;
/// After this many conflicts, the fraction is half of what it was at first.
const CONFLICTS_TO_HALVE_GROWTH: f32 = 1000.0;
/// The fraction falls no lower than this.
const MIN_GROWTH: f32 = 0.003;

/// When the increment passes this, everything is scaled down, long before an `f32` overflows.
const RESCALE_ABOVE: f32 = 1e20;
const RESCALE_FACTOR: f32 = 1e-20;

pub struct Activity {
    /// Indexed by variable.
    activities: Vec<f32>,
    /// Indexed by variable. Every prior is above 0, so it is safe to divide by one.
    pub priors: Vec<f32>,
    increment: f32,
    conflicts: f32,
    heap: VarHeap,
    /// The positions in the heap that `best_free` has yet to visit.
    unvisited: Vec<usize>,
}

impl Activity {
    /// If there is a seed, it takes up to a tenth off each first activity, to break ties.
    pub fn new(priors: Vec<f32>, seed: Option<u64>) -> Self {
        let mut activities = priors.clone();
        if let Some(seed) = seed {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            for activity in &mut activities {
                *activity *= random.random_range(0.9..1.0);
            }
        }
        Self {
            heap: VarHeap::of_all(&activities),
            activities,
            priors,
            increment: 1.0,
            conflicts: 0.0,
            unvisited: Vec::new(),
        }
    }

    pub fn var_count(&self) -> usize {
        self.activities.len()
    }

    /// Adds variables until there are `var_count`. They come last in the order until bumped.
    pub fn grow(&mut self, var_count: usize) {
        let old_count = self.var_count();
        self.activities.resize(var_count, 0.0);
        self.priors.resize(var_count, 1.0);
        self.heap.grow(var_count);
        for index in old_count..var_count {
            self.enqueue(Var::from_index(index));
        }
    }

    /// Returns the free variable with the highest activity, or `None` if no variable is free. The
    /// `trail` is the record of the values given so far.
    pub fn most_active_free(&mut self, trail: &Trail) -> Option<Var> {
        while let Some(var) = self.heap.top() {
            if trail.is_free(var.lit(true)) {
                return Some(var);
            }
            self.heap.remove_top(&self.activities);
        }
        None
    }

    /// Returns the free variable with the highest *score*, which is its activity divided by the square
    /// root of its number of `alternatives`. That number must be at least 2.
    ///
    /// No variable in the heap is more active than its parent. So the search leaves out all that lie
    /// below one which could not win even with two alternatives.
    #[inline]
    pub fn best_free(&mut self, trail: &Trail, alternatives: impl Fn(Var) -> u32) -> Option<Var> {
        let mut best = self.most_active_free(trail)?;
        let score_of = |activity: f32, alternatives: u32| activity / (alternatives as f32).sqrt();
        let mut best_score = score_of(self.activities[best.index()], alternatives(best));
        self.unvisited.extend([2, 1]);
        while let Some(position) = self.unvisited.pop() {
            let Some(var) = self.heap.at(position) else {
                continue;
            };
            let activity = self.activities[var.index()];
            if score_of(activity, 2) <= best_score {
                continue;
            }
            if trail.is_free(var.lit(true)) {
                let score = score_of(activity, alternatives(var));
                if score > best_score {
                    best = var;
                    best_score = score;
                }
            }
            self.unvisited.extend([2 * position + 2, 2 * position + 1]);
        }
        Some(best)
    }

    /// Puts a free variable in the heap, unless it is there already.
    #[inline]
    pub fn enqueue(&mut self, var: Var) {
        if !self.heap.contains(var) {
            self.heap.insert(var, &self.activities);
        }
    }

    /// Raises a variable's activity by so many increments.
    #[inline]
    pub fn bump(&mut self, var: Var, bumps: f32) {
        self.activities[var.index()] += bumps * self.increment * self.priors[var.index()];
        if self.heap.contains(var) {
            self.heap.sift_up(var, &self.activities);
        }
    }

    /// Makes all the bumps so far count for less than those to come. Call it once for a conflict.
    pub fn decay(&mut self) {
        self.conflicts += 1.0;
        let growth = INITIAL_GROWTH * CONFLICTS_TO_HALVE_GROWTH
            / (CONFLICTS_TO_HALVE_GROWTH + self.conflicts);
        self.increment *= 1.0 + growth.max(MIN_GROWTH);
        if self.increment > RESCALE_ABOVE {
            self.increment *= RESCALE_FACTOR;
            for activity in &mut self.activities {
                *activity *= RESCALE_FACTOR;
            }
        }
    }

    /// Scales each activity to what it would be if these had been the priors all along.
    pub fn replace_priors(&mut self, priors: Vec<f32>) {
        for (index, activity) in self.activities.iter_mut().enumerate() {
            *activity = *activity / self.priors[index] * priors[index];
        }
        self.priors = priors;
        self.heap = VarHeap::of_all(&self.activities);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_prefers_the_more_recent_bump() {
        let [a, b, c] = [0, 1, 2].map(Var::from_index);
        let mut activity = Activity::new(vec![1.0; 3], None);
        for conflict in [[a, b], [b, c]] {
            for var in conflict {
                activity.bump(var, 1.0);
            }
            activity.decay();
        }
        assert_eq!(format!("{:.2?}", activity.activities), "[2.00, 3.05, 2.05]");

        let mut trail = Trail::new(3);
        // With these alternatives the scores are 1.41, 1.02 and 1.18.
        let alternatives = |var: Var| [2, 9, 3][var.index()];
        assert_eq!(activity.best_free(&trail, alternatives), Some(a));

        for expected in [b, c, a] {
            assert_eq!(activity.most_active_free(&trail), Some(expected));
            trail.decide(expected.lit(true));
        }
        assert_eq!(activity.most_active_free(&trail), None);
    }
}
