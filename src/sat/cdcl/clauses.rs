//! The clause database, and unit propagation over all of it.
//!
//! When all of a clause's literals are false but one, which is *free* (it has no value yet), the
//! clause *forces* that one to be true, and is its *reason*. *Unit propagation* sets forced
//! literals until there are no more, or until a clause is wholly false, which is a *conflict*. From
//! a conflict the solver *learns* a new clause, which keeps it from making the same mistake again.
//!
//! The *trail* lists the true literals in the order that they were set. A literal's *level* is the
//! number of guesses in force once it is set, so level 0 holds what needs no guess.
//!
//! Each kind of constraint is kept in the form that propagates fastest:
//!
//! | constraint | kept as | looked at when |
//! |---|---|---|
//! | unit clause | a literal on the trail, at level 0 | never |
//! | binary clause, a ∨ b | b in a's list of *partners*, and a in b's | a or b becomes false |
//! | long clause | a slice of one big vector, the *arena* | a watched literal becomes false |
//! | set | its members | a member gets a value |
//!
//! A *long* clause has three literals or more. It can force nothing while two of them are not
//! false, so only two are *watched* (see `watches.rs`). A *set* says that at most one of its
//! literals is true, or that exactly one is (see `sets.rs`).

use super::arena::{Arena, ClauseRef};
use super::problem::Sets;
use super::sets::SetPropagator;
use super::step::Step;
use super::trail::{Conflict, Reason, Trail};
use super::watches::Watches;
use crate::base::search::Observer;
use crate::sat::cnf::{Formula, Lit};

/// The formula has no model.
pub struct Refuted;

/// A learned clause that may be deleted.
pub struct Deletable {
    pub clause: ClauseRef,
    /// How often conflicts have used it, with old uses counting for less.
    pub uses: f32,
}

pub struct Clauses {
    /// For each literal, the other literal of every binary clause that has it. The index is
    /// [`Lit::code`], which numbers the literals a, ¬a, b, ¬b and so on from 0.
    partners: Vec<Vec<Lit>>,
    arena: Arena,
    watches: Watches,
    pub sets: SetPropagator,
    /// The learned clauses in the arena, oldest first.
    deletable: Vec<Deletable>,
}

impl Clauses {
    /// Takes the sets, and reserves room for the formula's binary clauses. It adds no clause.
    pub fn with_room_for(formula: &Formula, sets: Sets, var_count: usize) -> Self {
        let mut partner_counts = vec![0_u32; 2 * var_count];
        for clause in formula.clauses() {
            if let [a, b] = *clause {
                partner_counts[a.code()] += 1;
                partner_counts[b.code()] += 1;
            }
        }
        let partners = partner_counts
            .into_iter()
            .map(|count| Vec::with_capacity(count as usize))
            .collect();
        Self {
            partners,
            arena: Arena::default(),
            watches: Watches::new(var_count),
            sets: SetPropagator::new(sets),
            deletable: Vec::new(),
        }
    }

    /// Makes room for this many variables in all.
    pub fn grow(&mut self, var_count: usize) {
        self.partners.resize(2 * var_count, Vec::new());
        self.watches.grow(var_count);
    }

    /// Propagates the trail until nothing more is forced, or a clause is false.
    ///
    /// "At most one" and binary clauses are cheap and give short reasons, so they run ahead: they see
    /// the whole trail before the long clauses see one more literal of it. So there are two
    /// positions on the trail. `self.sets.propagated()` is the next literal for those that run ahead,
    /// and `self.sets.propagate` advances it. `trail.propagated` is the next for the long clauses.
    ///
    /// A set's "at least one" is a long reason too, and waits its turn with the long clauses. That
    /// saves about a seventh of the conflicts on hard puzzles.
    pub fn propagate(
        &mut self,
        trail: &mut Trail,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Conflict> {
        loop {
            while let Some(&lit) = trail.lits().get(self.sets.propagated()) {
                let length_before = trail.lits().len();
                let by_sets = self.sets.propagate(lit, trail);
                self.show_forced(length_before, trail, observer);
                by_sets?;
                self.propagate_binary(!lit, trail, observer)?;
            }
            let Some(&lit) = trail.lits().get(trail.propagated) else {
                return Ok(());
            };
            trail.propagated += 1;
            let length_before = trail.lits().len();
            let by_sets = self.sets.force_last_members(!lit, trail);
            self.show_forced(length_before, trail, observer);
            by_sets?;
            if self.watches.is_watched(!lit) {
                self.watches
                    .propagate(!lit, &mut self.arena, trail, observer)?;
            }
        }
    }

    /// Shows an observer each forced literal from this position of the trail on.
    #[inline(always)]
    pub fn show_forced(&self, start: usize, trail: &Trail, observer: &mut impl Observer<Step>) {
        if !observer.is_watching() {
            return;
        }
        for &lit in &trail.lits()[start..] {
            // A literal without a reason is a decision, and is skipped. But at level 0 it comes
            // from a unit clause, which is a clause of one literal.
            if trail.reason(lit.var()) != Reason::None || trail.level() == 0 {
                observer.see(|| Step::Forced(self.reason_clause(lit, trail)));
            }
        }
    }

    /// Makes true the partners of a literal that has just become false.
    #[inline]
    fn propagate_binary(
        &self,
        falsified: Lit,
        trail: &mut Trail,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Conflict> {
        for &partner in &self.partners[falsified.code()] {
            if trail.is_free(partner) {
                trail.assign(partner, Reason::Binary(falsified));
                observer.see(|| Step::Forced(vec![partner, falsified]));
            } else if trail.is_false(partner) {
                return Err(Conflict::Binary([partner, falsified]));
            }
        }
        Ok(())
    }

    /// Adds a clause of the formula. The trail must be at level 0.
    #[inline]
    pub fn add_original(
        &mut self,
        clause: &[Lit],
        trail: &mut Trail,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Refuted> {
        // Most clauses are binary, and need no simplifying.
        if let [a, b] = *clause
            && a.var() != b.var()
            && trail.is_free(a)
            && trail.is_free(b)
        {
            observer.see(|| Step::Load(Some(clause.to_vec())));
            self.attach(clause);
            return Ok(());
        }
        let kept = simplified(clause, trail);
        observer.see(|| Step::Load(kept.clone()));
        let Some(lits) = kept else {
            return Ok(());
        };
        match lits[..] {
            [] => return Err(Refuted),
            [unit] => trail.assign(unit, Reason::None),
            _ => _ = self.attach(&lits),
        }
        Ok(())
    }

    /// Adds a learned clause of two literals or more, and returns it as the reason for its first.
    ///
    /// The first two literals will be watched. The second must be of the highest level among the
    /// rest, so that backtracking never frees another of them and leaves it false. A binary clause
    /// is never deleted.
    pub fn add_learned(&mut self, lits: &[Lit]) -> Reason {
        let reason = self.attach(lits);
        if let Reason::Long(clause) = reason {
            self.deletable.push(Deletable { clause, uses: 1.0 });
        }
        reason
    }

    /// Stores a clause only as the reason for its first literal, for when learning is turned off.
    /// It is not watched, so it will never force anything again.
    pub fn add_as_reason_only(&mut self, lits: &[Lit]) -> Reason {
        let clause = self.arena.push(lits);
        self.deletable.push(Deletable { clause, uses: 0.0 });
        Reason::Long(clause)
    }

    /// Makes a clause of two literals or more take part in propagation. Returns the reason that it
    /// would give for its first literal.
    #[inline]
    fn attach(&mut self, lits: &[Lit]) -> Reason {
        if let [a, b] = *lits {
            self.partners[a.code()].push(b);
            self.partners[b.code()].push(a);
            return Reason::Binary(b);
        }
        let clause = self.arena.push(lits);
        self.watches.attach(clause, lits[0], lits[1]);
        Reason::Long(clause)
    }

    #[inline]
    pub fn get(&self, clause: ClauseRef) -> &[Lit] {
        self.arena.get(clause)
    }

    /// The literals of a conflict, which are all false. An exactly-one set, as a conflict or as a
    /// reason, stands for the clause "at least one member is true".
    pub fn conflict_clause<'a>(&'a self, conflict: &'a Conflict) -> &'a [Lit] {
        match conflict {
            Conflict::Binary(lits) => lits,
            Conflict::Long(clause) => self.get(*clause),
            Conflict::Set(set) => self.sets.sets().members(*set),
        }
    }

    /// The false literals of a reason, which are all but the one that it forced.
    #[inline]
    pub fn antecedents<'a>(&'a self, reason: &'a Reason) -> &'a [Lit] {
        match reason {
            Reason::None => &[],
            Reason::Binary(other) => std::slice::from_ref(other),
            Reason::Long(clause) => &self.get(*clause)[1..],
            Reason::Set(set) => &self.sets.sets().members(*set)[1..],
        }
    }

    /// The clause that forced a true literal, starting with that literal.
    pub fn reason_clause(&self, lit: Lit, trail: &Trail) -> Vec<Lit> {
        let mut clause = vec![lit];
        clause.extend(self.antecedents(&trail.reason(lit.var())));
        clause
    }

    pub fn deletable(&self) -> &[Deletable] {
        &self.deletable
    }

    /// Takes note that the analysis of a conflict has used a long clause, which may be one of the
    /// formula's own.
    #[inline]
    pub fn count_use(&mut self, clause: ClauseRef) {
        // The formula's own clauses mostly come before all the learned ones, which spares the search.
        if self
            .deletable
            .first()
            .is_some_and(|oldest| oldest.clause <= clause)
            && let Ok(position) = self
                .deletable
                .binary_search_by_key(&clause, |learned| learned.clause)
        {
            self.deletable[position].uses += 1.0;
        }
    }

    pub fn halve_uses(&mut self) {
        for learned in &mut self.deletable {
            learned.uses /= 2.0;
        }
    }

    /// Deletes some learned clauses. The others move up in the arena to close the gaps, so every
    /// reference to them is updated. The deleted ones must be sorted, and none may be the reason
    /// for a literal on the trail.
    pub fn delete(&mut self, deleted: &[ClauseRef], trail: &mut Trail) {
        let relocation = self.arena.delete(deleted);
        self.watches.relocate(&relocation);
        for Deletable { clause, uses } in std::mem::take(&mut self.deletable) {
            if let Some(clause) = relocation.follow(clause) {
                self.deletable.push(Deletable { clause, uses });
            }
        }
        for position in 0..trail.lits().len() {
            let var = trail.lits()[position].var();
            if let Reason::Long(clause) = trail.reason(var) {
                let moved = relocation.follow(clause).expect("a reason is not deleted");
                trail.change_reason(var, Reason::Long(moved));
            }
        }
    }
}

/// A clause without its false and its repeated literals, or `None` if it is sure to be true.
fn simplified(clause: &[Lit], trail: &Trail) -> Option<Vec<Lit>> {
    if clause.iter().any(|&lit| trail.is_true(lit)) {
        return None;
    }
    let mut lits = clause.to_vec();
    lits.retain(|&lit| trail.is_free(lit));
    lits.sort_unstable();
    lits.dedup();
    // Sorting has put each literal next to its negation.
    let is_tautology = lits.windows(2).any(|pair| pair[0] == !pair[1]);
    (!is_tautology).then_some(lits)
}
