//! Which way to decide a variable: as it was when the search last came furthest.
//!
//! The longest trail without a conflict is the best guess there is at a model, so the search keeps
//! returning to it and mending it, as local search would. These are the *target phases* of Biere and
//! Fleury, "Chasing Target Phases" (2020). On 36×36 grids they halve the conflicts.

use super::sets::IndexedSets;
use super::trail::Trail;
use crate::sat::cnf::{Lit, Var};

/// After so many conflicts, any trail may become the target, so that a dead end does not hold it for ever.
const TARGET_LIFE: u32 = 500;

#[derive(Default)]
pub struct Phases {
    /// By variable. One that is missing is false.
    target: Vec<bool>,
    length: usize,
    age: u32,
}

impl Phases {
    pub fn note_conflict(&mut self, trail: &Trail) {
        self.age = (self.age + 1) % TARGET_LIFE;
        let lits = trail.before_last_decision();
        if lits.len() > self.length || self.age == 0 {
            self.length = lits.len();
            self.target.resize(trail.var_count(), false);
            lits.iter()
                .for_each(|lit| self.target[lit.var().index()] = lit.is_positive());
        }
    }

    /// The literal to decide on, for a free variable. If that is in a set, the decision makes a member true,
    /// which settles the whole set, where making one false would settle almost nothing.
    pub fn choose(&self, var: Var, trail: &Trail, sets: &IndexedSets) -> Lit {
        let is_on_target = |lit: Lit| {
            self.target.get(lit.var().index()).copied().unwrap_or(false) == lit.is_positive()
        };
        let own = var.lit(true);
        let mut rivals = sets.around(own).flatten().copied().peekable();
        match rivals.peek() {
            Some(_) => rivals
                .find(|&rival| trail.is_free(rival) && is_on_target(rival))
                .unwrap_or(own),
            None => var.lit(is_on_target(own)),
        }
    }
}
