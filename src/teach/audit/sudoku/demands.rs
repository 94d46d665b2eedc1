//! The clauses that a formula must entail, if it is to keep a primitive. We call them the
//! primitive's *demands*. A *primitive* is one of the four simple kinds of rule into which every
//! cage and constraint is translated: a domain, a pair, a sum or an automaton.
//!
//! A domain or a pair is a few clauses, one for each digit or pair of digits that it forbids. A sum
//! or an automaton has no such short list. So we encode its *negation*: a new literal v, which can
//! be true exactly when the primitive is violated. The one demand is then ¬v. Each definition is
//! written in one direction only (v → …), so it takes no model away from the formula.
//!
//! # Example
//!
//! A cage says that the cells a and b add up to 3, so they must hold 1 and 2. Write a₁ for "a holds
//! 1", and m₁ for "1 is missing from the cage". The definitions that matter are
//!
//! ```text
//! m₁ → ¬a₁     m₁ → ¬b₁     m₂ → ¬a₂     m₂ → ¬b₂     v → m₁ ∨ m₂
//! ```
//!
//! If the formula has a model with a = 1 and b = 3, then m₂ and v can be true in it, and so ¬v is
//! not entailed. If all its models put 1 and 2 in the cage, v is always false.

use std::collections::BTreeMap;

use super::literals::holds;
use crate::backtrack::candidates::{Sum, combinations};
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Automaton, Cell, Diagram, Digit, DigitSet, Linear, Predicate, Rules};
use crate::sat::cnf::{ClauseSink, Formula, FreshVars, Lit};

/// The variables that all of a puzzle's demands may take, which is about a gigabyte.
const MOST_VARIABLES: usize = 3_000_000;

/// Writes the demands of one puzzle's primitives.
pub struct Demands<'a> {
    rules: &'a Rules,
    fresh: FreshVars,
    /// How many variables may be in use, with the formula's own.
    variable_limit: usize,
    /// Takes the definitions of the new literals.
    definitions: &'a mut Formula,
    alarm: &'a Alarm,
}

impl<'a> Demands<'a> {
    pub fn new(
        rules: &'a Rules,
        fresh: FreshVars,
        definitions: &'a mut Formula,
        alarm: &'a Alarm,
    ) -> Self {
        Self {
            rules,
            variable_limit: fresh.used() + MOST_VARIABLES,
            fresh,
            definitions,
            alarm,
        }
    }

    /// Returns clauses that state the primitive, provided that no group repeats a digit. It gives
    /// up as `Stuck` if their definitions would be too large.
    pub fn of(&mut self, predicate: &Predicate) -> Result<Formula, GaveUp> {
        let side = self.rules.side();
        let all_digits = DigitSet::all(side);
        let mut demands = Formula::default();
        match predicate {
            &Predicate::Domain(cell, allowed) => {
                for digit in (all_digits - allowed).iter() {
                    demands.add_clause(&[!holds(side, cell, digit)]);
                }
            }
            Predicate::Pair(pair) => {
                let [first, second] = pair.cells;
                for digit in all_digits.iter() {
                    let first_has_digit = holds(side, first, digit);
                    for forbidden in (all_digits - pair.partners(0, digit)).iter() {
                        demands.add_clause(&[!first_has_digit, !holds(side, second, forbidden)]);
                    }
                }
            }
            // A sum of no cells is 0, so any other total is a contradiction.
            Predicate::Linear(Linear { terms, total }) if terms.is_empty() => {
                if *total != 0 {
                    demands.add_clause(&[]);
                }
            }
            Predicate::Linear(linear) => demands.add_clause(&[!self.sum_is_wrong(linear)?]),
            Predicate::Diagram(Diagram { cells, automaton }) => {
                let next = |position, state, digit| automaton.next(position, state, digit);
                let is_violated = self.automaton_rejects(cells, Automaton::START.into(), &next)?;
                demands.add_clause(&[!is_violated]);
            }
        }
        Ok(demands)
    }

    /// Returns a literal that can be true only if the sum is wrong. A sum of different digits is
    /// stated by its combinations, if they can be listed. Any other is an automaton whose state is
    /// the running total.
    fn sum_is_wrong(&mut self, linear: &Linear) -> Result<Lit, GaveUp> {
        let all_digits = DigitSet::all(self.rules.side());
        let cells = Vec::from_iter(linear.cells());
        if let Some(sum) = Sum::of(linear, self.rules)
            && let Some(combinations) = combinations(cells.len(), sum.total, all_digits)
        {
            return Ok(self.holds_no_combination(&cells, &combinations));
        }
        self.automaton_rejects(&cells, 0, &linear.running_totals(|_| all_digits))
    }

    /// Returns a literal that can be true only if each combination has a digit that the cells lack.
    fn holds_no_combination(&mut self, cells: &[Cell], combinations: &[DigitSet]) -> Lit {
        let side = self.rules.side();
        let is_missing = self.fresh.lits(side);
        for digit in Digit::all(side) {
            for &cell in cells {
                self.only_if(is_missing[digit.index()], !holds(side, cell, digit));
            }
        }
        let is_violated = self.fresh.lit();
        for combination in combinations {
            let some_digit_is_missing = combination.iter().map(|digit| is_missing[digit.index()]);
            let mut clause = Vec::from_iter(some_digit_is_missing);
            clause.push(!is_violated);
            self.definitions.add_clause(&clause);
        }
        is_violated
    }

    /// Returns a literal that can be true only if the cells' digits lead the automaton to a state
    /// that has no move for the next digit.
    ///
    /// Each state at each position gets a literal "it is reached", and each digit from there a
    /// literal "this step is taken". A step is taken only if its state is reached and the cell
    /// holds its digit. A state is reached only if some step into it is taken.
    fn automaton_rejects(
        &mut self,
        cells: &[Cell],
        start: i64,
        next: &dyn Fn(usize, i64, Digit) -> Option<i64>,
    ) -> Result<Lit, GaveUp> {
        let side = self.rules.side();
        let mut illegal_steps = Vec::new();
        let mut layer = vec![(start, self.fresh.lit())];
        for (position, &cell) in cells.iter().enumerate() {
            let mut steps_into = BTreeMap::<i64, Vec<Lit>>::new();
            for (state, is_reached) in std::mem::take(&mut layer) {
                self.alarm.work(side)?;
                if self.fresh.used() > self.variable_limit {
                    return Err(GaveUp::Stuck);
                }
                for digit in Digit::all(side) {
                    let is_taken = self.fresh.lit();
                    self.only_if(is_taken, is_reached);
                    self.only_if(is_taken, holds(side, cell, digit));
                    match next(position, state, digit) {
                        Some(next_state) => {
                            steps_into.entry(next_state).or_default().push(is_taken)
                        }
                        None => illegal_steps.push(is_taken),
                    }
                }
            }
            for (state, steps) in steps_into {
                layer.push((state, self.only_if_any(&steps)));
            }
        }
        Ok(self.only_if_any(&illegal_steps))
    }

    /// States that `lit` can be true only if `condition` is.
    fn only_if(&mut self, lit: Lit, condition: Lit) {
        self.definitions.add_clause(&[!lit, condition]);
    }

    /// Returns a new literal that can be true only if one of `lits` is.
    fn only_if_any(&mut self, lits: &[Lit]) -> Lit {
        let lit = self.fresh.lit();
        self.definitions.add_clause(&[lits, &[!lit]].concat());
        lit
    }
}
