//! What a formula must imply, if it is to keep a primitive.
//!
//! A domain or a pair is a few clauses. A sum or a diagram has no short list of those, so it gets a new
//! literal that can be true only if it is broken, and the formula must imply that that literal is false.

use std::collections::BTreeMap;

use super::submission::holds;
use crate::backtrack::candidates::{Sum, combinations};
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Automaton, Cell, Diagram, Digit, DigitSet, Linear, Predicate, Rules};
use crate::sat::cnf::{ClauseSink, Formula, FreshVars, Lit};

/// The variables that all of a puzzle's demands may take, which is about a gigabyte.
const MOST_VARIABLES: usize = 3_000_000;

pub struct Demands<'a> {
    rules: &'a Rules,
    fresh: FreshVars,
    last_allowed: usize,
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
            last_allowed: fresh.used() + MOST_VARIABLES,
            fresh,
            definitions,
            alarm,
        }
    }

    /// Clauses that say the primitive, given that the groups hold. It is `Stuck` if they would be too large.
    pub fn of(&mut self, predicate: &Predicate) -> Result<Formula, GaveUp> {
        let side = self.rules.side();
        let all = DigitSet::all(side);
        let is_broken = match predicate {
            &Predicate::Domain(cell, digits) => {
                return Ok((all - digits)
                    .iter()
                    .map(|digit| [!holds(side, cell, digit)])
                    .collect());
            }
            Predicate::Pair(pair) => {
                let [first, second] = pair.cells;
                let forbidden = all
                    .iter()
                    .flat_map(|a| (all - pair.partners(0, a)).iter().map(move |b| (a, b)));
                return Ok(forbidden
                    .map(|(a, b)| [!holds(side, first, a), !holds(side, second, b)])
                    .collect());
            }
            Predicate::Linear(Linear { terms, total }) if terms.is_empty() => {
                return Ok(Formula::from_iter((*total != 0).then(Vec::new)));
            }
            Predicate::Linear(linear) => {
                let cells = Vec::from_iter(linear.cells());
                match Sum::of(linear, self.rules)
                    .and_then(|sum| combinations(cells.len(), sum.total, all))
                {
                    Some(combinations) => self.holds_none(&cells, &combinations),
                    None => self.strays(&cells, 0, &linear.running_totals(|_| all))?,
                }
            }
            Predicate::Diagram(Diagram { cells, automaton }) => {
                let next = |position, state, digit| automaton.next(position, state, digit);
                self.strays(cells, Automaton::START.into(), &next)?
            }
        };
        Ok(Formula::from_iter([[!is_broken]]))
    }

    /// A literal that can be true only if the cells hold none of these sets of digits.
    fn holds_none(&mut self, cells: &[Cell], combinations: &[DigitSet]) -> Lit {
        let side = self.rules.side();
        let is_absent = self.fresh.lits(side);
        for (digit, &is_absent) in Digit::all(side).zip(&is_absent) {
            for &cell in cells {
                self.definitions
                    .add_clause(&[!is_absent, !holds(side, cell, digit)]);
            }
        }
        let is_broken = self.fresh.lit();
        for combination in combinations {
            let lacks_one = combination.iter().map(|digit| is_absent[digit.index()]);
            self.definitions
                .add_clause(&Vec::from_iter(lacks_one.chain([!is_broken])));
        }
        is_broken
    }

    /// A literal that can be true only if the cells' digits lead to a state from which the next has no move.
    fn strays(
        &mut self,
        cells: &[Cell],
        start: i64,
        next: &dyn Fn(usize, i64, Digit) -> Option<i64>,
    ) -> Result<Lit, GaveUp> {
        let side = self.rules.side();
        let mut ways_to_stray = Vec::new();
        let mut states = vec![(start, self.fresh.lit())];
        for (position, &cell) in cells.iter().enumerate() {
            let mut ways_into = BTreeMap::<i64, Vec<Lit>>::new();
            for (state, is_reached) in states {
                self.alarm.check()?;
                if self.fresh.used() > self.last_allowed {
                    return Err(GaveUp::Stuck);
                }
                for digit in Digit::all(side) {
                    let is_taken = self.fresh.lit();
                    self.definitions.add_clause(&[!is_taken, is_reached]);
                    self.definitions
                        .add_clause(&[!is_taken, holds(side, cell, digit)]);
                    match next(position, state, digit) {
                        Some(to) => ways_into.entry(to).or_default().push(is_taken),
                        None => ways_to_stray.push(is_taken),
                    }
                }
            }
            states = ways_into
                .into_iter()
                .map(|(state, ways)| (state, self.only_if_any(&ways)))
                .collect();
        }
        Ok(self.only_if_any(&ways_to_stray))
    }

    fn only_if_any(&mut self, lits: &[Lit]) -> Lit {
        let lit = self.fresh.lit();
        self.definitions.add_clause(&[lits, &[!lit]].concat());
        lit
    }
}
