//! Reading a formula, and a solver's answer to one.

mod raw_bytes;

use std::collections::HashMap;
use std::io::Read;
use std::str::FromStr;

use self::raw_bytes::RawBytes;
use super::{CnfHeader, Entry, Lines, ReadError, ReadOptions};
use crate::base::error::{Error, ErrorKind};
use crate::encode::numbering::{Guess, Numbering, guess_numbering};
use crate::puzzle::{Cell, Digit, Puzzle};
use crate::sat::cnf::dimacs::{OutputParser, Parsed, Parser, SolverOutput};
use crate::sat::cnf::{Formula, Lit, Var};

/// A DIMACS file as it is really found: with a wrong header or none, with tabs, with clauses that
/// span or share lines, or with a `%` trailer.
#[derive(Clone, Debug)]
pub struct Cnf {
    pub(crate) name: String,
    pub(crate) parsed: Parsed,
    /// Present in a file that sudolab wrote.
    pub(crate) header: Option<CnfHeader>,
}

/// What a file is read for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Use,
    Marking,
}

impl Purpose {
    /// The most mebibytes, and the most clauses. The first pair leaves room for our own largest export.
    fn limits(self) -> (u64, usize) {
        match self {
            Self::Use => (1024, 60_000_000),
            Self::Marking => (128, 10_000_000),
        }
    }
}

const MOST_SKIPPED_LINES: usize = 10_000;

impl Cnf {
    const UNNAMED: &str = "the formula";

    /// Reads a file. Messages about it, now and later, call it `name`. The limits are 1 GiB and 60 million clauses.
    pub fn read(source: impl Read + Send, name: &str) -> Result<Self, Error> {
        Self::parse(source, name, Purpose::Use).map_err(|error| error.in_file(name))
    }

    /// Reads a file that is to be [marked](crate::audit). A line that is no DIMACS, or a missing 0, is then no error,
    /// but makes the file malformed. The limits are 128 MiB and 10 million clauses.
    pub fn read_to_mark(source: impl Read + Send, name: &str) -> Result<Self, Error> {
        Self::parse(source, name, Purpose::Marking).map_err(|error| error.in_file(name))
    }

    fn parse(source: impl Read + Send, name: &str, purpose: Purpose) -> Result<Self, ReadError> {
        let (most_mebibytes, most_clauses) = purpose.limits();
        let mut bytes = RawBytes::new(source, most_mebibytes);
        let mut lines = Lines::new(&mut bytes);
        lines.has_long_lines = purpose == Purpose::Marking;
        let mut parser = Parser::default();
        let mut header = CnfHeader::default();
        let mut skipped = Vec::new();
        while let Some(line) = lines.next()? {
            match header.read_line(&line.text) {
                // A solver skips comments, so a damaged one costs no marks.
                Err(_) if purpose == Purpose::Marking => header = CnfHeader::default(),
                read => read.map_err(|error| error.or_at(line.number, 1))?,
            }
            match purpose {
                Purpose::Use => parser.read_line(line.number, &line.text)?,
                Purpose::Marking => {
                    skipped.extend(parser.read_line_or_skip(line.number, &line.text)?)
                }
            }
            if parser.clause_count() > most_clauses {
                let message = format!(
                    "the formula has over {} million clauses, the limit",
                    most_clauses / 1_000_000
                );
                return Err(ReadError::at(line.number, 1, message));
            } else if skipped.len() > MOST_SKIPPED_LINES {
                break;
            }
        }
        drop(lines);
        // A file that is mostly something else is no formula with a flaw.
        if skipped.len() > MOST_SKIPPED_LINES.min(parser.clause_count()) {
            return Err(skipped.swap_remove(0).into());
        }
        if purpose == Purpose::Marking {
            parser.close_open_lines();
        }
        let mut parsed = parser.finish()?;
        parsed.flaws.extend(bytes.flaw().map(String::from));
        let is_usable =
            header.is_complete() && (purpose == Purpose::Use || header.maps_a_whole_grid());
        Ok(Self {
            name: name.into(),
            parsed,
            header: is_usable.then_some(header),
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
        Some(Self {
            name: self.name.clone(),
            parsed: self.parsed.counted_from_zero()?,
            header: None,
        })
    }

    /// If this is a reduced export of this side: the same with a dense variable for every cell and digit, and a unit clause for
    /// each that the reduction settled.
    pub(crate) fn unreduced(&self, side: usize) -> Option<Self> {
        let header = self
            .header
            .as_ref()
            .filter(|header| header.map.len() == side.pow(2) && header.is_reduced())?;
        let mut dense_vars = HashMap::new();
        let mut settled = Vec::new();
        for (cell, (_, conditions)) in Cell::all(side).zip(&header.map) {
            for digit in Digit::all(side) {
                let var = Numbering::Dense.var(side, cell, digit);
                match conditions
                    .iter()
                    .find(|condition| condition.0 == digit)
                    .map(|it| &it.1[..])
                {
                    Some([lit]) => _ = dense_vars.insert(lit.var(), var),
                    Some(_) => settled.push(var.lit(true)),
                    None => settled.push(var.lit(false)),
                }
            }
        }
        let renumber = |lit: &Lit| {
            let auxiliary = Var::from_index(side.pow(3) + lit.var().index());
            dense_vars
                .get(&lit.var())
                .unwrap_or(&auxiliary)
                .lit(lit.is_positive())
        };
        let clauses = self
            .formula()
            .clauses()
            .map(|clause| Vec::from_iter(clause.iter().map(renumber)));
        let formula = Formula::from_iter(clauses.chain(settled.iter().map(|&lit| vec![lit])));
        // It is the header, from line 1, that states the new clauses.
        let mut lines = self.parsed.lines.clone();
        lines.resize(formula.len(), 1);
        let parsed = Parsed {
            formula,
            lines,
            flaws: self.parsed.flaws.clone(),
            ..Parsed::default()
        };
        Some(Self {
            name: self.name.clone(),
            parsed,
            header: None,
        })
    }

    /// The numbering of an export, if that has a variable for every cell and digit.
    fn exported_numbering(&self, side: usize) -> Option<Numbering> {
        let header = self
            .header
            .as_ref()
            .filter(|header| header.map.len() == side.pow(2))?;
        let (cell, conditions) = header.map.last()?;
        let (digit, lits) = conditions.last()?;
        let last_var = |numbering: &Numbering| numbering.var(side, *cell, *digit);
        let numbering = [Numbering::Dense, Numbering::Rcd]
            .into_iter()
            .find(|it| lits[..] == [last_var(it).lit(true)])?;
        // The comments may have been copied onto a formula in another numbering.
        let is_used = |var| {
            self.formula()
                .clauses()
                .flatten()
                .any(|lit| lit.var() == var)
        };
        let first_var = numbering.var(side, Cell::new(0, 0), Digit::from_index(0));
        (is_used(first_var) && is_used(last_var(&numbering))).then_some(numbering)
    }

    /// The stated numbering, or that of an export, or else a guess. The puzzle has the rules that it should state.
    pub(crate) fn numbering(
        &self,
        stated: Option<Numbering>,
        puzzle: &Puzzle,
    ) -> Result<Guess, Error> {
        let side = puzzle.rules().side();
        match stated.or(self.exported_numbering(side)) {
            Some(numbering) => Ok(Guess::known(numbering, side)?),
            None => Ok(guess_numbering(self.formula(), puzzle)),
        }
    }

    pub(crate) fn check_has_a_variable_for_each_digit(&self) -> Result<(), Error> {
        if self.formula().is_empty() {
            Err(ErrorKind::Invalid.because(format!("{} has no clauses", self.name)))
        } else if self
            .header
            .as_ref()
            .is_some_and(|header| !header.has_a_variable_for_each_digit())
        {
            Err(ErrorKind::Unsupported.because(
                "the formula is reduced or binary; this needs a variable for every cell and digit",
            ))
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
        Self::parse(text.as_bytes(), Self::UNNAMED, Purpose::Use)
    }
}

/// As a file with a clause on each line. It needs no header.
impl From<Formula> for Cnf {
    fn from(formula: Formula) -> Self {
        let (lines, declared) = ((1..=formula.len() as u64).collect(), formula.size());
        Self {
            name: Self::UNNAMED.into(),
            parsed: Parsed {
                formula,
                lines,
                declared,
                ..Parsed::default()
            },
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
        let (mut lines, mut parser) = (Lines::new(Self::limited(source)), OutputParser::default());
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
