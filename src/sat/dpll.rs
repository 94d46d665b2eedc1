//! DPLL: backtracking on clauses (Davis, Logemann and Loveland, 1962).
//!
//! If all the literals of a clause but one are false, that one is forced to be true. Applying this
//! until nothing more is forced is *unit propagation*. A clause whose literals are all false is a
//! *conflict*. The *trail* lists the true literals in the order in which they were set, each with
//! its *reason*, which is the clause that forced it, if one did.
//!
//! DPLL propagates, guesses a literal, and propagates again. After a conflict it takes back the
//! last guess, with all that followed it on the trail, and sets the opposite literal. That is not a
//! guess, as the other value has failed. So a conflict with no guess to take back proves that the
//! formula is unsatisfiable. For (¬a ∨ b) ∧ (¬a ∨ ¬b) ∧ (a ∨ b):
//!
//! ```text
//! step                      trail
//! guess a                   a
//! ¬a ∨ b forces b           a, b
//! ¬a ∨ ¬b is a conflict     a, b
//! flip the guess            ¬a
//! a ∨ b forces b            ¬a, b     every variable has a value, so this is a solution
//! ```
//!
//! `backtrack/mrv.rs` runs the same loop on a Sudoku's cells. Modern solvers, such as varisat, also
//! *learn*: after each conflict they add a clause that rules out its cause. DPLL does not, so it
//! may meet the same conflict in many branches.

use super::branching::Branching;
use super::incremental::{IncrementalSolver, with_unit_clauses};
use crate::base::error::Error;
use crate::base::search::{Counters, GaveUp, Meter, Observer, Silent};
use crate::sat::cnf::{ClauseSink, Conflict, Formula, Lit, Model, PropagationStep, Propagator};

/// One step of the search. Clauses are named by their position in the formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Guess(Lit),
    Propagation(PropagationStep),
    Conflict(Conflict),
    /// This guess is taken back, with all that followed it, and its opposite is set.
    Flip(Lit),
}

/// Returns values that satisfy the formula, or `None` if it is unsatisfiable.
///
/// `branching` chooses the guesses, and `observer` is shown each step. `meter` counts the work, and
/// makes the search give up at its limit of time or of guesses.
pub fn solve(
    formula: &Formula,
    branching: Branching,
    meter: &mut Meter,
    observer: &mut impl Observer<Step>,
) -> Result<Option<Model>, GaveUp> {
    solve_guessing_first(&[], formula, branching, meter, observer)
}

/// As [`solve`], but the first guesses are these. One that has a value at its turn is passed over.
pub fn solve_guessing_first(
    first_guesses: &[Lit],
    formula: &Formula,
    branching: Branching,
    meter: &mut Meter,
    observer: &mut impl Observer<Step>,
) -> Result<Option<Model>, GaveUp> {
    let mut first_guesses = first_guesses.iter().copied();
    // Clauses without a negation are the choices to be made: "this cell has one of these digits".
    let mut choices = Vec::new();
    for clause in formula.clauses() {
        if clause.iter().all(|lit| lit.is_positive()) {
            choices.push(clause);
        }
    }
    // `propagated` is the result of the latest propagation, which is `Err` after a conflict.
    let (mut propagator, mut propagated) =
        Propagator::start_observed(formula, meter.alarm(), &mut Relay(observer))?;
    // For each guess in force, its position on the trail and its literal.
    let mut guesses: Vec<(usize, Lit)> = Vec::new();
    // How much of the trail has been counted.
    let mut counted = 0;
    loop {
        observer.check()?;
        let uncounted = propagator.trail()[counted..].iter();
        let propagations = uncounted.filter(|(_, reason)| reason.is_some()).count();
        meter.count(Counters {
            guesses: Some(0),
            conflicts: Some(propagated.is_err().into()),
            propagations: Some(propagations as u64),
            nodes: None,
        });

        let next = if let Err(conflict) = propagated {
            observer.see(|| Step::Conflict(conflict));
            let Some((position, guess)) = guesses.pop() else {
                return Ok(None);
            };
            observer.see(|| Step::Flip(guess));
            propagator.undo_to(position);
            !guess
        } else {
            let wanted = first_guesses.find(|&lit| propagator.value(lit).is_none());
            let Some(guess) = wanted.or_else(|| branching.choose(formula, &choices, &propagator))
            else {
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
        counted = propagator.trail().len();
        // An observer that wants no details, such as a proof, should not slow propagation down.
        propagated = if observer.is_watching() {
            propagator.assume_observed(next, &mut Relay(observer))
        } else {
            propagator.assume(next)
        };
    }
}

/// Passes the propagator's steps on to an observer of the search.
pub struct Relay<'a, O>(pub &'a mut O);

impl<O: Observer<Step>> Observer<PropagationStep> for Relay<'_, O> {
    fn see(&mut self, step: impl FnOnce() -> PropagationStep) {
        self.0.see(|| Step::Propagation(step()));
    }

    fn has_seen_enough(&self) -> bool {
        self.0.has_seen_enough()
    }
}

/// DPLL for a formula that is solved many times, with new clauses or with *assumptions*: literals
/// that must be true for one call only. It learns nothing, so each call starts afresh, on a copy of
/// the formula with a one-literal clause for each assumption.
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
