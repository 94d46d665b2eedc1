//! Reading a formula, and a solver's answer to one.

use std::io::Read;
use std::str::FromStr;

use crate::cnf::Formula;
use crate::cnf::dimacs::{OutputParser, Parsed, Parser, SolverOutput};
use crate::error::Error;
use crate::text::{CnfHeader, Entry, Lines, ReadError, ReadOptions};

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
            parsed: Parsed { formula, lines, declared, warning: None },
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
