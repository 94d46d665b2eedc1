//! A formula that is loaded for unit propagation, so that deductions can be tried on it.
//!
//! A conflict counts as deriving every literal, since a solver that reaches one need look no further.

use crate::base::search::{Alarm, GaveUp};
use crate::sat::cnf::{Formula, Lit, Propagator};

pub struct Trial<'a> {
    /// It is `None` if the formula's own unit clauses lead to a conflict.
    propagator: Option<Propagator>,
    /// The length of the propagator's trail without any assumption.
    root: usize,
    /// The present assumptions have led to a conflict.
    is_refuted: bool,
    alarm: &'a Alarm,
}

impl<'a> Trial<'a> {
    /// No clause may repeat a literal.
    pub fn new(formula: &Formula, alarm: &'a Alarm) -> Result<Self, GaveUp> {
        alarm.check()?;
        let propagator = Propagator::before(alarm, formula)?;
        let root = propagator.as_ref().map_or(0, |loaded| loaded.trail().len());
        Ok(Self {
            propagator,
            root,
            is_refuted: false,
            alarm,
        })
    }

    /// Adds an assumption, and propagates it.
    pub fn assume(&mut self, lit: Lit) -> Result<(), GaveUp> {
        // A rough count of the clauses that are visited for each literal that is set.
        const WORK_PER_LITERAL: usize = 16;
        let Some(propagator) = &mut self.propagator else {
            return Ok(());
        };
        let start = propagator.trail().len();
        self.is_refuted = self.is_refuted || propagator.assume(lit).is_err();
        let newly_set = propagator.trail().len() - start;
        self.alarm.work(1 + newly_set * WORK_PER_LITERAL)
    }

    pub fn assume_all(&mut self, lits: &[Lit]) -> Result<(), GaveUp> {
        lits.iter().try_for_each(|&lit| self.assume(lit))
    }

    /// Takes back every assumption.
    pub fn reset(&mut self) {
        self.is_refuted = false;
        if let Some(propagator) = &mut self.propagator {
            propagator.undo_to(self.root);
        }
    }

    pub fn has_conflict(&self) -> bool {
        self.propagator.is_none() || self.is_refuted
    }

    pub fn has_derived(&self, lit: Lit) -> bool {
        let is_true = |propagator: &Propagator| propagator.value(lit) == Some(true);
        self.has_conflict() || self.propagator.as_ref().is_some_and(is_true)
    }

    /// The literals that are true, in the order in which they were set, each with its reason.
    pub fn trail(&self) -> &[(Lit, Option<usize>)] {
        self.propagator.as_ref().map_or(&[], Propagator::trail)
    }

    /// Whether the premises alone lead to all of the conclusions.
    pub fn derives(&mut self, premises: &[Lit], conclusions: &[Lit]) -> Result<bool, GaveUp> {
        self.assume_all(premises)?;
        let follows = conclusions.iter().all(|&lit| self.has_derived(lit));
        self.reset();
        Ok(follows)
    }

    /// Whether the premises alone lead to a conflict.
    pub fn refutes(&mut self, premises: &[Lit]) -> Result<bool, GaveUp> {
        self.assume_all(premises)?;
        let is_refuted = self.has_conflict();
        self.reset();
        Ok(is_refuted)
    }
}
