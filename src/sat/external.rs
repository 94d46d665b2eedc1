//! An outside solver, run on a DIMACS file. Its model is checked against every clause.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::Session;
use super::program::{Arguments, Program};
use super::statistics::counters_in;
use crate::base::error::{Error, ErrorKind};
use crate::base::process::{self, Finished, Leftover, Tracked, Unfinished};
use crate::base::search::{Alarm, GaveUp, Meter};
use crate::base::wording::{Setting, message};
use crate::sat::cnf::dimacs::{OutputParser, SolverOutput};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Model};

pub struct External {
    program: Program,
    arguments: Vec<String>,
    formula: Formula,
    /// Removed, with its files, when the session is dropped.
    directory: Tracked<TempDir>,
    is_saved: bool,
}

impl External {
    pub fn load(
        program: &Program,
        arguments: &Arguments,
        formula: Formula,
        meter: &Meter,
    ) -> Result<Self, Error> {
        if meter.steps_left().is_some() {
            return Err(ErrorKind::Unavailable.because(message![
                format!("{} cannot be held to ", program.name),
                Setting::MaxSteps,
                "; use ",
                Setting::Timeout
            ]));
        }
        let directory = Tracked::new(
            || TempDir::with_prefix("sudolab-"),
            |made| Leftover::Path(made.path().into()),
        )
        .map_err(cannot_write)?;
        let arguments = arguments.for_program(program);
        let mut session = Self {
            program: program.clone(),
            arguments,
            formula,
            directory,
            is_saved: false,
        };
        session.save(meter.alarm())?;
        Ok(session)
    }

    fn save(&mut self, alarm: &Alarm) -> Result<(), Error> {
        if std::mem::replace(&mut self.is_saved, true) {
            return Ok(());
        }
        let file = File::create(self.directory.path().join("formula.cnf")).map_err(cannot_write)?;
        let written = self.formula.write_dimacs(UntilAlarm(file, alarm));
        written.map_err(|error| {
            alarm
                .check()
                .map_or_else(Error::from, |()| cannot_write(error))
        })
    }

    /// Runs the program, and returns its log with the text that holds its verdict.
    fn run(&self, meter: &Meter) -> Result<(Finished, String), Error> {
        let Program {
            name,
            executable,
            habits,
        } = &self.program;
        let result_file = self.directory.path().join("result");
        let mut command = Command::new(executable);
        command
            .args(&self.arguments)
            .arg(self.directory.path().join("formula.cnf"))
            .args(habits.has_result_file.then_some(&result_file));
        let finished =
            match process::run(&mut command, &[], SolverOutput::MAX_BYTES, meter.alarm()) {
                Ok(finished) => finished,
                Err(Unfinished::GaveUp(reason)) => return Err(reason.into()),
                Err(Unfinished::TooMuchOutput) => {
                    let limit = SolverOutput::MAX_BYTES >> 20;
                    return Err(ErrorKind::Crashed
                        .because(format!("{name} wrote over {limit} MiB, the limit")));
                }
                Err(Unfinished::Io(error)) => {
                    let fault =
                        format!("cannot run {executable}: {error}; install it, or give its path");
                    return Err(ErrorKind::Unavailable.because(fault));
                }
            };
        let answer = if result_file.exists() {
            take_file(&result_file)
                .map_err(|error| ErrorKind::Crashed.because(format!("{name} failed: {error}")))?
        } else {
            answer_in(&finished.stdout)
        };
        Ok((finished, answer))
    }
}

/// Reads a result file and removes it, so that the next run cannot find this one's answer.
fn take_file(path: &Path) -> io::Result<String> {
    let text = io::read_to_string(SolverOutput::limited(File::open(path)?))?;
    fs::remove_file(path)?;
    Ok(text)
}

/// The `s` and `v` lines of a log. A solver in the making may print anything between them, even numbers.
fn answer_in(log: &str) -> String {
    let is_answer = |line: &&str| {
        matches!(line.split_whitespace().next(), Some("s" | "v")) || *line == "c UNKNOWN"
    };
    log.lines()
        .filter(is_answer)
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// A large formula takes seconds to write, which count against the limit.
struct UntilAlarm<'a>(File, &'a Alarm);

impl Write for UntilAlarm<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn cannot_write(error: io::Error) -> Error {
    ErrorKind::Unavailable.because(format!("cannot write a temporary file: {error}"))
}

impl Session for External {
    fn solve(&mut self, meter: &mut Meter) -> Result<Option<Model>, Error> {
        self.save(meter.alarm())?;
        let (finished, answer) = self.run(meter)?;
        meter.count(counters_in(&finished.stdout));
        let name = &self.program.name;
        let crashed = |fault: &str| {
            ErrorKind::Crashed.because(format!(
                "{name} failed: {fault} ({})",
                finished.describe_ending()
            ))
        };
        let is_closed = answer.split_whitespace().any(|word| word == "0");
        let mut parser = OutputParser::default();
        let verdict = (1..)
            .zip(answer.lines())
            .try_for_each(|(number, line)| parser.read_line(number, line))
            .and_then(|()| parser.finish());
        // The convention is 10 for satisfiable and 20 for unsatisfiable; scripts often leave it at 0.
        match (
            verdict.map_err(|error| crashed(&error.message))?,
            finished.status.code(),
        ) {
            (SolverOutput::Unknown, _) => Err(GaveUp::Stuck.into()),
            (SolverOutput::Unsatisfiable, Some(0 | 20)) => Ok(None),
            (SolverOutput::Satisfiable(model), _)
                if !is_closed && model.var_count() < self.formula.var_count() =>
            {
                Err(crashed("the model is cut short: it has no closing 0"))
            }
            (SolverOutput::Satisfiable(model), Some(0 | 10)) => {
                match self.formula.first_broken(&model) {
                    Some(index) => Err(ErrorKind::Wrong.because(format!(
                        "{name} is wrong: its model breaks clause {} of the formula",
                        index + 1
                    ))),
                    None => Ok(Some(model)),
                }
            }
            _ => Err(crashed("its exit code does not match its verdict")),
        }
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
        self.is_saved = false;
    }
}
