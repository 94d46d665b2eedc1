//! What `audit` and `cnf audit` share: reading the submissions, and printing a row for each.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::exit::Exit;
use super::flags::parse_duration;
use super::folders::formulas_in;
use super::input::{self, name_of};
use super::output::{print, say};
use super::wording::describe;
use super::{progress, signals};
use crate::audit::{Row, Sheet, Verdict};
use crate::dimacs::Cnf;
use crate::{Budget, Error, ErrorKind};

#[derive(clap::Args)]
pub struct MarkingFlags {
    /// Print a JSON object a line, one for each submission
    #[arg(long)]
    json: bool,
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// How long to wait for an encoder, and to try each stage of marking a file, such as each half of the proof
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "20s")]
    timeout: Duration,
}

impl MarkingFlags {
    pub fn budget(&self) -> Budget {
        Budget::default().timeout(self.timeout)
    }

    /// Returns the one file that is to get its verdict in full, or `None` if rows are wanted.
    pub fn single_file<'a>(&self, paths: &'a [PathBuf]) -> Option<&'a Path> {
        match paths {
            [path] if !path.is_dir() && !self.json && !self.csv => Some(path),
            _ => None,
        }
    }
}

/// The files to be marked. It is an error if there is none.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let found = formulas_in(paths)?;
    ensure!(!found.is_empty(), "there is no formula to mark");
    Ok(found)
}

pub fn read(path: &Path) -> Result<Cnf> {
    let source = input::open(path, "a formula in DIMACS CNF")?;
    Ok(Cnf::read_to_mark(source, &name_of(path))?)
}

/// As [`read`], with an error that can stand in a row of the table.
pub fn read_for_a_row(path: &Path) -> Result<Cnf, Error> {
    read(path).map_err(|error| Error::new(ErrorKind::Invalid, describe(&error)))
}

pub fn exit_for(verdict: Verdict) -> Exit {
    match verdict.passes() {
        Some(true) => Exit::Success,
        Some(false) => Exit::No,
        None => Exit::GaveUp,
    }
}

/// One submission's row, and the exit code that it calls for.
pub struct Mark {
    row: Row,
    exit: Exit,
}

impl Mark {
    pub fn new(row: Row, verdict: Result<Verdict, Error>) -> Self {
        let exit = match verdict {
            Ok(verdict) => exit_for(verdict),
            Err(error) => error.kind().into(),
        };
        Self { row, exit }
    }
}

/// The marks of a class. A row of CSV or JSON is printed at once. The table is printed at the end,
/// and after a signal it has the rows that were done.
pub struct Class<'a> {
    flags: &'a MarkingFlags,
    budget: Budget,
    sheet: Sheet,
    exit: Exit,
}

impl<'a> Class<'a> {
    pub fn start(flags: &'a MarkingFlags) -> Result<Self> {
        let sheet = Sheet::default();
        if flags.csv {
            print(sheet.to_csv().as_bytes())?;
        }
        progress::start("auditing");
        Ok(Self {
            flags,
            budget: flags.budget().interrupt(signals::interrupt_flag()),
            sheet,
            exit: Exit::Success,
        })
    }

    pub fn add(&mut self, mark: impl FnOnce(&Budget) -> Mark) -> Result<()> {
        if signals::is_interrupted() {
            self.exit = Exit::Interrupted;
            return Ok(());
        }
        let Mark { row, exit } = mark(&self.budget);
        // A mark that was cut short says nothing about the submission.
        if signals::is_interrupted() {
            self.exit = Exit::Interrupted;
            return Ok(());
        }
        self.exit = self.exit.max(exit);
        progress::add(1);
        if self.flags.json {
            say(serde_json::to_string(&row)?)?;
        } else if self.flags.csv {
            print(row.to_csv().as_bytes())?;
        } else {
            self.sheet.0.push(row);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Exit> {
        if !self.sheet.0.is_empty() {
            say(&self.sheet)?;
        }
        Ok(self.exit)
    }
}
