//! Somebody's own solver, which speaks Baekjoon 2580's format: a grid in, a grid out.

use std::process::Command;
use std::time::Instant;

use crate::check::check;
use crate::process::{self, Unfinished};
use crate::puzzle::{Puzzle, Rules, Shape};
use crate::search::{Budget, Meter};
use crate::solve::{Answer, Details, Outcome, SolveError, Solver};
use crate::text::{ReadOptions, Reader, only_entry};

const MAX_OUTPUT: u64 = 4 << 20;

/// The time includes starting the process. The outer error means that it cannot be started.
pub fn run(
    words: &[String],
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Result<Answer, SolveError>, SolveError> {
    if Shape::new(puzzle.rules().side()).map(Rules::new).as_ref() != Ok(puzzle.rules()) {
        return Ok(Err(SolveError::Unsupported(
            "the format has no way to state other boxes or rules".into(),
        )));
    }
    let (input, start) = (puzzle.givens().to_string(), Instant::now());
    let answer = |time, end, solution: Option<_>| Answer {
        count: solution.is_some().into(),
        solution,
        end,
        details: Some(Box::new(Details { time, ..Details::default() })),
    };
    let result = match process::run(
        Command::new(&words[0]).args(&words[1..]),
        input.as_bytes(),
        MAX_OUTPUT,
        Meter::start(budget).alarm(),
    ) {
        Err(Unfinished::Io(error)) => {
            return Err(SolveError::Unavailable(format!("cannot run {}: {error}", words[0])));
        }
        Err(Unfinished::GaveUp(reason)) => Ok(answer(start.elapsed(), Err(reason.into()), None)),
        Err(Unfinished::Flooded) => {
            Err(SolveError::Wrong("it printed over 4 MiB; does it stop after its first solution?".into()))
        }
        Ok(finished) if !finished.status.success() => Err(SolveError::Crashed(finished.epitaph())),
        Ok(finished) if finished.stdout.trim().is_empty() => {
            Err(SolveError::Wrong("it printed nothing".into()))
        }
        Ok(finished) => match only_entry(Reader::new(
            finished.stdout.as_bytes(),
            ReadOptions::default().size(puzzle.rules().side()),
        )) {
            Err(error) => Err(SolveError::Wrong(format!("its output is not one grid: {error}"))),
            Ok(entry) => match check(puzzle, entry.puzzle.givens()) {
                Err(broken) => Err(SolveError::Wrong(broken[0].to_string())),
                Ok(()) => Ok(answer(finished.time, Ok(()), Some(entry.puzzle.givens().clone()))),
            },
        },
    };
    let has_failed = !result.as_ref().is_ok_and(|answer| answer.count == 1);
    if has_failed && Solver::default().budget(budget.clone()).solve(puzzle) == Ok(Outcome::Unsolvable) {
        return Ok(Err(SolveError::Unsupported(
            "the format has no answer for a puzzle without a solution".into(),
        )));
    }
    Ok(result)
}
