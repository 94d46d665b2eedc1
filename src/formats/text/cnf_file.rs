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
use std::io::{self, Read, Write};
use std::str::FromStr;
use std::sync::OnceLock;

use self::raw_bytes::RawBytes;
use super::lines::Source;
use super::{CnfHeader, Condition, Entry, LineLimit, Lines, ReadError, ReadOptions};
use crate::base::error::{Error, ErrorKind};
use crate::encode::numbering::{Guess, Numbering, guess_numbering};
use crate::puzzle::{Cell, Digit, Puzzle};
use crate::sat::cnf::dimacs::{Legend, OutputParser, Parsed, Parser, SolverOutput, Writer};
use crate::sat::cnf::{Formula, FreshVars, Lit, NamedFormula, Var, Variables};

/// A DIMACS file as it is really found: with a wrong header or none, with tabs, with clauses that
/// span or share lines, or with a `%` trailer.
#[derive(Clone, Debug)]
pub struct Cnf {
    pub(crate) name: String,
    pub(crate) parsed: Parsed,
    /// Present in a file that sudolab wrote.
    pub(crate) header: Option<CnfHeader>,
    /// The file's legend, with the names that its header gives. It is made when first needed.
    legend_of_export: OnceLock<Legend>,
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
        lines.line_limit = LineLimit::Dimacs;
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
            // The opening comments of an export end at the first line that is none, so they must see it.
            if !header.is_ours() || header.is_complete() {
                lines.take_while_buffered(|number, line| parser.take_plain_clause(number, line));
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
        let mut parsed = match purpose {
            Purpose::Use => {
                let mended = parser.mend_ending();
                let mut parsed = parser.finish()?;
                parsed.check_zeros_are_meant()?;
                let doubt = mended.or(parsed.doubt_about_continued_lines());
                parsed.warning = parsed.warning.or(doubt);
                parsed
            }
            Purpose::Marking => {
                parser.close_open_lines();
                parser.finish()?
            }
        };
        parsed.flaws.extend(bytes.flaw().map(String::from));
        let is_usable =
            header.is_complete() && (purpose == Purpose::Use || header.maps_a_whole_grid());
        Ok(Self {
            header: is_usable.then_some(header),
            ..Self::new(name, parsed)
        })
    }

    fn new(name: &str, parsed: Parsed) -> Self {
        Self {
            name: name.into(),
            parsed,
            header: None,
            legend_of_export: OnceLock::new(),
        }
    }

    /// Refuses a text that would settle the whole question by accident, unless its header confirms
    /// it. A program that fails leaves no clause, which is satisfiable, and a stray 0 is the empty
    /// clause, which is not.
    pub(crate) fn check_is_a_formula(&self) -> Result<(), Error> {
        let refusal = |error: ReadError| error.in_file(&self.name);
        if self.formula().is_empty() && !self.parsed.is_confirmed() {
            let fault =
                "found no clause; a formula that has none needs a header such as: p cnf 0 0";
            return Err(refusal(ReadError::new(fault)));
        }
        let checked = self.parsed.check_has_no_doubtful_empty_clause();
        checked.map_err(|error| refusal(error.into()))
    }

    /// The clauses.
    pub fn formula(&self) -> &Formula {
        &self.parsed.formula
    }

    /// Writes it as DIMACS, with a true header. Of its comments, only the names and the shown
    /// variables are kept.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut writer = Writer::new(out);
        writer.legend(self.names());
        writer.whole_formula(self.formula(), self.variables().len())
    }

    /// What is wrong with the file, if its `p cnf` line or its last line is.
    pub fn warning(&self) -> Option<&str> {
        self.parsed.warning.as_deref()
    }

    /// The legend that has the variables' names.
    pub(crate) fn names(&self) -> &Legend {
        let Some(header) = &self.header else {
            return &self.parsed.legend;
        };
        self.legend_of_export.get_or_init(|| {
            let mut legend = self.parsed.legend.clone();
            for (cell, conditions) in &header.map {
                for (digit, lits) in conditions {
                    if let [lit] = lits[..]
                        && lit.is_positive()
                        && legend.name(lit.var()).is_none()
                    {
                        legend.set_name(lit.var(), &format!("{cell}={digit}"));
                    }
                }
            }
            legend
        })
    }

    /// The name that a `c var 12 NAME` line gives a variable. In a Sudoku that sudolab exported, the
    /// names are those of cells and digits, such as `r1c2=5`.
    pub fn name_of(&self, var: Var) -> Option<&str> {
        self.names().name(var)
    }

    /// A literal as a reader knows it: `¬q(2,4)`, or `¬x12` if its variable has no name.
    pub fn word(&self, lit: Lit) -> String {
        self.names().word(lit)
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

    /// The same formula with these names for its variables, in place of any that they had.
    #[must_use]
    pub fn naming(mut self, names: impl IntoIterator<Item = (Var, impl AsRef<str>)>) -> Self {
        // All the old names go first, so that two variables can swap theirs.
        let names = Vec::from_iter(names);
        for (var, _) in &names {
            self.parsed.legend.remove_name(*var);
        }
        for (var, name) in names {
            self.parsed.legend.set_name(var, name.as_ref());
        }
        self.legend_of_export = OnceLock::new();
        self
    }

    /// The same formula, when its text was only the way to hand it over.
    #[cfg(feature = "python")]
    pub(crate) fn without_flaws(mut self) -> Self {
        self.parsed.flaws.clear();
        self.parsed.has_header = true;
        self.parsed.declared = self.formula().size();
        self
    }

    /// The variables that a count is over, but that are in no clause. Each doubles the count.
    pub fn shown_but_unused(&self) -> Result<Variables, Error> {
        let shown = self.shown()?.unwrap_or_else(|| self.variables());
        Ok(shown.without(&self.formula().vars()))
    }

    /// If the formula counts its variables from 0, returns it with every number raised by one.
    pub(crate) fn counted_from_zero(&self) -> Option<Self> {
        Some(Self::new(&self.name, self.parsed.counted_from_zero()?))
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
        // Auxiliary variables get new numbers, past all the dense ones.
        let mut fresh = FreshVars::after(side.pow(3));
        for var in self.formula().vars() {
            dense_vars.entry(var).or_insert_with(|| fresh.lit().var());
        }
        let renumber = |lit: &Lit| dense_vars[&lit.var()].lit(lit.is_positive());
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
        Some(Self::new(&self.name, parsed))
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
        Self::new(Self::UNNAMED, formula.into())
    }
}

/// The same, with the names of the variables, and which are shown.
impl From<NamedFormula> for Cnf {
    fn from(formula: NamedFormula) -> Self {
        Self::new(Self::UNNAMED, formula.into_parsed())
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
        lines.line_limit = LineLimit::None;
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
