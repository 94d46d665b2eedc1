//! *Native* at-most-one and exactly-one constraints, which a SAT solver keeps as sets of literals
//! and not as clauses. A set is *exact* if exactly one of its members must be true.
//!
//! The solver lists the literals that it has made true on its *trail*. It *propagates* each in
//! turn, which means that it adds to the trail whatever that literal forces. The clause that forces
//! a literal is its *reason*. A literal with no value yet is *free*, and a clause whose literals
//! are all false is a *conflict*.
//!
//! To say "at most one of n" by a clause ¬x ∨ ¬y for each pair takes n(n − 1)/2 clauses. A set
//! takes only its n members, and two rules:
//!
//! 1. **At most one.** When a member x becomes true, every other member y is made false. Its reason
//!    is the binary clause ¬y ∨ ¬x, although that is stored nowhere. So code that reads reasons, to
//!    learn from a conflict or to check a proof, sees just what the clauses would have done.
//! 2. **At least one,** for an exact set. When only one member is left that is not false, it is
//!    made true. Its reason is the set itself, read as a clause.
//!
//! The second rule uses a counter for each set. Unlike the *watched literals* that serve ordinary
//! clauses, a counter must be undone on backtracking. But updating it has no branch for the
//! processor to guess wrong.
//!
//! **Invariant.** An exact set's counter is its free members plus twice its true ones, where a
//! member counts as free until its value has been propagated. So the counter is 1 only when one
//! member is free and none is true, and 0 when all are false.
//!
//! **Example.** Exactly one of a, b and c is true. The counter starts at 3.
//!
//! ```text
//! a becomes false    counter 2
//! b becomes false    counter 1    Rule 2 makes c true, with the reason c ∨ b ∨ a.
//! c is propagated    counter 2
//!
//! or, from the start:
//! a becomes true     counter 4    Rule 1 makes b and c false, by ¬b ∨ ¬a and ¬c ∨ ¬a.
//! both propagated    counter 2
//! ```

use super::problem::{SetId, Sets};
use super::trail::{Conflict, Reason, Trail};
use crate::sat::cnf::Lit;

/// The counter of a set that is not exact starts this much higher, so that it never falls to 1.
const INEXACT_OFFSET: u32 = 2;

pub struct SetPropagator {
    sets: Sets,
    occurrences: Occurrences,
    /// Indexed by set.
    counters: Vec<u32>,
    /// How many literals of the trail the counters have taken in.
    propagated: usize,
}

impl SetPropagator {
    pub fn new(sets: Sets) -> Self {
        let mut counters = Vec::with_capacity(sets.len());
        for set in sets.iter() {
            let offset = if set.is_exact { 0 } else { INEXACT_OFFSET };
            counters.push(set.members.len() as u32 + offset);
        }
        Self {
            occurrences: Occurrences::new(&sets),
            sets,
            counters,
            propagated: 0,
        }
    }

    #[inline]
    pub fn sets(&self) -> &Sets {
        &self.sets
    }

    /// The sets that have this literal as a member.
    #[inline]
    pub fn containing(&self, lit: Lit) -> &[SetId] {
        self.occurrences.of(lit)
    }

    /// The number of *alternatives* to a free literal, itself included: the fewest free members of a
    /// set that has it. A set that is not exact counts for more, as none of its members need be true.
    /// A literal in no set has two, itself and its negation. Propagation must have come to its end.
    #[inline]
    pub fn alternatives(&self, lit: Lit) -> u32 {
        let mut fewest = u32::MAX;
        for &set in self.occurrences.of(lit) {
            fewest = fewest.min(self.counters[set as usize]);
        }
        if fewest == u32::MAX { 2 } else { fewest }
    }

    /// The position on the trail of the next literal to propagate.
    #[inline]
    pub fn propagated(&self) -> usize {
        self.propagated
    }

    /// Counts `lit`, which must be the next literal of the trail, and applies rule 1 to it.
    ///
    /// After a conflict it still updates the remaining counters, because backtracking will undo
    /// them all.
    #[inline]
    pub fn propagate(&mut self, lit: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        self.propagated += 1;
        let mut result = Ok(());
        for &set in self.occurrences.of(lit) {
            self.counters[set as usize] += 1;
            if result.is_ok() {
                result = falsify_others(self.sets.members(set), lit, trail);
            }
        }
        for &set in self.occurrences.of(!lit) {
            self.counters[set as usize] -= 1;
        }
        result
    }

    /// Applies rule 2 to the sets that have lost this member. The counters must have taken it in.
    #[inline]
    pub fn force_last_members(
        &mut self,
        falsified: Lit,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        for &set in self.occurrences.of(falsified) {
            if self.counters[set as usize] <= 1 {
                force_last_member(set, self.sets.members_mut(set), trail)?;
            }
        }
        Ok(())
    }

    /// Undoes the counting of every level above this one. A *level* is one of the solver's guesses
    /// with all that it forced. Call this while those literals are still on the trail.
    pub fn backtrack_to(&mut self, level: usize, trail: &Trail) {
        let kept = trail.lits_up_to(level).len();
        if self.propagated <= kept {
            return;
        }
        for &lit in &trail.lits()[kept..self.propagated] {
            for &set in self.occurrences.of(lit) {
                self.counters[set as usize] -= 1;
            }
            for &set in self.occurrences.of(!lit) {
                self.counters[set as usize] += 1;
            }
        }
        self.propagated = kept;
    }
}

/// Rule 1: makes every member false but `true_member`. A second true member is a conflict.
#[inline]
fn falsify_others(members: &[Lit], true_member: Lit, trail: &mut Trail) -> Result<(), Conflict> {
    // A binary reason names the clause's other literal. The count includes `true_member`.
    let true_count = trail.falsify_free(members, Reason::Binary(!true_member));
    if true_count > 1 {
        for &other in members {
            if other != true_member && trail.is_true(other) {
                return Err(Conflict::Binary([!other, !true_member]));
            }
        }
    }
    Ok(())
}

/// Rule 2: makes the last member true. The counter lags behind the end of the trail, so that member
/// may be true already, or false, which is a conflict.
fn force_last_member(set: SetId, members: &mut [Lit], trail: &mut Trail) -> Result<(), Conflict> {
    let Some(last) = members.iter().position(|&lit| !trail.is_false(lit)) else {
        return Err(Conflict::Set(set));
    };
    if trail.is_free(members[last]) {
        // A reason starts with the literal that it forced.
        members.swap(0, last);
        trail.assign(members[0], Reason::Set(set));
    }
    Ok(())
}

/// *Occurrence lists*: for each literal, the sets that it is in. The lists lie end to end in one
/// vector, in the order of [`Lit::code`], which numbers the literals a, ¬a, b, ¬b and so on from 0.
/// For set 0 = {a, b} and set 1 = {a, ¬b}:
///
/// ```text
/// literal     a      ¬a   b    ¬b
/// starts    [ 0      2    2    3    4 ]
/// sets      [ 0  1 |    | 0  | 1  ]
/// ```
struct Occurrences {
    /// Where each literal's list starts, and then where the last list ends.
    starts: Vec<u32>,
    sets: Vec<SetId>,
}

impl Occurrences {
    /// This is a counting sort of the members by literal.
    fn new(sets: &Sets) -> Self {
        let mut starts = vec![0; 2 * sets.var_count() + 1];
        for set in sets.iter() {
            for lit in set.members {
                starts[lit.code()] += 1;
            }
        }
        // A running total turns each list's length into its end.
        let mut total = 0;
        for entry in &mut starts {
            total += *entry;
            *entry = total;
        }
        // Filling each list from the back turns its end into its start.
        let mut lists = vec![0; total as usize];
        for set in (0..sets.len() as SetId).rev() {
            for lit in sets.members(set) {
                starts[lit.code()] -= 1;
                lists[starts[lit.code()] as usize] = set;
            }
        }
        Self {
            starts,
            sets: lists,
        }
    }

    /// The table ends at the highest variable of any set. A literal beyond that is in no set.
    #[inline]
    fn of(&self, lit: Lit) -> &[SetId] {
        match self.starts.get(lit.code()..lit.code() + 2) {
            Some(&[start, end]) => &self.sets[start as usize..end as usize],
            _ => &[],
        }
    }
}
