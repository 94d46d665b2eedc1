//! Solving, counting, grading and checking.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::call::{self, Limits, Rows, exception, json, keywords};
use super::puzzle::{Puzzle, grid};
use crate::keywords::GridSettings;
use crate::{Answer, Budget, Entry, Error, ErrorKind, Goal, Grid, Job, Solver};

fn solver(engine: &str, threads: Option<NonZeroUsize>, budget: Budget) -> Result<Solver, Error> {
    Ok(threads.into_iter().fold(Solver::new(engine.parse()?).budget(budget), Solver::threads))
}

/// In Python, giving up is an exception.
fn finished(answer: Answer, entry: &Entry) -> Result<Answer, Error> {
    match answer.gave_up() {
        Some(why) => {
            Err(Error::new(ErrorKind::GaveUp(why), answer.reason(entry, &keywords()).unwrap_or_default()))
        }
        None => Ok(answer),
    }
}

fn answer(solver: Solver, Puzzle(entry): &Puzzle, goal: Goal) -> Result<Answer, Error> {
    finished(solver.answer(&entry.puzzle, goal)?, entry)
}

#[pyfunction]
pub fn solve(
    py: Python,
    puzzle: &Puzzle,
    engine: &str,
    smallest: bool,
    limits: Limits,
) -> PyResult<Option<Rows>> {
    let goal = if smallest { Goal::Smallest } else { Goal::First };
    let answer = call::run(py, limits, |budget| answer(solver(engine, None, budget)?, puzzle, goal))?;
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
    call::run(py, limits, |budget| {
        Ok(answer(solver(engine, threads, budget)?, puzzle, Goal::Count(limit))?.count)
    })
}

#[pyfunction]
pub fn solutions(
    py: Python,
    puzzle: &Puzzle,
    engine: &str,
    limit: usize,
    limits: Limits,
) -> PyResult<Vec<Rows>> {
    let found =
        call::run(py, limits, |budget| solver(engine, None, budget)?.solutions(&puzzle.0.puzzle, limit))?;
    Ok(found.iter().map(call::rows).collect())
}

/// Hands over each solution in order, and stops at the first puzzle that has no verdict.
fn solve_each<J: Job>(
    solver: Solver,
    jobs: impl Iterator<Item = J> + Send,
    mut take: impl FnMut(Option<&Grid>) + Send,
) -> Result<(), Error> {
    let (mut index, mut end) = (0, Ok(()));
    solver.stream(jobs, Goal::First, |_, answer| {
        // By reference: moving an answer about costs a tenth of the time on easy puzzles.
        match &answer {
            Ok(answer) if answer.gave_up().is_none() => take(answer.solution.as_ref()),
            _ => {
                let failure = answer.and_then(|answer| Ok(answer.finished()?)).map(drop);
                end = failure.map_err(|error| error.about(format_args!("puzzles[{index}]")));
                return ControlFlow::Break(());
            }
        }
        index += 1;
        ControlFlow::Continue(())
    });
    end
}

#[pyfunction]
pub fn solve_puzzles(
    py: Python,
    puzzles: Vec<Py<Puzzle>>,
    engine: &str,
    threads: Option<NonZeroUsize>,
    limits: Limits,
) -> PyResult<Vec<Option<Rows>>> {
    call::run_beside(py, limits, |budget| {
        let (jobs, mut solutions) = (puzzles.iter().map(|puzzle| &puzzle.get().0), Vec::new());
        solve_each(solver(engine, threads, budget)?, jobs, |solution| {
            solutions.push(solution.map(call::rows))
        })?;
        Ok(solutions)
    })
}

/// Grids of the settings' size, end to end, in and out. That of an unsolvable puzzle comes back blank.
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
        call::run_beside(py, limits, |budget| {
            let rules = settings.options()?.to_rules()?;
            let length = rules.side().pow(2);
            let jobs = cells.chunks_exact(length).map(|cells| crate::Puzzle::from_values(&rules, cells));
            let mut places = out.chunks_exact_mut(length);
            solve_each(solver(engine, threads, budget)?, jobs, |solution| {
                if let (Some(place), Some(solution)) = (places.next(), solution) {
                    place.copy_from_slice(solution.values());
                }
            })
        })
    })
}

#[pyfunction]
pub fn grade(py: Python, puzzle: &Puzzle, limits: Limits) -> PyResult<Option<String>> {
    let grade = call::run(py, limits, |budget| crate::grade(&puzzle.0.puzzle, &budget))?;
    Ok(grade.map(|grade| grade.to_string()))
}

/// The broken rules, as JSON.
#[pyfunction]
pub fn check(puzzle: &Puzzle, solution: Option<&[u8]>) -> PyResult<String> {
    let checked = match solution {
        Some(cells) => crate::check(&puzzle.0.puzzle, &grid(cells).map_err(exception)?),
        None => crate::check_givens(&puzzle.0.puzzle),
    };
    Ok(json(&checked.err().unwrap_or_default()))
}
