//! Recognising a beginner's file that numbers its variables from 0.
//!
//! To DIMACS, a 0 ends a clause. So a line that names variable 0 is read as two clauses, which this
//! file calls the line's *pieces*. What its author meant is found by joining the pieces again and
//! raising every variable by one:
//!
//! ```text
//! the line       its pieces           what was meant
//! 0 1 2 0        ( )  and  (1 2)       1  2  3
//! -0 -1 0        ( )  and  (-1)       -1 -2
//! -1 -0 0        (-1) and  ( )        -1 -2
//! -1 -2 0        (-1 -2)              -2 -3
//! ```
//!
//! Two clauses on a line are legal DIMACS, so they alone prove nothing. The sign of the mistake is
//! that one of the two is empty, or that the first ends in `-0`.

use super::read::Parsed;
use crate::sat::cnf::{ClauseSink, Lit, Var};

const FLAW: &str = "its variables start at 0, which DIMACS reads as the end of a clause";

impl Parsed {
    /// The formula that was meant, with one clause for each line. Returns `None` if the file shows
    /// no sign of a variable 0.
    pub fn counted_from_zero(&self) -> Option<Self> {
        let has_empty_clause = self.formula.clauses().any(<[Lit]>::is_empty);
        if !has_empty_clause && self.negated_zeros.is_empty() {
            return None;
        }
        // Each line is the positions of its pieces in the formula.
        let positions: Vec<usize> = (0..self.lines.len()).collect();
        let lines = positions.chunk_by(|&a, &b| self.lines[a] == self.lines[b]);

        // No clause names a variable twice, so a variable 0 cannot explain a third piece.
        if lines.clone().any(|pieces| pieces.len() > 2) {
            return None;
        }
        if !lines.clone().any(|pieces| self.shows_variable_zero(pieces)) {
            return None;
        }

        let mut meant = Self {
            declared: self.declared,
            flaws: vec![FLAW.into()],
            ..Self::default()
        };
        for pieces in lines {
            meant.formula.add_clause(&self.meant_clause(pieces));
            meant.lines.push(self.lines[pieces[0]]);
        }
        Some(meant)
    }

    fn shows_variable_zero(&self, pieces: &[usize]) -> bool {
        let [first, second] = *pieces else {
            return false;
        };
        self.formula.clause(first).is_empty()
            || self.formula.clause(second).is_empty()
            || self.ends_in_negated_zero(first)
    }

    /// Joins the pieces of one line, and raises each variable by one.
    fn meant_clause(&self, pieces: &[usize]) -> Vec<Lit> {
        let mut clause = Vec::new();
        for &piece in pieces {
            for lit in self.formula.clause(piece) {
                let raised = Var::from_index(lit.var().index() + 1);
                clause.push(raised.lit(lit.is_positive()));
            }
        }
        if let [first, _] = *pieces {
            let is_positive = self.is_zero_positive(first, &clause);
            clause.push(Var::from_index(0).lit(is_positive));
        }
        clause
    }

    /// The sign of the variable 0 that ended a line's first piece. `others` are the line's other
    /// literals.
    fn is_zero_positive(&self, first_piece: usize, others: &[Lit]) -> bool {
        if !self.negated_zeros.is_empty() {
            return !self.ends_in_negated_zero(first_piece);
        }
        // A program that negates the number 0 prints no `-0`, so the sign has to be guessed. In a
        // one-hot encoding, a binary clause is negative, and a longer one is positive throughout.
        others.len() != 1 && others.iter().all(|lit| lit.is_positive())
    }

    fn ends_in_negated_zero(&self, piece: usize) -> bool {
        self.negated_zeros.binary_search(&piece).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use crate::sat::cnf::dimacs::Parser;

    fn meant(text: &str) -> Option<String> {
        let mut parser = Parser::default();
        for (line_number, line) in (1..).zip(text.lines()) {
            parser.read_line(line_number, line).unwrap();
        }
        let meant = parser.finish().unwrap().counted_from_zero()?;
        Some(meant.formula.to_string())
    }

    #[test]
    fn the_example_is_read_as_it_was_meant() {
        assert_eq!(
            meant("0 1 2 0\n-0 -1 0\n-1 -0 0\n-1 -2 0").unwrap(),
            "p cnf 3 4\n2 3 1 0\n-2 -1 0\n-2 -1 0\n-2 -3 0\n"
        );
    }

    #[test]
    fn legal_dimacs_is_left_alone() {
        assert_eq!(meant("1 2 0 -1 -2 0\n0"), None);
    }
}
