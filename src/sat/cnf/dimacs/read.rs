//! Reading DIMACS as it is really found: with a wrong header or none, with tabs, with clauses that
//! span or share lines, or with the `%` that ends the files of the SATLIB collection.
//!
//! Solvers are stricter. So whatever one of them would refuse is noted on the way, as a *flaw*. A
//! flaw does not stop the reading, as an error does. For example, this is read as two clauses, with
//! the one flaw that its header promises three:
//!
//! ```text
//! p cnf 3 3
//! 1 -3
//! 0 2 3 0
//! ```

use smallvec::SmallVec;

use super::error::DimacsError;
use super::legend::Legend;
use super::word::{Token, excerpt, is_number, read_clause_token, read_plain_clause};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Size};

/// Takes a file a line at a time. It spends no memory on what a header claims.
#[derive(Default)]
pub struct Parser {
    formula: Formula,
    /// The line on which each clause ends.
    lines: Vec<u64>,
    header: Option<Size>,
    legend: Legend,
    /// The positions of the clauses that end in `-0`.
    negated_zeros: Vec<usize>,
    /// The literals since the last 0.
    open_clause: Vec<Lit>,
    /// The lines that those literals are on.
    open_lines: Vec<OpenLine>,
    /// A `%` has ended the formula.
    has_ended: bool,
    /// Of the flaws that belong to a line, only the first is kept. One slip in a program makes
    /// thousands that are alike.
    first_flaw: Option<String>,
    first_leading_zero: Option<LeadingZero>,
    continued_lines: ContinuedLines,
}

/// A line whose last literals still wait for their closing 0.
struct OpenLine {
    line_number: u64,
    /// The length of the open clause at the end of this line.
    end: usize,
}

/// The lines whose last clause goes on with literals on a later line. That is legal, but it is also
/// what a forgotten 0 looks like.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContinuedLines {
    pub count: u64,
    pub first: Option<u64>,
}

/// A number such as `010`. It is legal, but it may be a `0` and a `10` with no space between them.
struct LeadingZero {
    line_number: u64,
    word: String,
}

/// A formula that has been read, with what was noticed about its file.
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    pub formula: Formula,
    /// The line on which each clause ends.
    pub lines: Vec<u64>,
    /// What the header says. Without a header, both numbers are 0.
    pub declared: Size,
    pub legend: Legend,
    /// How the header is wrong, if it is.
    pub warning: Option<String>,
    /// Why a solver would refuse the file.
    pub flaws: Vec<String>,
    /// The positions of the clauses that end in `-0`, in rising order.
    pub negated_zeros: Vec<usize>,
    pub continued_lines: ContinuedLines,
    pub has_header: bool,
}

/// Treats a formula as a file with a clause on each line.
impl From<Formula> for Parsed {
    fn from(formula: Formula) -> Self {
        Self {
            lines: (1..=formula.len() as u64).collect(),
            declared: formula.size(),
            has_header: true,
            formula,
            ..Self::default()
        }
    }
}

impl Parser {
    /// Reads the next line. A line that is refused adds nothing to the formula.
    pub fn read_line(&mut self, line_number: u64, line: &str) -> Result<(), DimacsError> {
        match line.split_whitespace().next() {
            None => {}
            Some(word) if word.starts_with('c') => {
                let text = comment(line).unwrap_or_default();
                self.legend.read_comment(line_number, text);
            }
            Some("%") => {
                self.has_ended = true;
                self.note_flaw(line_number, "found a %, which is no part of DIMACS");
            }
            // SATLIB's files have a lone 0 after the %.
            Some("0") if self.has_ended => {}
            Some(_) if self.has_ended => {
                let message = "found more after the % that ends the formula";
                return Err(DimacsError::at(line_number, message));
            }
            Some("p") => self.read_header(line_number, line)?,
            Some(_) => self.read_clauses(line_number, line)?,
        }
        Ok(())
    }

    /// A quicker way to read the next line, if that is one plain clause. Returns whether it was. If
    /// not, nothing has changed, and the line must go to [`Self::read_line`].
    #[inline]
    pub fn take_plain_clause(&mut self, line_number: u64, line: &[u8]) -> bool {
        if self.has_ended || !self.open_clause.is_empty() {
            return false;
        }
        let is_plain = read_plain_clause(line, &mut self.open_clause);
        if is_plain {
            self.formula.add_clause(&self.open_clause);
            self.lines.push(line_number);
        }
        self.open_clause.clear();
        is_plain
    }

    /// Does the same as [`Self::read_line`], but a line that is not DIMACS is only a flaw. If such
    /// a line has to be skipped, this returns `Ok` with what was wrong with it.
    pub fn read_line_or_skip(
        &mut self,
        line_number: u64,
        line: &str,
    ) -> Result<Option<DimacsError>, DimacsError> {
        let Err(error) = self.read_line(line_number, line) else {
            return Ok(None);
        };
        // A line of numbers is refused only for a variable past our own limit. A solver may well
        // take that, so it must not be reported as a flaw of the file.
        if !self.has_ended && line.split_whitespace().all(is_number) {
            return Err(error);
        }
        self.note_flaw(line_number, &error.message);

        // A line such as `1 2 0-1 -2 0` has only lost a line break, and can be mended.
        let mended = line.replace("0-", "0 -");
        match self.read_line(line_number, &mended) {
            Ok(()) => Ok(None),
            Err(_) => Ok(Some(error)),
        }
    }

    fn note_flaw(&mut self, line_number: u64, flaw: &str) {
        if self.first_flaw.is_none() {
            self.first_flaw = Some(format!("on line {line_number}, {flaw}"));
        }
    }

    fn read_header(&mut self, line_number: u64, line: &str) -> Result<(), DimacsError> {
        let Some(size) = declared_size(line) else {
            let message = "expected a header such as: p cnf 729 11988";
            return Err(DimacsError::at(line_number, message));
        };
        if self.header.is_some() {
            self.note_flaw(line_number, "found a second header");
        } else if !self.formula.is_empty() || !self.open_clause.is_empty() {
            let flaw = "found the header, which must come before the clauses";
            self.note_flaw(line_number, flaw);
        } else if i32::try_from(size.vars).is_err() {
            let flaw = "found a header with more variables than a solver can number";
            self.note_flaw(line_number, flaw);
        }
        // Files are often joined, and their headers then add up.
        let earlier = self.header.unwrap_or_default();
        self.header = Some(Size {
            vars: earlier.vars.max(size.vars),
            clauses: earlier.clauses.saturating_add(size.clauses),
        });
        Ok(())
    }

    fn read_clauses(&mut self, line_number: u64, line: &str) -> Result<(), DimacsError> {
        let line = without_comment(line);
        // Every word is read before any is used, so that a refused line changes nothing.
        let mut tokens = SmallVec::<[Token; 16]>::new();
        for word in line.split_whitespace() {
            tokens.push(read_clause_token(line_number, line, word)?);
        }

        let is_odd = |character: &char| !matches!(character, '0'..='9' | '-' | ' ' | '\t');
        if let Some(odd) = line.chars().find(is_odd) {
            self.note_flaw(line_number, &format!("found the character {odd:?}"));
        }
        if let (Some(before), Some(Token::Lit(_))) = (self.open_lines.last(), tokens.first()) {
            self.continued_lines.count += 1;
            self.continued_lines.first.get_or_insert(before.line_number);
        }
        for (word, token) in line.split_whitespace().zip(tokens) {
            match token {
                Token::Lit(lit) => self.extend_clause(line_number, word, lit),
                Token::End => self.end_clause(line_number, word),
            }
        }
        if !self.open_clause.is_empty() {
            let end = self.open_clause.len();
            self.open_lines.push(OpenLine { line_number, end });
        }
        Ok(())
    }

    fn extend_clause(&mut self, line_number: u64, word: &str, lit: Lit) {
        if word.starts_with('0') && self.first_leading_zero.is_none() {
            let word = excerpt(word);
            self.first_leading_zero = Some(LeadingZero { line_number, word });
        }
        self.open_clause.push(lit);
    }

    fn end_clause(&mut self, line_number: u64, word: &str) {
        if word.starts_with('-') {
            self.negated_zeros.push(self.formula.len());
        }
        self.formula.add_clause(&self.open_clause);
        self.lines.push(line_number);
        self.open_clause.clear();
        self.open_lines.clear();
    }

    /// The clauses that have been closed so far.
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The number of clauses so far, with one for each line that still waits for its 0.
    pub fn clause_count(&self) -> usize {
        self.formula.len() + self.open_lines.len()
    }

    /// If the last lines have no 0, takes each of them for a clause, and notes the flaw.
    pub fn close_open_lines(&mut self) {
        let mut start = 0;
        for OpenLine { line_number, end } in std::mem::take(&mut self.open_lines) {
            self.note_flaw(line_number, "found a clause without its closing 0");
            self.formula.add_clause(&self.open_clause[start..end]);
            self.lines.push(line_number);
            start = end;
        }
        self.open_clause.clear();
    }

    /// Mends the two ways in which files of the old benchmark collections end, but only where the
    /// header then has the right number of clauses: a last clause without its 0, and a last 0 too
    /// many. That 0 would be the empty clause, and make any formula unsatisfiable.
    ///
    /// Returns a warning if it has mended anything.
    pub fn mend_ending(&mut self) -> Option<String> {
        let declared = self.header?.clauses;
        let closed = self.formula.len() as u64;
        match self.open_lines.last() {
            Some(&OpenLine { line_number, .. }) if closed + 1 == declared => {
                self.end_clause(line_number, "0");
                Some(format!(
                    "the last clause, on line {line_number}, has no closing 0"
                ))
            }
            None if closed.checked_sub(1) == Some(declared) && self.ends_in_a_lone_zero() => {
                self.formula.pop_if(&[]);
                let line_number = self.lines.pop()?;
                Some(format!(
                    "the 0 on line {line_number} is past the header's count, so it is taken as the end of the file"
                ))
            }
            _ => None,
        }
    }

    /// Whether the last clause is empty, and has a line to itself.
    fn ends_in_a_lone_zero(&self) -> bool {
        let shares_its_line = matches!(self.lines[..], [.., before, last] if before == last);
        let last_clause = self.formula.clauses().last();
        last_clause == Some(&[]) && !shares_its_line && self.negated_zeros.is_empty()
    }

    /// Ends the file, and compares its header with what it held.
    pub fn finish(self) -> Result<Parsed, DimacsError> {
        if let Some(last) = self.open_lines.last() {
            let message = "the last clause has no closing 0; is the file cut short?";
            return Err(DimacsError::at(last.line_number, message));
        }
        let Size { vars, clauses } = self.formula.size();
        let declared = self.header.unwrap_or_default();

        let mut flaws = Vec::from_iter(self.first_flaw);
        let mut warning = None;
        if self.header.is_none() {
            flaws.push(format!("it lacks the header, p cnf {vars} {clauses}"));
        } else if declared.clauses != clauses || declared.vars < vars {
            let mismatch = format!(
                "the header says {} variables and {} clauses, \
                 but the file has variables up to {vars} and {clauses} clauses",
                declared.vars, declared.clauses
            );
            flaws.push(mismatch.clone());
            warning = Some(mismatch);
        }
        if declared.clauses > clauses
            && let Some(LeadingZero { line_number, word }) = self.first_leading_zero
        {
            flaws.push(format!(
                "on line {line_number}, {word} may be a closing 0 that ran into the next clause"
            ));
        }
        Ok(Parsed {
            formula: self.formula,
            lines: self.lines,
            declared,
            legend: self.legend,
            warning,
            flaws,
            negated_zeros: self.negated_zeros,
            continued_lines: self.continued_lines,
            has_header: self.header.is_some(),
        })
    }
}

/// The text of a comment line, or `None` for any other line.
pub fn comment(line: &str) -> Option<&str> {
    let text = line.trim_start().strip_prefix('c')?;
    Some(text.strip_prefix(' ').unwrap_or(text))
}

/// Cuts off a comment that follows the last clause of a line, as in `1 2 0 c row 1`.
fn without_comment(line: &str) -> &str {
    match line.split_once('c') {
        Some((before, _))
            if before.ends_with([' ', '\t']) && before.split_whitespace().last() == Some("0") =>
        {
            before
        }
        _ => line,
    }
}

/// The two numbers of a header, or `None` if the line is not a well-formed one.
fn declared_size(line: &str) -> Option<Size> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let ["p", "cnf", vars, clauses] = words[..] else {
        return None;
    };
    Some(Size {
        vars: vars.parse().ok()?,
        clauses: clauses.parse().ok()?,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn the_example_has_two_clauses_and_one_flaw() {
        let mut parser = Parser::default();
        for (line_number, line) in (1..).zip(["p cnf 3 3", "1 -3", "0 2 3 0"]) {
            parser.read_line(line_number, line).unwrap();
        }
        let parsed = parser.finish().unwrap();
        assert_eq!(parsed.formula.to_string(), "p cnf 3 2\n1 -3 0\n2 3 0\n");
        assert_eq!(parsed.lines, [3, 3]);
        assert_eq!(parsed.flaws, [parsed.warning.unwrap()]);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_quick_way_reads_what_the_general_one_does(
            lines in prop::collection::vec("(( |\t|-|0|7|10|214748364[78]|%|c){0,3} ){0,3}0? ?", 1..4)
        ) {
            let read = |may_be_quick: bool| {
                let mut parser = Parser::default();
                for (line_number, line) in (1..).zip(&lines) {
                    if !(may_be_quick && parser.take_plain_clause(line_number, line.as_bytes())) {
                        parser.read_line(line_number, line)?;
                    }
                }
                parser.finish().map(|parsed| format!("{parsed:?}"))
            };
            prop_assert_eq!(read(true), read(false));
        }
    }

    #[test]
    fn a_plain_clause_takes_the_quick_way() {
        for line in ["1 -20 0", " -2147483647\t 3 0 ", "0"] {
            assert!(Parser::default().take_plain_clause(1, line.as_bytes()));
        }
    }
}
