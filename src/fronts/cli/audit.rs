use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::exit::Exit;
use super::flags::{GridFlags, parse_duration};
use super::input::{self, Inputs, name_of};
use super::output::{note, print, say};
use super::wording::{self, describe, flags};
use super::{progress, signals};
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
        options = options.puzzle(args.confirmed(&input::one_puzzle(path, args.grid.options()?)?)?);
    }
    match &args.cnf[..] {
        [path] if !path.is_dir() && !args.json && !args.csv => {
            let cnf = read(path)?;
            progress::start("auditing");
            let marked = audit(&cnf, &options, &budget)?;
            say(marked.text(&wording::terminal()))?;
            Ok(exit_for(&marked))
        }
        paths => mark_files(args, &submissions(paths)?, options, budget),
    }
}

fn read(path: &Path) -> Result<Cnf> {
    Ok(Cnf::read_to_mark(
        input::open(path, "a formula in DIMACS CNF")?,
        &name_of(path),
    )?)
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
            class.add(command, Some(name), |budget| {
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
    let read =
        |path: &Path| read(path).map_err(|error| Error::new(ErrorKind::Invalid, describe(&error)));
    // A file is read again for its turn, which a pipe does not allow.
    let streams: HashMap<_, _> = paths
        .iter()
        .filter(|path| !path.is_file())
        .map(|path| (path, read(path)))
        .collect();
    let formula = |path: &PathBuf| streams.get(path).cloned().unwrap_or_else(|| read(path));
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
        class.add(&name_of(path), None, |budget| {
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

    fn puzzles(&self) -> Result<Vec<(String, Puzzle)>> {
        let inputs = Inputs::new(self.puzzle.as_slice(), self.grid.options()?);
        let file = inputs.names().concat();
        let named = inputs.map(|item| match item.entry {
            Ok(entry) => Ok((format!("{file}:{}", entry.line()), self.confirmed(&entry)?)),
            Err(invalid) => bail!(invalid.message),
        });
        named.collect()
    }
}

/// Rows as they are marked. CSV and JSON go out at once, and after a signal the table has those that were done.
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
        mark: impl FnOnce(&Budget) -> Result<Audit, Error>,
    ) -> Result<()> {
        let marked = (!signals::is_interrupted()).then(|| mark(&self.budget));
        let Some(marked) = marked.filter(|_| !signals::is_interrupted()) else {
            self.exit = Exit::Interrupted;
            return Ok(());
        };
        self.exit = self.exit.max(
            marked
                .as_ref()
                .map_or_else(|error| error.kind().into(), exit_for),
        );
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

/// Each file, and the formulas in each folder and its folders, by name.
fn submissions(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for path in paths {
        if path.is_dir() {
            look_in(path, &mut found, &mut others)?
        } else {
            found.push(path.clone())
        }
    }
    if !others.is_empty() {
        note(format_args!(
            "warning: left out, as no .cnf or .dimacs file: {}",
            others.join(", ")
        ));
    }
    ensure!(!found.is_empty(), "there is no formula to mark");
    Ok(found)
}

fn look_in(folder: &Path, found: &mut Vec<PathBuf>, others: &mut Vec<String>) -> Result<()> {
    let entries = folder
        .read_dir()
        .and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.with_context(|| format!("cannot read {}", name_of(folder)))?;
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries
        .iter()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let path = entry.path();
        let is_named_so = path.extension().is_some_and(|end| {
            ["cnf", "dimacs"]
                .iter()
                .any(|known| end.eq_ignore_ascii_case(known))
        });
        // A link to a folder could lead round in a circle, and a pipe or a device need never end.
        if entry.file_type()?.is_dir() {
            look_in(&path, found, others)?;
        } else if is_named_so && path.is_file() {
            found.push(path);
        } else {
            others.push(name_of(&path));
        }
    }
    Ok(())
}
