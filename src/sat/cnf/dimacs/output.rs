//! What a solver answers: MiniSat's result file, the competition's `s` and `v` lines, or a bare list
//! of literals.
//!
//! Real solvers also print remarks that are not marked as comments, such as Glucose's "Solved by
//! simplification" and z3's statistics. Those are passed over if the rest is a whole answer. Otherwise the
//! first of them is reported, as it is the likeliest sign of what went wrong.

use std::io::{self, Read};

use super::DimacsError;
use super::read::literals;
use crate::sat::cnf::{Lit, Model};

/// How many lines may have no new literal, and how many literals may be repeats, in all. This ends most endless
/// outputs long before the limit on bytes does.
const MAX_SURPLUS: u64 = 1_000_000;

/// What a SAT solver says of a formula. It parses from MiniSat's result file, the competition's `s`
/// and `v` lines, or a bare list of literals.
///
/// An output may have up to 256 MiB, and up to a million lines or literals that add nothing to its model.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SolverOutput {
    /// It has this model.
    Satisfiable(Model),
    /// It has none.
    Unsatisfiable,
    /// The solver stopped without an answer.
    Unknown,
}

impl SolverOutput {
    /// This is enough for a model of 25 million variables.
    pub(crate) const MAX_BYTES: u64 = 256 << 20;

    /// A reader that fails once `source` has passed [`Self::MAX_BYTES`].
    pub(crate) fn limited<R: Read>(source: R) -> impl Read + use<R> {
        Limited {
            source,
            bytes_read: 0,
        }
    }
}

/// Unlike [`Read::take`], it does not pass off the start of a long text as the whole.
struct Limited<R> {
    source: R,
    bytes_read: u64,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.bytes_read += length as u64;
        if self.bytes_read > SolverOutput::MAX_BYTES {
            let limit = SolverOutput::MAX_BYTES >> 20;
            return Err(io::Error::other(format!(
                "the solver's output is larger than {limit} MiB, the limit"
            )));
        }
        Ok(length)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

impl Verdict {
    /// The verdict of a line that starts with these three words, or has only these.
    fn stated_by(words: &[&str]) -> Option<Self> {
        match words {
            ["s", "SATISFIABLE"] | ["SAT" | "SATISFIABLE" | "sat"] => Some(Self::Satisfiable),
            ["s", "UNSATISFIABLE"] | ["UNSAT" | "UNSATISFIABLE" | "unsat"] => {
                Some(Self::Unsatisfiable)
            }
            ["s", "UNKNOWN" | "INDETERMINATE"]
            | ["INDET" | "UNKNOWN" | "INDETERMINATE" | "unknown"]
            | ["c", "UNKNOWN"] => Some(Self::Unknown),
            _ => None,
        }
    }
}

/// Takes a solver's output a line at a time.
#[derive(Default)]
pub struct OutputParser {
    verdict: Option<Verdict>,
    model: Model,
    /// How many variables the model gives a value.
    assigned: u64,
    has_false_variable: bool,
    has_v_lines: bool,
    has_closing_zero: bool,
    /// What is wrong with the first line that is no verdict, no comment and no list of literals.
    first_remark: Option<DimacsError>,
    /// The lines and literals that have added nothing to the model.
    surplus: u64,
    last_line: u64,
}

impl OutputParser {
    pub fn read_line(&mut self, number: u64, line: &str) -> Result<(), DimacsError> {
        self.last_line = number;
        let assigned_before = self.assigned;
        self.read_words(number, line)?;
        if self.assigned == assigned_before {
            self.surplus += 1;
        }
        if self.surplus > MAX_SURPLUS {
            let fault =
                "found over a million lines or literals that add nothing to a model, the limit";
            return Err(DimacsError::at(number, fault));
        }
        Ok(())
    }

    fn read_words(&mut self, number: u64, line: &str) -> Result<(), DimacsError> {
        // Brackets and commas are how Python prints a list.
        let words = line
            .split(|character: char| character.is_whitespace() || "[],".contains(character))
            .filter(|word| !word.is_empty());
        let start: Vec<&str> = words.clone().take(3).collect();
        if let Some(verdict) = Verdict::stated_by(&start) {
            if self
                .verdict
                .replace(verdict)
                .is_some_and(|earlier| earlier != verdict)
            {
                return Err(DimacsError::at(
                    number,
                    "found a second verdict, expected one",
                ));
            }
            return Ok(());
        }
        match start[..] {
            [] => {}
            [first, ..] if first.starts_with('c') => {}
            ["p", "cnf", ..] => {
                return Err(DimacsError::at(
                    number,
                    "found a formula, expected a solver's answer to one",
                ));
            }
            [first, ..] if first.starts_with("====") || first == "WARNING:" => {
                let fault =
                    "found MiniSat's log, expected its result file, as from: minisat in.cnf result";
                self.first_remark
                    .get_or_insert(DimacsError::at(number, fault));
            }
            ["v", ..] => {
                self.has_v_lines = true;
                literals(number, line, words.skip(1))
                    .try_for_each(|lit| self.take(number, lit?))?;
            }
            _ if words.clone().all(is_number) => {
                literals(number, line, words).try_for_each(|lit| self.take(number, lit?))?;
            }
            _ if self.first_remark.is_none() => {
                self.first_remark = literals(number, line, words).find_map(Result::err);
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes a literal of the model, or `None` for a 0.
    fn take(&mut self, number: u64, lit: Option<Lit>) -> Result<(), DimacsError> {
        let Some(lit) = lit else {
            self.has_closing_zero = true;
            return Ok(());
        };
        // Some tools print a bare list as unit clauses, with a 0 after each literal.
        if self.has_closing_zero && !self.is_bare_list() {
            let fault = "found more literals after the closing 0, expected one model";
            return Err(DimacsError::at(number, fault));
        }
        match self.model.value(lit) {
            Some(true) => self.surplus += 1,
            Some(false) => {
                return Err(DimacsError::at(
                    number,
                    format!("the model has both {} and {lit}", !lit),
                ));
            }
            None => {
                self.assigned += 1;
                self.has_false_variable |= !lit.is_positive();
                self.model.set(lit);
            }
        }
        Ok(())
    }

    fn is_bare_list(&self) -> bool {
        self.verdict.is_none() && !self.has_v_lines
    }

    pub fn finish(self) -> Result<SolverOutput, DimacsError> {
        let fault = self.fault();
        // Nothing marks where a bare list starts and ends, so a remark might be a part of it.
        let is_whole_answer = fault.is_none() && !self.is_bare_list();
        if let Some(remark) = self.first_remark.filter(|_| !is_whole_answer) {
            return Err(remark);
        }
        if let Some(fault) = fault {
            return Err(DimacsError::at(self.last_line.max(1), fault));
        }
        Ok(match self.verdict {
            Some(Verdict::Unsatisfiable) => SolverOutput::Unsatisfiable,
            Some(Verdict::Unknown) => SolverOutput::Unknown,
            Some(Verdict::Satisfiable) | None => SolverOutput::Satisfiable(self.model),
        })
    }

    /// Why the verdict and the literals make no answer, if they do not.
    fn fault(&self) -> Option<&'static str> {
        let has_literals = self.assigned > 0;
        let has_no_model = !has_literals && !self.has_closing_zero;
        // z3 prints no closing 0. A list with false variables in it shows by its length whether it is
        // whole, which whoever has the formula must check.
        let may_be_whole = self.has_closing_zero || self.has_false_variable || self.is_bare_list();
        match self.verdict {
            Some(Verdict::Unsatisfiable) if has_literals => {
                Some("found both a model and the verdict unsatisfiable")
            }
            Some(Verdict::Unsatisfiable | Verdict::Unknown) => None,
            None if has_no_model => Some("found no verdict and no model"),
            Some(Verdict::Satisfiable) if has_no_model && !self.has_v_lines => Some(
                "found the verdict satisfiable, but no model; glucose prints one only with -model",
            ),
            _ if has_literals && !may_be_whole => {
                Some("the model is cut short: it has no closing 0")
            }
            _ => None,
        }
    }
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
