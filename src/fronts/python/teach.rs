//! The calls that show how and why. Each gives its result as JSON, and as text.

use pyo3::prelude::*;

use super::call::{self, Limits, UNLIMITED, Watched, json, keywords};
use super::puzzle::Puzzle;
use crate::audit::{AuditOptions, Row};
use crate::dimacs::Cnf;
use crate::fronts::keywords::{EncodeSettings, GridSettings};
use crate::propagate::Propagation;
use crate::report;
use crate::trace::Tracer;

/// A result as JSON, and as text.
type Shown = (String, String);

#[pyfunction]
pub fn explain(py: Python, puzzle: &Puzzle, cell: Option<&str>, limits: Limits) -> PyResult<Shown> {
    call::run(py, limits, |budget| {
        let explanation = match cell {
            Some(cell) => {
                crate::explain::explain_with_cell(puzzle.0.clone(), cell.parse()?, &budget)?
            }
            None => crate::explain::explain(puzzle.0.clone(), &budget)?,
        };
        let solutions = explanation.verdict.solutions();
        Ok((
            json(&(&explanation, solutions)),
            explanation.text(&keywords()),
        ))
    })
}

/// DIMACS text, and what messages call it.
#[derive(FromPyObject)]
pub struct Clauses<'py>(Bound<'py, pyo3::types::PyBytes>, String);

impl Clauses<'_> {
    fn read(&self) -> PyResult<Cnf> {
        let Self(bytes, name) = self;
        let text = bytes.as_bytes();
        call::run(bytes.py(), UNLIMITED, |budget| {
            Cnf::read(Watched::new(text, budget), name)
        })
    }
}

#[pyfunction]
pub fn propagate(
    py: Python,
    puzzle: &Puzzle,
    settings: EncodeSettings,
    own: Option<Clauses>,
    probe: bool,
    limits: Limits,
) -> PyResult<Shown> {
    let own = own.as_ref().map(Clauses::read).transpose()?;
    call::run(py, limits, |budget| {
        let propagation = match &own {
            Some(cnf) => Propagation::of_cnf(cnf, None)?,
            None => Propagation::new(settings.options()?),
        };
        let deduced = propagation
            .probe(probe)
            .budget(budget)
            .run(puzzle.0.clone())?;
        Ok((json(&deduced), deduced.to_string()))
    })
}

/// The keywords of `audit` that say how severe it is.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Severity {
    strict: bool,
    models_only: bool,
    /// The caller gave DIMACS, whose form is then marked too, and not lists of literals.
    is_text: bool,
}

#[pyfunction]
pub fn audit(
    py: Python,
    clauses: Clauses,
    puzzle: Option<&Puzzle>,
    settings: GridSettings,
    severity: Severity,
    limits: Limits,
) -> PyResult<Shown> {
    let Clauses(bytes, name) = &clauses;
    let text = bytes.as_bytes();
    call::run(py, limits, |budget| {
        let mut cnf = Cnf::read_to_mark(Watched::new(text, budget.clone()), name)?;
        if !severity.is_text {
            cnf = cnf.formula().clone().into();
        }
        let mut options = AuditOptions::default()
            .grid(settings.options()?)
            .strict(severity.strict)
            .models_only(severity.models_only);
        if let Some(Puzzle(entry)) = puzzle {
            options = options.puzzle(entry.puzzle.clone());
        }
        let audit = crate::audit::audit(&cnf, &options, &budget)?;
        Ok((
            json(&Row::new("", None, Ok(&audit), &keywords())),
            audit.text(&keywords()),
        ))
    })
}

/// Returns the trace as JSON, as text, and as a page.
#[pyfunction]
pub fn run_trace(
    py: Python,
    puzzle: &Puzzle,
    engine: &str,
    limit: usize,
    limits: Limits,
) -> PyResult<[String; 3]> {
    call::run(py, limits, |budget| {
        let Puzzle(entry) = puzzle;
        let tracer = Tracer::new(&entry.puzzle, engine.parse()?)?
            .limit(limit)
            .budget(budget)
            .wording(keywords());
        let traces = [tracer.run()?];
        let page = report::player(&entry.puzzle, entry.title().unwrap_or("A puzzle"), &traces);
        Ok([json(&traces[0]), traces[0].to_string(), page])
    })
}
