//! Reading DIMACS as it is really found: with a wrong header or none, with tabs, with clauses that
//! span or share lines, or with SATLIB's `%` trailer.
//!
//! Solvers are stricter. So whatever one of them would refuse is noted on the way, as a *flaw*.

use smallvec::SmallVec;

use super::DimacsError;
use crate::sat::cnf::{ClauseSink, Formula, Lit, Size};

/// No file that is read may name a variable above this.
const MAX_VARIABLE: u32 = 100_000_000;

/// Takes a file a line at a time. It spends no memory on what a header claims.
#[derive(Default)]
pub struct Parser {
    formula: Formula,
    /// The line on which each clause ends.
    lines: Vec<u64>,
    header: Option<Size>,
    negated_zeros: Vec<usize>,
    /// The literals since the last 0.
    open_clause: Vec<Lit>,
    /// The lines that those are on, each with the length of the open clause at its end.
    open_lines: Vec<(u64, usize)>,
    has_ended: bool,
    /// The first flaw on a line. One slip in a program makes thousands that are alike.
    flaw: Option<String>,
    /// The first number such as `010`, and its line. It is legal, but it may explain a missing clause.
    leading_zero: Option<(u64, String)>,
}

#[derive(Clone, Debug, Default)]
pub struct Parsed {
    pub formula: Formula,
    pub lines: Vec<u64>,
    /// What the header says; 0 and 0 without one.
    pub declared: Size,
    /// How the header is wrong, if it is.
    pub warning: Option<String>,
    /// Why a solver would refuse the file.
    pub flaws: Vec<String>,
    /// The positions of the clauses that end in `-0`.
    pub negated_zeros: Vec<usize>,
}

/// The text of a comment line.
pub fn comment(line: &str) -> Option<&str> {
    let text = line.trim_start().strip_prefix('c')?;
    Some(text.strip_prefix(' ').unwrap_or(text))
}

/// A comment may follow the last clause of a line.
fn without_comment(line: &str) -> &str {
    let clauses = line.split_once('c').map(|(before, _)| before);
    clauses
        .filter(|before| before.ends_with(' ') && before.trim_end().ends_with(" 0"))
        .unwrap_or(line)
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The literals among the words of a line, with `None` for each 0.
pub fn literals<'a>(
    number: u64,
    line: &'a str,
    words: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = Result<Option<Lit>, DimacsError>> {
    words.map(move |word| {
        let message = match word.parse::<i32>() {
            Ok(value) if value.unsigned_abs() <= MAX_VARIABLE => return Ok(Lit::from_dimacs(value)),
            _ if is_number(word) => format!("found variable {word:.24}, past the limit of {MAX_VARIABLE}; number the variables without gaps"),
            _ => format!("found {:?}, expected a literal or 0", format!("{word:.24}")),
        };
        let column = line[..word.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1;
        Err(DimacsError { line: number, column, message })
    })
}

impl Parser {
    /// A line that is refused adds nothing to the formula.
    pub fn read_line(&mut self, number: u64, line: &str) -> Result<(), DimacsError> {
        match line.split_whitespace().next() {
            None => {}
            Some(word) if word.starts_with('c') => {}
            Some("%") => {
                self.has_ended = true;
                self.note_flaw(number, "found a %, which is no part of DIMACS");
            }
            Some("0") if self.has_ended => {}
            Some(_) if self.has_ended => {
                return Err(DimacsError::at(
                    number,
                    "found more after the % that ends the formula",
                ));
            }
            Some("p") => self.read_header(number, line)?,
            Some(_) => self.read_clauses(number, line)?,
        }
        Ok(())
    }

    /// As [`Self::read_line`], but a line that is no DIMACS is only a flaw, and is passed over.
    /// Returns what was wrong with such a line.
    pub fn read_line_or_skip(
        &mut self,
        number: u64,
        line: &str,
    ) -> Result<Option<DimacsError>, DimacsError> {
        let Err(error) = self.read_line(number, line) else {
            return Ok(None);
        };
        // Its fault is then a variable past our own limit, which a solver may well take.
        if !self.has_ended && line.split_whitespace().all(is_number) {
            return Err(error);
        }
        self.note_flaw(number, &error.message);
        // `1 2 0-1 -2 0` has only lost a line break.
        let is_mended = self.read_line(number, &line.replace("0-", "0 -")).is_ok();
        Ok((!is_mended).then_some(error))
    }

    fn note_flaw(&mut self, line: u64, what: &str) {
        self.flaw
            .get_or_insert_with(|| format!("on line {line}, {what}"));
    }

    fn read_header(&mut self, number: u64, line: &str) -> Result<(), DimacsError> {
        let counts = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["p", "cnf", vars, clauses] => vars.parse::<usize>().ok().zip(clauses.parse().ok()),
            _ => None,
        };
        let (vars, clauses) = counts
            .ok_or_else(|| DimacsError::at(number, "expected a header such as: p cnf 729 11988"))?;
        if self.header.is_some() {
            self.note_flaw(number, "found a second header");
        } else if !self.formula.is_empty() || !self.open_clause.is_empty() {
            self.note_flaw(
                number,
                "found the header, which must come before the clauses",
            );
        } else if i32::try_from(vars).is_err() {
            self.note_flaw(
                number,
                "found a header with more variables than a solver can number",
            );
        }
        // Files are often joined, and their headers then add up.
        let before = self.header.unwrap_or_default();
        self.header = Some(Size {
            vars: before.vars.max(vars),
            clauses: before.clauses.saturating_add(clauses),
        });
        Ok(())
    }

    fn read_clauses(&mut self, number: u64, line: &str) -> Result<(), DimacsError> {
        let line = without_comment(line);
        let words = line.split_whitespace();
        let lits: SmallVec<[_; 16]> =
            literals(number, line, words.clone()).collect::<Result<_, _>>()?;
        if let Some(odd) = line
            .chars()
            .find(|it| !matches!(it, '0'..='9' | '-' | ' ' | '\t'))
        {
            self.note_flaw(number, &format!("found the character {odd:?}"));
        }
        for (word, lit) in words.zip(lits) {
            match lit {
                Some(lit) => {
                    if word.starts_with('0') {
                        self.leading_zero
                            .get_or_insert_with(|| (number, format!("{word:.24}")));
                    }
                    self.open_clause.push(lit);
                }
                None => {
                    if word.starts_with('-') {
                        self.negated_zeros.push(self.lines.len());
                    }
                    self.formula.add_clause(&self.open_clause);
                    self.lines.push(number);
                    self.open_clause.clear();
                    self.open_lines.clear();
                }
            }
        }
        if !self.open_clause.is_empty() {
            self.open_lines.push((number, self.open_clause.len()));
        }
        Ok(())
    }

    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The clauses so far, with one for each line that still awaits its 0.
    pub fn clause_count(&self) -> usize {
        self.formula.len() + self.open_lines.len()
    }

    /// If the last lines have no 0, takes each for a clause. That is a flaw.
    pub fn close_open_lines(&mut self) {
        let mut start = 0;
        for (line, end) in std::mem::take(&mut self.open_lines) {
            self.note_flaw(line, "found a clause without its closing 0");
            self.formula.add_clause(&self.open_clause[start..end]);
            self.lines.push(line);
            start = end;
        }
        self.open_clause.clear();
    }

    pub fn finish(self) -> Result<Parsed, DimacsError> {
        if let Some(&(line, _)) = self.open_lines.last() {
            return Err(DimacsError::at(
                line,
                "the last clause has no closing 0; is the file cut short?",
            ));
        }
        let Size { vars, clauses } = self.formula.size();
        let false_header = self
            .header
            .filter(|header| header.clauses != clauses || header.vars < vars);
        let warning = false_header.map(|header| {
            format!("the header says {} variables and {} clauses, but the file has variables up to {vars} and {clauses} clauses", header.vars, header.clauses)
        });

        let mut flaws = Vec::from_iter(self.flaw);
        if self.header.is_none() {
            flaws.push(format!("it lacks the header, p cnf {vars} {clauses}"));
        }
        flaws.extend(warning.clone());
        if let Some((line, word)) = self.leading_zero
            && false_header.is_some_and(|header| header.clauses > clauses)
        {
            flaws.push(format!(
                "on line {line}, {word} may be a closing 0 that ran into the next clause"
            ));
        }
        Ok(Parsed {
            formula: self.formula,
            lines: self.lines,
            declared: self.header.unwrap_or_default(),
            warning,
            flaws,
            negated_zeros: self.negated_zeros,
        })
    }
}
