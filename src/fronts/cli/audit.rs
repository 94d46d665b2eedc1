//! `sudolab audit` marks formulas that people wrote for the rules.
//!
//! One formula gets its verdict in full. Several, or the output of programs, get a row each.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::exit::Exit;
use super::flags::GridFlags;
use super::input::{self, Inputs, name_of};
use super::output::{note, say};
use super::progress;
use super::submissions::{self, Class, Mark, MarkingFlags, exit_for, read_for_a_row};
use super::wording::{self, flags};
use crate::audit::{Audit, AuditOptions, Row, audit, run_encoder};
use crate::dimacs::Numbering;
use crate::{Entry, Error, Puzzle, Solver};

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
    #[command(flatten)]
    marking: MarkingFlags,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut options = AuditOptions::default()
        .grid(args.grid.options()?)
        .strict(args.strict)
        .models_only(args.models_only);
    if let Some(path) = &args.reference {
        options = options.reference(input::cnf(path)?, args.reference_numbering);
    }
    if !args.encoder.is_empty() {
        return mark_encoders(args, &options);
    }
    if let Some(path) = &args.puzzle {
        let entry = input::one_puzzle(path, args.grid.options()?)?;
        options = options.puzzle(args.confirmed(&entry)?);
    }
    let Some(path) = args.marking.single_file(&args.cnf) else {
        return mark_files(args, &submissions::find(&args.cnf)?, options);
    };
    let cnf = submissions::read(path)?;
    progress::start("auditing");
    let marked = audit(&cnf, &options, &args.marking.budget())?;
    say(marked.text(&wording::terminal()))?;
    Ok(exit_for(marked.verdict))
}

/// Makes a row of an audit, or of the error that took its place.
fn row_for(file: &str, puzzle: Option<&str>, marked: Result<Audit, Error>) -> Mark {
    let row = Row::new(file, puzzle, marked.as_ref(), &flags());
    Mark::new(row, marked.map(|audit| audit.verdict))
}

fn mark_encoders(args: &Args, options: &AuditOptions) -> Result<Exit> {
    let puzzles = args.puzzles()?;
    let mut class = Class::start(&args.marking)?;
    for command in &args.encoder {
        for (name, puzzle) in &puzzles {
            let options = options.clone().puzzle(puzzle.clone());
            class.add(|budget| {
                let formula = run_encoder(command, puzzle, budget);
                let marked = formula.and_then(|cnf| audit(&cnf, &options, budget));
                row_for(command, Some(name), marked)
            })?;
        }
    }
    class.finish()
}

fn mark_files(args: &Args, paths: &[PathBuf], mut options: AuditOptions) -> Result<Exit> {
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
    let mut class = Class::start(&args.marking)?;
    for path in paths {
        class.add(|budget| {
            let marked = formula(path).and_then(|cnf| audit(&cnf, &options, budget));
            row_for(&name_of(path), None, marked)
        })?;
    }
    class.finish()
}

impl Args {
    /// A puzzle that may have a further rule is refused once, and not in each student's row.
    fn confirmed(&self, entry: &Entry) -> Result<Puzzle> {
        Ok(Solver::default()
            .budget(self.marking.budget())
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
