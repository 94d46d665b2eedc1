//! Clauses of the user's own, added to an encoder's.
//!
//! The user numbers every cell and digit, but a reduction numbers only what it leaves open. So each of
//! their literals is translated: to one of ours, or to a constant where the reduction has settled it.

use std::collections::HashMap;

use super::clauses::Truth;
use super::{EncodeError, Encoder, Encoding};
use crate::base::wording::{Setting, message};
use crate::encode::numbering::Numbering;
use crate::sat::cnf::{ClauseSink, Formula, FreshVars, Lit, Var};

#[derive(Debug, PartialEq, Eq)]
pub struct Extra {
    pub formula: Formula,
    pub numbering: Numbering,
}

struct Translator<'a> {
    encoder: &'a Encoder,
    numbering: Numbering,
    /// The user's auxiliary variables, moved clear of ours.
    auxiliaries: HashMap<Var, Var>,
    fresh: FreshVars,
}

impl Translator<'_> {
    fn literal(&mut self, lit: Lit) -> Truth {
        let side = self.encoder.puzzle.rules().side();
        let Some((cell, digit)) = self.numbering.meaning(side, lit.var()) else {
            let var = self
                .auxiliaries
                .entry(lit.var())
                .or_insert_with(|| self.fresh.lit().var());
            return Truth::Open(var.lit(lit.is_positive()));
        };
        match self.encoder.variables.conditions(cell, digit).as_deref() {
            Some([holds, ..]) => Truth::Open(if lit.is_positive() { *holds } else { !*holds }),
            // The cell is known to hold the digit, or known not to.
            Some([]) => Truth::Known(lit.is_positive()),
            None => Truth::Known(!lit.is_positive()),
        }
    }

    fn clause(&mut self, clause: &[Lit]) -> Option<Vec<Lit>> {
        let mut open = Truth::clause(clause.iter().map(|&lit| self.literal(lit)))?.to_vec();
        open.sort_unstable();
        open.dedup();
        Some(open)
    }
}

impl Encoder {
    /// A number that is no cell's is the user's own auxiliary variable, and goes after the `used` ones.
    pub(crate) fn write_extra(
        &self,
        &Extra {
            ref formula,
            numbering,
        }: &Extra,
        used: usize,
        sink: &mut impl ClauseSink,
    ) -> Result<(), EncodeError> {
        if self.options.encoding == Encoding::Binary {
            return Err(EncodeError(message![
                "the binary encoding has no variable for a cell and digit, so it cannot take ",
                Setting::ExtraClauses
            ]));
        }
        numbering
            .check(self.puzzle.rules().side())
            .map_err(|error| EncodeError(error.to_string().into()))?;
        let fresh = FreshVars::after(used.max(self.variables.count()));
        let mut translator = Translator {
            encoder: self,
            numbering,
            auxiliaries: HashMap::new(),
            fresh,
        };
        formula
            .clauses()
            .filter_map(|clause| translator.clause(clause))
            .for_each(|clause| sink.add_clause(&clause));
        Ok(())
    }
}
