//! Reading a solver's answer. It comes in three forms, which here all say that x₁ is true and x₂ is
//! false:
//!
//! ```text
//! MiniSat's result file      the SAT competition's lines      a bare list
//! SAT                        s SATISFIABLE                    [1, -2]
//! 1 -2 0                     v 1 -2 0
//! ```
//!
//! Real solvers also print *remarks*, which are lines that are not marked as comments, such as
//! Glucose's "Solved by simplification" and z3's statistics. Those are passed over if the rest is a
//! whole answer. Otherwise the first of them is reported, as it is the likeliest sign of what went
//! wrong.

use std::fmt;
use std::io::{self, Read};

use super::error::DimacsError;
use super::word::{Token, is_digits, read_token};
use crate::sat::cnf::{Lit, Model};

/// The limit on lines that have no new literal and literals that are repeats, counted together. It
/// ends most endless outputs long before the limit on bytes does.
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

/// A reader that fails at its limit. [`Read::take`] would just stop there, and the start of a long
/// text would then pass for the whole.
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

/// A solver's answer, without any model.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

impl Verdict {
    /// The verdict of a line that has just these words, if it is one.
    pub fn stated_by(words: &[&str]) -> Option<Self> {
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

/// What keeps an output from being an answer, however strictly it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum OutputFault {
    #[strum(to_string = "found a formula, expected a solver's answer to one")]
    Formula,
    #[strum(to_string = "found a second verdict, expected one")]
    SecondVerdict,
    #[strum(to_string = "found both a model and the verdict unsatisfiable")]
    ModelAndUnsatisfiable,
    #[strum(to_string = "found no verdict and no model")]
    Nothing,
    #[strum(to_string = "found the verdict satisfiable, but no model")]
    NoModel,
    #[strum(to_string = "the model is cut short: it has no closing 0")]
    CutShort,
    #[strum(to_string = "found more literals after the closing 0, expected one model")]
    SecondModel,
    #[strum(to_string = "the model has both {earlier} and {later}")]
    BothSigns { earlier: Lit, later: Lit },
}

/// A likely cause of [`OutputFault::NoModel`].
pub const GLUCOSE_HINT: &str = "glucose prints one only with -model";

/// Makes a literal true, unless the model has its opposite. Returns whether it is new.
pub fn add_to_model(model: &mut Model, lit: Lit) -> Result<bool, OutputFault> {
    let value = model.value(lit);
    if value == Some(false) {
        return Err(OutputFault::BothSigns {
            earlier: !lit,
            later: lit,
        });
    }
    model.set(lit);
    Ok(value.is_none())
}

/// Takes a solver's output a line at a time.
#[derive(Default)]
pub struct OutputParser {
    verdict: Option<Verdict>,
    model: Model,
    /// How many variables the model gives a value.
    assigned: u64,
    has_false_variable: bool,
    /// Some line has started with the competition's `v`, for values.
    has_v_lines: bool,
    has_closing_zero: bool,
    /// The error to report for the first remark, if the answer turns out not to be whole.
    first_remark: Option<DimacsError>,
    /// The lines and literals that have added nothing to the model.
    surplus: u64,
    last_line: u64,
}

impl OutputParser {
    pub fn read_line(&mut self, line_number: u64, line: &str) -> Result<(), DimacsError> {
        self.last_line = line_number;
        let assigned_before = self.assigned;
        self.read_words(line)?;
        if self.assigned == assigned_before {
            self.surplus += 1;
        }
        if self.surplus > MAX_SURPLUS {
            return Err(self.error(
                "found over a million lines or literals that add nothing to a model, the limit",
            ));
        }
        Ok(())
    }

    /// An error about the line that was read last.
    fn error(&self, message: impl fmt::Display) -> DimacsError {
        DimacsError::at(self.last_line.max(1), message.to_string())
    }

    fn read_words(&mut self, line: &str) -> Result<(), DimacsError> {
        // No verdict has more than two words, so a third is enough to rule one out.
        let first_words: Vec<&str> = words(line).take(3).collect();
        if let Some(verdict) = Verdict::stated_by(&first_words) {
            return self.take_verdict(verdict);
        }
        match first_words[..] {
            [] => {}
            [first, ..] if first.starts_with('c') => {}
            ["p", "cnf", ..] => {
                return Err(self.error(OutputFault::Formula));
            }
            [first, ..] if first.starts_with("====") || first == "WARNING:" => {
                let remark = self.error(
                    "found MiniSat's log, expected its result file, as from: minisat in.cnf result",
                );
                self.first_remark.get_or_insert(remark);
            }
            ["v", ..] => {
                self.has_v_lines = true;
                for word in words(line).skip(1) {
                    self.take_word(line, word)?;
                }
            }
            _ if words(line).all(is_signed_number) => {
                for word in words(line) {
                    self.take_word(line, word)?;
                }
            }
            _ => self.note_remark(line),
        }
        Ok(())
    }

    fn take_verdict(&mut self, verdict: Verdict) -> Result<(), DimacsError> {
        let earlier = self.verdict.replace(verdict);
        if earlier.is_some_and(|earlier| earlier != verdict) {
            return Err(self.error(OutputFault::SecondVerdict));
        }
        Ok(())
    }

    /// A remark is reported by the first of its words that is not a literal.
    fn note_remark(&mut self, line: &str) {
        if self.first_remark.is_none() {
            let error_in = |word| read_token(self.last_line, line, word).err();
            self.first_remark = words(line).find_map(error_in);
        }
    }

    fn take_word(&mut self, line: &str, word: &str) -> Result<(), DimacsError> {
        match read_token(self.last_line, line, word)? {
            Token::Lit(lit) => self.take_lit(lit)?,
            Token::End => self.has_closing_zero = true,
        }
        Ok(())
    }

    fn take_lit(&mut self, lit: Lit) -> Result<(), DimacsError> {
        // Some tools print a bare list as unit clauses, with a 0 after each literal.
        if self.has_closing_zero && !self.is_bare_list() {
            return Err(self.error(OutputFault::SecondModel));
        }
        let is_new = add_to_model(&mut self.model, lit).map_err(|fault| self.error(fault))?;
        if is_new {
            self.assigned += 1;
            self.has_false_variable |= !lit.is_positive();
        } else {
            self.surplus += 1;
        }
        Ok(())
    }

    fn is_bare_list(&self) -> bool {
        self.verdict.is_none() && !self.has_v_lines
    }

    /// Ends the output, and checks that it was a whole answer.
    pub fn finish(self) -> Result<SolverOutput, DimacsError> {
        let fault = self.fault();
        // Nothing marks where a bare list starts and ends, so a remark might be a part of it.
        let is_whole_answer = fault.is_none() && !self.is_bare_list();
        if !is_whole_answer && let Some(remark) = self.first_remark {
            return Err(remark);
        }
        match fault {
            Some(fault @ OutputFault::NoModel) => {
                return Err(self.error(format!("{fault}; {GLUCOSE_HINT}")));
            }
            Some(fault) => return Err(self.error(fault)),
            None => {}
        }
        Ok(match self.verdict {
            Some(Verdict::Unsatisfiable) => SolverOutput::Unsatisfiable,
            Some(Verdict::Unknown) => SolverOutput::Unknown,
            Some(Verdict::Satisfiable) | None => SolverOutput::Satisfiable(self.model),
        })
    }

    /// Says why the verdict and the literals do not make an answer. Returns `None` if they do.
    fn fault(&self) -> Option<OutputFault> {
        let has_literals = self.assigned > 0;
        let has_no_model = !has_literals && !self.has_closing_zero;
        // z3 prints no closing 0. But a list that has false variables is meant to name them all, so
        // a caller who has the formula can tell by its length whether it is whole, and must do so.
        let may_be_whole = self.has_closing_zero || self.has_false_variable || self.is_bare_list();
        match self.verdict {
            Some(Verdict::Unsatisfiable) if has_literals => {
                Some(OutputFault::ModelAndUnsatisfiable)
            }
            Some(Verdict::Unsatisfiable | Verdict::Unknown) => None,
            None if has_no_model => Some(OutputFault::Nothing),
            Some(Verdict::Satisfiable) if has_no_model && !self.has_v_lines => {
                Some(OutputFault::NoModel)
            }
            _ if has_literals && !may_be_whole => Some(OutputFault::CutShort),
            _ => None,
        }
    }
}

/// Brackets and commas separate words too, because that is how Python prints a list.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| character.is_whitespace() || "[],".contains(character);
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether a word is a whole number, perhaps with a sign of either kind.
fn is_signed_number(word: &str) -> bool {
    is_digits(word.strip_prefix(['-', '+']).unwrap_or(word))
}
