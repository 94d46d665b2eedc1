//! *Clause deletion*: keeping only the learned clauses that are short and often used.
//!
//! The solver *decides* (guesses) a literal and then *propagates*: whenever all of a clause's
//! literals but one are false, it makes that one true. The clause is then the *reason* for that
//! literal. The *trail* lists the true literals. When a clause becomes false, that is a *conflict*,
//! and the solver *learns* a new clause by following the reasons back. Each reason that it follows has
//! been *used* once more.
//!
//! Each learned clause slows propagation, and most are never of use again. So now and then the solver
//! ranks them by their *cost*, which is length / (uses + ½), and keeps the cheapest. It then halves
//! each count of uses, so that old uses fade. It keeps some hundreds at first, and more as the square
//! root of the conflicts grows, so that it cannot go on learning and forgetting the same clauses for
//! ever.
//!
//! Most solvers keep tens of thousands, and rank them by *literal block distance* (Audemard and Simon,
//! "Predicting Learnt Clauses Quality", 2009). A puzzle's formula is small, so that many would take far
//! more time to visit than its own clauses do.
//!
//! **Invariant.** A *locked* clause, which is the reason for a literal on the trail, is never deleted.
//! Nor is a binary clause.
//!
//! **Example.** Two of these learned clauses are to be kept, beside the locked one.
//!
//! ```text
//! clause    A         B         C         D         E
//! length    3         6         9         6         4
//! uses      1         4         1         1         2
//! cost      2.0       1.3       locked    4.0       1.6
//! fate      deleted   kept      kept      deleted   kept
//! ```

use super::arena::ClauseRef;
use super::clauses::Clauses;
use super::step::Step;
use super::trail::{Reason, Trail};
use crate::base::search::Observer;

const FIRST_KEPT: usize = 400;
const KEPT_PER_ROOT_OF_CONFLICTS: usize = 3;
/// Between two deletions, at least one clause is learned for every so many variables.
const VARS_PER_NEW_CLAUSE: usize = 16;

pub struct ClauseDeletion {
    /// How many clauses are kept before the conflicts add any.
    first_kept: usize,
    /// Deletion is due when there are more *deletable* clauses than this. Those are the learned clauses
    /// of three literals or more.
    limit: usize,
    conflicts: usize,
}

impl Default for ClauseDeletion {
    fn default() -> Self {
        Self::keeping(FIRST_KEPT)
    }
}

impl ClauseDeletion {
    pub fn keeping(first_kept: usize) -> Self {
        Self {
            first_kept,
            limit: first_kept,
            conflicts: 0,
        }
    }

    pub fn count_conflict(&mut self) {
        self.conflicts += 1;
    }

    pub fn is_due(&self, clauses: &Clauses) -> bool {
        clauses.deletable().len() > self.limit
    }

    /// Deletes all but the cheapest clauses. It is MiniSat's `reduceDB`.
    pub fn reduce(
        &mut self,
        clauses: &mut Clauses,
        trail: &mut Trail,
        observer: &mut impl Observer<Step>,
    ) {
        let wanted = self.first_kept + KEPT_PER_ROOT_OF_CONFLICTS * self.conflicts.isqrt();
        let deleted = all_but_the_cheapest(wanted, clauses, trail);
        for &clause in &deleted {
            observer.see(|| Step::Forget(clauses.get(clause).to_vec()));
        }
        clauses.delete(&deleted, trail);
        clauses.halve_uses();
        // Deleting goes through the watches of every variable. So on a large formula it waits longer.
        let kept = clauses.deletable().len();
        self.limit = kept + (kept / 2).max(trail.var_count() / VARS_PER_NEW_CLAUSE);
    }
}

/// The clauses to delete, oldest first.
fn all_but_the_cheapest(wanted: usize, clauses: &Clauses, trail: &Trail) -> Vec<ClauseRef> {
    let mut candidates = Vec::new();
    for learned in clauses.deletable() {
        if !is_locked(learned.clause, clauses, trail) {
            let cost = clauses.get(learned.clause).len() as f32 / (learned.uses + 0.5);
            candidates.push((cost, learned.clause));
        }
    }
    // Of two clauses with the same cost, the newer comes first.
    candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
    let dearer = candidates.iter().skip(wanted);
    let mut deleted: Vec<ClauseRef> = dearer.map(|&(_, clause)| clause).collect();
    deleted.sort_unstable();
    deleted
}

/// Whether a clause is the reason for a literal on the trail. Propagation keeps the literal that a
/// clause has forced at the front of the clause, so only that one needs checking.
fn is_locked(clause: ClauseRef, clauses: &Clauses, trail: &Trail) -> bool {
    let first = clauses.get(clause)[0];
    trail.is_true(first) && trail.reason(first.var()) == Reason::Long(clause)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::search::Silent;
    use crate::sat::cdcl::problem::Sets;
    use crate::sat::cnf::{Formula, Var};

    #[test]
    fn the_example_deletes_a_and_d() {
        let mut clauses = Clauses::with_room_for(&Formula::default(), Sets::default(), 16);
        let mut trail = Trail::new(16);
        let mut learned = Vec::new();
        for (first, (length, uses)) in [(3, 1), (6, 4), (9, 1), (6, 1), (4, 2)].iter().enumerate() {
            let vars = (first..first + length).map(Var::from_index);
            let lits = Vec::from_iter(vars.map(|var| var.lit(true)));
            let reason = clauses.add_learned(&lits);
            let Reason::Long(clause) = reason else {
                panic!("it has more than two literals")
            };
            // Being learned is its first use.
            for _ in 1..*uses {
                clauses.count_use(clause);
            }
            if *length == 9 {
                trail.assign(lits[0], reason);
            }
            learned.push(lits);
        }

        ClauseDeletion::keeping(2).reduce(&mut clauses, &mut trail, &mut Silent);

        let kept = clauses.deletable().iter();
        let kept = Vec::from_iter(kept.map(|kept| (clauses.get(kept.clause), kept.uses)));
        let [_, b, c, _, e] = &learned[..] else {
            panic!("there are five")
        };
        assert_eq!(kept, [(&b[..], 2.0), (&c[..], 0.5), (&e[..], 1.0)]);
        assert_eq!(&clauses.reason_clause(c[0], &trail), c);
    }
}
