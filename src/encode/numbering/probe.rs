//! What a formula says of its cell variables, once its auxiliaries are out of the way.
//!
//! "Not both" is often said by way of auxiliaries, and after Tseitin's transformation everything is. Making one cell
//! variable true, and propagating, brings it out again.

use std::collections::HashSet;

use super::Numbering;
use crate::base::search::Alarm;
use crate::sat::cnf::auxiliaries::simplify;
use crate::sat::cnf::{ClauseSink, Formula, Lit, Propagator, Var};

const MOST_PROBED: usize = 60;

/// The variables are renumbered as dense, so each is three *places*: its number, less one, in base `side`.
pub struct Probes {
    side: usize,
    /// For some of the variables, each other one that it makes false.
    pub exclusions: Vec<[Var; 2]>,
    probed: usize,
    unit_clauses: HashSet<Lit>,
}

impl Probes {
    pub fn of(formula: &Formula, side: usize, family: Numbering) -> Self {
        let cell_vars = side.pow(3);
        let mut rules = Formula::default();
        let mut unit_clauses = HashSet::new();
        let (dense, var_count) = family.to_dense(side, formula);
        simplify(&dense, cell_vars, |_, clause| match *clause {
            [lit] if lit.var().index() < cell_vars => _ = unit_clauses.insert(lit),
            _ => rules.add_clause(clause),
        });
        drop(dense);
        let mut probes = Self {
            side,
            exclusions: Vec::new(),
            probed: 0,
            unit_clauses,
        };
        // Without auxiliaries, the clauses can be read as they are.
        if var_count > cell_vars {
            probes.probe(&rules);
        }
        probes
    }

    fn probe(&mut self, rules: &Formula) {
        let cell_vars = self.side.pow(3);
        let Ok(Some(mut propagator)) = Propagator::before(&Alarm::default(), rules) else {
            return;
        };
        let start = propagator.trail().len();
        for var in (0..cell_vars)
            .step_by(1 + cell_vars / MOST_PROBED)
            .map(Var::from_index)
        {
            self.probed += 1;
            if propagator.assume(var.lit(true)).is_ok() {
                let forced = propagator.trail()[start..].iter().map(|&(lit, _)| lit);
                let struck =
                    forced.filter(|lit| !lit.is_positive() && lit.var().index() < cell_vars);
                self.exclusions.extend(struck.map(|lit| [var, lit.var()]));
            }
            propagator.undo_to(start);
        }
    }

    /// The weight of each place.
    fn weights(&self) -> [usize; 3] {
        [1, self.side, self.side.pow(2)]
    }

    fn place(&self, var: Var, weight: usize) -> usize {
        var.index() / weight % self.side
    }

    /// How many exclusions are the rules', unless those are too few for a Sudoku.
    ///
    /// Whatever the order of the places, a Sudoku's variable excludes those that differ from it in just one. Even the
    /// minimal encoding has that for two of the three places.
    pub fn rules_found(&self) -> Option<usize> {
        let differs_in_one = |&&[a, b]: &&[Var; 2]| {
            self.weights()
                .into_iter()
                .filter(|&weight| self.place(a, weight) != self.place(b, weight))
                .count()
                == 1
        };
        let aligned = self.exclusions.iter().filter(differs_in_one).count();
        (2 * aligned > 3 * (self.side - 1) * self.probed && 3 * aligned > self.exclusions.len())
            .then_some(aligned)
    }

    /// The variables that unit clauses state: outright, or by striking out all the others along one place.
    pub fn stated(&self) -> Vec<Var> {
        let is_last_along = |var: Var, weight: usize| {
            let first = var.index() - self.place(var, weight) * weight;
            let mut line = (0..self.side).map(|place| Var::from_index(first + place * weight));
            line.all(|other| (other != var) == self.unit_clauses.contains(&other.lit(false)))
        };
        let is_stated = |&var: &Var| {
            self.unit_clauses.contains(&var.lit(true))
                || self
                    .weights()
                    .iter()
                    .any(|&weight| is_last_along(var, weight))
        };
        (0..self.side.pow(3))
            .map(Var::from_index)
            .filter(is_stated)
            .collect()
    }
}
