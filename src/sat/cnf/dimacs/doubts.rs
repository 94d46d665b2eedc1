//! Files that are legal DIMACS, but probably do not say what their author meant.
//!
//! A 0 ends a clause, so one too many or one too few changes the formula without any error.
//!
//! | the file | is read as | which |
//! |---|---|---|
//! | `1 2 0`, and then `0` | (1 2) and the empty clause | has no model, whatever else it says |
//! | `0 1 2 0`, counting from 0 | the empty clause and (1 2) | has none either |
//! | `1 2`, and then `-1 0` | the one clause (1 2 -1) | has more models than was meant |
//!
//! The header's number of clauses is the evidence. Where it agrees with the reading, the file is
//! believed.

use super::error::DimacsError;
use super::read::Parsed;
use crate::sat::cnf::Lit;

impl Parsed {
    /// Refuses a file whose own text shows that a 0 is a slip.
    pub fn check_zeros_are_meant(&self) -> Result<(), DimacsError> {
        if self.is_confirmed() {
            return Ok(());
        }
        if self.counted_from_zero().is_some() {
            let position = self.first_empty_clause();
            let position = position.unwrap_or_else(|| self.negated_zeros[0]);
            let message = "found a 0 that ends no clause; it is one too many, \
                           or the variables start at 0 and must be numbered from 1";
            return Err(DimacsError::at(self.lines[position], message));
        }
        if !self.has_header {
            return Ok(());
        }
        let clauses_if_none_is_continued = self.formula.len() as u64 + self.continued_lines.count;
        if let Some(line) = self.continued_lines.first
            && self.declared.clauses == clauses_if_none_is_continued
        {
            let message = "found a line without a closing 0, which the header counts as a clause";
            return Err(DimacsError::at(line, message));
        }
        self.check_has_no_doubtful_empty_clause()
    }

    /// Refuses an empty clause that no header counts.
    pub fn check_has_no_doubtful_empty_clause(&self) -> Result<(), DimacsError> {
        match self.first_empty_clause() {
            Some(position) if !self.is_confirmed() => {
                let message = "found an empty clause, which no model satisfies; \
                               remove the 0, or give a header with the right number of clauses";
                Err(DimacsError::at(self.lines[position], message))
            }
            _ => Ok(()),
        }
    }

    /// A warning about a clause that spans lines, if there is no header to confirm that.
    pub fn doubt_about_continued_lines(&self) -> Option<String> {
        let line = self.continued_lines.first.filter(|_| !self.has_header)?;
        Some(format!(
            "line {line} has no closing 0, so its clause goes on to the next line"
        ))
    }

    /// Whether a header has the number of clauses that were read.
    pub fn is_confirmed(&self) -> bool {
        self.has_header && self.declared.clauses == self.formula.len() as u64
    }

    fn first_empty_clause(&self) -> Option<usize> {
        self.formula.clauses().position(<[Lit]>::is_empty)
    }
}
