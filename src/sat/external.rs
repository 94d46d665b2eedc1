//! An outside solver, run on a DIMACS file. Its model is checked against every clause.

use std::fs::{self, File};
use std::io;
use std::process::Command;

use tempfile::TempDir;

use super::Session;
use crate::cnf::dimacs::{Verdict, VerdictParser};
use crate::cnf::{ClauseSink, Formula, Lit, Model};
use crate::error::{Error, ErrorKind};
use crate::process::{self, Finished, Unfinished};
use crate::search::{Counters, GaveUp, Meter};
use crate::wording::{Setting, message};

/// An outside SAT solver. Running one needs the `process` feature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub(super) name: String,
    executable: String,
    flags: &'static [&'static str],
    /// MiniSat writes its answer to a second file. To the others, that would be a proof.
    has_result_file: bool,
}

impl Program {
    /// Any program that keeps the SAT competition's conventions.
    pub fn new(path: &str) -> Self {
        Self { name: path.into(), executable: path.into(), flags: &[], has_result_file: false }
    }

    pub(super) fn known() -> [Self; 5] {
        [
            Self { has_result_file: true, ..Self::new("minisat") },
            Self::new("cadical"),
            Self::new("kissat"),
            Self { executable: "cryptominisat5".into(), ..Self::new("cryptominisat") },
            Self { flags: &["-v"], ..Self::new("picosat") },
        ]
    }
}

pub struct External {
    program: Program,
    formula: Formula,
    /// Removed, with its files, when the session is dropped.
    directory: TempDir,
    is_saved: bool,
}

impl External {
    pub fn load(program: &Program, formula: Formula, meter: &Meter) -> Result<Self, Error> {
        if meter.steps_left().is_some() {
            return Err(ErrorKind::Unavailable.because(message![
                format!("{} cannot be held to ", program.name),
                Setting::MaxSteps,
                "; use ",
                Setting::Timeout
            ]));
        }
        let directory = TempDir::with_prefix("sudolab-").map_err(cannot_write)?;
        let mut session = Self { program: program.clone(), formula, directory, is_saved: false };
        session.save().map_err(cannot_write)?;
        Ok(session)
    }

    fn save(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.is_saved, true) {
            return Ok(());
        }
        self.formula.write_dimacs(File::create(self.directory.path().join("formula.cnf"))?)
    }

    /// Runs the program, and returns its log with the text that holds its verdict.
    fn run(&self, meter: &Meter) -> Result<(Finished, String), Error> {
        const MAX_OUTPUT: u64 = 1 << 30;
        let Program { name, executable, flags, has_result_file } = &self.program;
        let result_file = self.directory.path().join("result");
        let mut command = Command::new(executable);
        command
            .args(*flags)
            .arg(self.directory.path().join("formula.cnf"))
            .args(has_result_file.then_some(&result_file));
        let finished =
            process::run(&mut command, &[], MAX_OUTPUT, meter.alarm()).map_err(|error| match error {
                Unfinished::GaveUp(reason) => reason.into(),
                Unfinished::TooMuchOutput => {
                    ErrorKind::Crashed.because(format!("{name} wrote over a gigabyte of output"))
                }
                Unfinished::Io(error) => ErrorKind::Unavailable
                    .because(format!("cannot run {executable}: {error}; install it, or give its path")),
            })?;
        let answer = match has_result_file {
            true => fs::read_to_string(&result_file).unwrap_or_default(),
            false => finished
                .stdout
                .lines()
                .filter(|line| line.starts_with("s ") || line.starts_with('v') || *line == "c UNKNOWN")
                .collect::<Vec<_>>()
                .join("\n"),
        };
        Ok((finished, answer))
    }
}

fn cannot_write(error: io::Error) -> Error {
    ErrorKind::Unavailable.because(format!("cannot write a temporary file: {error}"))
}

impl Session for External {
    fn solve(&mut self, meter: &mut Meter) -> Result<Option<Model>, Error> {
        self.save().map_err(cannot_write)?;
        let (finished, answer) = self.run(meter)?;
        meter.count(counters_in(&finished.stdout));
        let name = &self.program.name;
        let crashed = |fault: &str| {
            ErrorKind::Crashed.because(format!("{name} failed: {fault} ({})", finished.describe_ending()))
        };
        let mut parser = VerdictParser::default();
        let verdict = (1..)
            .zip(answer.lines())
            .try_for_each(|(number, line)| parser.read_line(number, line))
            .and_then(|()| parser.finish());
        // The convention is 10 for satisfiable and 20 for unsatisfiable; scripts often leave it at 0.
        match (verdict.map_err(|error| crashed(&error.message))?, finished.status.code()) {
            (Verdict::Unknown, _) => Err(GaveUp::Stuck.into()),
            (Verdict::Unsatisfiable, Some(0 | 20)) => Ok(None),
            (Verdict::Satisfiable(model), Some(0 | 10)) => match self.formula.first_broken(&model) {
                Some(index) => Err(ErrorKind::Wrong.because(format!(
                    "{name} is wrong: its model breaks clause {} of the formula",
                    index + 1
                ))),
                None => Ok(Some(model)),
            },
            _ => Err(crashed("its exit code does not match its verdict")),
        }
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
        self.is_saved = false;
    }
}

/// Solvers print `conflicts : 12`, `c conflicts: 12` or `c 12 conflicts`. A rounded `12K` is left out.
fn counters_in(log: &str) -> Counters {
    let counter = |name: &str| {
        log.lines().rev().find_map(|line| {
            let words: Vec<&str> =
                line.split([' ', '\t', ':']).filter(|word| !["", "c"].contains(word)).collect();
            match words[..] {
                [_, _, "K" | "M", ..] => None,
                [word, number, ..] | [number, word] if word == name => number.parse().ok(),
                _ => None,
            }
        })
    };
    Counters {
        nodes: None,
        guesses: counter("decisions"),
        conflicts: counter("conflicts"),
        propagations: counter("propagations"),
    }
}
