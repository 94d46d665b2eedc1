//! Conflict analysis: from a false clause to a learned clause, by the *first unique implication
//! point* (Zhang, Madigan, Moskewicz and Malik, 2001).
//!
//! Start with the false clause. While it has two or more literals of the current level, replace the
//! one that was set last by its antecedents. That is one step of *resolution*. The one literal of
//! the current level that remains is the negation of the first unique implication point, or *first
//! UIP*: every path from the last decision to the conflict runs through that point.
//!
//! The solver then *backjumps* to the highest level among the other literals. There the clause is
//! unit, and forces the UIP to be false.
//!
//! **Invariant.** After each step, the clause follows from the formula and is false on the trail.
//!
//! **Example.** This is the implication graph of the example in `trail.rs`, with each literal's
//! level after an @. The decision c@2 has no part in it.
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
use super::options::CdclOptions;
use super::trail::{Conflict, Reason, Trail};
use crate::sat::cnf::{Lit, Var};

/// What is known of a variable during the analysis of one conflict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Unseen,
    /// It is in the clause, or was resolved away. Minimisation also gives this mark to a variable
    /// whose value follows from the clause's.
    Seen,
    /// Minimisation failed to show that its value follows from the clause's.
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

    /// The marked variables, in the order that they were marked.
    pub fn vars(&self) -> &[Var] {
        &self.marked
    }

    fn clear(&mut self) {
        for var in self.marked.drain(..) {
            self.by_var[var.index()] = Mark::Unseen;
        }
    }
}

/// What the solver needs to know of a learned clause, besides its literals.
#[derive(Clone, Copy)]
pub struct Learned {
    pub backjump_level: usize,
    /// The literal block distance: how many different levels the literals are of.
    pub lbd: u32,
}

/// It lives from one conflict to the next only so that its vectors need not be allocated again.
pub struct Analyzer {
    /// The learned clause. Its first literal is the negation of the UIP.
    pub clause: Vec<Lit>,
    pub marks: Marks,
    /// Whether to apply [`shortened`].
    shortens: bool,
}

impl Analyzer {
    pub fn new(var_count: usize, options: CdclOptions) -> Self {
        Self {
            clause: Vec::new(),
            marks: Marks {
                by_var: vec![Mark::Unseen; var_count],
                marked: Vec::new(),
            },
            shortens: options.shorten,
        }
    }

    pub fn grow(&mut self, var_count: usize) {
        self.marks.by_var.resize(var_count, Mark::Unseen);
    }

    /// Resolves a conflict above level 0 back to its first UIP. Afterwards `self.clause` is the
    /// learned clause, and every variable that took part is marked as seen.
    ///
    /// Literals of the current level are not put in `self.clause`, as all but one will be resolved
    /// away. They are only marked and counted, and a walk back along the trail meets them in turn.
    pub fn find_first_uip(&mut self, conflict: Conflict, trail: &Trail, clauses: &Clauses) {
        self.clause.clear();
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
            at_current_level -= 1;
            at_current_level += self.add_lits(clauses.antecedents(&reason), trail);
        }
    }

    /// Adds false literals to the clause, and returns how many new ones are of the current level.
    /// A literal of level 0 is false for good, so it is left out.
    #[inline]
    fn add_lits(&mut self, lits: &[Lit], trail: &Trail) -> usize {
        let mut at_current_level = 0;
        for &(mut lit) in lits {
            let level = trail.level_of(lit.var());
            if self.shortens && level < trail.level() {
                lit = shortened(lit, trail);
            }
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
    /// The literals of the highest levels are the first to be free again, so they are the best to
    /// watch. The second literal's level is also the one to jump back to.
    pub fn finish(&mut self, trail: &Trail) -> Learned {
        self.marks.clear();
        let level = |lit: &Lit| trail.level_of(lit.var());
        self.clause[1..].sort_unstable_by_key(|lit| (Reverse(level(lit)), *lit));
        let blocks = self.clause.chunk_by(|a, b| level(a) == level(b));
        Learned {
            backjump_level: self.clause.get(1).map_or(0, level),
            lbd: blocks.count() as u32,
        }
    }
}

/// Returns ¬y in place of a false literal x, if the clause ¬x ∨ ¬y made it false and both x and y
/// are positive. That is one more step of resolution, and it stays within x's level.
///
/// In a one-hot encoding, one true variable y makes dozens of others false. A clause that names y
/// in place of them all is weaker, but far shorter, and speaks of the literals that are decided on.
#[inline]
fn shortened(lit: Lit, trail: &Trail) -> Lit {
    match trail.reason(lit.var()) {
        Reason::Binary(antecedent) if lit.is_positive() && !antecedent.is_positive() => antecedent,
        _ => lit,
    }
}
