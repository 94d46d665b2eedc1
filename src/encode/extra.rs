//! Clauses of the user's own, added to an encoder's.
//!
//! The user numbers every cell and digit, but a reduction numbers only what it leaves open. So each
//! of their literals is translated: to one of ours, or to a constant where the reduction has
//! settled it.

use std::collections::HashMap;

use super::clauses::Truth;
use super::encoder::Encoder;
use super::error::EncodeError;
use super::numbering::Numbering;
use super::variables::Variables;
use crate::base::wording::{Setting, message};
use crate::sat::cnf::{ClauseSink, Formula, FreshVars, Lit, Var};

/// The user's clauses, and the numbering in which they are written.
#[derive(Debug, PartialEq, Eq)]
pub struct Extra {
    pub formula: Formula,
    pub numbering: Numbering,
}

impl Encoder {
    /// Appends the user's clauses to a formula. A number that stands for no cell is an auxiliary
    /// variable of the user's, and gets a new number after the `used` ones.
    pub(crate) fn write_extra(
        &self,
        extra: &Extra,
        used: usize,
        formula: &mut Formula,
    ) -> Result<(), EncodeError> {
        let variables = self.variables();
        if variables.is_binary() {
            return Err(EncodeError(message![
                "the binary encoding has no variable for a cell and digit, so it cannot take ",
                Setting::ExtraClauses
            ]));
        }
        if let Err(error) = extra.numbering.check(self.puzzle().rules().side()) {
            return Err(EncodeError(error.to_string().into()));
        }
        let mut translator = Translator {
            variables,
            numbering: extra.numbering,
            auxiliaries: HashMap::new(),
            fresh: FreshVars::after(used.max(variables.count())),
        };
        for clause in extra.formula.clauses() {
            if let Some(translated) = translator.clause(clause) {
                formula.add_clause(&translated);
            }
        }
        Ok(())
    }
}

struct Translator<'a> {
    variables: &'a Variables,
    numbering: Numbering,
    /// Our number for each of the user's auxiliary variables.
    auxiliaries: HashMap<Var, Var>,
    fresh: FreshVars,
}

impl Translator<'_> {
    /// Returns `None` if the reduction has already satisfied the clause.
    fn clause(&mut self, clause: &[Lit]) -> Option<Vec<Lit>> {
        let mut lits = Vec::new();
        for &lit in clause {
            let variable = self.variable(lit.var());
            let translated = if lit.is_positive() {
                variable
            } else {
                !variable
            };
            match translated {
                Truth::Open(ours) => lits.push(ours),
                Truth::Known(true) => return None,
                Truth::Known(false) => {}
            }
        }
        lits.sort_unstable();
        lits.dedup();
        Some(lits)
    }

    /// What says, in our formula, that the user's variable is true.
    fn variable(&mut self, var: Var) -> Truth {
        let side = self.variables.settled().side();
        let Some((cell, digit)) = self.numbering.meaning(side, var) else {
            let entry = self.auxiliaries.entry(var);
            let ours = entry.or_insert_with(|| self.fresh.lit().var());
            return Truth::Open(ours.lit(true));
        };
        match self.variables.conditions(cell, digit).as_deref() {
            Some([holds, ..]) => Truth::Open(*holds),
            Some([]) => Truth::Known(true),
            None => Truth::Known(false),
        }
    }
}
