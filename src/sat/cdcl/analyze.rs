//! From a conflict to a clause that would have prevented it.
//!
//! Start with the false clause. While it has two literals of the present level, replace the later by its
//! causes, which is one step of *resolution*. The one that is left is the *first unique implication point*:
//! every path from the decision to the conflict runs through it. Without the last decision, the clause is
//! a unit, and forces that literal the other way (Zhang, Madigan, Moskewicz and Malik, 2001).

use super::clauses::Clauses;
use super::trail::{Conflict, Reason, Trail};
use crate::sat::cnf::{Lit, Var};

/// What is known of a variable during one analysis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Unseen,
    /// It is in the clause, or follows from what is.
    Covered,
    Uncovered,
}

pub struct Analysis {
    /// The learned clause. Its first literal is the implication point's negation.
    pub clause: Vec<Lit>,
    /// Every variable that has a mark.
    pub involved: Vec<Var>,
    pub marks: Vec<Mark>,
    /// For `minimize`: variables being searched, each with how many of its causes are done.
    pub stack: Vec<(Var, usize)>,
}

impl Analysis {
    pub fn new(var_count: usize) -> Self {
        let (clause, involved, stack) = Default::default();
        Self {
            clause,
            involved,
            marks: vec![Mark::Unseen; var_count],
            stack,
        }
    }

    pub fn grow(&mut self, var_count: usize) {
        self.marks.resize(var_count, Mark::Unseen);
    }

    pub fn analyze(
        &mut self,
        conflict: Conflict,
        shortens: bool,
        trail: &Trail,
        clauses: &Clauses,
    ) {
        self.clause.clear();
        let mut unresolved = self.add(clauses.lits_of(&conflict), shortens, trail);
        for &lit in trail.lits().iter().rev() {
            if self.marks[lit.var().index()] == Mark::Unseen {
                continue;
            } else if unresolved == 1 {
                self.clause.push(!lit);
                let last = self.clause.len() - 1;
                return self.clause.swap(0, last);
            }
            let reason = trail.reason(lit.var());
            unresolved = unresolved - 1 + self.add(clauses.causes(&reason), shortens, trail);
        }
    }

    /// Takes in some false literals, and counts the new ones that are of the present level.
    #[inline]
    fn add(&mut self, lits: &[Lit], shortens: bool, trail: &Trail) -> usize {
        let mut present = 0;
        for &(mut lit) in lits {
            let level = trail.level_of(lit.var());
            // One true literal of a set makes dozens false. Naming it in their place says less, but in
            // far fewer words, and in those that decisions are made in.
            if let Reason::Binary(cause) = trail.reason(lit.var())
                && shortens
                && level < trail.level()
                && lit.is_positive()
                && !cause.is_positive()
            {
                lit = cause;
            }
            if level > 0 && self.marks[lit.var().index()] == Mark::Unseen {
                self.marks[lit.var().index()] = Mark::Covered;
                self.involved.push(lit.var());
                if level == trail.level() {
                    present += 1
                } else {
                    self.clause.push(lit)
                }
            }
        }
        present
    }

    /// Clears the marks, and puts second the literal that became false last. Gives that one's level, to
    /// which the solver jumps back, and the clause's glue.
    pub fn finish(&mut self, trail: &Trail) -> (usize, u32) {
        self.involved
            .drain(..)
            .for_each(|var| self.marks[var.index()] = Mark::Unseen);
        let level = |lit: &Lit| trail.level_of(lit.var());
        // The latest first: those are the soonest to be free again, and so the best to watch.
        self.clause[1..].sort_unstable_by_key(|lit| (std::cmp::Reverse(level(lit)), *lit));
        let glue = self.clause.chunk_by(|a, b| level(a) == level(b)).count();
        (self.clause.get(1).map_or(0, level), glue as u32)
    }
}
