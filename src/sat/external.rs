//! An outside solver, run on a DIMACS file. Its model is checked against every clause.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::incremental::{IncrementalSolver, with_unit_clauses};
use super::program::Program;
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
    /// The directory is removed, with its files, when the solver is dropped.
    directory: Tracked<TempDir>,
    /// The assumptions that the file on disk has as unit clauses. This is `None` if the file is
    /// out of date.
    saved_with: Option<Vec<Lit>>,
}

impl External {
    /// Writes the formula to a temporary file. The program will get `arguments` before its path.
    pub fn load(
        program: &Program,
        arguments: Vec<String>,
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
        let mut solver = Self {
            program: program.clone(),
            arguments,
            formula,
            directory,
            saved_with: None,
        };
        solver.save(&[], meter.alarm())?;
        Ok(solver)
    }

    fn formula_file(&self) -> PathBuf {
        self.directory.path().join("formula.cnf")
    }

    /// Brings the file on disk up to date.
    fn save(&mut self, assumptions: &[Lit], alarm: &Alarm) -> Result<(), Error> {
        if self.saved_with.as_deref() == Some(assumptions) {
            return Ok(());
        }
        self.saved_with = None;
        let file = File::create(self.formula_file()).map_err(cannot_write)?;
        let formula = with_unit_clauses(&self.formula, assumptions);
        if let Err(error) = formula.write_dimacs(UntilAlarm { file, alarm }) {
            // If it was the alarm that stopped the writing, the solver gives up and has not failed.
            alarm.check()?;
            return Err(cannot_write(error));
        }
        self.saved_with = Some(assumptions.to_vec());
        Ok(())
    }

    /// Runs the program. Returns how it ended, and the text that holds its verdict.
    fn run(&self, meter: &Meter) -> Result<(Finished, String), Error> {
        let Program {
            name,
            executable,
            habits,
        } = &self.program;
        let result_file = self.directory.path().join("result");
        let mut command = Command::new(executable);
        command.args(&self.arguments).arg(self.formula_file());
        if habits.has_result_file {
            command.arg(&result_file);
        }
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

/// The `s` and `v` lines of a log. A student's solver may print anything between them, even
/// numbers.
fn answer_in(log: &str) -> String {
    let is_answer = |line: &&str| {
        matches!(line.split_whitespace().next(), Some("s" | "v")) || *line == "c UNKNOWN"
    };
    log.lines()
        .filter(is_answer)
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// A file that refuses to be written once the time is up. A large formula takes seconds to write.
struct UntilAlarm<'a> {
    file: File,
    alarm: &'a Alarm,
}

impl Write for UntilAlarm<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.alarm.check().map_err(io::Error::other)?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn cannot_write(error: io::Error) -> Error {
    ErrorKind::Unavailable.because(format!("cannot write a temporary file: {error}"))
}

/// Exit codes, by the SAT competition's conventions. Scripts often leave the code at 0.
const EXIT_SATISFIABLE: i32 = 10;
const EXIT_UNSATISFIABLE: i32 = 20;

impl IncrementalSolver for External {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
        self.saved_with = None;
    }

    fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Option<Model>, Error> {
        self.save(assumptions, meter.alarm())?;
        let (finished, answer) = self.run(meter)?;
        meter.count(counters_in(&finished.stdout));

        let name = &self.program.name;
        let crashed = |fault: &str| {
            let ending = finished.describe_ending();
            ErrorKind::Crashed.because(format!("{name} failed: {fault} ({ending})"))
        };
        let verdict = read_verdict(&answer).map_err(|fault| crashed(&fault))?;
        let has_closing_zero = answer.split_whitespace().any(|word| word == "0");
        let model = match (verdict, finished.status.code()) {
            (SolverOutput::Unknown, _) => return Err(GaveUp::Stuck.into()),
            (SolverOutput::Unsatisfiable, Some(0 | EXIT_UNSATISFIABLE)) => return Ok(None),
            (SolverOutput::Satisfiable(model), _)
                if !has_closing_zero && model.var_count() < self.formula.var_count() =>
            {
                return Err(crashed("the model is cut short: it has no closing 0"));
            }
            (SolverOutput::Satisfiable(model), Some(0 | EXIT_SATISFIABLE)) => model,
            _ => return Err(crashed("its exit code does not match its verdict")),
        };
        match with_unit_clauses(&self.formula, assumptions).first_broken(&model) {
            Some(index) => Err(ErrorKind::Wrong.because(format!(
                "{name} is wrong: its model breaks clause {} of the formula",
                index + 1
            ))),
            None => Ok(Some(model)),
        }
    }
}

/// The error says what is wrong with the text.
fn read_verdict(answer: &str) -> Result<SolverOutput, String> {
    let mut parser = OutputParser::default();
    for (number, line) in (1..).zip(answer.lines()) {
        let read = parser.read_line(number, line);
        read.map_err(|error| error.message.to_string())?;
    }
    parser.finish().map_err(|error| error.message.to_string())
}
