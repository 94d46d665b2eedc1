//! Somebody's own program, which speaks Baekjoon 2580's format: a grid in, a grid out.

use std::process::Command;

use crate::base::error::{Error, ErrorKind};
use crate::base::process::{self, Finished, Unfinished};
use crate::base::search::{Budget, Meter};
use crate::base::wording::message;
use crate::check::check;
use crate::formats::text::{ReadOptions, Reader};
use crate::puzzle::{Cell, Grid, Puzzle, Rules, Shape};
use crate::solve::generate::Generator;
use crate::solve::{Answer, Outcome, Solver, Stats};

const MAX_OUTPUT: u64 = 4 << 20;

/// The note on a run that was skipped.
pub const NOT_RUN: &str = "not run, as it hangs even on a grid with one blank";

/// The format holds only digits, so the puzzle must have the usual rules and boxes for its side.
pub fn can_be_given(puzzle: &Puzzle) -> bool {
    Shape::new(puzzle.rules().side()).map(Rules::new).as_ref() == Ok(puzzle.rules())
}

/// A grid of the same size with one blank.
pub fn easiest(puzzle: &Puzzle) -> Result<Puzzle, Error> {
    let full = Generator::new(puzzle.rules().clone())
        .fill(100.0)
        .puzzle(0, &Budget::default())?;
    let mut givens = full.givens().clone();
    givens.set(Cell::new(0, 0), None);
    Ok(full.with_givens(givens))
}

/// Runs the program once on the puzzle, and checks what it prints.
///
/// The time includes starting the process. After a failure `auto` solves the puzzle, off the clock,
/// as the program is not to blame if there is no solution.
pub fn run(words: &[String], puzzle: &Puzzle, budget: &Budget) -> Result<Answer, Error> {
    if !can_be_given(puzzle) {
        return Err(
            ErrorKind::Unsupported.because("the format has no way to state other boxes or rules")
        );
    }
    let input = puzzle.givens().to_string();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    let meter = Meter::start(budget);
    let stopwatch = meter.stopwatch();
    let ending = process::run(&mut command, input.as_bytes(), MAX_OUTPUT, meter.alarm());
    let mut stats = Stats::timed_by(&stopwatch);
    let mut result = match ending {
        Err(Unfinished::Io(error)) => {
            return Err(ErrorKind::Unavailable.because(format!("cannot run {}: {error}", words[0])));
        }
        Err(Unfinished::GaveUp(reason)) => Ok(Answer {
            end: Err(reason.into()),
            ..Answer::NOTHING_FOUND
        }),
        Err(Unfinished::TooMuchOutput) => Err(ErrorKind::Wrong
            .because("it printed over 4 MiB; does it stop after its first solution?")),
        Ok(finished) => {
            // This leaves out our own work on its input and output.
            stats.time = finished.time;
            let solution = read_solution(puzzle, &finished);
            solution.map(|grid| Answer {
                count: 1,
                solution: Some(grid),
                ..Answer::NOTHING_FOUND
            })
        }
    };
    if let Ok(answer) = &mut result {
        answer.details().stats = Some(stats);
    }
    let has_failed = !result.as_ref().is_ok_and(|answer| answer.count == 1);
    if has_failed
        && Solver::default().budget(budget.clone()).solve(puzzle) == Ok(Outcome::Unsolvable)
    {
        return Err(ErrorKind::Unsupported
            .because("the format has no answer for a puzzle without a solution"));
    }
    result
}

fn read_solution(puzzle: &Puzzle, finished: &Finished) -> Result<Grid, Error> {
    if !finished.status.success() {
        return Err(ErrorKind::Crashed.because(finished.describe_ending()));
    } else if finished.stdout.trim().is_empty() {
        return Err(ErrorKind::Wrong.because("it printed nothing"));
    }
    let reader = Reader::new(
        finished.stdout.as_bytes(),
        ReadOptions::default().size(puzzle.rules().side()),
    );
    let not_a_grid =
        |error: Error| message!["its output is not one grid: ", error.message().clone()];
    let entry = reader
        .only()
        .map_err(|error| ErrorKind::Wrong.because(not_a_grid(error.into())))?;
    check(puzzle, entry.puzzle.givens())
        .map_err(|broken| Error::new(ErrorKind::Wrong, &broken[0]))?;
    Ok(entry.puzzle.givens().clone())
}
