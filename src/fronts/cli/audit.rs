//! `sudolab audit` marks formulas that people wrote for the rules.
//!
//! One formula gets its verdict in full. Several, or the output of programs, get a row each.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::exit::Exit;
use super::flags::{GridFlags, parse_duration};
use super::input::{self, Inputs, name_of};
use super::output::{note, print, say};
use super::wording::{self, describe, flags};
use super::{progress, signals, submissions};
use crate::audit::{Audit, AuditOptions, Row, Sheet, audit, run_encoder};
use crate::dimacs::{Cnf, Numbering};
use crate::{Budget, Entry, Error, ErrorKind, Puzzle, Solver};

/// Mark your own CNF for the rules, or a whole class's
///
/// The first word is the mark: equivalent (the rules and the givens are proved right), too-weak (it accepts a broken grid
/// or lacks a given), too-strict (it rejects a valid grid, or has a wrong given), malformed (a solver would refuse the
/// file) or undecided. Auxiliary variables are allowed. The side and the numbering are worked out from the variables,
/// unless --size and --numbering say.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab encode --rules-only --size 4 | sudolab audit - --rules diagonal
  sudolab audit submissions/ --puzzle puzzle.txt --strict --csv
  sudolab audit --encoder 'python3 encode.py' --puzzle @classics --strict")]
pub struct Args {
    /// Formulas in DIMACS, or folders of .cnf files
    #[arg(required_unless_present = "encoder")]
    cnf: Vec<PathBuf>,
    /// Take the rules from this puzzle, and mark the givens against its. With --encoder, the file may hold several
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,
    /// Run this program on each puzzle, without a shell: the grid on its standard input, DIMACS on its standard output.
    /// Repeat it for each student
    #[arg(
        long,
        value_name = "COMMAND",
        requires = "puzzle",
        conflicts_with = "cnf"
    )]
    encoder: Vec<String>,
    /// A formula for a rule of your own, which a valid grid must keep too
    #[arg(long, value_name = "CNF")]
    reference: Option<PathBuf>,
    /// The reference's own numbering, where that is in doubt
    #[arg(long, value_name = "NAME", requires = "reference")]
    reference_numbering: Option<Numbering>,
    /// Also demand each given as a positive unit clause, and the dense or rcd numbering unless --numbering names another
    #[arg(long)]
    strict: bool,
    /// Mark only whether the models are the solutions. This passes a formula that was simplified by its givens, and also
    /// a stored answer
    #[arg(long)]
    models_only: bool,
    /// Print a JSON object a line, one for each submission
    #[arg(long)]
    json: bool,
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// How long to try each half of the proof, and to wait for an encoder
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "20s")]
    timeout: Duration,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let budget = Budget::default().timeout(args.timeout);
    let mut options = AuditOptions::default()
        .grid(args.grid.options()?)
        .strict(args.strict)
        .models_only(args.models_only);
    if let Some(path) = &args.reference {
        options = options.reference(input::cnf(path)?, args.reference_numbering);
    }
    if !args.encoder.is_empty() {
        return mark_encoders(args, &options, budget);
    }
    if let Some(path) = &args.puzzle {
        let entry = input::one_puzzle(path, args.grid.options()?)?;
        options = options.puzzle(args.confirmed(&entry)?);
    }
    match &args.cnf[..] {
        [path] if !path.is_dir() && !args.json && !args.csv => {
            let cnf = read(path)?;
            progress::start("auditing");
            let marked = audit(&cnf, &options, &budget)?;
            say(marked.text(&wording::terminal()))?;
            Ok(exit_for(&marked))
        }
        paths => mark_files(args, &submissions::find(paths)?, options, budget),
    }
}

fn read(path: &Path) -> Result<Cnf> {
    let source = input::open(path, "a formula in DIMACS CNF")?;
    Ok(Cnf::read_to_mark(source, &name_of(path))?)
}

/// As [`read`], with an error that can stand in a row of the table.
fn read_for_a_row(path: &Path) -> Result<Cnf, Error> {
    read(path).map_err(|error| Error::new(ErrorKind::Invalid, describe(&error)))
}

fn exit_for(marked: &Audit) -> Exit {
    match marked.passes() {
        Some(true) => Exit::Success,
        Some(false) => Exit::No,
        None => Exit::GaveUp,
    }
}

fn mark_encoders(args: &Args, options: &AuditOptions, budget: Budget) -> Result<Exit> {
    let puzzles = args.puzzles()?;
    let mut class = Class::start(args, budget)?;
    for command in &args.encoder {
        for (name, puzzle) in &puzzles {
            let options = options.clone().puzzle(puzzle.clone());
            class.add(command, Some(name), &|budget| {
                audit(&run_encoder(command, puzzle, budget)?, &options, budget)
            })?;
        }
    }
    class.finish()
}

fn mark_files(
    args: &Args,
    paths: &[PathBuf],
    mut options: AuditOptions,
    budget: Budget,
) -> Result<Exit> {
    // A file is read once to find the class's grid and again to be marked. A pipe cannot be read
    // twice, so its formula is kept.
    let mut kept = HashMap::new();
    for path in paths {
        if !path.is_file() {
            kept.insert(path, read_for_a_row(path));
        }
    }
    let formula = |path: &PathBuf| match kept.get(path) {
        Some(formula) => formula.clone(),
        None => read_for_a_row(path),
    };
    if paths.len() > 1 && options.target().is_none() {
        options = options.for_class(paths.iter().filter_map(|path| formula(path).ok()))?;
        if let Some(side) = options.target().map(|puzzle| puzzle.rules().side()) {
            note(format_args!(
                "All are marked against one {side}×{side} grid; --puzzle or --size names another."
            ));
        }
    }
    let mut class = Class::start(args, budget)?;
    for path in paths {
        class.add(&name_of(path), None, &|budget| {
            audit(&formula(path)?, &options, budget)
        })?;
    }
    class.finish()
}

impl Args {
    /// A puzzle that may have a further rule is refused once, and not in each student's row.
    fn confirmed(&self, entry: &Entry) -> Result<Puzzle> {
        Ok(Solver::default()
            .budget(Budget::default().timeout(self.timeout))
            .confirm_reading(entry.puzzle())?)
    }

    /// The puzzles of `--puzzle`, each named by its file and line.
    fn puzzles(&self) -> Result<Vec<(String, Puzzle)>> {
        let inputs = Inputs::new(self.puzzle.as_slice(), self.grid.options()?);
        let file = inputs.names().concat();
        let mut puzzles = Vec::new();
        for item in inputs {
            let entry = match item.entry {
                Ok(entry) => entry,
                Err(invalid) => bail!(invalid.message),
            };
            puzzles.push((format!("{file}:{}", entry.line()), self.confirmed(&entry)?));
        }
        Ok(puzzles)
    }
}

/// The marks of a class. A row of CSV or JSON is printed at once. The table is printed at the end,
/// and after a signal it has the rows that were done.
struct Class<'a> {
    args: &'a Args,
    budget: Budget,
    sheet: Sheet,
    exit: Exit,
}

impl<'a> Class<'a> {
    fn start(args: &'a Args, budget: Budget) -> Result<Self> {
        let sheet = Sheet::default();
        if args.csv {
            print(sheet.to_csv().as_bytes())?;
        }
        progress::start("auditing");
        Ok(Self {
            args,
            budget: budget.interrupt(signals::interrupt_flag()),
            sheet,
            exit: Exit::Success,
        })
    }

    fn add(
        &mut self,
        file: &str,
        puzzle: Option<&str>,
        mark: &dyn Fn(&Budget) -> Result<Audit, Error>,
    ) -> Result<()> {
        if signals::is_interrupted() {
            self.exit = Exit::Interrupted;
            return Ok(());
        }
        let marked = mark(&self.budget);
        // A mark that was cut short says nothing about the submission.
        if signals::is_interrupted() {
            self.exit = Exit::Interrupted;
            return Ok(());
        }
        let exit = match &marked {
            Ok(audit) => exit_for(audit),
            Err(error) => error.kind().into(),
        };
        self.exit = self.exit.max(exit);
        let row = Row::new(file, puzzle, marked.as_ref(), &flags());
        progress::add(1);
        if self.args.json {
            say(serde_json::to_string(&row)?)?;
        } else if self.args.csv {
            print(row.to_csv().as_bytes())?;
        } else {
            self.sheet.0.push(row);
        }
        Ok(())
    }

    fn finish(self) -> Result<Exit> {
        if !self.sheet.0.is_empty() {
            say(&self.sheet)?;
        }
        Ok(self.exit)
    }
}
