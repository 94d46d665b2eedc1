//! Unit propagation: when all but one of a clause's literals are false, the last must be true.
//!
//! A clause of two is kept as two implications. A longer one is looked at only when one of its two
//! *watched* literals becomes false, and then watches another if it can (Moskewicz and others,
//! "Chaff", 2001). Watches stay valid when assignments are undone, so undoing is cheap.

use super::{Formula, Lit, Model, Var};
use crate::base::search::{Alarm, GaveUp};

/// A clause that has become false, by its position in the formula. An assumption that was false
/// already has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Conflict(pub Option<usize>);

pub(crate) struct Propagator {
    /// By literal.
    values: Vec<Option<bool>>,
    /// The true literals in the order that they were set, each with the clause that forced it.
    trail: Vec<(Lit, Option<usize>)>,
    /// By literal: what its being true implies, and through which clause.
    implications: Vec<Vec<(Lit, u32)>>,
    /// By literal: the long clauses that watch it.
    watchers: Vec<Vec<u32>>,
    /// Each with its position in the formula. The first two literals are the watched ones.
    long_clauses: Vec<(Vec<Lit>, usize)>,
}

impl Propagator {
    /// Propagates the formula's own unit clauses; a conflict is `None`. No clause may repeat a literal.
    pub fn before(alarm: &Alarm, formula: &Formula) -> Result<Option<Self>, GaveUp> {
        Self::start(formula, alarm).map(|(propagator, result)| result.ok().map(|()| propagator))
    }

    /// As [`Self::before`], but keeps what was deduced before a conflict.
    pub fn start(formula: &Formula, alarm: &Alarm) -> Result<(Self, Result<(), Conflict>), GaveUp> {
        const CLAUSES_BETWEEN_CHECKS: usize = 1 << 16;
        let lits = 2 * formula.var_count();
        let mut this = Self {
            values: vec![None; lits],
            trail: Vec::with_capacity(lits / 2),
            implications: vec![Vec::new(); lits],
            watchers: vec![Vec::new(); lits],
            long_clauses: Vec::new(),
        };
        for (index, clause) in formula.clauses().enumerate() {
            if (index + 1).is_multiple_of(CLAUSES_BETWEEN_CHECKS) {
                alarm.check()?;
            }
            if let Err(conflict) = this.add(clause, index) {
                return Ok((this, Err(conflict)));
            }
        }
        let result = this.propagate(0);
        Ok((this, result))
    }

    fn add(&mut self, clause: &[Lit], index: usize) -> Result<(), Conflict> {
        match *clause {
            [] => return Err(Conflict(Some(index))),
            [lit] => self.set(lit, Some(index))?,
            [a, b] => {
                self.implications[(!a).code()].push((b, index as u32));
                self.implications[(!b).code()].push((a, index as u32));
            }
            [a, b, ..] => {
                for watched in [a, b] {
                    self.watchers[watched.code()].push(self.long_clauses.len() as u32);
                }
                self.long_clauses.push((clause.to_vec(), index));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.values.get(lit.code()).copied().flatten()
    }

    pub fn trail(&self) -> &[(Lit, Option<usize>)] {
        &self.trail
    }

    pub fn model(&self) -> Model {
        self.trail.iter().map(|&(lit, _)| lit).collect()
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        (0..self.values.len() / 2).map(Var::from_index)
    }

    /// Sets a literal and all that follows. After a conflict, undo before going on.
    pub fn assume(&mut self, lit: Lit) -> Result<(), Conflict> {
        if self.values.len() <= lit.code() {
            let lits = 2 * (lit.var().index() + 1);
            self.values.resize(lits, None);
            self.implications.resize(lits, Vec::new());
            self.watchers.resize(lits, Vec::new());
        }
        let start = self.trail.len();
        self.set(lit, None)?;
        self.propagate(start)
    }

    /// Goes back to when the trail had this length.
    pub fn undo_to(&mut self, length: usize) {
        for (lit, _) in self.trail.drain(length..) {
            (self.values[lit.code()], self.values[(!lit).code()]) = (None, None);
        }
    }

    /// Whether assuming all of these leads to a conflict. Changes nothing.
    pub fn refutes(&mut self, assumptions: impl IntoIterator<Item = Lit>) -> bool {
        let start = self.trail.len();
        let is_refuted = assumptions.into_iter().any(|lit| self.assume(lit).is_err());
        self.undo_to(start);
        is_refuted
    }

    /// The failed-literal rule: if a literal propagates to a conflict, it is false.
    pub fn probe(&mut self, lit: Lit) -> Result<(), Conflict> {
        if self.value(lit).is_none() && self.refutes([lit]) {
            self.assume(!lit)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn set(&mut self, lit: Lit, reason: Option<usize>) -> Result<(), Conflict> {
        match self.values[lit.code()] {
            Some(true) => {}
            Some(false) => return Err(Conflict(reason)),
            None => {
                (self.values[lit.code()], self.values[(!lit).code()]) = (Some(true), Some(false));
                self.trail.push((lit, reason));
            }
        }
        Ok(())
    }

    fn propagate(&mut self, mut next: usize) -> Result<(), Conflict> {
        while let Some(&(lit, _)) = self.trail.get(next) {
            next += 1;
            for i in 0..self.implications[lit.code()].len() {
                let (implied, clause) = self.implications[lit.code()][i];
                self.set(implied, Some(clause as usize))?;
            }
            self.visit_watchers(!lit)?;
        }
        Ok(())
    }

    fn visit_watchers(&mut self, falsified: Lit) -> Result<(), Conflict> {
        let mut i = 0;
        while let Some(&watcher) = self.watchers[falsified.code()].get(i) {
            let (clause, index) = &mut self.long_clauses[watcher as usize];
            if clause[0] == falsified {
                clause.swap(0, 1);
            }
            let (other, index) = (clause[0], *index);
            if self.values[other.code()] != Some(true)
                && let Some(spare) =
                    (2..clause.len()).find(|&k| self.values[clause[k].code()] != Some(false))
            {
                clause.swap(1, spare);
                self.watchers[clause[1].code()].push(watcher);
                self.watchers[falsified.code()].swap_remove(i);
            } else {
                self.set(other, Some(index))?;
                i += 1;
            }
        }
        Ok(())
    }
}
