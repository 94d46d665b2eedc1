//! DPLL: backtracking on clauses (Davis, Logemann and Loveland, 1962).
//!
//! Propagate; guess a literal; on a conflict, take back the last guess and assert its opposite. Set
//! this beside `backtrack/mrv.rs`: it is the same loop, with unit propagation in place of singles.
//! What it lacks against varisat is memory. It meets the same conflict again in every branch.

use super::branching::Branching;
use super::incremental::{IncrementalSolver, with_unit_clauses};
use crate::base::error::Error;
use crate::base::search::{Counters, GaveUp, Meter, Observer, Silent};
use crate::sat::cnf::{ClauseSink, Conflict, Formula, Lit, Model, Propagator};

/// Clauses are named by their position in the formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Guess(Lit),
    Forced(Lit, usize),
    Conflict(Conflict),
    /// This guess is taken back, with all that followed it, and its opposite is set.
    Flip(Lit),
}

pub fn solve(
    formula: &Formula,
    branching: Branching,
    meter: &mut Meter,
    observer: &mut impl Observer<Step>,
) -> Result<Option<Model>, GaveUp> {
    // Clauses without a negation are the choices to be made: "this cell has one of these digits".
    let mut choices = Vec::new();
    for clause in formula.clauses() {
        if clause.iter().all(|lit| lit.is_positive()) {
            choices.push(clause);
        }
    }
    let (mut propagator, mut state) = Propagator::start(formula, meter.alarm())?;
    // Each guess in force, after the length that the trail had before it.
    let mut guesses: Vec<(usize, Lit)> = Vec::new();
    // How much of the trail has been counted, and shown to the observer.
    let mut seen = 0;
    loop {
        observer.check()?;
        let mut propagations = 0;
        for &(lit, reason) in &propagator.trail()[seen..] {
            if let Some(clause) = reason {
                observer.see(|| Step::Forced(lit, clause));
                propagations += 1;
            }
        }
        meter.count(Counters {
            guesses: Some(0),
            conflicts: Some(state.is_err().into()),
            propagations: Some(propagations),
            nodes: None,
        });

        let next = if let Err(conflict) = state {
            observer.see(|| Step::Conflict(conflict));
            let Some((length, guess)) = guesses.pop() else {
                return Ok(None);
            };
            observer.see(|| Step::Flip(guess));
            propagator.undo_to(length);
            !guess
        } else {
            let Some(guess) = branching.choose(formula, &choices, &propagator) else {
                return Ok(Some(propagator.model()));
            };
            meter.step()?;
            // Choosing a guess may read the whole formula.
            meter.work(formula.len())?;
            meter.count(Counters {
                guesses: Some(1),
                ..Counters::default()
            });
            observer.see(|| Step::Guess(guess));
            guesses.push((propagator.trail().len(), guess));
            guess
        };
        seen = propagator.trail().len();
        state = propagator.assume(next);
    }
}

/// DPLL learns nothing, so it starts afresh for each question.
pub struct Dpll {
    pub formula: Formula,
    pub branching: Branching,
}

impl IncrementalSolver for Dpll {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
    }

    fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Option<Model>, Error> {
        meter.alarm().check()?;
        let formula = with_unit_clauses(&self.formula, assumptions);
        Ok(solve(&formula, self.branching, meter, &mut Silent)?)
    }
}
