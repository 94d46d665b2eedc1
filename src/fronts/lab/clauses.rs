//! The board's puzzle as a formula, and formulas and models from elsewhere.

use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::{MOST_CLAUSES, past_the_limit, wording};
use super::sheet::{Text, rule_at};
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

/// Words make a file five times as long.
const MOST_ANNOTATED: u64 = 500_000;

#[derive(Deserialize)]
pub struct Encoded {
    puzzle: Text,
    options: EncodeSettings,
}

impl Encoded {
    fn read(&self) -> Result<(Puzzle, EncodeOptions), Error> {
        Ok((
            self.puzzle.entry()?.puzzle,
            self.options.options()?.max_clauses(MOST_CLAUSES),
        ))
    }

    /// Its size, and what unit propagation settles.
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        let (puzzle, options) = self.read()?;
        let summary = Export::new(&puzzle, options, ExportOptions::default())?.summary();
        let deduced = Propagation::new(options)
            .budget(budget.clone())
            .run(&puzzle)?;
        let [blanks, left] = [puzzle.givens(), &deduced.grid].map(|grid| grid.blanks().count());
        let settled = match left {
            _ if deduced.has_conflict => {
                "reaches a conflict, which proves that there is no solution".into()
            }
            0 => format!(
                "fills all {}, in blue, and so solves the puzzle",
                plural(blanks, "blank")
            ),
            _ if left == blanks => format!("fills none of {}", plural(blanks, "blank")),
            _ => format!(
                "fills {} of {}, in blue, and then stalls",
                blanks - left,
                plural(blanks, "blank")
            ),
        };
        let propagation = format!("Unit propagation {settled}.");
        Ok(
            json!({ "families": summary.families, "propagation": propagation, "digits": deduced.grid.values() }),
        )
    }
}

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
        let ((puzzle, options), meter) = (self.formula.read()?, Meter::start(budget));
        let topic = match self.subject {
            Subject::Cell(cell) => Topic::Cell(cell),
            Subject::Rule(position) => Topic::Rule(rule_at(puzzle.rules(), position)?),
        };
        Ok(json!(
            Encoder::before(meter.alarm(), &puzzle, options)?.excerpts(topic, meter.alarm())?
        ))
    }
}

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
        Ok(Export::new(
            &puzzle,
            options,
            ExportOptions::default().annotate(self.annotate),
        )?
        .to_string()
        .into())
    }
}

#[derive(Deserialize)]
pub struct Decode {
    formula: Encoded,
    model: Text,
}

impl Decode {
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        let (output, (puzzle, options)) = (
            SolverOutput::read(self.model.bytes()?)?,
            self.formula.read()?,
        );
        let file = Export::new(&puzzle, options, ExportOptions::default())?.to_string();
        let cnf = Cnf::read(file.as_bytes(), "the board's formula")?;
        let decoded = decode_within(&output, Some(&cnf), &ReadOptions::default(), budget)?;
        Ok(match (decoded.remark(&wording()), decoded.outcome?) {
            (_, Outcome::Solved(grid)) => {
                json!({ "text": "The model gives a solution, which is checked and on the board.", "digits": grid.values() })
            }
            (remark, _) => json!({ "text": remark, "digits": [] }),
        })
    }
}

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
        let marked = audit(
            &Cnf::read_to_mark(self.cnf.bytes()?, "your formula")?,
            &options,
            budget,
        )?;
        Ok(marked.text(&wording()).into())
    }
}
