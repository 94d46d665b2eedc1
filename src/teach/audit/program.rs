//! Running a student's encoder: a problem in, a formula out.

use std::process::Command;

use crate::base::error::{Error, ErrorKind};
use crate::base::process::{self, Unfinished, split_words};
use crate::base::search::{Budget, Meter};
use crate::formats::text::Cnf;
use crate::puzzle::Puzzle;

/// The most that an encoder may print. This is twice the textbook's formula for side 36.
const MAX_OUTPUT_MIB: u64 = 128;
const MAX_OUTPUT_BYTES: u64 = MAX_OUTPUT_MIB * 1024 * 1024;

/// Gives a program the puzzle's givens on standard input, as rows of numbers with 0 for a blank,
/// and reads DIMACS from its standard output. The command is split into words as a shell would
/// split it, but no shell is run.
pub fn run_encoder(command: &str, puzzle: &Puzzle, budget: &Budget) -> Result<Cnf, Error> {
    run_encoder_on(command, puzzle.givens().to_string().as_bytes(), budget)
}

/// Gives a program these bytes on standard input, and reads DIMACS from its standard output. The
/// command is split into words as a shell would split it, but no shell is run.
pub fn run_encoder_on(command: &str, input: &[u8], budget: &Budget) -> Result<Cnf, Error> {
    let words = split_words(command).unwrap_or_default();
    let [program, arguments @ ..] = &words[..] else {
        let reason = "expected a program and its arguments, with every quote closed";
        return Err(ErrorKind::Invalid.because(reason));
    };
    let meter = Meter::start(budget);
    let finished = process::run(
        Command::new(program).args(arguments),
        input,
        MAX_OUTPUT_BYTES,
        meter.alarm(),
    )
    .map_err(|unfinished| as_error(unfinished, program))?;

    if !finished.status.success() {
        let ending = finished.describe_ending();
        return Err(ErrorKind::Crashed.because(format!("it ended with {ending}")));
    }
    Cnf::read_to_mark(finished.stdout.as_bytes(), "its output")
        .map_err(|error| ErrorKind::Invalid.because(error.message().clone()))
}

fn as_error(unfinished: Unfinished, program: &str) -> Error {
    match unfinished {
        Unfinished::GaveUp(reason) => {
            ErrorKind::GaveUp(reason).because(format!("it did not end: {reason}"))
        }
        Unfinished::TooMuchOutput => {
            ErrorKind::Invalid.because(format!("it printed over {MAX_OUTPUT_MIB} MiB, the limit"))
        }
        Unfinished::Io(error) => {
            ErrorKind::Unavailable.because(format!("cannot run {program}: {error}"))
        }
    }
}
