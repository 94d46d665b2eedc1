//! A puzzle's clauses, and models of them.

use std::io::{self, Write};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::call::{self, Rows, exception, json};
use super::puzzle::{Puzzle, grid};
use crate::dimacs::{Export, ExportOptions};
use crate::{Budget, Cell, Digit, EncodeOptions, Encoder, Error, GaveUp, Lit, Meter, Model};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct EncodeSettings {
    encoding: String,
    amo: String,
    reduce: String,
    pair: String,
    sum: String,
    max_clauses: u64,
}

impl EncodeSettings {
    pub fn options(&self) -> Result<EncodeOptions, Error> {
        Ok(EncodeOptions::default()
            .encoding(self.encoding.parse()?)
            .amo(self.amo.parse()?)
            .reduce(self.reduce.parse()?)
            .pair(self.pair.parse()?)
            .sum(self.sum.parse()?)
            .max_clauses(self.max_clauses))
    }
}

#[pyclass(frozen, module = "sudolab._native")]
pub struct Formula {
    encoder: Encoder,
    options: EncodeOptions,
}

fn numbers(lits: &[Lit]) -> Vec<i32> {
    lits.iter().map(|lit| lit.to_dimacs()).collect()
}

/// A buffer that breaks off on Ctrl-C.
struct Watched(Vec<u8>, Budget);

impl Write for Watched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_interrupted() { Err(io::Error::other(GaveUp::Interrupted)) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[pymethods]
impl Formula {
    #[new]
    fn new(py: Python, puzzle: &Puzzle, settings: EncodeSettings) -> PyResult<Self> {
        call::run(py, (None, None), |budget| {
            let options = settings.options()?;
            Ok(Self {
                encoder: Encoder::before(Meter::start(&budget).alarm(), &puzzle.0.puzzle, options)?,
                options,
            })
        })
    }

    fn size(&self) -> (usize, u64) {
        (self.encoder.var_count(), self.encoder.clause_count())
    }

    fn clauses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let formula = call::run(py, (None, None), |budget| {
            Ok(self.encoder.to_formula_before(Meter::start(&budget).alarm())?)
        })?;
        let clauses = PyList::empty(py);
        for (index, clause) in formula.clauses().enumerate() {
            if index % 65_536 == 65_535 {
                // Other threads get a turn too.
                py.detach(|| ());
                py.check_signals()?;
            }
            clauses.append(PyList::new(py, clause.iter().map(|lit| lit.to_dimacs()))?)?;
        }
        Ok(clauses)
    }

    fn dimacs<'py>(&self, py: Python<'py>, annotate: bool) -> PyResult<Bound<'py, PyString>> {
        let text = call::run(py, (None, None), |budget| {
            let mut out = Watched(Vec::new(), budget);
            self.export(ExportOptions::default().annotate(annotate))?.write(&mut out)?;
            Ok(out.0)
        })?;
        PyString::from_bytes(py, &text)
    }

    /// As JSON, and as a table.
    fn summary(&self, py: Python) -> PyResult<(String, String)> {
        let summary = call::run(py, (None, None), |_| Ok(self.export(ExportOptions::default())?.summary()))?;
        Ok((json(&summary.families), summary.to_string()))
    }

    /// Variables past the formula's are the caller's own, and are passed over.
    fn decode(&self, model: Vec<i32>) -> PyResult<Rows> {
        let is_ours = |lit: &Lit| lit.var().index() < self.encoder.var_count();
        let lits = Vec::from_iter(model.into_iter().filter_map(Lit::from_dimacs).filter(is_ours));
        let model = Model::from_iter(lits.iter().copied());
        if let Some(lit) = lits.into_iter().find(|&lit| model.value(lit) != Some(true)) {
            return Err(PyValueError::new_err(format!("the model has both {lit} and {}", !lit)));
        }
        Ok(call::rows(&self.encoder.decode(&model).map_err(exception)?))
    }

    fn conditions(&self, cell: &str, digit: u8) -> PyResult<Option<Vec<i32>>> {
        let (cell, side): (Cell, _) =
            (cell.parse().map_err(exception)?, self.encoder.puzzle().rules().side());
        match Digit::new(digit).filter(|digit| cell.is_within(side) && digit.index() < side) {
            Some(digit) => Ok(self.encoder.conditions(cell, digit).as_deref().map(numbers)),
            None => Err(PyValueError::new_err(format!("a {side}×{side} has no {cell} = {digit}"))),
        }
    }

    fn meaning(&self, literal: i32) -> Option<(String, u8)> {
        let (cell, digit) = self.encoder.meaning(Lit::from_dimacs(literal)?.var())?;
        Some((cell.to_string(), digit.get()))
    }

    fn exclusion(&self, solution: &[u8]) -> PyResult<Vec<i32>> {
        let solution = grid(solution).map_err(exception)?;
        crate::check(self.encoder.puzzle(), &solution)
            .map_err(|broken| PyValueError::new_err(format!("that is no solution: {}", broken[0])))?;
        Ok(numbers(&self.encoder.exclusion(&solution).unwrap_or_default()))
    }
}

impl Formula {
    fn export(&self, options: ExportOptions) -> Result<Export, Error> {
        Ok(Export::new(self.encoder.puzzle(), self.options, options)?)
    }
}
