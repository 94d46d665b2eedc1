//! A puzzle's clauses, and models of them.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::call::{self, Rows, Watched, exception, json};
use super::puzzle::{Puzzle, grid};
use crate::dimacs::{Cnf, Export, ExportOptions, SolverOutput, decode_within};
use crate::fronts::keywords::EncodeSettings;
use crate::{
    Cell, Digit, EncodeOptions, Encoder, Error, GaveUp, Lit, Meter, Model, ReadOptions, Var,
};

#[pyclass(frozen, module = "sudolab._native")]
pub struct Formula {
    encoder: Encoder,
    /// It has the numbers that Python sees.
    export: Export,
    options: (EncodeOptions, ExportOptions),
}

impl Formula {
    fn numbers(&self, lits: &[Lit]) -> Vec<i32> {
        lits.iter()
            .map(|&lit| self.export.renumbered(lit).to_dimacs())
            .collect()
    }

    /// The reverse, unless the number is none of the formula's. Renumbering keeps the variables' order.
    fn lit(&self, number: i32) -> Option<Lit> {
        let (wanted, mut low, mut high) = (Lit::from_dimacs(number)?, 0, self.encoder.var_count());
        while low < high {
            let middle = Var::from_index(low.midpoint(high)).lit(wanted.is_positive());
            match self.export.renumbered(middle).var().cmp(&wanted.var()) {
                std::cmp::Ordering::Less => low = middle.var().index() + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle.var().index(),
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
    ) -> PyResult<Self> {
        call::run(py, (None, None), |budget| {
            let puzzle = &crate::Solver::default()
                .budget(budget.clone())
                .confirm_reading(&puzzle.0.puzzle)?;
            let encode = settings.options()?.max_clauses(max_clauses);
            let encoder = Encoder::before(Meter::start(&budget).alarm(), puzzle, encode)?;
            let numbered = ExportOptions::default().numbering(numbering.parse()?);
            Ok(Self {
                encoder,
                export: Export::new(puzzle, encode, numbered.clone())?,
                options: (encode, numbered),
            })
        })
    }

    /// The highest variable, and the number of clauses.
    fn size(&self) -> (i32, u64) {
        let highest = self
            .encoder
            .var_count()
            .checked_sub(1)
            .map(|index| Var::from_index(index).lit(true));
        (
            highest.map_or(0, |lit| self.numbers(&[lit])[0]),
            self.encoder.clause_count(),
        )
    }

    fn clauses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let formula = call::run(py, (None, None), |budget| {
            Ok(self
                .encoder
                .to_formula_before(Meter::start(&budget).alarm())?)
        })?;
        let clauses = PyList::empty(py);
        for (index, clause) in formula.clauses().enumerate() {
            if index % 65_536 == 65_535 {
                // Other threads get a turn too.
                py.detach(|| ());
                py.check_signals()?;
            }
            clauses.append(self.numbers(clause))?;
        }
        Ok(clauses)
    }

    fn dimacs<'py>(&self, py: Python<'py>, annotate: bool) -> PyResult<Bound<'py, PyString>> {
        let text = call::run(py, (None, None), |budget| {
            let (mut out, (encode, numbered)) = (Watched(Vec::new(), budget), self.options.clone());
            Export::new(self.encoder.puzzle(), encode, numbered.annotate(annotate))?
                .write(&mut out)?;
            Ok(out.0)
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
        Ok(call::rows(&self.encoder.decode(&model).map_err(exception)?))
    }

    /// The model in a solver's output, or `None` if it says that there is none.
    #[staticmethod]
    fn model_in(py: Python, output: &[u8]) -> PyResult<Option<Vec<i32>>> {
        call::run(py, (None, None), |budget| {
            match SolverOutput::read(Watched(output, budget))? {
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
        call::run(py, (None, None), |budget| {
            let cnf = Cnf::read(Watched(dimacs, budget.clone()), "the formula")?;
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

    fn conditions(&self, cell: &str, digit: u8) -> PyResult<Option<Vec<i32>>> {
        let (cell, side): (Cell, _) = (
            cell.parse().map_err(exception)?,
            self.encoder.puzzle().rules().side(),
        );
        match Digit::new(digit).filter(|digit| cell.is_within(side) && digit.index() < side) {
            Some(digit) => Ok(self
                .encoder
                .conditions(cell, digit)
                .map(|lits| self.numbers(&lits))),
            None => Err(PyValueError::new_err(format!(
                "a {side}×{side} has no {cell} = {digit}"
            ))),
        }
    }

    fn meaning(&self, literal: i32) -> Option<(String, u8)> {
        let (cell, digit) = self.encoder.meaning(self.lit(literal)?.var())?;
        Some((cell.to_string(), digit.get()))
    }

    fn exclusion(&self, solution: &[u8]) -> PyResult<Vec<i32>> {
        let solution = grid(solution).map_err(exception)?;
        crate::check(self.encoder.puzzle(), &solution).map_err(|broken| {
            PyValueError::new_err(format!("that is no solution: {}", broken[0]))
        })?;
        Ok(self.numbers(&self.encoder.exclusion(&solution).unwrap_or_default()))
    }
}
