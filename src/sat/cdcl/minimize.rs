//! *Recursive clause minimisation*: dropping from a learned clause the literals that it does not
//! need (Sörensson and Biere, "Minimizing Learned Clauses", 2009).
//!
//! The solver sets variables one at a time, and lists them on its *trail*. Each is a *decision*,
//! which is a guess, or is forced by a clause whose other literals are all false. That clause is
//! its *reason*, and those literals are its *antecedents*. A variable's *level* is the number of
//! decisions in force once it was set, so a value of level 0 depends on no guess.
//!
//! When a clause becomes false, `analyze.rs` derives a *learned clause*, which follows from the
//! formula and is false too. One of its literals is *redundant* if making the others false forces
//! it to be false as well. The clause still follows from the formula without that literal.
//!
//! To test a literal, follow its antecedents, and theirs in turn, depth first. If every path ends
//! at a variable of the clause or of level 0, it is redundant. If a path reaches a decision that is
//! not in the clause, it stays. The first literal always stays: it is the only one of the current
//! level, so the others did not force it.
//!
//! **Invariant.** Below the current level, a variable marked `Seen` is in the clause, or is forced
//! by those that are. The analysis has already marked the clause's own. One marked `Failed` could
//! not be shown to be forced. So the search never goes through a variable twice.
//!
//! **Example.** The decision a forces b by ¬a ∨ b, and b forces c by ¬b ∨ c. Later the solver
//! derives ¬e ∨ ¬a ∨ ¬c. The first literal stays, and so does ¬a, as a is a decision. The only
//! antecedent of c is ¬b, which is not in the clause. But the only antecedent of b is ¬a, which is.
//! So ¬c is redundant, and the solver learns ¬e ∨ ¬a.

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

    /// Whether a variable of the clause is forced by the others, which are of these `levels`. A
    /// decision, whose reason is [`Reason::None`], never is.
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
            let is_forced = |var: Var| marks.of(var) == Mark::Seen || trail.level_of(var) == 0;
            let Some(offset) = remaining.iter().position(|lit| !is_forced(lit.var())) else {
                // The clause's variables force all of its antecedents, so they force it too.
                marks.set(visit.var, Mark::Seen);
                self.path.pop();
                continue;
            };
            visit.done += offset + 1;

            // A forced variable has an antecedent of its own level. So from a level that the clause
            // lacks, some path would lead to that level's decision.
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
