//! Reading a formula, and a solver's answer to one.

use std::io::Read;
use std::str::FromStr;

use super::{CnfHeader, Entry, Lines, ReadError, ReadOptions};
use crate::cnf::Formula;
use crate::cnf::dimacs::{OutputParser, Parsed, Parser, SolverOutput};
use crate::error::{Error, ErrorKind};
use crate::numbering::{Guess, Numbering, guess_numbering};
use crate::puzzle::Puzzle;

/// A DIMACS file as it is really found: with a wrong header or none, with tabs, with clauses that
/// span or share lines, or with a `%` trailer.
#[derive(Clone, Debug)]
pub struct Cnf {
    pub(crate) name: String,
    pub(crate) parsed: Parsed,
    /// Present in a file that sudolab wrote.
    pub(crate) header: Option<CnfHeader>,
}

impl Cnf {
    const UNNAMED: &str = "the formula";

    /// Reads a file. Messages about it, now and later, call it `name`.
    pub fn read(source: impl Read + Send, name: &str) -> Result<Self, Error> {
        Self::parse(Lines::new(source), name).map_err(|error| error.in_file(name))
    }

    fn parse(mut lines: Lines, name: &str) -> Result<Self, ReadError> {
        let (mut parser, mut header) = (Parser::default(), CnfHeader::default());
        while let Some(line) = lines.next()? {
            header.read_line(&line.text).map_err(|error| error.or_at(line.number, 1))?;
            parser.read_line(line.number, &line.text)?;
        }
        Ok(Self {
            name: name.into(),
            parsed: parser.finish()?,
            header: Some(header).filter(CnfHeader::is_complete),
        })
    }

    /// The clauses.
    pub fn formula(&self) -> &Formula {
        &self.parsed.formula
    }

    /// How the `p cnf` line is wrong, if it is.
    pub fn warning(&self) -> Option<&str> {
        self.parsed.warning.as_deref()
    }

    /// The same with every number raised by one, if it counts its variables from 0.
    pub(crate) fn counted_from_zero(&self) -> Option<Self> {
        Some(Self { name: self.name.clone(), parsed: self.parsed.counted_from_zero()?, header: None })
    }

    /// The stated numbering, or that of an export, or else a guess. The puzzle has the rules that it should state.
    pub(crate) fn numbering(&self, stated: Option<Numbering>, puzzle: &Puzzle) -> Result<Guess, Error> {
        let side = puzzle.rules().side();
        let exported = self.header.as_ref().and_then(|header| {
            let (cell, conditions) = header.map.first()?;
            let (digit, lits) = conditions.first()?;
            [Numbering::Dense, Numbering::Rcd]
                .into_iter()
                .find(|numbering| lits[..] == [numbering.var(side, *cell, *digit).lit(true)])
        });
        match stated.or(exported) {
            Some(numbering) => {
                Ok(numbering.check(side).map(|()| Guess { numbering, doubt: None, is_founded: true })?)
            }
            None => Ok(guess_numbering(self.formula(), puzzle)),
        }
    }

    pub(crate) fn check_has_a_variable_for_each_digit(&self) -> Result<(), Error> {
        if self.formula().is_empty() {
            Err(ErrorKind::Invalid.because(format!("{} has no clauses", self.name)))
        } else if self.header.as_ref().is_some_and(|header| !header.has_a_variable_for_each_digit()) {
            Err(ErrorKind::Unsupported
                .because("the formula is reduced or binary; this needs a variable for every cell and digit"))
        } else {
            Ok(())
        }
    }

    /// The puzzle that a file of sudolab's own describes.
    pub(crate) fn described(&self, options: &ReadOptions) -> Result<Option<Entry>, Error> {
        let entry = self.header.as_ref().map(|header| header.puzzle(1, options));
        entry.transpose().map_err(|error| error.in_file(&self.name))
    }
}

impl FromStr for Cnf {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::parse(Lines::new(text.as_bytes()), Self::UNNAMED)
    }
}

/// As a file with a clause on each line, and nothing else.
impl From<Formula> for Cnf {
    fn from(formula: Formula) -> Self {
        let (lines, declared) = ((1..=formula.len() as u64).collect(), formula.size());
        Self {
            name: Self::UNNAMED.into(),
            parsed: Parsed { formula, lines, declared, warning: None, negated_zeros: Vec::new() },
            header: None,
        }
    }
}

impl FromStr for Formula {
    type Err = ReadError;

    /// Reads DIMACS, as [`Cnf`] does.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        text.parse::<Cnf>().map(|cnf| cnf.parsed.formula)
    }
}

impl SolverOutput {
    /// Reads a solver's output.
    pub fn read(source: impl Read + Send) -> Result<Self, ReadError> {
        let (mut lines, mut parser) = (Lines::new(source), OutputParser::default());
        lines.has_long_lines = true;
        while let Some(line) = lines.next()? {
            parser.read_line(line.number, &line.text)?;
        }
        Ok(parser.finish()?)
    }
}

impl FromStr for SolverOutput {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}
