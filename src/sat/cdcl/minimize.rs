//! *Recursive clause minimisation*: dropping from a learned clause the literals that the others
//! imply (Sörensson and Biere, "Minimizing Learned Clauses", 2009).
//!
//! Follow a literal's antecedents back through the implication graph, depth first. If every path
//! ends at a literal of the clause, or at level 0, the literal is *redundant*: resolving along
//! those paths would remove it and add nothing. If a path reaches any other decision, it stays.
//!
//! **Invariant.** A variable of a lower level that is marked `Seen` is in the clause or follows
//! from it. One marked `Failed` could not be shown to. So no variable is explored twice.
//!
//! **Example.** `analyze.rs` learned ¬e ∨ ¬a ∨ ¬b. The first literal always stays. a is a decision,
//! so ¬a stays. The reason for b is ¬a ∨ b, and its only antecedent, ¬a, is in the clause. So ¬b is
//! redundant, and the solver learns ¬e ∨ ¬a.

use super::analyze::{Analyzer, Mark, Marks};
use super::clauses::Clauses;
use super::trail::{Reason, Trail};
use crate::sat::cnf::Var;

#[derive(Default)]
pub struct Minimizer {
    /// The stack of the depth-first search, which starts at a variable of the clause. Recursion
    /// could overflow the call stack, as a path may be as long as the trail.
    path: Vec<Visit>,
}

struct Visit {
    var: Var,
    /// How many of its antecedents have been dealt with.
    done: usize,
}

/// A set of decision levels, which MiniSat calls *abstract levels*. Level l is bit l mod 64, so the
/// set may seem to hold a level that it does not. That only costs a longer search.
#[derive(Clone, Copy, Default)]
struct Levels(u64);

impl Levels {
    fn insert(&mut self, level: usize) {
        self.0 |= 1 << (level % 64);
    }

    fn may_contain(self, level: usize) -> bool {
        self.0 & (1 << (level % 64)) != 0
    }
}

impl Minimizer {
    /// Drops the redundant literals of the clause that the analyzer has just derived.
    pub fn minimize(&mut self, analyzer: &mut Analyzer, trail: &Trail, clauses: &Clauses) {
        let mut levels = Levels::default();
        for lit in &analyzer.clause[1..] {
            levels.insert(trail.level_of(lit.var()));
        }
        let first = analyzer.clause[0];
        let marks = &mut analyzer.marks;
        analyzer.clause.retain(|&lit| {
            lit == first || !self.is_redundant(lit.var(), levels, marks, trail, clauses)
        });
    }

    /// Whether a variable of the clause follows from the others, which are of these `levels`.
    fn is_redundant(
        &mut self,
        var: Var,
        levels: Levels,
        marks: &mut Marks,
        trail: &Trail,
        clauses: &Clauses,
    ) -> bool {
        if trail.reason(var) == Reason::None {
            return false;
        }
        self.path.push(Visit { var, done: 0 });
        while let Some(visit) = self.path.last_mut() {
            let reason = trail.reason(visit.var);
            let remaining = &clauses.antecedents(&reason)[visit.done..];
            let follows = |var: Var| marks.of(var) == Mark::Seen || trail.level_of(var) == 0;
            let Some(offset) = remaining.iter().position(|lit| !follows(lit.var())) else {
                // All of its antecedents follow from the clause, so it does too.
                marks.set(visit.var, Mark::Seen);
                self.path.pop();
                continue;
            };
            visit.done += offset + 1;

            // A path through a level that the clause lacks would end at that level's decision.
            let next = remaining[offset].var();
            if marks.of(next) == Mark::Failed
                || trail.reason(next) == Reason::None
                || !levels.may_contain(trail.level_of(next))
            {
                // The start of the path stays in the clause, so it keeps its mark.
                for visit in &self.path[1..] {
                    marks.set(visit.var, Mark::Failed);
                }
                self.path.clear();
                return false;
            }
            self.path.push(Visit { var: next, done: 0 });
        }
        true
    }
}
