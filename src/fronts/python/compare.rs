//! A comparison, in which Python functions may take part.

use std::num::{NonZeroU16, NonZeroU32};
use std::sync::Arc;

use pyo3::exceptions::{PyKeyboardInterrupt, PyNotImplementedError};
use pyo3::prelude::*;

use super::call::{
    self, Interruption, Limits, UNLIMITED, exceptions, json, keywords, with_partial,
};
use super::puzzle::{Puzzle, grid};
use crate::base::search::Alarm;
use crate::compare::{self, Case, Comparison, Contender, DEFAULT_ENGINES, OwnEngine};
use crate::report::Report;
use crate::{Budget, Error, ErrorKind, GaveUp, Grid, Meter};

/// A user's function, as `sudolab/_engine.py` wraps it. The wrapper takes a puzzle, a limit on
/// solutions, a seed and a [`Countdown`], and returns grids as bytes.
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

impl Function {
    fn call(
        &self,
        py: Python,
        puzzle: &crate::Puzzle,
        limit: usize,
        alarm: &Alarm,
    ) -> PyResult<Vec<Vec<u8>>> {
        let arguments = (
            Puzzle(puzzle.into()),
            limit,
            self.seed,
            Countdown(alarm.clone()),
        );
        self.wrapped.bind(py).call1(arguments)?.extract()
    }

    /// Says what an exception from the function means for its run.
    fn error_for(&self, py: Python, raised: PyErr, alarm: &Alarm) -> Error {
        let message = raised.value(py).to_string();
        if raised.is_instance_of::<PyKeyboardInterrupt>(py) {
            self.interruption.raise(raised).into()
        } else if raised.is_instance_of::<exceptions::GaveUp>(py) {
            match alarm.check() {
                Ok(()) => GaveUp::Stuck.into(),
                Err(_) => GaveUp::Time.into(),
            }
        } else if raised.is_instance_of::<PyNotImplementedError>(py) {
            Error::new(ErrorKind::Unsupported, message)
        } else if raised.is_instance_of::<exceptions::NoGrid>(py) {
            Error::new(ErrorKind::Wrong, message)
        } else {
            Error::new(ErrorKind::Crashed, message)
        }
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
        let alarm = meter.alarm();
        let returned = Python::attach(|py| {
            self.call(py, puzzle, limit, alarm)
                .map_err(|raised| self.error_for(py, raised, alarm))
        })?;
        let mut grids = Vec::new();
        for cells in returned {
            grids.push(grid(&cells).map_err(|error| Error::new(ErrorKind::Wrong, error))?);
        }
        Ok(grids)
    }

    fn counts_its_guesses(&self) -> bool {
        false
    }

    fn with_seed(&self, seed: u64) -> Option<Box<dyn OwnEngine>> {
        if !self.takes_seed {
            return None;
        }
        Some(Box::new(Self {
            wrapped: Arc::clone(&self.wrapped),
            takes_seed: true,
            seed: Some(seed),
            interruption: self.interruption.clone(),
        }))
    }
}

/// An engine, as the package passes it.
#[derive(FromPyObject)]
pub enum Entrant {
    Named(String),
    /// A label, and the name.
    Labelled(String, String),
    /// Its name, the wrapped function, and whether that takes a seed.
    Function(String, Py<PyAny>, bool),
}

impl Entrant {
    fn into_contender(self, interruption: &Interruption) -> Result<Contender, Error> {
        Ok(match self {
            Self::Named(name) => name.parse()?,
            Self::Labelled(label, name) => name.parse::<Contender>()?.label(&label),
            Self::Function(name, wrapped, takes_seed) => {
                let function = Function {
                    wrapped: wrapped.into(),
                    takes_seed,
                    seed: None,
                    interruption: interruption.clone(),
                };
                Contender::own(&name, function)
            }
        })
    }
}

/// The keywords of `compare` that say how to measure.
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

impl Terms {
    fn comparison(&self, contenders: Vec<Contender>, budget: Budget) -> Result<Comparison, Error> {
        let mut comparison = Comparison::new(contenders)
            .mode(self.mode.parse()?)
            .budget(budget)
            .shuffles(self.shuffles)
            .seed(self.seed)
            .command("sudolab.compare(), from Python")
            .wording(keywords());
        if let Some(clock) = &self.clock {
            comparison = comparison.clock(clock.parse()?);
        }
        if let Some(seeds) = self.seeds {
            comparison = comparison.seeds(seeds);
        }
        if let Some(repeats) = self.repeats {
            comparison = comparison.repeats(repeats);
        }
        Ok(comparison)
    }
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
    let engines = engines.unwrap_or_else(|| {
        DEFAULT_ENGINES
            .map(|name| Entrant::Named(name.into()))
            .into()
    });
    let mut finished = None;
    let ended = interruption.run(py, limits, |budget| {
        let mut contenders = Vec::new();
        for entrant in engines {
            contenders.push(entrant.into_contender(&interruption)?);
        }
        let comparison = terms.comparison(contenders, budget)?;
        let cases = puzzles
            .iter()
            .map(|(set, name, puzzle)| Case::new(set, name, puzzle.get().0.puzzle.clone()));
        finished = Some(Results(comparison.run(&cases.collect())?));
        Ok(())
    });
    // An interrupted comparison still gives the records that it had made.
    match (ended, finished) {
        (Err(exception), Some(results)) => Err(with_partial(py, exception, results)),
        (Err(exception), None) => Err(exception),
        (Ok(()), results) => Ok(results.expect("a comparison that ends well has results")),
    }
}

#[pyclass(frozen, module = "sudolab._native")]
pub struct Results(compare::Results);

#[pymethods]
impl Results {
    #[new]
    fn read(py: Python, jsonl: &[u8]) -> PyResult<Self> {
        call::run(py, UNLIMITED, |_| compare::Results::read(jsonl).map(Self))
    }

    fn jsonl(&self, py: Python) -> PyResult<Vec<u8>> {
        let mut out = Vec::new();
        py.detach(|| self.0.write(&mut out))?;
        Ok(out)
    }

    fn records(&self, py: Python) -> String {
        // The records of an earlier release name no clock, so each takes the header's.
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
