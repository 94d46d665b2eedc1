//! The *reference*: the marker's own clauses for a further rule. A grid is valid only if they
//! accept it too.

use super::submission::{Submission, UnitClause};
use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Message, Setting, message};
use crate::encode::numbering::{Doubt, Numbering};
use crate::formats::text::Cnf;
use crate::puzzle::Puzzle;

#[derive(Clone, Debug)]
pub struct Reference {
    pub file: Cnf,
    /// Its numbering, if the marker has stated that.
    pub numbering: Option<Numbering>,
}

impl Reference {
    /// Returns the reference in the dense numbering, without the puzzle's givens if it has them.
    pub fn rules_for(&self, puzzle: &Puzzle) -> Result<Submission<'_>, Error> {
        let numbering = self.settle_numbering(puzzle)?;
        let whole = Submission::new(&self.file, puzzle.rules().side(), numbering);
        let is_a_given = |unit: &UnitClause| {
            unit.lit.is_positive() && puzzle.givens().get(unit.cell) == Some(unit.digit)
        };
        let givens = Vec::from_iter(whole.unit_clauses().filter(is_a_given));
        Ok(whole.without(&givens))
    }

    /// Every mark rests on the reference, so any doubt about its numbering is an error.
    fn settle_numbering(&self, puzzle: &Puzzle) -> Result<Numbering, Error> {
        self.file.check_has_a_variable_for_each_digit()?;
        let guess = self.file.numbering(self.numbering, puzzle)?;
        if self.file.counted_from_zero().is_some() {
            return Err(self.refusal("has a variable 0".into()));
        }

        // A reference without the usual rules gives a guess little to go by. It is then read in
        // whichever usual numbering makes some of its variables cells.
        let mut possible = if guess.is_founded {
            vec![guess.numbering]
        } else {
            vec![Numbering::Dense, Numbering::Rcd]
        };
        let side = puzzle.rules().side();
        let formula = self.file.formula();
        possible
            .retain(|numbering| numbering.clauses_without_a_cell(side, formula) < formula.len());
        if possible.is_empty() {
            return Err(self.refusal(format!("names no cell of a {side}×{side}").into()));
        }
        if let Some(doubt @ Doubt::OtherSide { .. }) = guess.doubt {
            return Err(self.refusal(format!("does not fit: {doubt}").into()));
        }
        if possible.len() > 1 || (guess.is_founded && guess.doubt.is_some()) {
            return Err(self.refusal(message![
                "can be read in more than one way; say ",
                Setting::ReferenceNumbering
            ]));
        }
        Ok(possible[0])
    }

    fn refusal(&self, fault: Message) -> Error {
        let subject = format!("the reference {} ", self.file.name);
        ErrorKind::Invalid.because(message![subject, fault])
    }
}
