//! Shrinking a formula on which a solver fails, by *delta debugging* (Zeller and Hildebrandt, 2002).
//!
//! Make the formula a little smaller, and run the solver again. If it still fails in the same way,
//! keep the change, and otherwise take it back. There are five kinds of change, and they are tried
//! in turn until none is kept:
//!
//! 1. Make the unit clauses true. Most solvers begin with that, so it seldom changes what they do.
//! 2. Delete clauses: half of them at a time, then quarters, and at last single ones.
//! 3. Delete literals from each clause, in the same way.
//! 4. Give a variable a value. That deletes clauses and literals together, where neither can go alone.
//! 5. Give the variables lower numbers.
//!
//! Take a solver that propagates, guesses "true" for the lowest variable, and never takes that back:
//!
//! ```text
//! it fails on      -9 made true      clauses deleted      renumbered
//! -4 7 9           -4 7              -4 7                 -1 2
//! 5 7 9            5 7               -4 -7                -1 -2
//! -4 -7            -4 -7
//! -9
//! ```
//!
//! The last clause of a formula is never deleted, nor the last literal of a clause. Many solvers
//! fail on an empty formula or an empty clause, but that is another bug than the one that is sought.

use std::collections::HashSet;
use std::ops::Range;

use crate::base::error::{Error, ErrorKind};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Var};

/// What the solver does on a smaller formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    FailsAlike,
    FailsOtherwise,
    Passes,
}

/// The smallest formula that was seen to fail.
pub struct Shrunk {
    pub formula: Formula,
    /// No one clause or literal can go. A quite different formula might still be smaller.
    pub is_minimal: bool,
}

/// Runs the solver on a formula.
type Test<'a> = &'a mut dyn FnMut(&Formula) -> Result<Trial, Error>;

/// The solver must fail on `formula`. If `test` gives up, the result is the smallest so far.
pub fn shrink(formula: Formula, test: Test) -> Result<Shrunk, Error> {
    let mut shrinker = Shrinker { formula, test };
    let is_minimal = match shrinker.run() {
        Ok(()) => true,
        Err(error) if matches!(error.kind(), ErrorKind::GaveUp(_)) => false,
        Err(error) => return Err(error),
    };
    Ok(Shrunk {
        formula: shrinker.formula,
        is_minimal,
    })
}

struct Shrinker<'a> {
    /// The solver fails on this.
    formula: Formula,
    test: Test<'a>,
}

impl Shrinker<'_> {
    /// One change can make another possible, so they are repeated until a whole round keeps none.
    fn run(&mut self) -> Result<(), Error> {
        loop {
            let before = self.formula.clone();
            self.propagate()?;
            self.delete_in_chunks(self.formula.len(), &without_clauses)?;
            for position in 0..self.formula.len() {
                let length = self.formula.clause(position).len();
                let without = |formula: &Formula, chunk| without_literals(formula, position, chunk);
                self.delete_in_chunks(length, &without)?;
            }
            self.set_variables()?;
            self.renumber()?;
            if self.formula == before {
                return Ok(());
            }
        }
    }

    /// Keeps the candidate if the solver fails on it in the same way, and says whether it did.
    fn try_to_keep(&mut self, mut candidate: Formula) -> Result<bool, Error> {
        let mut trial = (self.test)(&candidate)?;
        // Deleting leaves variables that are in no clause. If the solver has a second bug that
        // those set off, it must not hide the first.
        if trial == Trial::FailsOtherwise && has_gaps(&candidate) {
            candidate = without_gaps(&candidate);
            trial = (self.test)(&candidate)?;
        }
        if trial == Trial::FailsAlike {
            self.formula = candidate;
        }
        Ok(trial == Trial::FailsAlike)
    }

    /// Makes the unit clauses true, and then those that this leaves, for as long as the failure stays.
    fn propagate(&mut self) -> Result<(), Error> {
        loop {
            let unit_clauses = self.formula.clauses().filter(|clause| clause.len() == 1);
            let forced: HashSet<Lit> = unit_clauses.map(|clause| clause[0]).collect();
            if !self.try_to_make_true(&forced)? {
                return Ok(());
            }
        }
    }

    fn try_to_make_true(&mut self, lits: &HashSet<Lit>) -> Result<bool, Error> {
        match with_true(&self.formula, lits) {
            Some(candidate) if candidate != self.formula => self.try_to_keep(candidate),
            _ => Ok(false),
        }
    }

    /// Deletes what it can of `count` items, but never all. `without` makes the formula that lacks
    /// the items at some positions.
    fn delete_in_chunks(
        &mut self,
        mut count: usize,
        without: &dyn Fn(&Formula, Range<usize>) -> Formula,
    ) -> Result<(), Error> {
        let mut chunk_size = count;
        while chunk_size > 1 {
            chunk_size = chunk_size.min(count).div_ceil(2);
            let mut start = 0;
            while start < count {
                let chunk = start..count.min(start + chunk_size);
                if chunk.len() < count && self.try_to_keep(without(&self.formula, chunk.clone()))? {
                    count -= chunk.len();
                } else {
                    start = chunk.end;
                }
            }
        }
        Ok(())
    }

    fn set_variables(&mut self) -> Result<(), Error> {
        for var in self.formula.vars() {
            for lit in [var.lit(true), var.lit(false)] {
                self.try_to_make_true(&HashSet::from([lit]))?;
            }
        }
        Ok(())
    }

    /// Closes all the gaps in the numbering. If the failure needs a high number, as when a solver
    /// reads only one digit, then a binary search finds how low each variable can go.
    fn renumber(&mut self) -> Result<(), Error> {
        if !has_gaps(&self.formula) || self.try_to_keep(without_gaps(&self.formula))? {
            return Ok(());
        }
        let mut lowest_free = 0;
        for mut var in self.formula.vars() {
            while lowest_free < var.index() {
                let lower = Var::from_index(lowest_free.midpoint(var.index()));
                let rename = |other| if other == var { lower } else { other };
                let candidate = renamed(&self.formula, &rename);
                if (self.test)(&candidate)? == Trial::FailsAlike {
                    self.formula = candidate;
                    var = lower;
                } else {
                    lowest_free = lower.index() + 1;
                }
            }
            lowest_free = var.index() + 1;
        }
        Ok(())
    }
}

fn without_clauses(formula: &Formula, chunk: Range<usize>) -> Formula {
    let before = formula.clauses().take(chunk.start);
    let after = formula.clauses().skip(chunk.end);
    before.chain(after).collect()
}

fn without_literals(formula: &Formula, position: usize, chunk: Range<usize>) -> Formula {
    let mut shorter = formula.clause(position).to_vec();
    shorter.drain(chunk);
    let before = formula.clauses().take(position);
    let after = formula.clauses().skip(position + 1);
    before.chain([&shorter[..]]).chain(after).collect()
}

/// What is left of a formula once some literals are true. Returns `None` if that has an empty
/// clause, or no clause.
fn with_true(formula: &Formula, lits: &HashSet<Lit>) -> Option<Formula> {
    let is_open = |clause: &&[Lit]| !clause.iter().any(|lit| lits.contains(lit));
    let mut rest = Formula::default();
    for clause in formula.clauses().filter(is_open) {
        let mut open = clause.to_vec();
        open.retain(|&lit| !lits.contains(&!lit));
        if open.is_empty() {
            return None;
        }
        rest.add_clause(&open);
    }
    (!rest.is_empty()).then_some(rest)
}

fn has_gaps(formula: &Formula) -> bool {
    formula.vars().len() < formula.var_count()
}

/// Unlike the compact formula, this keeps a repeated literal, which may be the cause of a failure.
fn without_gaps(formula: &Formula) -> Formula {
    let vars = formula.vars();
    let rank = |var| Var::from_index(vars.partition_point(|&other| other < var));
    renamed(formula, &rank)
}

fn renamed(formula: &Formula, rename: &dyn Fn(Var) -> Var) -> Formula {
    let rename_lit = |lit: &Lit| rename(lit.var()).lit(lit.is_positive());
    formula
        .clauses()
        .map(|clause| Vec::from_iter(clause.iter().map(rename_lit)))
        .collect()
}

#[cfg(test)]
mod tests;
