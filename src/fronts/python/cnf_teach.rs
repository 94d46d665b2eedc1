//! The calls of `sudolab.cnf` that show how and why. Each gives its result as JSON, and as text.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::call::{self, Limits, Watched, json, keywords};
use super::cnf::Cnf;
use crate::cnf::audit::{Reference, Row, audit};
use crate::cnf::{Tracer, literals, player};
use crate::{Budget, Error, Lit};

/// A trace as JSON, as text, and as a page.
type Traced = [String; 3];

#[pyfunction]
pub fn cnf_propagate(
    py: Python,
    formula: &Cnf,
    assume: Vec<String>,
    limit: Option<usize>,
    limits: Limits,
) -> PyResult<Traced> {
    let Cnf(cnf) = formula;
    call::run(py, limits, |budget| {
        let tracer = Tracer::propagation(cnf, &read_literals(formula, &assume)?)?;
        run(tracer.limit(limit.unwrap_or(usize::MAX)), budget)
    })
}

#[pyfunction]
pub fn cnf_trace(
    py: Python,
    formula: &Cnf,
    engine: Option<&str>,
    decide: Vec<String>,
    limit: usize,
    limits: Limits,
) -> PyResult<Traced> {
    let Cnf(cnf) = formula;
    call::run(py, limits, |budget| {
        let engine = engine.unwrap_or(Tracer::TEXTBOOK_CDCL).parse()?;
        let tracer = Tracer::search(cnf, engine, &read_literals(formula, &decide)?)?;
        run(tracer.limit(limit), budget)
    })
}

fn read_literals(Cnf(cnf): &Cnf, words: &[String]) -> Result<Vec<Lit>, Error> {
    let mut lits = Vec::new();
    for word in words {
        lits.extend(literals(cnf, word)?);
    }
    Ok(lits)
}

fn run(tracer: Tracer, budget: Budget) -> Result<Traced, Error> {
    let trace = tracer.budget(budget).wording(keywords()).run()?;
    Ok([json(&trace), trace.to_string(), player(&trace)])
}

/// Marks DIMACS text, which comes with its name and with whether its form is to be marked too.
#[pyfunction]
pub fn cnf_audit(
    py: Python,
    submission: (Bound<PyBytes>, String, bool),
    reference: &Cnf,
    strict: bool,
    limits: Limits,
) -> PyResult<(String, String)> {
    let (bytes, name, is_text) = submission;
    let text = bytes.as_bytes();
    call::run(py, limits, |budget| {
        let mut cnf = crate::cnf::Cnf::read_to_mark(Watched::new(text, budget.clone()), &name)?;
        if !is_text {
            cnf = cnf.without_flaws();
        }
        let reference = Reference::new(reference.0.clone())?.strict(strict);
        let marked = audit(&cnf, &reference, &budget)?;
        let row = Row::against_reference(&name, Ok(&marked), &keywords());
        Ok((json(&(row, &marked)), marked.text(&keywords())))
    })
}
