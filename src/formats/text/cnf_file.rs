//! Reading a formula, and a solver's answer to one.
//!
//! ```text
//! c a comment
//! p cnf 3 2        3 variables and 2 clauses
//! 1 -2 0           x1 or not x2
//! 2 3 0
//! ```
//!
//! `sat::cnf::dimacs` parses the lines. This file feeds it, enforces the limits, and keeps the header
//! by which a formula of our own describes itself.

mod raw_bytes;

use std::collections::HashMap;
use std::io::Read;
use std::str::FromStr;

use self::raw_bytes::RawBytes;
use super::lines::Source;
use super::{CnfHeader, Condition, Entry, Lines, ReadError, ReadOptions};
use crate::base::error::{Error, ErrorKind};
use crate::encode::numbering::{Guess, Numbering, guess_numbering};
use crate::puzzle::{Cell, Digit, Puzzle};
use crate::sat::cnf::dimacs::{OutputParser, Parsed, Parser, SolverOutput};
use crate::sat::cnf::{Formula, Lit, NamedFormula, Var, Variables};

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
    /// For use, there is room for our own largest export.
    fn most_mebibytes(self) -> u64 {
        match self {
            Self::Use => 1024,
            Self::Marking => 128,
        }
    }

    fn most_clauses(self) -> usize {
        match self {
            Self::Use => 60_000_000,
            Self::Marking => 10_000_000,
        }
    }
}

/// A file to be marked may have this many lines that are no DIMACS.
const MOST_SKIPPED_LINES: usize = 10_000;

impl Cnf {
    const UNNAMED: &str = "the formula";

    /// Reads a file. Messages about it, now and later, call it `name`. The limits are 1 GiB and 60 million clauses.
    pub fn read(source: impl Read + Send, name: &str) -> Result<Self, Error> {
        Self::parse(Box::new(source), name, Purpose::Use).map_err(|error| error.in_file(name))
    }

    /// Reads a file that is to be [marked](crate::audit). A line that is no DIMACS, or a missing 0, is then no error,
    /// but makes the file malformed. The limits are 128 MiB and 10 million clauses.
    pub fn read_to_mark(source: impl Read + Send, name: &str) -> Result<Self, Error> {
        Self::parse(Box::new(source), name, Purpose::Marking).map_err(|error| error.in_file(name))
    }

    fn parse(source: Source, name: &str, purpose: Purpose) -> Result<Self, ReadError> {
        let most_clauses = purpose.most_clauses();
        let mut bytes = RawBytes::new(source, purpose.most_mebibytes());
        let mut lines = Lines::new(&mut bytes);
        lines.has_long_lines = purpose == Purpose::Marking;
        let mut parser = Parser::default();
        let mut header = CnfHeader::default();
        let mut skipped = Vec::new();
        while let Some(line) = lines.next()? {
            if let Err(error) = header.read_line(&line.text) {
                match purpose {
                    Purpose::Use => return Err(error.or_at(line.number, 1)),
                    // A solver skips comments, so a damaged one costs no marks.
                    Purpose::Marking => header = CnfHeader::default(),
                }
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

    fn unnamed(parsed: Parsed) -> Self {
        Self {
            name: Self::UNNAMED.into(),
            parsed,
            header: None,
        }
    }

    /// The clauses.
    pub fn formula(&self) -> &Formula {
        &self.parsed.formula
    }

    /// How the `p cnf` line is wrong, if it is.
    pub fn warning(&self) -> Option<&str> {
        self.parsed.warning.as_deref()
    }

    /// The name that a `c var 12 NAME` line gives a variable.
    pub fn name_of(&self, var: Var) -> Option<&str> {
        self.parsed.legend.name(var)
    }

    /// A literal as a reader knows it: `¬q(2,4)`, or `¬x12` if its variable has no name.
    pub fn word(&self, lit: Lit) -> String {
        self.parsed.legend.word(lit)
    }

    /// Every variable from 1 up to the header's count, or up to the highest that is used if that is more.
    pub fn variables(&self) -> Variables {
        let declared = self.parsed.declared.vars.min(i32::MAX as usize);
        Variables::first(declared.max(self.formula().var_count()))
    }

    /// The variables that the file's `c p show` lines list, or `None` if it has no such line. It is
    /// an error if one of them cannot be read.
    pub fn shown(&self) -> Result<Option<Variables>, Error> {
        let shown = self.parsed.legend.shown();
        shown.map_err(|error| ReadError::from(error).in_file(&self.name))
    }

    /// The same formula with these variables shown, whatever its file says.
    #[must_use]
    pub fn showing(mut self, variables: Variables) -> Self {
        self.parsed.legend.show_only(variables);
        self
    }

    /// The variables that a count is over, but that are in no clause. Each doubles the count.
    pub fn shown_but_unused(&self) -> Result<Variables, Error> {
        let shown = self.shown()?.unwrap_or_else(|| self.variables());
        Ok(shown.without(&self.formula().vars()))
    }

    /// If the formula counts its variables from 0, returns it with every number raised by one.
    pub(crate) fn counted_from_zero(&self) -> Option<Self> {
        Some(Self {
            name: self.name.clone(),
            parsed: self.parsed.counted_from_zero()?,
            header: None,
        })
    }

    /// The header, if the file is an export of a grid of this side.
    fn header_for(&self, side: usize) -> Option<&CnfHeader> {
        self.header
            .as_ref()
            .filter(|header| header.map.len() == side.pow(2))
    }

    /// If this is a reduced export of this side, returns the same formula with a dense variable for
    /// every cell and digit, and a unit clause for each that the reduction settled.
    pub(crate) fn unreduced(&self, side: usize) -> Option<Self> {
        let header = self.header_for(side).filter(|header| header.is_reduced())?;
        let mut dense_vars = HashMap::new();
        let mut settled = Vec::new();
        for (cell, (_, conditions)) in Cell::all(side).zip(&header.map) {
            for digit in Digit::all(side) {
                let dense = Numbering::Dense.var(side, cell, digit);
                let is_for_digit = |(listed, _): &&Condition| *listed == digit;
                match conditions.iter().find(is_for_digit) {
                    None => settled.push(dense.lit(false)),
                    Some((_, lits)) if lits.is_empty() => settled.push(dense.lit(true)),
                    Some((_, lits)) => {
                        dense_vars.insert(lits[0].var(), dense);
                    }
                }
            }
        }
        // Auxiliary variables move up, past all the dense ones.
        let renumber = |lit: &Lit| {
            let auxiliary = Var::from_index(side.pow(3) + lit.var().index());
            let var = dense_vars.get(&lit.var()).unwrap_or(&auxiliary);
            var.lit(lit.is_positive())
        };
        let clauses = self
            .formula()
            .clauses()
            .map(|clause| Vec::from_iter(clause.iter().map(renumber)));
        let unit_clauses = settled.iter().map(|&lit| vec![lit]);
        let formula = Formula::from_iter(clauses.chain(unit_clauses));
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
        // The numberings differ most in their last variable.
        let (cell, conditions) = self.header_for(side)?.map.last()?;
        let (digit, lits) = conditions.last()?;
        let last_var = |numbering: &Numbering| numbering.var(side, *cell, *digit);
        let numbering = [Numbering::Dense, Numbering::Rcd]
            .into_iter()
            .find(|numbering| lits[..] == [last_var(numbering).lit(true)])?;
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
        Self::parse(Box::new(text.as_bytes()), Self::UNNAMED, Purpose::Use)
    }
}

/// Treats a formula as a file with a clause on each line. It needs no header.
impl From<Formula> for Cnf {
    fn from(formula: Formula) -> Self {
        Self::unnamed(formula.into())
    }
}

/// The same, with the names of the variables, and which are shown.
impl From<NamedFormula> for Cnf {
    fn from(formula: NamedFormula) -> Self {
        Self::unnamed(formula.into_parsed())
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
        Self::of_lines(Lines::new(Self::limited(source)))
    }

    fn of_lines(mut lines: Lines) -> Result<Self, ReadError> {
        lines.has_long_lines = true;
        let mut parser = OutputParser::default();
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
