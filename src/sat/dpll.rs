//! DPLL: backtracking on clauses (Davis, Logemann and Loveland, 1962).
//!
//! Propagate; guess a literal; on a conflict, take back the last guess and assert its opposite. Set
//! this beside `direct/mrv.rs`: it is the same loop, with unit propagation in place of singles. What
//! it lacks against varisat is memory. It meets the same conflict again in every branch.

use super::Session;
use super::branching::Branching;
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
    let choices: Vec<&[Lit]> = formula
        .clauses()
        .filter(|clause| clause.iter().all(|lit| lit.is_positive()))
        .collect();
    let (mut propagator, mut state) = Propagator::start(formula, meter.alarm())?;
    let mut guesses: Vec<(usize, Lit)> = Vec::new();
    let mut seen = 0;
    loop {
        observer.check()?;
        let mut propagations = 0;
        for (lit, clause) in propagator.trail()[seen..]
            .iter()
            .filter_map(|&(lit, reason)| Some((lit, reason?)))
        {
            observer.see(|| Step::Forced(lit, clause));
            propagations += 1;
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
            // A guess reads the whole formula, so the clock cannot wait for many.
            meter.alarm().check()?;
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

/// Starts afresh after each added clause.
pub struct Dpll(pub Formula, pub Branching);

impl Session for Dpll {
    fn solve(&mut self, meter: &mut Meter) -> Result<Option<Model>, Error> {
        meter.alarm().check()?;
        Ok(solve(&self.0, self.1, meter, &mut Silent)?)
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.0.add_clause(clause);
    }
}
