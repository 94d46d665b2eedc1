//! Taking a user's DIMACS file as the formula for the rules.

use std::sync::Arc;

use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Call, message};
use crate::encode::OwnFormula;
use crate::encode::numbering::{Numbering, guess_side};
use crate::formats::text::Cnf;
use crate::puzzle::{Puzzle, Rules, Shape};

impl OwnFormula {
    /// Works out the formula's side, and its numbering if that is not given. It is an error if
    /// either is in doubt.
    pub fn new(cnf: &Cnf, numbering: Option<Numbering>) -> Result<Arc<Self>, Error> {
        cnf.check_has_a_variable_for_each_digit()?;
        let refusal = |reason: &str| {
            ErrorKind::Invalid.because(message![
                format!("cannot use {}: {reason}; see ", cnf.name),
                Call("audit")
            ])
        };
        if cnf.counted_from_zero().is_some() {
            return Err(refusal(
                "it has a variable 0, which DIMACS reads as the end of a clause",
            ));
        }
        let side = guess_side(cnf.formula(), numbering);
        let shape = Shape::new(side).or(Shape::latin(side))?;
        let guess = cnf.numbering(numbering, &Puzzle::empty(Rules::new(shape)))?;
        if let Some(doubt) = guess.doubt {
            return Err(refusal(&doubt.to_string()));
        }
        let formula = guess.numbering.to_dense(side, cnf.formula()).0;
        Ok(Arc::new(Self {
            name: cnf.name.clone(),
            side,
            formula,
            lines: cnf.parsed.lines.clone(),
        }))
    }
}
