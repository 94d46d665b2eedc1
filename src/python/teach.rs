//! The calls that show how and why. Each gives its result as JSON, and as text.

use pyo3::prelude::*;

use super::call::{self, Limits, json, keywords};
use super::formula::EncodeSettings;
use super::puzzle::{GridSettings, Puzzle};
use crate::audit::{AuditOptions, Row};
use crate::dimacs::Cnf;
use crate::propagate::Propagation;
use crate::trace::Tracer;
use crate::{Entry, Error, report, trace};

type Shown = (String, String);

#[pyfunction]
pub fn explain(py: Python, puzzle: &Puzzle, cell: Option<&str>, limits: Limits) -> PyResult<Shown> {
    call::run(py, limits, |budget| {
        let explanation = match cell {
            Some(cell) => crate::explain::explain_with_cell(puzzle.0.clone(), cell.parse()?, &budget)?,
            None => crate::explain::explain(puzzle.0.clone(), &budget)?,
        };
        let solutions = explanation.verdict.solutions();
        Ok((json(&(&explanation, solutions)), explanation.text(&keywords())))
    })
}

/// DIMACS text, and what messages call it.
#[derive(FromPyObject)]
pub struct Clauses<'py>(Bound<'py, pyo3::types::PyBytes>, String);

impl Clauses<'_> {
    fn read(&self) -> PyResult<Cnf> {
        let (text, name) = (self.0.as_bytes(), &self.1);
        call::run(self.0.py(), (None, None), |_| Cnf::read(text, name))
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
        let deduced = propagation.probe(probe).budget(budget).run(puzzle.0.clone())?;
        Ok((json(&deduced), deduced.to_string()))
    })
}

#[pyfunction]
pub fn audit(
    py: Python,
    clauses: Clauses,
    puzzle: Option<&Puzzle>,
    settings: GridSettings,
    limits: Limits,
) -> PyResult<Shown> {
    let cnf = clauses.read()?;
    call::run(py, limits, |budget| {
        let mut options = AuditOptions::default().grid(settings.options()?);
        if let Some(Puzzle(entry)) = puzzle {
            options = options.puzzle(entry.puzzle.clone());
        }
        let audit = crate::audit::audit(&cnf, &options, &budget)?;
        Ok((json(&Row::new("", None, Ok(&audit), &keywords())), audit.text(&keywords())))
    })
}

#[pyclass(frozen, module = "sudolab._native")]
pub struct Trace {
    entry: Entry,
    traces: [trace::Trace; 1],
}

#[pymethods]
impl Trace {
    #[new]
    fn new(py: Python, puzzle: &Puzzle, engine: &str, limit: usize, limits: Limits) -> PyResult<Self> {
        call::run(py, limits, |budget| -> Result<_, Error> {
            let tracer = Tracer::new(&puzzle.0.puzzle, engine.parse()?)?;
            let traces = [tracer.limit(limit).budget(budget).wording(keywords()).run()?];
            Ok(Self { entry: puzzle.0.clone(), traces })
        })
    }

    fn shown(&self) -> Shown {
        (json(&self.traces[0]), self.traces[0].to_string())
    }

    fn html(&self) -> String {
        report::player(&self.entry.puzzle, self.entry.title().unwrap_or("A puzzle"), &self.traces)
    }
}
