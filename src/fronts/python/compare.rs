//! A comparison, in which Python functions may take part.

use std::num::{NonZeroU16, NonZeroU32};
use std::sync::Arc;

use pyo3::exceptions::{PyKeyboardInterrupt, PyNotImplementedError};
use pyo3::prelude::*;

use super::call::{Interruption, Limits, exceptions, json, keywords, with_partial};
use super::puzzle::{Puzzle, grid};
use crate::base::search::Alarm;
use crate::compare::{self, Case, Comparison, Contender, DEFAULT_ENGINES, OwnEngine};
use crate::report::Report;
use crate::{Error, ErrorKind, GaveUp, Grid, Meter};

/// A user's function as `_engine.py` wraps it: from a puzzle, a limit, a seed and a countdown, to grids as bytes.
struct Function {
    wrapped: Arc<Py<PyAny>>,
    takes_seed: bool,
    seed: Option<u64>,
    interruption: Interruption,
}

/// Python calls it to learn how many seconds a run has left, on the comparison's clock.
#[pyclass(frozen, module = "sudolab._native")]
struct Countdown(Alarm);

#[pymethods]
impl Countdown {
    fn __call__(&self) -> f64 {
        self.0
            .time_left()
            .map_or(f64::INFINITY, |left| left.as_secs_f64())
    }
}

impl OwnEngine for Function {
    fn solve(
        &self,
        puzzle: &crate::Puzzle,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Grid>, Error> {
        meter.step()?;
        Python::attach(|py| {
            let countdown = Countdown(meter.alarm().clone());
            let returned =
                self.wrapped
                    .bind(py)
                    .call1((Puzzle(puzzle.into()), limit, self.seed, countdown));
            let grids: Vec<Vec<u8>> =
                returned
                    .and_then(|grids| grids.extract())
                    .map_err(|raised| {
                        let said = raised.value(py).to_string();
                        if raised.is_instance_of::<PyKeyboardInterrupt>(py) {
                            self.interruption.raise(raised).into()
                        } else if raised.is_instance_of::<exceptions::GaveUp>(py) {
                            Error::from(if meter.alarm().check().is_err() {
                                GaveUp::Time
                            } else {
                                GaveUp::Stuck
                            })
                        } else if raised.is_instance_of::<PyNotImplementedError>(py) {
                            Error::new(ErrorKind::Unsupported, said)
                        } else if raised.is_instance_of::<exceptions::NoGrid>(py) {
                            Error::new(ErrorKind::Wrong, said)
                        } else {
                            Error::new(ErrorKind::Crashed, said)
                        }
                    })?;
            grids
                .iter()
                .map(|cells| grid(cells).map_err(|error| Error::new(ErrorKind::Wrong, error)))
                .collect()
        })
    }

    fn counts_its_guesses(&self) -> bool {
        false
    }

    fn with_seed(&self, seed: u64) -> Option<Box<dyn OwnEngine>> {
        let wrapped = Arc::clone(&self.wrapped);
        let seeded = Self {
            wrapped,
            seed: Some(seed),
            interruption: self.interruption.clone(),
            ..*self
        };
        self.takes_seed
            .then(|| Box::new(seeded) as Box<dyn OwnEngine>)
    }
}

#[derive(FromPyObject)]
pub enum Entrant {
    Named(String),
    /// A label, and the name.
    Labelled(String, String),
    /// Its name, the wrapped function, and whether that takes a seed.
    Function(String, Py<PyAny>, bool),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Terms {
    mode: String,
    clock: Option<String>,
    repeats: Option<NonZeroU32>,
    shuffles: u16,
    seeds: Option<NonZeroU16>,
    seed: u64,
}

/// Each puzzle comes with the name of its set, and its own.
#[pyfunction]
pub fn run_comparison(
    py: Python,
    puzzles: Vec<(String, String, Py<Puzzle>)>,
    engines: Option<Vec<Entrant>>,
    terms: Terms,
    limits: Limits,
) -> PyResult<Results> {
    let interruption = Interruption::default();
    let contender = |entrant| match entrant {
        Entrant::Named(name) => name.parse(),
        Entrant::Labelled(label, name) => name
            .parse()
            .map(|contender: Contender| contender.label(&label)),
        Entrant::Function(name, wrapped, takes_seed) => {
            let interruption = interruption.clone();
            Ok(Contender::own(
                &name,
                Function {
                    wrapped: wrapped.into(),
                    takes_seed,
                    seed: None,
                    interruption,
                },
            ))
        }
    };
    let engines = engines.unwrap_or_else(|| {
        DEFAULT_ENGINES
            .map(|name| Entrant::Named(name.into()))
            .into()
    });
    let mut finished = None;
    let ended = interruption.run(py, limits, |budget| {
        let comparison = Comparison::new(
            engines
                .into_iter()
                .map(contender)
                .collect::<Result<Vec<_>, _>>()?,
        )
        .mode(terms.mode.parse()?)
        .budget(budget)
        .shuffles(terms.shuffles)
        .seed(terms.seed)
        .command("sudolab.compare(), from Python")
        .wording(keywords());
        let clock = terms.clock.map(|clock| clock.parse()).transpose()?;
        let comparison = clock.into_iter().fold(comparison, Comparison::clock);
        let comparison = terms.seeds.into_iter().fold(comparison, Comparison::seeds);
        let cases = puzzles
            .iter()
            .map(|(set, name, puzzle)| Case::new(set, name, puzzle.get().0.puzzle.clone()));
        let comparison = terms
            .repeats
            .into_iter()
            .fold(comparison, Comparison::repeats);
        finished = Some(Results(comparison.run(&cases.collect())?));
        Ok(())
    });
    // An interrupted comparison still gives the records that it had made.
    match (ended, finished) {
        (Err(exception), Some(results)) => Err(with_partial(py, exception, results)),
        (ended, finished) => {
            ended.map(|()| finished.expect("a comparison that ends well has results"))
        }
    }
}

#[pyclass(frozen, module = "sudolab._native")]
pub struct Results(compare::Results);

#[pymethods]
impl Results {
    #[new]
    fn read(py: Python, jsonl: &[u8]) -> PyResult<Self> {
        super::call::run(py, (None, None), |_| {
            compare::Results::read(jsonl).map(Self)
        })
    }

    fn jsonl(&self, py: Python) -> PyResult<Vec<u8>> {
        let mut out = Vec::new();
        py.detach(|| self.0.write(&mut out))?;
        Ok(out)
    }

    fn records(&self, py: Python) -> String {
        // Those of an earlier release name no clock.
        let clock = Some(self.0.header().options.clock());
        let with_clock = |mut record: compare::Record| {
            record.clock = clock;
            record
        };
        py.detach(|| json(&Vec::from_iter(self.0.records().map(with_clock))))
    }

    fn answer(&self, py: Python) -> String {
        py.detach(|| Report::new(&self.0).answer())
    }

    fn text(&self, py: Python, full: bool) -> String {
        py.detach(|| Report::new(&self.0).full(full).to_string())
    }

    fn html(&self, py: Python) -> String {
        py.detach(|| Report::new(&self.0).html())
    }
}
