//! *Clause deletion* by *literal block distance* (Audemard and Simon, "Predicting Learnt Clauses
//! Quality", 2009).
//!
//! The solver *decides* (guesses) a literal and then *propagates*: whenever all of a clause's
//! literals but one are false, it makes that one true. The clause is then the *reason* for that
//! literal. The *trail* lists the true literals, and a literal's *decision level* is the number of
//! decisions that were in force when it was set. When a clause becomes false, the solver *learns* a
//! new clause, which keeps it from making the same mistake again.
//!
//! Each learned clause slows propagation, and most are never of use again. A clause's literal block
//! distance, or LBD, is the number of different decision levels that its literals had when it was
//! learned. Literals of one level tend to be set together, so a clause with a low LBD soon forces a
//! literal again, however long it is. When the number of learned clauses passes a limit, the half
//! of the candidates with the highest LBD is deleted. The limit rises each time, so that the solver
//! cannot go on learning and forgetting the same clauses for ever.
//!
//! **Invariant.** Two kinds of clause are never candidates for deletion: a *glue clause*, whose LBD
//! is at most 2, and a *locked* clause, which is the reason for a literal on the trail.
//!
//! **Example.** A clause with literals of the levels 9, 4, 4, 4 and 1 has an LBD of 3. Suppose that
//! these are the learned clauses, oldest first:
//!
//! ```text
//! clause    A      B         C        D      E         F
//! LBD       2      5         7        3      6         5
//!           glue             locked
//! fate      kept   deleted   kept     kept   deleted   kept
//! ```
//!
//! The candidates rank D, F, B, E, as the newer of two equals comes first, and the last two go.

use std::cmp::Reverse;

use super::arena::ClauseRef;
use super::clauses::{Clauses, Deletable};
use super::step::Step;
use super::trail::{Reason, Trail};
use crate::base::search::Observer;

const MAX_GLUE_LBD: u32 = 2;
/// The limit on deletable clauses starts at this number.
const FIRST_LIMIT: usize = 2000;
/// Each round of deletion raises the limit by at least this much.
const LIMIT_INCREMENT: usize = 150;

pub struct ClauseDeletion {
    /// How many *deletable* clauses there may be. Those are the learned clauses of three literals
    /// or more, including the glue and locked ones.
    pub limit: usize,
}

impl ClauseDeletion {
    pub fn new() -> Self {
        Self { limit: FIRST_LIMIT }
    }

    pub fn is_due(&self, clauses: &Clauses) -> bool {
        clauses.deletable().len() > self.limit
    }

    /// Deletes the worse half of the candidates, and raises the limit. It is MiniSat's `reduceDB`.
    pub fn reduce(
        &mut self,
        clauses: &mut Clauses,
        trail: &mut Trail,
        observer: &mut impl Observer<Step>,
    ) {
        let deleted = worse_half(clauses, trail);
        for &clause in &deleted {
            observer.see(|| Step::Forget(clauses.get(clause).to_vec()));
        }
        clauses.delete(&deleted, trail);
        // Glue clauses alone could exceed the limit, and then deletion would always be due. So
        // leave room for a quarter more clauses than were kept.
        let kept = clauses.deletable().len();
        self.limit = (self.limit + LIMIT_INCREMENT).max(kept + kept / 4);
    }
}

/// The clauses to delete, oldest first.
fn worse_half(clauses: &Clauses, trail: &Trail) -> Vec<ClauseRef> {
    let mut candidates: Vec<&Deletable> = clauses
        .deletable()
        .iter()
        .filter(|learned| learned.lbd > MAX_GLUE_LBD && !is_locked(learned.clause, clauses, trail))
        .collect();
    // A newer clause has a greater `ClauseRef`, so `Reverse` puts it first.
    candidates.sort_unstable_by_key(|learned| (learned.lbd, Reverse(learned.clause)));
    let worse = &candidates[candidates.len() / 2..];
    let mut deleted: Vec<ClauseRef> = worse.iter().map(|learned| learned.clause).collect();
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
    fn the_example_deletes_b_and_e() {
        let clause = |first: usize| [first, 6, 7].map(|index| Var::from_index(index).lit(true));
        let mut clauses = Clauses::with_room_for(&Formula::default(), Sets::default(), 8);
        let mut reasons = Vec::new();
        for (index, lbd) in [2, 5, 7, 3, 6, 5].into_iter().enumerate() {
            reasons.push(clauses.add_learned(&clause(index), lbd));
        }
        let mut trail = Trail::new(8);
        let locked = clause(2);
        trail.assign(locked[0], reasons[2]);

        ClauseDeletion::new().reduce(&mut clauses, &mut trail, &mut Silent);

        let kept = clauses.deletable().iter();
        let kept: Vec<_> = kept.map(|learned| clauses.get(learned.clause)).collect();
        assert_eq!(kept, [0, 2, 3, 5].map(clause));
        assert_eq!(clauses.reason_clause(locked[0], &trail), locked);
    }
}
