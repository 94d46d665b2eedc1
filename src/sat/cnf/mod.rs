//! Boolean formulas in conjunctive normal form. Knows no Sudoku.
//!
//! A **literal** is a variable or its negation. A **clause** is true if one of its literals is, and
//! a **formula** if all of its clauses are. A clause of one literal is a **unit clause**. A
//! **model** is a value for each variable that makes the formula true.

mod amo;
pub(crate) mod auxiliaries;
mod contradiction;
pub(crate) mod dimacs;
mod formula;
mod lit;
mod propagate;

pub use amo::Amo;
pub(crate) use contradiction::plain_contradiction;
pub use formula::Formula;
pub(crate) use formula::Size;
pub(crate) use lit::FreshVars;
pub use lit::{Lit, Model, Var};

pub(crate) use propagate::{Conflict, Propagator};

/// How many bits tell this many things apart.
pub(crate) fn bits_for(count: usize) -> usize {
    count.next_power_of_two().ilog2() as usize
}

/// Takes the clauses of a formula, one at a time. Implement it to feed a solver of your own.
pub trait ClauseSink {
    /// Takes one clause. An empty clause makes the formula unsatisfiable.
    fn add_clause(&mut self, clause: &[Lit]);
}

impl ClauseSink for Vec<Vec<Lit>> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.push(clause.to_vec());
    }
}
