//! A puzzle's clauses, and models of them.
//!
//! The encoder numbers its variables densely. Python sees the numbering that the user chose, so
//! every literal is translated on its way in and out.

use std::cmp::Ordering;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::call::{self, Limits, Rows, UNLIMITED, Watched, exception, json};
use super::puzzle::{Puzzle, grid};
use crate::dimacs::{Cnf, Export, ExportOptions, Exporter, SolverOutput, decode_within};
use crate::fronts::keywords::EncodeSettings;
use crate::{Cell, ClauseSink, Digit, Encoder, Error, GaveUp, Lit, Meter, Model, ReadOptions, Var};

#[pyclass(frozen, module = "sudolab._native")]
pub struct Formula {
    export: Export,
}

impl Formula {
    fn encoder(&self) -> &Encoder {
        self.export.encoder()
    }

    /// The number by which Python knows one of the encoder's literals.
    fn number(&self, lit: Lit) -> i32 {
        self.export.renumbered(lit).to_dimacs()
    }

    fn numbers(&self, lits: &[Lit]) -> Vec<i32> {
        lits.iter().map(|&lit| self.number(lit)).collect()
    }

    /// The encoder's literal for a number, unless that is none of the formula's. Renumbering keeps
    /// the variables' order, so a binary search finds it.
    fn lit(&self, number: i32) -> Option<Lit> {
        let wanted = Lit::from_dimacs(number)?;
        let mut low = 0;
        let mut high = self.encoder().var_count();
        while low < high {
            let middle = low.midpoint(high);
            let lit = Var::from_index(middle).lit(wanted.is_positive());
            match self.export.renumbered(lit).var().cmp(&wanted.var()) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(lit),
                Ordering::Greater => high = middle,
            }
        }
        None
    }
}

#[pymethods]
impl Formula {
    #[new]
    fn new(
        py: Python,
        puzzle: &Puzzle,
        settings: EncodeSettings,
        numbering: &str,
        max_clauses: u64,
        uniqueness: bool,
        limits: Limits,
    ) -> PyResult<Self> {
        call::run(py, limits, |budget| {
            let encode_options = settings.options()?.max_clauses(max_clauses);
            let export_options = ExportOptions::default().numbering(numbering.parse()?);
            let export = Exporter::new(encode_options, export_options)?
                .uniqueness(uniqueness)
                .budget(budget)
                .export(&puzzle.0.puzzle)?;
            Ok(Self { export })
        })
    }

    /// The highest variable, and the number of clauses.
    fn size(&self) -> (usize, u64) {
        let size = self.export.declared_size();
        (size.vars, size.clauses)
    }

    fn cell_variables(&self) -> Vec<i32> {
        let variables = self.export.cell_variables();
        variables
            .iter()
            .map(|var| var.lit(true).to_dimacs())
            .collect()
    }

    fn clauses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        const CLAUSES_BETWEEN_PAUSES: usize = 1 << 16;
        let formula = call::run(py, UNLIMITED, |budget| {
            let meter = Meter::start(&budget);
            let mut formula = self.encoder().to_formula_before(meter.alarm())?;
            let excluded = self.export.excluded();
            if let Some(clause) = excluded.and_then(|grid| self.encoder().exclusion(grid)) {
                formula.add_clause(&clause);
            }
            Ok(formula)
        })?;
        let clauses = PyList::empty(py);
        for (index, clause) in formula.clauses().enumerate() {
            if (index + 1).is_multiple_of(CLAUSES_BETWEEN_PAUSES) {
                // Building the list needs the GIL. A pause lets other threads and Ctrl-C have a turn.
                py.detach(|| ());
                py.check_signals()?;
            }
            clauses.append(self.numbers(clause))?;
        }
        Ok(clauses)
    }

    fn dimacs<'py>(
        &self,
        py: Python<'py>,
        annotate: bool,
        projected: bool,
    ) -> PyResult<Bound<'py, PyString>> {
        let text = call::run(py, UNLIMITED, |budget| {
            let options = self
                .export
                .options()
                .clone()
                .annotate(annotate)
                .projected(projected);
            let export = Export::new(self.encoder().puzzle(), self.encoder().options(), options)?;
            let mut out = Watched::new(Vec::new(), budget);
            export.write(&mut out)?;
            Ok(out.stream)
        })?;
        PyString::from_bytes(py, &text)
    }

    /// As JSON, and as a table.
    fn summary(&self, py: Python) -> (String, String) {
        let summary = py.detach(|| self.export.summary());
        (json(&summary.families), summary.to_string())
    }

    /// Variables that are not the formula's are the caller's own, and are passed over.
    fn decode(&self, model: Vec<i32>) -> PyResult<Rows> {
        let lits = Vec::from_iter(model.into_iter().filter_map(|number| self.lit(number)));
        let model = Model::from_iter(lits.iter().copied());
        if let Some(lit) = lits.into_iter().find(|&lit| model.value(lit) != Some(true)) {
            let lit = self.export.renumbered(lit);
            return Err(PyValueError::new_err(format!(
                "the model has both {lit} and {}",
                !lit
            )));
        }
        Ok(call::rows(
            &self.encoder().decode(&model).map_err(exception)?,
        ))
    }

    /// The model in a solver's output, or `None` if it says that there is none.
    #[staticmethod]
    fn model_in(py: Python, output: &[u8]) -> PyResult<Option<Vec<i32>>> {
        call::run(py, UNLIMITED, |budget| {
            match SolverOutput::read(Watched::new(output, budget))? {
                SolverOutput::Satisfiable(model) => {
                    Ok(Some(model.lits().map(Lit::to_dimacs).collect()))
                }
                SolverOutput::Unsatisfiable => Ok(None),
                SolverOutput::Unknown => Err(Error::from(GaveUp::Stuck)),
            }
        })
    }

    /// Raises if this DIMACS text has a model. Returns a warning if that could not be told.
    #[staticmethod]
    fn check_unsatisfiable(py: Python, dimacs: &[u8]) -> PyResult<Option<String>> {
        call::run(py, UNLIMITED, |budget| {
            let cnf = Cnf::read(Watched::new(dimacs, budget.clone()), "the formula")?;
            let decoded = decode_within(
                &SolverOutput::Unsatisfiable,
                Some(&cnf),
                &ReadOptions::default(),
                &budget,
            )?;
            let warning = decoded
                .remark(&call::keywords())
                .filter(|_| decoded.is_unconfirmed());
            decoded.outcome.map(|_| warning)
        })
    }

    /// The literals that together say that a cell holds a digit.
    fn conditions(&self, cell: &str, digit: u8) -> PyResult<Option<Vec<i32>>> {
        let cell: Cell = cell.parse().map_err(exception)?;
        let side = self.encoder().puzzle().rules().side();
        match Digit::new(digit) {
            Some(digit) if cell.is_within(side) && digit.index() < side => {
                let lits = self.encoder().conditions(cell, digit);
                Ok(lits.map(|lits| self.numbers(&lits)))
            }
            _ => Err(PyValueError::new_err(format!(
                "a {side}×{side} has no {cell} = {digit}"
            ))),
        }
    }

    /// The cell and the digit that a literal's variable stands for.
    fn meaning(&self, literal: i32) -> Option<(String, u8)> {
        let (cell, digit) = self.encoder().meaning(self.lit(literal)?.var())?;
        Some((cell.to_string(), digit.get()))
    }

    /// The clause that forbids a solution.
    fn exclusion(&self, solution: &[u8]) -> PyResult<Vec<i32>> {
        let solution = grid(solution).map_err(exception)?;
        crate::check(self.encoder().puzzle(), &solution).map_err(|broken| {
            PyValueError::new_err(format!("that is no solution: {}", broken[0]))
        })?;
        Ok(self.numbers(&self.encoder().exclusion(&solution).unwrap_or_default()))
    }
}
