//! Unit propagation: when all but one of a clause's literals are false, the last must be true.
//!
//! The caller *assumes* a literal, which makes it true, and the propagator sets every literal that
//! this forces. The *trail* lists the true literals in the order that they were set. Propagation
//! ends when nothing more is forced, or at a *conflict*: a clause whose literals are all false.
//!
//! This is the plain propagator, which the backtracking solver in `sat/dpll.rs` and the teaching
//! tools use. It never deletes a clause, and it names each by its position in the formula, so that
//! a deduction can be explained. `sat/cdcl/watches.rs` is the version that is tuned for speed.
//!
//! A clause of two literals, a ∨ b, is *binary*. It is kept as two implications, ¬a → b and ¬b → a.
//! A longer clause can force nothing while two of its literals are not false. So it picks two
//! *watched literals*, and is visited only when one of those becomes false. It then watches another
//! literal that is not false, if it has one. If not, it forces its other watched literal (Moskewicz
//! and others, "Chaff", 2001).
//!
//! **Invariant.** When propagation has ended without a conflict, a clause watches a false literal
//! only if its other watched literal is true. The true one was set by the same assumption as the
//! false one, or earlier, so it is never undone alone. Undoing assumptions therefore keeps the
//! invariant, and need not touch the watches.
//!
//! **Example.** Clause 0 is ¬a ∨ b, and clause 1 is ¬a ∨ ¬b ∨ c, which at first watches ¬a and ¬b.
//!
//! ```text
//! assume a       Clause 0 forces b.
//!                Clause 1 is visited, and watches c in place of ¬a.
//! propagate b    Clause 1 is visited, finds nothing to replace ¬b, and forces c.
//! ```
//!
//! The trail is then a (assumed), b (forced by clause 0) and c (forced by clause 1).

use super::{Formula, Lit, Model, Var};
use crate::base::search::{Alarm, GaveUp, Observer, Silent};

/// The position in the formula of a clause that has become false. It is `None` if the conflict is
/// that an assumption was false already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Conflict(pub Option<usize>);

/// What the propagator tells an observer. Each names a clause by its position in the formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PropagationStep {
    /// The clause is loaded, and will be visited when one of these two literals becomes false.
    Watch(usize, [Lit; 2]),
    /// The clause now watches these two. The second takes the place of the last, which is false.
    MoveWatch(usize, [Lit; 2], Lit),
    /// The clause forces this literal.
    Forced(usize, Lit),
}

pub(crate) struct Propagator {
    /// The value of each literal, or `None` if it has none yet. Tables of literals are indexed by
    /// [`Lit::code`], which numbers x₀, ¬x₀, x₁, ¬x₁ and so on from 0.
    values: Vec<Option<bool>>,
    /// The true literals in the order that they were set. Each comes with the position of the
    /// clause that forced it, or `None` if it was assumed.
    trail: Vec<(Lit, Option<usize>)>,
    /// For each literal, what follows by binary clauses when it is true.
    implications: Vec<Vec<Implication>>,
    /// For each literal, the clauses that watch it, as indices into `long_clauses`.
    watchers: Vec<Vec<u32>>,
    long_clauses: Vec<LongClause>,
}

#[derive(Clone, Copy)]
struct Implication {
    implied: Lit,
    /// The binary clause's position in the formula.
    position: u32,
}

struct LongClause {
    /// The first two are the watched ones.
    lits: Vec<Lit>,
    position: usize,
}

impl Propagator {
    /// Loads a formula and propagates its unit clauses, which are those of one literal. Returns
    /// `None` if that ends in a conflict. No clause may repeat a literal.
    ///
    /// Gives up if the alarm goes off first, which means that time has run out or that the search
    /// was cancelled.
    pub fn before(alarm: &Alarm, formula: &Formula) -> Result<Option<Self>, GaveUp> {
        let (propagator, propagation) = Self::start(formula, alarm)?;
        Ok(propagation.is_ok().then_some(propagator))
    }

    /// Does the same as [`Self::before`], but after a conflict it returns that conflict and the
    /// propagator, with all that was deduced on the way.
    pub fn start(formula: &Formula, alarm: &Alarm) -> Result<(Self, Result<(), Conflict>), GaveUp> {
        Self::start_observed(formula, alarm, &mut Silent)
    }

    /// As [`Self::start`], and shows each step to an observer.
    pub fn start_observed(
        formula: &Formula,
        alarm: &Alarm,
        observer: &mut impl Observer<PropagationStep>,
    ) -> Result<(Self, Result<(), Conflict>), GaveUp> {
        let var_count = formula.var_count();
        let mut propagator = Self {
            values: vec![None; 2 * var_count],
            trail: Vec::with_capacity(var_count),
            implications: vec![Vec::new(); 2 * var_count],
            watchers: vec![Vec::new(); 2 * var_count],
            long_clauses: Vec::new(),
        };
        for (position, clause) in formula.clauses().enumerate() {
            alarm.work(1)?;
            if let Err(conflict) = propagator.add(clause, position, observer) {
                return Ok((propagator, Err(conflict)));
            }
        }
        let propagation = propagator.propagate_from(0, observer);
        Ok((propagator, propagation))
    }

    fn add(
        &mut self,
        clause: &[Lit],
        position: usize,
        observer: &mut impl Observer<PropagationStep>,
    ) -> Result<(), Conflict> {
        if let [a, b, ..] = *clause {
            observer.see(|| PropagationStep::Watch(position, [a, b]));
        }
        match *clause {
            [] => return Err(Conflict(Some(position))),
            [lit] => self.set(lit, Some(position), observer)?,
            [a, b] => {
                let position = position as u32;
                self.implications[(!a).code()].push(Implication {
                    implied: b,
                    position,
                });
                self.implications[(!b).code()].push(Implication {
                    implied: a,
                    position,
                });
            }
            [a, b, ..] => {
                let index = self.long_clauses.len() as u32;
                self.watchers[a.code()].push(index);
                self.watchers[b.code()].push(index);
                let lits = clause.to_vec();
                self.long_clauses.push(LongClause { lits, position });
            }
        }
        Ok(())
    }

    /// Returns `None` if the literal is neither true nor false yet.
    #[inline]
    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.values.get(lit.code()).copied().flatten()
    }

    pub fn trail(&self) -> &[(Lit, Option<usize>)] {
        &self.trail
    }

    /// The values so far. They are sure to satisfy the formula once every variable has one, if
    /// there has been no conflict.
    pub fn model(&self) -> Model {
        self.trail.iter().map(|&(lit, _)| lit).collect()
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        (0..self.values.len() / 2).map(Var::from_index)
    }

    /// Makes a literal true, and propagates. Its variable may be new to the formula. After a
    /// conflict, the caller must undo the assumption before going on.
    pub fn assume(&mut self, lit: Lit) -> Result<(), Conflict> {
        self.assume_observed(lit, &mut Silent)
    }

    /// As [`Self::assume`], and shows each step that follows to an observer.
    pub fn assume_observed(
        &mut self,
        lit: Lit,
        observer: &mut impl Observer<PropagationStep>,
    ) -> Result<(), Conflict> {
        if self.values.len() <= lit.code() {
            let lit_count = 2 * (lit.var().index() + 1);
            self.values.resize(lit_count, None);
            self.implications.resize(lit_count, Vec::new());
            self.watchers.resize(lit_count, Vec::new());
        }
        let start = self.trail.len();
        self.set(lit, None, observer)?;
        self.propagate_from(start, observer)
    }

    /// Goes back to when the trail had this length. To keep the invariant, that must be a length
    /// that it had just before an assumption.
    pub fn undo_to(&mut self, length: usize) {
        for (lit, _) in self.trail.drain(length..) {
            self.values[lit.code()] = None;
            self.values[(!lit).code()] = None;
        }
    }

    /// Whether assuming all of these leads to a conflict. The trail is left as it was.
    pub fn refutes(&mut self, assumptions: impl IntoIterator<Item = Lit>) -> bool {
        let start = self.trail.len();
        let is_refuted = assumptions.into_iter().any(|lit| self.assume(lit).is_err());
        self.undo_to(start);
        is_refuted
    }

    /// Applies the failed-literal rule: if assuming a literal leads to a conflict, its negation is
    /// assumed in its place. Returns a conflict only if the negation leads to one too.
    pub fn probe(&mut self, lit: Lit) -> Result<(), Conflict> {
        if self.value(lit).is_none() && self.refutes([lit]) {
            self.assume(!lit)
        } else {
            Ok(())
        }
    }

    /// Makes a literal true. `reason` is the position of the clause that forces it. If the literal
    /// is false already, that clause is a conflict.
    #[inline]
    fn set(
        &mut self,
        lit: Lit,
        reason: Option<usize>,
        observer: &mut impl Observer<PropagationStep>,
    ) -> Result<(), Conflict> {
        match self.values[lit.code()] {
            Some(true) => {}
            Some(false) => return Err(Conflict(reason)),
            None => {
                self.values[lit.code()] = Some(true);
                self.values[(!lit).code()] = Some(false);
                self.trail.push((lit, reason));
                if let Some(position) = reason {
                    observer.see(|| PropagationStep::Forced(position, lit));
                }
            }
        }
        Ok(())
    }

    /// Propagates each literal from this position of the trail on, including those that it adds.
    fn propagate_from(
        &mut self,
        mut next: usize,
        observer: &mut impl Observer<PropagationStep>,
    ) -> Result<(), Conflict> {
        while let Some(&(lit, _)) = self.trail.get(next) {
            next += 1;
            for i in 0..self.implications[lit.code()].len() {
                let Implication { implied, position } = self.implications[lit.code()][i];
                self.set(implied, Some(position as usize), observer)?;
            }
            self.visit_watchers(!lit, observer)?;
        }
        Ok(())
    }

    /// Visits the clauses that watch a literal which has just become false.
    fn visit_watchers(
        &mut self,
        falsified: Lit,
        observer: &mut impl Observer<PropagationStep>,
    ) -> Result<(), Conflict> {
        let mut i = 0;
        while let Some(&watcher) = self.watchers[falsified.code()].get(i) {
            let LongClause { lits, position } = &mut self.long_clauses[watcher as usize];
            // Put the false literal second, so that the other watched one is first.
            if lits[0] == falsified {
                lits.swap(0, 1);
            }
            let other_watched = lits[0];
            let value = |lit: Lit| self.values[lit.code()];
            if value(other_watched) == Some(true) {
                i += 1;
            } else if let Some(k) = (2..lits.len()).find(|&k| value(lits[k]) != Some(false)) {
                lits.swap(1, k);
                self.watchers[lits[1].code()].push(watcher);
                self.watchers[falsified.code()].swap_remove(i);
                observer
                    .see(|| PropagationStep::MoveWatch(*position, [lits[0], lits[1]], falsified));
            } else {
                let reason = Some(*position);
                self.set(other_watched, reason, observer)?;
                i += 1;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_runs_as_documented() {
        let [a, b, c] = [0, 1, 2].map(|index| Var::from_index(index).lit(true));
        let formula = Formula::from_iter([vec![!a, b], vec![!a, !b, c]]);
        let mut propagator = Propagator::before(&Alarm::default(), &formula)
            .unwrap()
            .unwrap();
        assert_eq!(propagator.assume(a), Ok(()));
        assert_eq!(propagator.trail(), [(a, None), (b, Some(0)), (c, Some(1))]);
    }
}
