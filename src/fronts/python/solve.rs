//! Solving, counting, grading and checking.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::call::{self, Limits, Rows, UNLIMITED, exception, json, keywords, with_partial};
use super::puzzle::{Puzzle, grid};
use crate::fronts::keywords::GridSettings;
use crate::solve::UNCONFIRMED;
use crate::{Answer, Budget, Entry, Error, ErrorKind, Goal, Grid, Job, Solver};

fn solver(engine: &str, threads: Option<NonZeroUsize>, budget: Budget) -> Result<Solver, Error> {
    let engine: crate::Engine = engine.parse()?;
    engine.read_files()?;
    let mut solver = Solver::new(engine).budget(budget);
    if let Some(threads) = threads {
        solver = solver.threads(threads);
    }
    Ok(solver)
}

/// In Python, giving up is an exception.
fn finished(answer: Answer, entry: &Entry) -> Result<Answer, Error> {
    match answer.gave_up() {
        Some(why) => Err(Error::new(
            ErrorKind::GaveUp(why),
            answer.reason(entry, &keywords()).unwrap_or_default(),
        )),
        None => Ok(answer),
    }
}

/// Warns if there are any answers that rest on an outside solver's word alone.
fn warn_of_unconfirmed(py: Python, answers: usize) -> PyResult<()> {
    // The warning is blamed on the caller of the package's own function.
    const STACK_LEVEL: usize = 2;
    if answers > 0 {
        py.import("warnings")?
            .call_method1("warn", (UNCONFIRMED, py.None(), STACK_LEVEL))?;
    }
    Ok(())
}

#[pyfunction]
pub fn solve(
    py: Python,
    puzzle: &Puzzle,
    engine: &str,
    smallest: bool,
    threads: Option<NonZeroUsize>,
    limits: Limits,
) -> PyResult<Option<Rows>> {
    let goal = if smallest {
        Goal::Smallest
    } else {
        Goal::First
    };
    let answer = call::run(py, limits, |budget| {
        let answer = solver(engine, threads, budget)?.answer(&puzzle.0.puzzle, goal)?;
        finished(answer, &puzzle.0)
    })?;
    warn_of_unconfirmed(py, answer.is_unconfirmed().into())?;
    Ok(answer.solutions().next().map(call::rows))
}

#[pyfunction]
pub fn count(
    py: Python,
    puzzle: &Puzzle,
    engine: &str,
    limit: u64,
    threads: Option<NonZeroUsize>,
    limits: Limits,
) -> PyResult<u64> {
    let mut found = 0;
    let ended = call::run(py, limits, |budget| {
        let answer =
            solver(engine, threads, budget)?.answer(&puzzle.0.puzzle, Goal::Count(limit))?;
        found = answer.count;
        finished(answer, &puzzle.0)
    });
    let answer = ended.map_err(|exception| with_partial(py, exception, found))?;
    warn_of_unconfirmed(py, answer.is_unconfirmed().into())?;
    Ok(found)
}

/// An exception's `partial` has the grids that were found, end to end.
#[pyfunction]
pub fn solutions(
    py: Python,
    puzzle: &Puzzle,
    engine: &str,
    limit: u64,
    threads: Option<NonZeroUsize>,
    limits: Limits,
) -> PyResult<Vec<Rows>> {
    let mut found: Vec<Grid> = Vec::new();
    let ended = call::run(py, limits, |budget| {
        let answer = solver(engine, threads, budget)?.for_each_solution(
            &puzzle.0.puzzle,
            limit,
            |grid| {
                found.push(grid.clone());
                ControlFlow::Continue(())
            },
        )?;
        finished(answer, &puzzle.0)
    });
    let answer = ended.map_err(|exception| {
        let grids: Vec<&[u8]> = found.iter().map(Grid::values).collect();
        with_partial(py, exception, PyBytes::new(py, &grids.concat()))
    })?;
    warn_of_unconfirmed(py, answer.is_unconfirmed().into())?;
    Ok(found.iter().map(call::rows).collect())
}

/// Hands over each solution in order, and stops at the first puzzle that has no verdict. Returns how many
/// of the answers are unconfirmed.
fn solve_each<J: Job>(
    solver: Solver,
    jobs: impl Iterator<Item = J> + Send,
    mut take: impl FnMut(Option<&Grid>) + Send,
) -> Result<usize, Error> {
    let mut index = 0;
    let mut unconfirmed = 0;
    let mut end = Ok(());
    solver.stream(jobs, Goal::First, |_, answer| {
        // The answer is borrowed, because moving it costs a tenth of the time on easy puzzles.
        match &answer {
            Ok(answer) if answer.gave_up().is_none() => {
                unconfirmed += usize::from(answer.is_unconfirmed());
                take(answer.solution.as_ref());
            }
            _ => {
                let failure = answer.and_then(|answer| Ok(answer.finished()?)).map(drop);
                end = failure.map_err(|error| error.about(format_args!("puzzles[{index}]")));
                return ControlFlow::Break(());
            }
        }
        index += 1;
        ControlFlow::Continue(())
    });
    end.map(|()| unconfirmed)
}

#[pyfunction]
pub fn solve_puzzles(
    py: Python,
    puzzles: Vec<Py<Puzzle>>,
    engine: &str,
    threads: Option<NonZeroUsize>,
    limits: Limits,
) -> PyResult<Vec<Option<Rows>>> {
    let mut solutions = Vec::new();
    let ended = call::run_beside(py, limits, |budget| {
        let jobs = puzzles.iter().map(|puzzle| &puzzle.get().0);
        solve_each(solver(engine, threads, budget)?, jobs, |solution| {
            solutions.push(solution.map(call::rows))
        })
    });
    match ended {
        Ok(unconfirmed) => warn_of_unconfirmed(py, unconfirmed).map(|()| solutions),
        Err(exception) => Err(with_partial(py, exception, solutions)),
    }
}

/// Solves grids that lie end to end, and returns their solutions likewise. An unsolvable puzzle's is blank.
/// An exception's `partial` has the grids that were done.
#[pyfunction]
pub fn solve_cells<'py>(
    py: Python<'py>,
    cells: &[u8],
    settings: GridSettings,
    engine: &str,
    threads: Option<NonZeroUsize>,
    limits: Limits,
) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, cells.len(), |out| {
        let mut done = 0;
        let ended = call::run_beside(py, limits, |budget| {
            let rules = settings.options()?.to_rules()?;
            let length = rules.side().pow(2);
            let jobs = cells
                .chunks_exact(length)
                .map(|cells| crate::Puzzle::from_values(&rules, cells));
            solve_each(solver(engine, threads, budget)?, jobs, |solution| {
                if let Some(solution) = solution {
                    out[done..done + length].copy_from_slice(solution.values());
                }
                done += length;
            })
        });
        let unconfirmed = ended
            .map_err(|exception| with_partial(py, exception, PyBytes::new(py, &out[..done])))?;
        warn_of_unconfirmed(py, unconfirmed)
    })
}

#[pyfunction]
pub fn grade(py: Python, puzzle: &Puzzle, limits: Limits) -> PyResult<Option<String>> {
    let grade = call::run(py, limits, |budget| crate::grade(&puzzle.0.puzzle, &budget))?;
    Ok(grade.map(|grade| grade.to_string()))
}

/// The broken rules, as JSON.
#[pyfunction]
pub fn check(py: Python, puzzle: &Puzzle, solution: Option<&[u8]>) -> PyResult<String> {
    let puzzle = &puzzle.0.puzzle;
    let checked = match solution {
        Some(cells) => crate::check(puzzle, &grid(cells).map_err(exception)?),
        None => crate::check_givens(puzzle),
    };
    // A broken rule stays broken whatever the unread text says. But a grid with no fault may still break a rule
    // that is stated only there.
    if checked.is_ok() && !puzzle.unread().is_empty() {
        call::run(py, UNLIMITED, |budget| {
            Solver::default().budget(budget).confirm_reading(puzzle)
        })?;
    }
    Ok(json(&checked.err().unwrap_or_default()))
}
