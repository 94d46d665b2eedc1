//! Conflict analysis, by the *first unique implication point* (Zhang, Madigan, Moskewicz and Malik,
//! 2001). A *conflict* is a clause whose literals are all false. From it the solver derives a
//! *learned clause*, which keeps it from making the same mistake again.
//!
//! The *trail* lists the true literals in the order that they were set. Each is a *decision*, which
//! is a guess, or was forced by a clause whose other literals were all false. Those false literals
//! are its *antecedents*. A literal's *level* is the number of decisions in force once it was set.
//!
//! Start with the false clause. While it has two or more literals of the current level, take the
//! one that became false last, and replace it by the antecedents of its negation. That is one step
//! of *resolution*. One literal of the current level remains. Its negation is the first unique
//! implication point, or *first UIP*: with the lower levels, it is enough to cause the conflict.
//!
//! The solver then *backjumps*: it undoes every level above the highest among the other literals.
//! Those literals are still false, so the learned clause forces the UIP to be false.
//!
//! **Invariant.** After each step, the clause follows from the formula and is false on the trail.
//!
//! **Example.** Take the clauses ¬a ∨ b, ¬d ∨ e, ¬a ∨ ¬e ∨ f, ¬b ∨ ¬e ∨ g and ¬f ∨ ¬g. Deciding a,
//! c and d gives the trail a, b, c, d, e, f, g. In the *implication graph* below, an arrow runs to
//! each literal from those that forced it, and a level follows each @. The decision c@2 forces
//! nothing. Every path from the last decision, d, to the conflict runs through the UIP.
//!
//! ```text
//!   a@1 ─────────────→ f@3 ──┐
//!    │               ↗       ↓
//!    │    d@3 ──→ e@3     conflict
//!    ↓               ↘       ↑
//!   b@1 ─────────────→ g@3 ──┘
//!
//!   the false clause               ¬f ∨ ¬g
//!   resolve with ¬b ∨ ¬e ∨ g       ¬f ∨ ¬e ∨ ¬b
//!   resolve with ¬a ∨ ¬e ∨ f       ¬e ∨ ¬a ∨ ¬b      Only ¬e is of level 3, so e is the UIP.
//! ```
//!
//! The solver learns ¬e ∨ ¬a ∨ ¬b, jumps back to level 1, over c, and sets ¬e.

use std::cmp::Reverse;

use super::clauses::Clauses;
use super::trail::{Conflict, Reason, Trail};
use crate::sat::cnf::{Lit, Var};

/// What is known of a variable during the analysis of one conflict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Unseen,
    /// It is in the clause, or was resolved away. The search for redundant literals in
    /// `minimize.rs` also gives this mark to a variable whose value is forced once the clause's
    /// literals are false.
    Seen,
    /// That search failed to show that its value is forced.
    Failed,
}

/// A mark for each variable, with a list of the marked ones so that clearing them is quick.
pub struct Marks {
    by_var: Vec<Mark>,
    marked: Vec<Var>,
}

impl Marks {
    #[inline]
    pub fn of(&self, var: Var) -> Mark {
        self.by_var[var.index()]
    }

    #[inline]
    pub fn set(&mut self, var: Var, mark: Mark) {
        self.by_var[var.index()] = mark;
        self.marked.push(var);
    }

    /// The marked variables, in the order that they were marked. The solver favours the variables
    /// of recent conflicts when it decides.
    pub fn vars(&self) -> &[Var] {
        &self.marked
    }

    fn clear(&mut self) {
        for var in self.marked.drain(..) {
            self.by_var[var.index()] = Mark::Unseen;
        }
    }
}

/// The working memory of conflict analysis. It is kept from one conflict to the next only so that
/// its vectors need not be allocated again.
pub struct Analyzer {
    /// The learned clause. Its first literal is the negation of the UIP.
    pub clause: Vec<Lit>,
    pub marks: Marks,
}

impl Analyzer {
    pub fn new(var_count: usize) -> Self {
        Self {
            clause: Vec::new(),
            marks: Marks {
                by_var: vec![Mark::Unseen; var_count],
                marked: Vec::new(),
            },
        }
    }

    pub fn grow(&mut self, var_count: usize) {
        self.marks.by_var.resize(var_count, Mark::Unseen);
    }

    /// Resolves a conflict above level 0 back to its first UIP. Afterwards `self.clause` is the
    /// learned clause. Its variables, and those of the current level that were resolved away, are
    /// marked as seen. The marks stay for minimisation to use, until [`Self::finish`].
    ///
    /// Literals of the current level are not put in `self.clause`, as all but one will be resolved
    /// away. They are only marked and counted, and a walk back along the trail meets them in turn.
    pub fn find_first_uip(&mut self, conflict: Conflict, trail: &Trail, clauses: &mut Clauses) {
        self.clause.clear();
        if let Conflict::Long(clause) = conflict {
            clauses.count_use(clause);
        }
        let mut at_current_level = self.add_lits(clauses.conflict_clause(&conflict), trail);
        for &lit in trail.lits().iter().rev() {
            if self.marks.of(lit.var()) == Mark::Unseen {
                continue;
            }
            if at_current_level == 1 {
                self.clause.push(!lit);
                let last = self.clause.len() - 1;
                self.clause.swap(0, last);
                return;
            }
            let reason = trail.reason(lit.var());
            if let Reason::Long(clause) = reason {
                clauses.count_use(clause);
            }
            at_current_level -= 1;
            at_current_level += self.add_lits(clauses.antecedents(&reason), trail);
        }
    }

    /// Adds false literals to the clause, and returns how many new ones are of the current level.
    /// A literal of level 0 is false for good, so it is left out.
    #[inline]
    fn add_lits(&mut self, lits: &[Lit], trail: &Trail) -> usize {
        let mut at_current_level = 0;
        for &lit in lits {
            let level = trail.level_of(lit.var());
            if level == 0 || self.marks.of(lit.var()) != Mark::Unseen {
                continue;
            }
            self.marks.set(lit.var(), Mark::Seen);
            if level == trail.level() {
                at_current_level += 1;
            } else {
                self.clause.push(lit);
            }
        }
        at_current_level
    }

    /// Clears the marks, and sorts the clause by falling level.
    ///
    /// The solver *watches* a clause's first two literals: it visits the clause only when one of
    /// them becomes false. Those of the highest levels suit that best, as backtracking unsets them
    /// first. The second literal's level is also the one to jump back to, and this returns it.
    pub fn finish(&mut self, trail: &Trail) -> usize {
        self.marks.clear();
        let level = |lit: &Lit| trail.level_of(lit.var());
        self.clause[1..].sort_unstable_by_key(|lit| (Reverse(level(lit)), *lit));
        self.clause.get(1).map_or(0, level)
    }
}
