//! Finding the answer in all that an outside solver has printed.
//!
//! Students' solvers follow their course's conventions, or none. These all give the same model:
//!
//! ```text
//! s SATISFIABLE      SAT         true             [1, -2]      p cnf 2 2
//! v 1 -2 0           1 -2 0      Model: 1 -2                   1 0
//!                                                              -2 0
//! ```
//!
//! Any other line may be a remark or debugging output, so the clearest statement counts: an `s`
//! line before a bare word, and `v` lines before bare numbers. If what is left could mean two
//! things, it is an error. In particular, printing nothing does not mean "unsatisfiable".
//!
//! `OutputParser` reads the few forms of real solvers, and without the formula. Here the formula is
//! at hand, and helps: a model that satisfies it is right however it was found, and a model is
//! called wrong only if no other reading of the text would be right.

use crate::base::wording::quote_phrase;
use crate::sat::cnf::dimacs::{OutputFault, SolverOutput, Verdict, add_to_model};
use crate::sat::cnf::{Formula, Lit, Model};

/// The advice for a program whose other output may have been taken for a part of its answer.
const MARK_COMMENTS: &str = "start any line that is not the answer with \"c \"";

/// How clearly a line states a verdict, from the least clear to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clarity {
    /// `true` or `false`, which debugging code prints too.
    Boolean,
    /// A word such as `UNSAT`.
    Word,
    /// The SAT Competition's `s` line.
    SolutionLine,
}

/// What a solver has said about a formula.
pub struct Reply<'a> {
    formula: &'a Formula,
    var_count: usize,
    /// The verdicts that were stated most clearly, each once.
    verdicts: Vec<Verdict>,
    clarity: Option<Clarity>,
    v_lines: Values,
    /// The lines of bare numbers before the verdict, and those after it.
    numbers_before: Values,
    numbers_after: Values,
    has_formula_header: bool,
    /// The first line that was neither understood nor marked as a comment.
    first_remark: Option<String>,
}

/// The literals on some lines.
#[derive(Default)]
struct Values {
    model: Model,
    has_lines: bool,
    has_literals: bool,
    has_closing_zero: bool,
    has_literal_after_zero: bool,
    /// Whether some line has several literals, and so is no unit clause.
    has_long_line: bool,
    /// Why they make no model, if they do not.
    fault: Option<String>,
}

impl<'a> Reply<'a> {
    pub fn about(formula: &'a Formula) -> Self {
        Self {
            formula,
            var_count: formula.var_count(),
            verdicts: Vec::new(),
            clarity: None,
            v_lines: Values::default(),
            numbers_before: Values::default(),
            numbers_after: Values::default(),
            has_formula_header: false,
            first_remark: None,
        }
    }

    /// Takes the program's output, or the text of a file that it wrote.
    pub fn read(&mut self, text: &str) {
        for line in text.trim_start_matches('\u{feff}').lines() {
            self.read_line(line);
        }
    }

    fn read_line(&mut self, line: &str) {
        // Brackets and commas separate words too, because that is how programs print a list.
        let is_separator =
            |character: char| character.is_whitespace() || "[]{}(),:".contains(character);
        let mut words: Vec<&str> = line.split(is_separator).collect();
        words.retain(|word| !word.is_empty());
        match words[..] {
            [] if matches!(line.trim(), "[]" | "{}") => self.take_numbers(&[]),
            [] => {}
            ["c", "UNKNOWN"] => self.take_verdict(Verdict::Unknown, Clarity::Word),
            ["c", ..] => {}
            ["p", "cnf", ..] => self.has_formula_header = true,
            ["v", ref numbers @ ..] => self.v_lines.add(numbers, self.var_count),
            _ => self.read_free_text(line, &words),
        }
    }

    /// Reads a line that has a verdict or a label, or numbers, or the first and then the second.
    fn read_free_text(&mut self, line: &str, words: &[&str]) {
        let is_number = |word: &str| word.parse::<i64>().is_ok();
        let last_of_phrase = words.iter().rposition(|word| !is_number(word));
        let (phrase, numbers) = words.split_at(last_of_phrase.map_or(0, |last| last + 1));
        let phrase = phrase.join(" ").to_uppercase();
        let phrase = without_label(phrase.trim_end_matches(['.', '!']));
        if let Some((verdict, clarity)) = verdict_in(phrase) {
            self.take_verdict(verdict, clarity);
        } else if !phrase.is_empty() {
            self.first_remark
                .get_or_insert_with(|| quote_phrase(line.trim()));
            return;
        }
        if !numbers.is_empty() {
            self.take_numbers(numbers);
        }
    }

    fn take_numbers(&mut self, numbers: &[&str]) {
        if self.clarity.is_some() {
            self.numbers_after.add(numbers, self.var_count);
        } else {
            self.numbers_before.add(numbers, self.var_count);
        }
    }

    fn take_verdict(&mut self, verdict: Verdict, clarity: Clarity) {
        if Some(clarity) > self.clarity {
            self.clarity = Some(clarity);
            self.verdicts.clear();
            // What followed a less clear verdict stands before this one.
            if self.numbers_after.has_lines {
                self.numbers_before = std::mem::take(&mut self.numbers_after);
            }
        }
        if Some(clarity) == self.clarity && !self.verdicts.contains(&verdict) {
            self.verdicts.push(verdict);
        }
    }

    /// Whether it has a verdict or a literal so far.
    pub fn says_anything(&self) -> bool {
        self.clarity.is_some() || self.v_lines.has_lines || self.numbers_before.has_literals
    }

    /// Whether its verdict speaks against an answer that the program gave elsewhere. A bare `true`
    /// or `false` may be debugging output, so it counts only against a model that is wrong.
    pub fn contradicts(&self, answer: &SolverOutput) -> bool {
        let [verdict] = self.verdicts[..] else {
            return false;
        };
        let is_clear = self.clarity != Some(Clarity::Boolean);
        match answer {
            SolverOutput::Satisfiable(model) => {
                verdict != Verdict::Satisfiable && (is_clear || !self.is_satisfied_by(model))
            }
            SolverOutput::Unsatisfiable => verdict != Verdict::Unsatisfiable && is_clear,
            SolverOutput::Unknown => false,
        }
    }

    fn is_satisfied_by(&self, model: &Model) -> bool {
        self.formula.first_broken(model).is_none()
    }

    fn is_right(&self, values: &Values) -> bool {
        values.fault.is_none() && self.is_satisfied_by(&values.model)
    }

    /// The answer, or else what keeps the text from being one. `by_exit_code` is the verdict that
    /// the program's exit code stands for, if any. The model has not been checked.
    pub fn finish(self, by_exit_code: Option<Verdict>) -> Result<SolverOutput, String> {
        let stated = match self.verdicts[..] {
            [] => None,
            [verdict] => Some(verdict),
            _ => return Err(OutputFault::SecondVerdict.to_string()),
        };
        if stated.is_none() && !self.v_lines.has_lines {
            self.check_without_a_verdict(by_exit_code)?;
        }
        let verdict = stated.or(by_exit_code).unwrap_or(Verdict::Satisfiable);
        match verdict {
            Verdict::Unknown => Ok(SolverOutput::Unknown),
            _ if by_exit_code.is_some_and(|other| other != verdict) => {
                Err("its exit code does not match its verdict".into())
            }
            Verdict::Unsatisfiable if self.offers_a_model() => Err(format!(
                "{}; {MARK_COMMENTS}",
                OutputFault::ModelAndUnsatisfiable
            )),
            Verdict::Unsatisfiable => Ok(SolverOutput::Unsatisfiable),
            Verdict::Satisfiable => self.into_model().map(SolverOutput::Satisfiable),
        }
    }

    /// Numbers before a clear verdict are taken for the trace of a search, and any others for a model.
    fn offers_a_model(&self) -> bool {
        self.v_lines.has_literals
            || self.numbers_after.has_literals
            || (self.numbers_before.has_literals && self.clarity == Some(Clarity::Boolean))
    }

    /// Nothing marks where a bare list starts and ends, so it must stand alone.
    fn check_without_a_verdict(&self, by_exit_code: Option<Verdict>) -> Result<(), String> {
        const ADVICE: &str = "print SAT and the literals, or UNSAT";
        let has_literals = self.numbers_before.has_literals;
        match (by_exit_code, &self.first_remark) {
            (Some(Verdict::Unsatisfiable), _) if has_literals => {
                Err("found a model, but its exit code means unsatisfiable".into())
            }
            (Some(_), _) => Ok(()),
            (None, Some(remark)) => Err(format!("found {remark}, but no verdict; {ADVICE}")),
            (None, None) if has_literals => Ok(()),
            // An empty list may also stand for "no model", so it is believed only if it is right.
            (None, None) if self.has_a_list() && self.is_right(&self.numbers_before) => Ok(()),
            (None, None) => Err(format!("{}; {ADVICE}", OutputFault::Nothing)),
        }
    }

    fn has_a_list(&self) -> bool {
        self.numbers_before.has_lines || self.has_formula_header
    }

    fn into_model(mut self) -> Result<Model, String> {
        let is_in_v_lines = self.v_lines.has_lines;
        let values = std::mem::take(if is_in_v_lines {
            &mut self.v_lines
        } else if self.numbers_after.has_lines {
            &mut self.numbers_after
        } else {
            &mut self.numbers_before
        });
        if self.has_formula_header && values.has_long_line && self.clarity.is_none() {
            return Err(OutputFault::Formula.to_string());
        }
        if self.is_right(&values) {
            return Ok(values.model);
        }

        // The model is wrong as it was read. Is that the solver's fault, or the reading's?
        if !is_in_v_lines && self.numbers_before.has_literals && self.is_right(&self.numbers_before)
        {
            return Err(format!(
                "found numbers both before and after the verdict, expected one model; {MARK_COMMENTS}"
            ));
        }
        if values.has_long_line && values.has_literal_after_zero {
            return Err(format!("{}; {MARK_COMMENTS}", OutputFault::SecondModel));
        }
        if let Some(fault) = values.fault {
            return Err(fault);
        }
        if !values.has_lines {
            return Err(match self.first_remark {
                Some(remark) => {
                    format!("{}; {remark} is no list of literals", OutputFault::NoModel)
                }
                None => OutputFault::NoModel.to_string(),
            });
        }
        // z3 prints no closing 0, so its absence matters only if something else is missing too.
        if is_in_v_lines && !values.has_closing_zero && values.model.var_count() < self.var_count {
            return Err(OutputFault::CutShort.to_string());
        }
        Ok(values.model)
    }
}

/// Drops a first word that only introduces the rest, as in "Result: SAT" or "Model: 1 -2".
fn without_label(phrase: &str) -> &str {
    const LABELS: [&str; 6] = [
        "RESULT",
        "ANSWER",
        "STATUS",
        "MODEL",
        "ASSIGNMENT",
        "SOLUTION",
    ];
    let (first, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    if LABELS.contains(&first) {
        rest
    } else {
        phrase
    }
}

/// The phrase must be in capitals.
fn verdict_in(phrase: &str) -> Option<(Verdict, Clarity)> {
    match phrase {
        "TRUE" => Some((Verdict::Satisfiable, Clarity::Boolean)),
        "FALSE" => Some((Verdict::Unsatisfiable, Clarity::Boolean)),
        "NO SOLUTION" | "NOT SATISFIABLE" => Some((Verdict::Unsatisfiable, Clarity::Word)),
        _ => match phrase.strip_prefix("S ") {
            Some(word) => Some((Verdict::stated_by(&[word])?, Clarity::SolutionLine)),
            None => Some((Verdict::stated_by(&[phrase])?, Clarity::Word)),
        },
    }
}

impl Values {
    fn add(&mut self, words: &[&str], var_count: usize) {
        self.has_lines = true;
        self.has_long_line |= words.iter().filter(|&&word| word != "0").count() > 1;
        for word in words {
            if let Err(fault) = self.add_word(word, var_count) {
                self.fault.get_or_insert(fault);
            }
        }
    }

    fn add_word(&mut self, word: &str, var_count: usize) -> Result<(), String> {
        let Ok(number) = word.parse::<i32>() else {
            return Err(format!("found {}, expected a literal", quote_phrase(word)));
        };
        if number == 0 {
            self.has_closing_zero = true;
            return Ok(());
        }
        self.has_literals = true;
        self.has_literal_after_zero |= self.has_closing_zero;
        // A solver with tables of a fixed size lists variables that the formula does not have.
        if number.unsigned_abs() as usize <= var_count
            && let Some(lit) = Lit::from_dimacs(number)
        {
            add_to_model(&mut self.model, lit).map_err(|fault| fault.to_string())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads an answer about x₁ ∧ ¬x₂ ∧ (x₁ ∨ x₃).
    fn read(text: &str, by_exit_code: Option<Verdict>) -> Result<SolverOutput, String> {
        let lit = |number| Lit::from_dimacs(number).unwrap();
        let formula = Formula::from_iter([vec![lit(1)], vec![lit(-2)], vec![lit(1), lit(3)]]);
        let mut reply = Reply::about(&formula);
        reply.read(text);
        reply.finish(by_exit_code)
    }

    #[test]
    fn a_model_is_read_in_every_form() {
        let model = Model::from_iter([1, -2].map(|number| Lit::from_dimacs(number).unwrap()));
        for text in [
            "s SATISFIABLE\nv 1 -2 0",
            "false\n3\ns SATISFIABLE\n-1 2\nv 1\nv -2",
            "v 1 -2 0",
            "SAT\r\n1 -2 0\r\n",
            "trying\n-1 2\nSatisfiable!\n1 0\n-2 0\ntook 0.2 s",
            "1 -2\nsat",
            "SAT 1 -2",
            "False\n2\nSAT\n1 -2",
            "sat\n1 -2\n(:sat-mk-var 3\n :time 0.00)",
            "Result: SAT\nModel: {1, -2}",
            "True\n[1, -2]",
            "(True, [1, -2])",
            "[1, -2, 2000000000]",
            "\u{feff}c mine\np cnf 2 2\n1 0\n-2 0\n",
        ] {
            let expected = SolverOutput::Satisfiable(model.clone());
            assert_eq!(read(text, None), Ok(expected), "{text}");
        }
    }

    #[test]
    fn unsatisfiable_must_be_said() {
        for text in ["s UNSATISFIABLE", "12\nunsat", "False", "No solution."] {
            assert_eq!(read(text, None), Ok(SolverOutput::Unsatisfiable), "{text}");
        }
        let by_exit_code = Some(Verdict::Unsatisfiable);
        assert_eq!(read("", by_exit_code), Ok(SolverOutput::Unsatisfiable));
        for text in ["", "\n", "0", "[]", "p cnf 0 0", "None", "c UNSAT"] {
            assert!(
                read(text, None).unwrap_err().contains("no verdict"),
                "{text}"
            );
        }
    }

    #[test]
    fn an_empty_model_counts_if_it_is_right() {
        let formula = Formula::from_iter([[Lit::from_dimacs(-1).unwrap()]]);
        for text in ["[]", "0", "p cnf 1 0", "SAT\n\n", "(True, [])"] {
            let mut reply = Reply::about(&formula);
            reply.read(text);
            let expected = SolverOutput::Satisfiable(Model::default());
            assert_eq!(reply.finish(None), Ok(expected), "{text}");
        }
        assert!(Reply::about(&formula).finish(None).is_err());
    }

    #[test]
    fn what_is_ambiguous_has_its_cause_named() {
        for (text, by_exit_code, cause) in [
            ("true", None, "but no model"),
            ("SAT\n{1: True, 2: False}", None, "no list of literals"),
            ("true\nfalse", None, "second verdict"),
            ("SAT\n1 -2 -1", None, "both 1 and -1"),
            ("UNSAT\nv 1 0", None, "both a model and"),
            ("s SATISFIABLE\nv -1", None, "cut short"),
            ("s SATISFIABLE\nv x1 0", None, "expected a literal"),
            ("p cnf 3 1\n1 3 0", None, "found a formula"),
            ("decisions\n1", None, "\"decisions\", but no verdict"),
            ("False\n[1, -2]", None, "both a model and"),
            ("[1, -2]\nFalse", None, "both a model and"),
            ("UNSAT\n1 -2 0", None, "both a model and"),
            ("1 -2 0\nSAT\n17", None, "before and after the verdict"),
            ("SAT\n1 -3 0\n2", None, "after the closing 0"),
            ("SAT 1", Some(Verdict::Unsatisfiable), "exit code"),
            ("1 -2", Some(Verdict::Unsatisfiable), "exit code"),
            ("UNSAT", Some(Verdict::Satisfiable), "exit code"),
        ] {
            let fault = read(text, by_exit_code).unwrap_err();
            assert!(fault.contains(cause), "{text}: {fault}");
        }
    }
}
