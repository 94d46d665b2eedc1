//! Taking a user's DIMACS file as the formula for the rules.

use std::sync::Arc;

use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Call, message};
use crate::encode::OwnFormula;
use crate::encode::numbering::{Numbering, guess_side};
use crate::encode::via_sat::SatOptions;
use crate::formats::text::Cnf;
use crate::puzzle::{Puzzle, Rules, Shape};

impl OwnFormula {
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
        let guess = cnf.numbering(
            numbering,
            &Puzzle::empty(Rules::new(Shape::new(side).or(Shape::latin(side))?)),
        )?;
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

impl SatOptions {
    /// Takes a formula of your own for the rules, in place of ours. Each puzzle's givens are added to it. Its side and
    /// numbering are worked out. A broken grid from it, or a solution that it misses, is an error of the kind
    /// [`Wrong`](crate::ErrorKind::Wrong).
    pub fn cnf(self, cnf: &Cnf) -> Result<Self, Error> {
        Ok(Self {
            own: Some(OwnFormula::new(cnf, None)?),
            ..self
        })
    }
}
