//! What a solver answers: MiniSat's result file, the competition's `s` and `v` lines, or a bare list
//! of literals.

use super::DimacsError;
use super::read::literals;
use crate::cnf::Model;

/// What a SAT solver says of a formula. It parses from MiniSat's result file, the competition's `s`
/// and `v` lines, or a bare list of literals.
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

/// Takes a solver's output a line at a time.
#[derive(Default)]
pub struct OutputParser {
    /// The verdict as stated, with an empty model.
    stated: Option<SolverOutput>,
    model: Model,
    has_literals: bool,
    has_false: bool,
    has_v_lines: bool,
    has_closing_zero: bool,
    last_line: u64,
}

impl OutputParser {
    pub fn read_line(&mut self, number: u64, line: &str) -> Result<(), DimacsError> {
        self.last_line = number;
        // Brackets and commas are how Python prints a list.
        let mut words = line
            .split(|character: char| character.is_whitespace() || "[],".contains(character))
            .filter(|word| !word.is_empty())
            .peekable();
        let stated = match words.clone().take(3).collect::<Vec<_>>()[..] {
            ["s", "SATISFIABLE"] | ["SAT" | "SATISFIABLE" | "sat"] => {
                SolverOutput::Satisfiable(Model::default())
            }
            ["s", "UNSATISFIABLE"] | ["UNSAT" | "UNSATISFIABLE" | "unsat"] => SolverOutput::Unsatisfiable,
            ["s", "UNKNOWN" | "INDETERMINATE"]
            | ["INDET" | "UNKNOWN" | "INDETERMINATE" | "unknown"]
            | ["c", "UNKNOWN"] => SolverOutput::Unknown,
            [] => return Ok(()),
            [first, ..] if first.starts_with('c') => return Ok(()),
            ["p", "cnf", ..] => {
                return Err(DimacsError::at(number, "found a formula, expected a solver's answer to one"));
            }
            [first, ..] if first.starts_with("====") || first == "WARNING:" => {
                return Err(DimacsError::at(
                    number,
                    "found MiniSat's log, expected its result file, as from: minisat in.cnf result",
                ));
            }
            _ => {
                self.has_v_lines |= words.next_if_eq(&"v").is_some();
                return literals(number, line, words).try_for_each(|lit| self.take(number, lit?));
            }
        };
        match self.stated.replace(stated) {
            Some(earlier) if self.stated.as_ref() != Some(&earlier) => {
                Err(DimacsError::at(number, "found a second verdict, expected one"))
            }
            _ => Ok(()),
        }
    }

    fn take(&mut self, number: u64, lit: Option<crate::cnf::Lit>) -> Result<(), DimacsError> {
        let Some(lit) = lit else {
            self.has_closing_zero = true;
            return Ok(());
        };
        // Some tools print a model as unit clauses, with a 0 after each literal.
        if self.has_closing_zero && (self.stated.is_some() || self.has_v_lines) {
            return Err(DimacsError::at(
                number,
                "found more literals after the closing 0, expected one model",
            ));
        } else if self.model.value(lit) == Some(false) {
            return Err(DimacsError::at(number, format!("the model has both {} and {lit}", !lit)));
        }
        self.has_literals = true;
        self.has_false |= !lit.is_positive();
        self.model.set(lit);
        Ok(())
    }

    pub fn finish(self) -> Result<SolverOutput, DimacsError> {
        let fault = match self.stated {
            Some(SolverOutput::Unsatisfiable) if self.has_literals => {
                "found both a model and the verdict unsatisfiable"
            }
            Some(verdict @ (SolverOutput::Unsatisfiable | SolverOutput::Unknown)) => return Ok(verdict),
            None if !self.has_literals && !self.has_closing_zero => "found no verdict and no model",
            Some(_) if !self.has_literals && !self.has_closing_zero && !self.has_v_lines => {
                "found the verdict satisfiable, but no model; glucose prints one only with -model"
            }
            // z3 prints no closing 0. A list with false variables in it shows by its length whether it is
            // whole, which whoever has the formula must check.
            _ if !self.has_closing_zero
                && (self.stated.is_some() || self.has_v_lines)
                && self.has_literals
                && !self.has_false =>
            {
                "the model is cut short: it has no closing 0"
            }
            _ => return Ok(SolverOutput::Satisfiable(self.model)),
        };
        Err(DimacsError::at(self.last_line.max(1), fault))
    }
}
