//! What a formula must imply, if it is to keep a primitive.
//!
//! A domain or a pair is a few clauses. A sum or a diagram has no short list of those, so it gets a new
//! literal that can be true only if it is broken, and the formula must imply that that literal is false.

use std::collections::BTreeMap;

use super::submission::Submission;
use crate::candidates::{Sum, combinations};
use crate::cnf::{ClauseSink, FreshVars, Lit};
use crate::puzzle::{Automaton, Cell, Diagram, Digit, DigitSet, Linear, Rules, Says};
use crate::sat::Oracle;
use crate::search::{Alarm, GaveUp};

/// The variables that all of a puzzle's demands may take, which is about a gigabyte.
const MOST_VARIABLES: usize = 3_000_000;

pub struct Demands<'a> {
    pub submission: &'a Submission<'a>,
    pub rules: &'a Rules,
    pub fresh: FreshVars,
    /// Takes the definitions of the new literals.
    pub oracle: &'a mut Oracle,
    pub alarm: &'a Alarm,
}

impl Demands<'_> {
    pub fn of(&mut self, says: &Says) -> Result<Vec<Vec<Lit>>, GaveUp> {
        let (submission, all) = (self.submission, DigitSet::all(self.submission.side));
        let is_broken = match says {
            &Says::Domain(cell, digits) => {
                return Ok((all - digits).iter().map(|digit| vec![!submission.holds(cell, digit)]).collect());
            }
            Says::Pair(pair) => {
                let forbidden =
                    all.iter().flat_map(|a| (all - pair.partners(0, a)).iter().map(move |b| [a, b]));
                let not_both = |digits: [Digit; 2]| {
                    Vec::from_iter((0..2).map(|end| !submission.holds(pair.cells[end], digits[end])))
                };
                return Ok(forbidden.map(not_both).collect());
            }
            Says::Linear(Linear { terms, total }) if terms.is_empty() => {
                return Ok(Vec::from_iter((*total != 0).then(Vec::new)));
            }
            Says::Linear(linear) => {
                let cells = Vec::from_iter(linear.cells());
                match Sum::of(linear, self.rules).and_then(|sum| combinations(cells.len(), sum.total, all)) {
                    Some(combinations) => self.holds_none(&cells, &combinations),
                    None => self.strays(&cells, 0, &linear.running_totals(|_| all))?,
                }
            }
            Says::Diagram(Diagram { cells, automaton }) => {
                self.strays(cells, Automaton::START.into(), &|position, state, digit| {
                    automaton.next(position, state, digit)
                })?
            }
        };
        Ok(vec![vec![!is_broken]])
    }

    /// A literal that can be true only if the cells hold none of these sets of digits.
    fn holds_none(&mut self, cells: &[Cell], combinations: &[DigitSet]) -> Lit {
        let (is_broken, is_absent) = (self.fresh.lit(), self.fresh.lits(self.submission.side));
        for (digit, &is_absent) in Digit::all(self.submission.side).zip(&is_absent) {
            cells
                .iter()
                .for_each(|&cell| self.oracle.add_clause(&[!is_absent, !self.submission.holds(cell, digit)]));
        }
        for combination in combinations {
            self.oracle.add_clause(&Vec::from_iter(
                combination.iter().map(|digit| is_absent[digit.index()]).chain([!is_broken]),
            ));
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
        let (is_broken, mut ways_to_stray) = (self.fresh.lit(), Vec::new());
        let mut states = vec![(start, self.fresh.lit())];
        for (position, &cell) in cells.iter().enumerate() {
            let mut ways_into = BTreeMap::<i64, Vec<Lit>>::new();
            for (state, is_reached) in states {
                self.alarm.check()?;
                if self.fresh.used() > self.submission.var_count + MOST_VARIABLES {
                    return Err(GaveUp::Steps);
                }
                for digit in Digit::all(self.submission.side) {
                    let is_taken = self.fresh.lit();
                    self.oracle.add_clause(&[!is_taken, is_reached]);
                    self.oracle.add_clause(&[!is_taken, self.submission.holds(cell, digit)]);
                    next(position, state, digit)
                        .map_or(&mut ways_to_stray, |to| ways_into.entry(to).or_default())
                        .push(is_taken);
                }
            }
            states = Vec::new();
            for (state, ways) in ways_into {
                let is_reached = self.fresh.lit();
                self.oracle.add_clause(&[&ways[..], &[!is_reached]].concat());
                states.push((state, is_reached));
            }
        }
        self.oracle.add_clause(&[&ways_to_stray[..], &[!is_broken]].concat());
        Ok(is_broken)
    }
}
