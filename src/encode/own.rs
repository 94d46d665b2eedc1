//! A formula of the user's own for the rules, in place of ours.

use std::sync::Arc;

use crate::cnf::Formula;
use crate::error::{Error, ErrorKind};
use crate::numbering::{Numbering, guess_side};
use crate::puzzle::{Puzzle, Rules, Shape};
use crate::text::Cnf;
use crate::wording::{Call, message};

#[derive(Debug, PartialEq, Eq)]
pub struct OwnFormula {
    pub name: String,
    pub(super) side: usize,
    /// In the dense numbering, which is an unreduced encoder's too.
    pub formula: Formula,
    /// Where each clause is in its file.
    pub(super) lines: Vec<u64>,
}

impl OwnFormula {
    pub fn new(cnf: &Cnf, numbering: Option<Numbering>) -> Result<Arc<Self>, Error> {
        cnf.check_has_a_variable_for_each_digit()?;
        let refusal = |reason: &str| {
            ErrorKind::Invalid
                .because(message![format!("cannot use {}: {reason}; see ", cnf.name), Call("audit")])
        };
        if cnf.counted_from_zero().is_some() {
            return Err(refusal("it has a variable 0, which DIMACS reads as the end of a clause"));
        }
        let side = guess_side(cnf.formula(), numbering);
        let guess =
            cnf.numbering(numbering, &Puzzle::empty(Rules::new(Shape::new(side).or(Shape::latin(side))?)))?;
        if let Some(doubt) = guess.doubt {
            return Err(refusal(&doubt.to_string()));
        }
        let formula = guess.numbering.to_dense(side, cnf.formula()).0;
        Ok(Arc::new(Self { name: cnf.name.clone(), side, formula, lines: cnf.parsed.lines.clone() }))
    }

    /// It is the formula's author who is to blame.
    pub fn fault(&self, what: impl std::fmt::Display) -> Error {
        ErrorKind::Wrong.because(message![
            format!("{} is wrong: {what}; ", self.name),
            Call("audit"),
            " says more"
        ])
    }
}
