//! What a formula says about its cell variables, once its auxiliary variables are out of the way.
//!
//! "Not both" is often said by way of auxiliaries, and after Tseitin's transformation everything is.
//! *Probing* brings it out again: make one cell variable true, run unit propagation, and see which
//! others become false. From (¬a ∨ s) and (¬s ∨ ¬b), probing a finds that a excludes b.
//!
//! The variables here have their dense numbers. Written in base `side`, a variable's index then has
//! three *places*. They are the row, the column and the digit, in an order that is not yet known.

use std::collections::HashSet;

use super::scheme::Numbering;
use crate::base::search::Alarm;
use crate::sat::cnf::auxiliaries::simplify;
use crate::sat::cnf::{ClauseSink, Formula, Lit, Propagator, Var};

const MOST_PROBED: usize = 60;

pub struct Probes {
    side: usize,
    /// Pairs of a probed variable and a cell variable that it makes false.
    pub exclusions: Vec<[Var; 2]>,
    /// How many variables were probed.
    probed: usize,
    /// The unit clauses on cell variables.
    unit_clauses: HashSet<Lit>,
}

impl Probes {
    pub fn of(formula: &Formula, side: usize, family: Numbering) -> Self {
        let cell_vars = side.pow(3);
        let (dense, var_count) = family.to_dense(side, formula);
        let (rules, unit_clauses) = set_unit_clauses_aside(&dense, cell_vars);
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
        for index in (0..cell_vars).step_by(1 + cell_vars / MOST_PROBED) {
            let var = Var::from_index(index);
            self.probed += 1;
            let excluded = excluded_by(var, &mut propagator, cell_vars);
            self.exclusions
                .extend(excluded.into_iter().map(|other| [var, other]));
        }
    }

    /// The weight of each place.
    fn weights(&self) -> [usize; 3] {
        [1, self.side, self.side.pow(2)]
    }

    /// What a variable has in the place with this weight.
    fn place(&self, var: Var, weight: usize) -> usize {
        var.index() / weight % self.side
    }

    fn differ_in_one_place(&self, [a, b]: [Var; 2]) -> bool {
        let differs = |&weight: &usize| self.place(a, weight) != self.place(b, weight);
        self.weights().into_iter().filter(differs).count() == 1
    }

    /// Counts the exclusions that look like Sudoku's rules. Returns `None` if they are too few.
    ///
    /// Whatever the order of the places, a Sudoku's variable excludes those that differ from it in
    /// just one place. Even the minimal encoding has that for two of the three places.
    pub fn rules_found(&self) -> Option<usize> {
        let exclusions = self.exclusions.iter();
        let rules = exclusions
            .filter(|&&pair| self.differ_in_one_place(pair))
            .count();
        let in_a_full_encoding = 3 * (self.side - 1) * self.probed;
        let are_over_half_there = 2 * rules > in_a_full_encoding;
        let are_over_a_third_of_all = 3 * rules > self.exclusions.len();
        (are_over_half_there && are_over_a_third_of_all).then_some(rules)
    }

    /// The variables that unit clauses make true, either outright or by elimination.
    pub fn stated(&self) -> Vec<Var> {
        let mut stated = Vec::new();
        for var in (0..self.side.pow(3)).map(Var::from_index) {
            let is_last_along = |weight| self.is_last_along(var, weight);
            if self.unit_clauses.contains(&var.lit(true))
                || self.weights().into_iter().any(is_last_along)
            {
                stated.push(var);
            }
        }
        stated
    }

    /// Whether unit clauses spare this variable, and strike out all those that differ from it only in
    /// the place with this weight.
    fn is_last_along(&self, var: Var, weight: usize) -> bool {
        let is_struck = |var: Var| self.unit_clauses.contains(&var.lit(false));
        let first = var.index() - self.place(var, weight) * weight;
        let mut line = (0..self.side).map(|value| Var::from_index(first + value * weight));
        line.all(|other| other == var || is_struck(other)) && !is_struck(var)
    }
}

/// Simplifies a formula whose cell variables come first, and returns its unit clauses on those apart
/// from the rest. Otherwise the givens would settle most variables before they are probed.
pub fn set_unit_clauses_aside(formula: &Formula, cell_vars: usize) -> (Formula, HashSet<Lit>) {
    let mut rules = Formula::default();
    let mut unit_clauses = HashSet::new();
    simplify(formula, cell_vars, |_, clause| match *clause {
        [lit] if lit.var().index() < cell_vars => {
            unit_clauses.insert(lit);
        }
        _ => rules.add_clause(clause),
    });
    (rules, unit_clauses)
}

/// Probes one variable, and returns the cell variables that it makes false. After a conflict, it
/// returns none.
pub fn excluded_by(var: Var, propagator: &mut Propagator, cell_vars: usize) -> Vec<Var> {
    let start = propagator.trail().len();
    let mut excluded = Vec::new();
    if propagator.assume(var.lit(true)).is_ok() {
        for &(forced, _) in &propagator.trail()[start..] {
            if !forced.is_positive() && forced.var().index() < cell_vars {
                excluded.push(forced.var());
            }
        }
    }
    propagator.undo_to(start);
    excluded
}
