//! Reading DIMACS as it is really found: with a wrong header or none, with tabs, with clauses that
//! span or share lines, or with SATLIB's `%` trailer.

use super::DimacsError;
use crate::cnf::{ClauseSink, Formula, Lit, Size};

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
    open_clause: Vec<Lit>,
    last_line: u64,
    has_ended: bool,
}

#[derive(Clone, Debug)]
pub struct Parsed {
    pub formula: Formula,
    pub lines: Vec<u64>,
    /// What the header says; 0 and 0 without one.
    pub declared: Size,
    /// How the header is wrong, if it is.
    pub warning: Option<String>,
    /// The positions of the clauses that end in `-0`.
    pub negated_zeros: Vec<usize>,
}

/// The text of a comment line.
pub fn comment(line: &str) -> Option<&str> {
    let text = line.trim_start().strip_prefix('c')?;
    Some(text.strip_prefix(' ').unwrap_or(text))
}

/// The literals among the words of a line, with `None` for each 0.
pub fn literals<'a>(
    number: u64,
    line: &'a str,
    words: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = Result<Option<Lit>, DimacsError>> {
    words.map(move |word| {
        let is_number = word.strip_prefix('-').unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit()) && word != "-";
        let message = match word.parse::<i32>() {
            Ok(value) if value.unsigned_abs() <= MAX_VARIABLE => return Ok(Lit::from_dimacs(value)),
            _ if is_number => format!("found variable {word:.24}, past the limit of {MAX_VARIABLE}; number the variables without gaps"),
            _ => format!("found {:?}, expected a literal or 0", format!("{word:.24}")),
        };
        let column = line[..word.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1;
        Err(DimacsError { line: number, column, message })
    })
}

impl Parser {
    pub fn read_line(&mut self, number: u64, line: &str) -> Result<(), DimacsError> {
        let mut words = line.split_whitespace().peekable();
        match words.peek() {
            None => {}
            Some(word) if word.starts_with('c') => {}
            Some(&"%") => self.has_ended = true,
            Some(&"0") if self.has_ended => {}
            Some(_) if self.has_ended => {
                return Err(DimacsError::at(number, "found more after the % that ends the formula"));
            }
            Some(&"p") => {
                let header = match words.collect::<Vec<_>>()[..] {
                    ["p", "cnf", vars, clauses] => vars.parse().ok().zip(clauses.parse().ok()),
                    _ => None,
                };
                let (vars, clauses) = header
                    .ok_or_else(|| DimacsError::at(number, "expected a header such as: p cnf 729 11988"))?;
                // Files are often joined, and their headers then add up.
                let before = self.header.unwrap_or_default();
                self.header = Some(Size {
                    vars: before.vars.max(vars),
                    clauses: before.clauses.saturating_add(clauses),
                });
            }
            Some(_) => {
                self.last_line = number;
                for (word, lit) in words.clone().zip(literals(number, line, words)) {
                    if let Some(lit) = lit? {
                        self.open_clause.push(lit);
                    } else {
                        self.negated_zeros.extend(word.starts_with('-').then_some(self.lines.len()));
                        self.formula.add_clause(&self.open_clause);
                        self.lines.push(number);
                        self.open_clause.clear();
                    }
                }
            }
        }
        Ok(())
    }

    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    pub fn finish(self) -> Result<Parsed, DimacsError> {
        if !self.open_clause.is_empty() {
            return Err(DimacsError::at(
                self.last_line,
                "the last clause has no closing 0; is the file cut short?",
            ));
        }
        let (vars, clauses) = (self.formula.var_count(), self.formula.len() as u64);
        let warning = self.header.filter(|header| header.clauses != clauses || header.vars < vars).map(|header| {
            format!("the header says {} variables and {} clauses, but the file has variables up to {vars} and {clauses} clauses", header.vars, header.clauses)
        });
        Ok(Parsed {
            formula: self.formula,
            lines: self.lines,
            declared: self.header.unwrap_or_default(),
            warning,
            negated_zeros: self.negated_zeros,
        })
    }
}
