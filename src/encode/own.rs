//! A formula of the user's own for the rules, in place of ours.

use super::clauses::Clauses;
use super::origin::Origin;
use super::sink::Stopped;
use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Call, message};
use crate::sat::cnf::Formula;

#[derive(Debug, PartialEq, Eq)]
pub struct OwnFormula {
    pub name: String,
    pub side: usize,
    /// The clauses are in the dense numbering, which is also that of an unreduced encoder.
    pub formula: Formula,
    /// For each clause, the line of the file on which it stands.
    pub lines: Vec<u64>,
}

impl OwnFormula {
    pub(super) fn write(&self, out: &mut Clauses) -> Result<(), Stopped> {
        for (clause, &line) in self.formula.clauses().zip(&self.lines) {
            out.begin(Origin::Own(line));
            out.add(clause)?;
        }
        Ok(())
    }

    /// Makes an error that blames this formula, and not sudolab, for a wrong answer.
    pub fn fault(&self, what: impl std::fmt::Display) -> Error {
        ErrorKind::Wrong.because(message![
            format!("{} is wrong: {what}; ", self.name),
            Call("audit"),
            " says more"
        ])
    }
}
