//! Which value to give a variable: *target phases* (Biere and Fleury, "Chasing Target Phases",
//! 2020).
//!
//! A variable's *phase* is the value that a decision gives it. The longest trail without a conflict
//! is the best guess there is at a model, so its values are saved as the *target*, and decisions
//! follow them. The search thus keeps returning to that assignment and mending it, as local search
//! would.
//!
//! A target can also lead nowhere. On 40 queens, the first one puts the queens in order along the
//! board, where the last few can never be fitted in. So now and then a restart forgets the target,
//! which is called *rephasing*. The search that follows takes the variables in the order that VSIDS
//! has reached by then, and so ends up somewhere else.
//!
//! The members of a set follow the target only in a short search. A long one is mostly a matter of
//! refuting, and that goes faster if the most active variable is simply made true.
//!
//! **Invariant.** The target is only ever taken from the levels below a conflict's, which were
//! propagated in full without one. A variable that those lack keeps its earlier phase, which at
//! first is false.
//!
//! **Example.** A bar marks the last decision before each conflict.
//!
//! ```text
//! trail at the conflict                                 target afterwards
//! a ¬b | c d                2 is the longest so far     a ¬b ¬c ¬d
//! ¬a | b c d                1 is not                    a ¬b ¬c ¬d
//! b c ¬d | ¬a               3 is                        a  b  c ¬d
//! ```

use super::sets::SetPropagator;
use super::trail::Trail;
use crate::sat::cnf::{Lit, Var};

/// Once in this many conflicts, the trail becomes the target however short it is. Otherwise a dead
/// end could stay the target for ever.
const CONFLICTS_PER_RESET: u64 = 500;

/// The first rephasing comes after this many conflicts. Each later one waits until their number has
/// doubled, so a long search loses its target only a few times.
const CONFLICTS_BEFORE_REPHASING: u64 = 5000;

/// The members of a set follow the target for this many conflicts.
const CONFLICTS_FOR_SETS: u64 = 4000;

#[derive(Default)]
pub struct TargetPhases {
    /// Indexed by variable. A variable past the end has the phase false.
    target: Vec<bool>,
    /// The length of the trail that was saved last.
    saved_length: usize,
    conflicts: u64,
    conflicts_at_last_rephasing: u64,
}

impl TargetPhases {
    /// Saves the trail if it is the longest so far. Call it at a conflict above level 0.
    pub fn update(&mut self, trail: &Trail) {
        self.conflicts += 1;
        let is_reset = self.conflicts.is_multiple_of(CONFLICTS_PER_RESET);
        let conflict_free = trail.lits_up_to(trail.level() - 1);
        if conflict_free.len() > self.saved_length || is_reset {
            self.saved_length = conflict_free.len();
            self.target.resize(trail.var_count(), false);
            for lit in conflict_free {
                self.target[lit.var().index()] = lit.is_positive();
            }
        }
    }

    /// Forgets the target, if the search has followed it long enough. Call it at a restart.
    pub fn rephase_if_due(&mut self) {
        let due = CONFLICTS_BEFORE_REPHASING.max(2 * self.conflicts_at_last_rephasing);
        if self.conflicts >= due {
            self.conflicts_at_last_rephasing = self.conflicts;
            self.target.clear();
            self.saved_length = 0;
        }
    }

    /// The literal to decide on, when VSIDS has chosen a free variable.
    ///
    /// Making a member of a set true settles the whole set, while making one false settles almost
    /// nothing. So for a member of some sets, the decision is a free member of one of them that is
    /// true in the target. If there is none, the variable itself is made true.
    pub fn choose(&self, var: Var, trail: &Trail, sets: &SetPropagator) -> Lit {
        let positive = var.lit(true);
        let its_sets = sets.containing(positive);
        if its_sets.is_empty() {
            return var.lit(self.phase(var));
        }
        if self.conflicts >= CONFLICTS_FOR_SETS {
            return positive;
        }
        for &set in its_sets {
            for &member in sets.sets().members(set) {
                if trail.is_free(member) && self.phase(member.var()) == member.is_positive() {
                    return member;
                }
            }
        }
        positive
    }

    #[inline]
    fn phase(&self, var: Var) -> bool {
        self.target.get(var.index()).copied().unwrap_or(false)
    }
}
