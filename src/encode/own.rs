//! A formula of the user's own for the rules, in place of ours.

use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Call, message};
use crate::sat::cnf::Formula;

#[derive(Debug, PartialEq, Eq)]
pub struct OwnFormula {
    pub name: String,
    pub side: usize,
    /// In the dense numbering, which is an unreduced encoder's too.
    pub formula: Formula,
    /// Where each clause is in its file.
    pub lines: Vec<u64>,
}

impl OwnFormula {
    /// It is the formula's author who is to blame.
    pub fn fault(&self, what: impl std::fmt::Display) -> Error {
        ErrorKind::Wrong.because(message![
            format!("{} is wrong: {what}; ", self.name),
            Call("audit"),
            " says more"
        ])
    }
}
