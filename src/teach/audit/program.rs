//! Running a student's encoder: a grid in, a formula out.

use std::process::Command;

use crate::base::error::{Error, ErrorKind};
use crate::base::process::{self, Unfinished, split_words};
use crate::base::search::{Budget, Meter};
use crate::formats::text::Cnf;
use crate::puzzle::Puzzle;

/// Twice the textbook's formula for side 36.
const MAX_OUTPUT: u64 = 128 << 20;

/// Gives a program the puzzle's givens on standard input, as rows of numbers with 0 for a blank, and reads DIMACS from
/// its standard output. The command is split into words as a shell would, but run by none.
pub fn run_encoder(command: &str, puzzle: &Puzzle, budget: &Budget) -> Result<Cnf, Error> {
    let words = split_words(command).unwrap_or_default();
    let [program, arguments @ ..] = &words[..] else {
        return Err(ErrorKind::Invalid
            .because("expected a program and its arguments, with every quote closed"));
    };
    let input = puzzle.givens().to_string();
    match process::run(
        Command::new(program).args(arguments),
        input.as_bytes(),
        MAX_OUTPUT,
        Meter::start(budget).alarm(),
    ) {
        Ok(finished) if finished.status.success() => {
            Cnf::read_to_mark(finished.stdout.as_bytes(), "its output")
                .map_err(|error| ErrorKind::Invalid.because(error.message().clone()))
        }
        Ok(finished) => {
            Err(ErrorKind::Crashed.because(format!("it ended with {}", finished.describe_ending())))
        }
        Err(Unfinished::GaveUp(reason)) => {
            Err(ErrorKind::GaveUp(reason).because(format!("it did not end: {reason}")))
        }
        Err(Unfinished::TooMuchOutput) => Err(ErrorKind::Invalid.because(format!(
            "it printed over {} MiB, the limit",
            MAX_OUTPUT >> 20
        ))),
        Err(Unfinished::Io(error)) => {
            Err(ErrorKind::Unavailable.because(format!("cannot run {program}: {error}")))
        }
    }
}
