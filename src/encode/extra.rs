//! Clauses of the user's own, added to an encoder's.

use std::collections::HashMap;

use super::{EncodeError, Encoder, Encoding};
use crate::cnf::{ClauseSink, Formula, FreshVars};
use crate::numbering::Numbering;

impl Encoder {
    /// Writes clauses whose cell variables have the dense numbers. Any higher number is the user's
    /// own auxiliary variable, and is moved clear of ours. Under a reduction, a literal that it has
    /// settled is simplified away.
    pub(crate) fn write_extra(&self, extra: &Formula, sink: &mut impl ClauseSink) -> Result<(), EncodeError> {
        if self.options.encoding == Encoding::Binary {
            return Err(EncodeError(
                "the binary encoding has no variable for a cell and digit, so it cannot take --extra-cnf"
                    .into(),
            ));
        }
        let (mut fresh, mut auxiliaries) = (FreshVars::after(self.var_count()), HashMap::new());
        'clauses: for clause in extra.clauses() {
            let mut ours = Vec::new();
            for lit in clause {
                let var = match Numbering::Dense.meaning(self.puzzle.rules().side(), lit.var()) {
                    None => *auxiliaries.entry(lit.var()).or_insert_with(|| fresh.lit().var()),
                    Some((cell, digit)) => match self.variables.conditions(cell, digit).as_deref() {
                        Some(&[holds]) => holds.var(),
                        settled if settled.is_some() == lit.is_positive() => continue 'clauses,
                        _ => continue,
                    },
                };
                ours.push(var.lit(lit.is_positive()));
            }
            ours.sort_unstable();
            ours.dedup();
            sink.add_clause(&ours);
        }
        Ok(())
    }
}
