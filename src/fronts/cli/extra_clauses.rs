//! The user's own clauses, from `--extra-cnf`.
//!
//! In the wrong numbering they would bind other cells, or none, and the answer would seem to
//! ignore them. So they are checked against each side of grid that turns up in the input.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::input;
use crate::dimacs::Numbering;
use crate::{Formula, Lit, Solver};

pub struct ExtraClauses {
    formula: Formula,
    /// The value of `--numbering`, if there is one.
    stated_numbering: Option<Numbering>,
    /// What [`Self::fault`] has answered for each side so far.
    faults: HashMap<usize, Option<String>>,
}

impl ExtraClauses {
    pub fn read(path: &Path, stated_numbering: Option<Numbering>) -> Result<Self> {
        Ok(Self {
            formula: input::cnf(path)?.formula().clone(),
            stated_numbering,
            faults: HashMap::new(),
        })
    }

    pub fn add_to(&self, solver: Solver) -> Result<Solver> {
        let numbering = self.stated_numbering.unwrap_or_default();
        Ok(solver.extra_clauses_in(numbering, self.formula.clone())?)
    }

    /// Says why the clauses cannot be meant for a grid of this side, if they cannot.
    pub fn fault(&mut self, side: usize) -> Option<String> {
        if let Some(known) = self.faults.get(&side) {
            return known.clone();
        }
        let fault = self.find_fault(side);
        self.faults.insert(side, fault.clone());
        fault
    }

    fn find_fault(&self, side: usize) -> Option<String> {
        let numbering = self.stated_numbering.unwrap_or_default();
        let without_a_cell = numbering.clauses_without_a_cell(side, &self.formula);
        if without_a_cell == 0 {
            return None;
        }
        let is_rcd = |lit: &Lit| Numbering::Rcd.meaning(side, lit.var()).is_some();
        if self.stated_numbering.is_none() && self.formula.clauses().flatten().all(is_rcd) {
            let fault = "the numbers of --extra-cnf look like 123 for r1c2=3; \
                         say --numbering rcd, or --numbering dense";
            return Some(fault.into());
        }
        if without_a_cell == self.formula.len() {
            return Some(format!(
                "no clause of --extra-cnf names a cell of a {side}×{side} in the {numbering} numbering"
            ));
        }
        None
    }
}
