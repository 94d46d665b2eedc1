//! The board's puzzle as a formula, and formulas and models from elsewhere.

use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::{MOST_CLAUSES, past_the_limit, wording};
use super::sheet::rule_at;
use super::text::Text;
use crate::base::error::Error;
use crate::base::search::{Budget, Meter};
use crate::base::wording::plural;
use crate::dimacs::{Cnf, Export, ExportOptions, SolverOutput, decode_within};
use crate::encode::excerpt::Topic;
use crate::encode::{EncodeOptions, Encoder};
use crate::formats::text::ReadOptions;
use crate::fronts::keywords::{EncodeSettings, GridSettings};
use crate::puzzle::{Cell, Puzzle};
use crate::solve::Outcome;
use crate::teach::audit::{AuditOptions, audit};
use crate::teach::propagate::Propagation;

/// The most clauses that are explained in words, which make a file five times as long.
const MOST_ANNOTATED: u64 = 500_000;

/// A puzzle, and how to encode it.
#[derive(Deserialize)]
pub struct Encoded {
    puzzle: Text,
    options: EncodeSettings,
}

impl Encoded {
    fn read(&self) -> Result<(Puzzle, EncodeOptions), Error> {
        let puzzle = self.puzzle.entry()?.puzzle;
        let options = self.options.options()?.max_clauses(MOST_CLAUSES);
        Ok((puzzle, options))
    }

    /// Gives the formula's size, and what unit propagation settles.
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        let (puzzle, options) = self.read()?;
        let summary = Export::new(&puzzle, options, ExportOptions::default())?.summary();
        let deduced = Propagation::new(options)
            .budget(budget.clone())
            .run(&puzzle)?;
        let blanks = puzzle.givens().blanks().count();
        let filled = blanks.saturating_sub(deduced.grid.blanks().count());
        let all = plural(blanks, "blank");
        let settled = if deduced.has_conflict {
            "reaches a conflict, which proves that there is no solution".into()
        } else if filled == blanks {
            format!("fills all {all}, in blue, and so solves the puzzle")
        } else if filled == 0 {
            format!("fills none of {all}")
        } else {
            format!("fills {filled} of {all}, in blue, and then stalls")
        };
        Ok(json!({
            "families": summary.families,
            "propagation": format!("Unit propagation {settled}."),
            "digits": deduced.grid.values(),
        }))
    }
}

/// Asks for the clauses about one cell or one rule.
#[derive(Deserialize)]
pub struct About {
    formula: Encoded,
    subject: Subject,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Subject {
    Cell(Cell),
    Rule(usize),
}

impl About {
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        let (puzzle, options) = self.formula.read()?;
        let meter = Meter::start(budget);
        let topic = match self.subject {
            Subject::Cell(cell) => Topic::Cell(cell),
            Subject::Rule(position) => Topic::Rule(rule_at(puzzle.rules(), position)?),
        };
        let encoder = Encoder::before(meter.alarm(), &puzzle, options)?;
        Ok(json!(encoder.excerpts(topic, meter.alarm())?))
    }
}

/// Asks for the formula as a DIMACS file.
#[derive(Deserialize)]
pub struct Download {
    formula: Encoded,
    annotate: bool,
}

impl Download {
    pub fn answer(self) -> Result<Value, Error> {
        let (puzzle, options) = self.formula.read()?;
        if self.annotate && Encoder::new(&puzzle, options)?.clause_count() > MOST_ANNOTATED {
            return Err(past_the_limit(&format!(
                "up to {MOST_ANNOTATED} clauses in words"
            )));
        }
        let form = ExportOptions::default().annotate(self.annotate);
        Ok(Export::new(&puzzle, options, form)?.to_string().into())
    }
}

/// Asks what a solver's output for the formula means.
#[derive(Deserialize)]
pub struct Decode {
    formula: Encoded,
    model: Text,
}

impl Decode {
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        let output = SolverOutput::read(self.model.bytes()?)?;
        let (puzzle, options) = self.formula.read()?;
        let file = Export::new(&puzzle, options, ExportOptions::default())?.to_string();
        let cnf = Cnf::read(file.as_bytes(), "the board's formula")?;
        let decoded = decode_within(&output, Some(&cnf), &ReadOptions::default(), budget)?;
        let remark = decoded.remark(&wording());
        Ok(match decoded.outcome? {
            Outcome::Solved(grid) => json!({
                "text": "The model gives a solution, which is checked and on the board.",
                "digits": grid.values(),
            }),
            _ => json!({ "text": remark, "digits": [] }),
        })
    }
}

/// Asks for the mark of the user's own formula.
#[derive(Deserialize)]
pub struct Audit {
    cnf: Text,
    puzzle: Option<Text>,
    grid: GridSettings,
}

impl Audit {
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        let mut options = AuditOptions::default().grid(self.grid.options()?);
        if let Some(puzzle) = self.puzzle {
            options = options.puzzle(puzzle.entry()?.puzzle);
        }
        let cnf = Cnf::read_to_mark(self.cnf.bytes()?, "your formula")?;
        let marked = audit(&cnf, &options, budget)?;
        Ok(marked.text(&wording()).into())
    }
}
