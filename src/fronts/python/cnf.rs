//! Any formula: reading, making, solving and counting it, for `sudolab.cnf`.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::call::{self, Limits, UNLIMITED, Watched, exception};
use crate::cnf::{Graph, NamedFormula, Outcome, Solver, colouring, pigeonhole, queens};
use crate::{Amo, Count, Error, Lit, Var};

#[pyclass(frozen, module = "sudolab._native")]
pub struct Cnf(pub crate::cnf::Cnf);

fn numbers(lits: &[Lit]) -> Vec<i32> {
    lits.iter().map(|lit| lit.to_dimacs()).collect()
}

fn number(var: Var) -> i32 {
    var.lit(true).to_dimacs()
}

#[pymethods]
impl Cnf {
    /// Reads DIMACS text. Messages call it `name`. If the package wrote the text from lists, its want
    /// of a header is no flaw.
    #[new]
    fn new(py: Python, text: &[u8], name: &str, is_text: bool) -> PyResult<Self> {
        call::run(py, UNLIMITED, |budget| {
            let cnf = crate::cnf::Cnf::read(Watched::new(text, budget), name)?;
            Ok(Self(if is_text { cnf } else { cnf.without_flaws() }))
        })
    }

    fn naming(&self, names: Vec<(i32, String)>) -> Self {
        let as_var = |(number, name)| Some((Lit::from_dimacs(number)?.var(), name));
        Self(self.0.clone().naming(names.into_iter().filter_map(as_var)))
    }

    fn showing(&self, variables: &str) -> PyResult<Self> {
        let variables = variables.parse().map_err(exception)?;
        Ok(Self(self.0.clone().showing(variables)))
    }

    fn warning(&self) -> Option<&str> {
        self.0.warning()
    }

    /// The number of variables, and of clauses.
    fn size(&self) -> (usize, usize) {
        (self.0.variables().len(), self.0.formula().len())
    }

    fn clauses(&self) -> Vec<Vec<i32>> {
        self.0.formula().clauses().map(numbers).collect()
    }

    fn names(&self) -> BTreeMap<i32, &str> {
        let names = self.0.names().names();
        names.map(|(var, name)| (number(var), name)).collect()
    }

    /// The shown variables as ranges, such as `1-64,70`.
    fn shown(&self) -> PyResult<Option<String>> {
        let shown = self.0.shown().map_err(exception)?;
        Ok(shown.map(|shown| shown.to_string()))
    }

    /// The shown variables that are in no clause, in brief. It is empty if there are none.
    fn shown_but_unused(&self) -> PyResult<String> {
        Ok(self.0.shown_but_unused().map_err(exception)?.in_brief())
    }

    fn dimacs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let text = call::run(py, UNLIMITED, |budget| {
            let mut out = Watched::new(Vec::new(), budget);
            self.0.write(&mut out)?;
            Ok(out.stream)
        })?;
        PyString::from_bytes(py, &text)
    }

    fn solve(
        &self,
        py: Python,
        engine: &str,
        proof: Option<PathBuf>,
        limits: Limits,
    ) -> PyResult<Option<Vec<i32>>> {
        call::run(py, limits, |budget| {
            let solver = Solver::new(&engine.parse()?)?.budget(budget);
            let answer = match proof {
                Some(path) => {
                    // A formula that is refused must not cost the proof that is there already.
                    self.0.check_is_a_formula()?;
                    let file = File::create(&path)
                        .map_err(|error| Error::from(error).about(path.display()))?;
                    solver.solve_with_proof(&self.0, file)?
                }
                None => solver.solve(&self.0)?,
            };
            match answer.outcome {
                Outcome::Satisfiable(lits) => Ok(Some(numbers(&lits))),
                Outcome::Unsatisfiable => Ok(None),
                Outcome::GaveUp(reason) => Err(reason.into()),
            }
        })
    }

    fn count(&self, py: Python, engine: &str, limit: u64, limits: Limits) -> PyResult<u64> {
        call::run(py, limits, |budget| {
            let solver = Solver::new(&engine.parse()?)?.budget(budget);
            match solver.count(&self.0, limit)? {
                Count::Exactly(count) | Count::AtLeast(count) => Ok(count),
                Count::GaveUp(reason) => Err(reason.into()),
            }
        })
    }

    #[staticmethod]
    fn queens(py: Python, n: usize, amo: &str) -> PyResult<Self> {
        make(py, amo, |scheme| queens(n, scheme))
    }

    #[staticmethod]
    fn pigeonhole(py: Python, holes: usize, amo: &str) -> PyResult<Self> {
        make(py, amo, |scheme| pigeonhole(holes, scheme))
    }

    #[staticmethod]
    fn colouring(
        py: Python,
        colours: usize,
        vertices: usize,
        edges: Vec<Edge>,
        amo: &str,
    ) -> PyResult<Self> {
        make(py, amo, |scheme| {
            colouring(colours, &Graph::new(vertices, edges)?, scheme)
        })
    }
}

type Edge = (usize, usize);

/// Returns the number of vertices, the edges, and the warnings about the text.
#[pyfunction]
pub fn read_graph(
    py: Python,
    text: &[u8],
    name: &str,
) -> PyResult<(usize, Vec<Edge>, Vec<String>)> {
    call::run(py, UNLIMITED, |budget| {
        let graph = Graph::read(Watched::new(text, budget), name)?;
        Ok((
            graph.vertex_count(),
            graph.edges().collect(),
            graph.warnings().to_vec(),
        ))
    })
}

fn make(
    py: Python,
    amo: &str,
    family: impl FnOnce(Amo) -> Result<NamedFormula, Error> + Send,
) -> PyResult<Cnf> {
    call::run(py, UNLIMITED, |_| Ok(Cnf(family(amo.parse()?)?.into())))
}
