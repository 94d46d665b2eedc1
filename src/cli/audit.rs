use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::exit::Exit;
use super::flags::{GridFlags, parse_duration};
use super::input::{self, Inputs, name_of};
use super::output::{note, print, say};
use super::progress;
use super::wording::{self, describe, flags};
use crate::audit::{Audit, AuditOptions, Row, Sheet, Verdict, audit, run_encoder};
use crate::dimacs::Numbering;
use crate::{Budget, Error, ErrorKind, Puzzle};

/// Mark your own CNF for the rules, or a whole class's
///
/// The first word is the verdict on the whole file: equivalent (proved), too-weak (it accepts a broken grid),
/// too-strict (it rejects a valid one) or undecided. The rules alone, and the givens, are marked after it. Auxiliary
/// variables are allowed. The side and the numbering are worked out from the variables, unless --size and --numbering say.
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
    #[arg(long, value_name = "COMMAND", requires = "puzzle", conflicts_with = "cnf")]
    encoder: Vec<String>,
    /// A formula for a rule of your own, which a valid grid must keep too
    #[arg(long, value_name = "CNF")]
    reference: Option<PathBuf>,
    /// The reference's own numbering, where that is in doubt
    #[arg(long, value_name = "NAME", requires = "reference")]
    reference_numbering: Option<Numbering>,
    /// Fail unless the rules and the givens are each right
    #[arg(long)]
    strict: bool,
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
    let (budget, mut options) =
        (Budget::default().timeout(args.timeout), AuditOptions::default().grid(args.grid.options()?));
    if let Some(path) = &args.reference {
        options = options.reference(input::cnf(path)?, args.reference_numbering);
    }
    let mut class = Class { args, sheet: Sheet::default(), exit: Exit::Success };
    if !args.encoder.is_empty() {
        let puzzles = args.puzzles()?;
        progress::start("auditing");
        for (command, (name, puzzle)) in
            args.encoder.iter().flat_map(|command| puzzles.iter().map(move |puzzle| (command, puzzle)))
        {
            let options = options.clone().puzzle(puzzle.clone());
            class.add(
                command,
                Some(name),
                run_encoder(command, puzzle, &budget).and_then(|cnf| audit(&cnf, &options, &budget)),
            )?;
        }
        return class.finish();
    }
    if let Some(path) = &args.puzzle {
        options = options.puzzle(input::one_puzzle(path, args.grid.options()?)?.puzzle().clone());
    }
    if let ([path], false) = (&args.cnf[..], args.json || args.csv)
        && !path.is_dir()
    {
        let cnf = input::cnf(path)?;
        progress::start("auditing");
        let marked = audit(&cnf, &options, &budget)?;
        say(marked.text(&wording::terminal()))?;
        return Ok(args.exit(&marked));
    }
    progress::start("auditing");
    for path in submissions(&args.cnf)? {
        let cnf = input::cnf(&path).map_err(|error| Error::new(ErrorKind::Invalid, describe(&error)));
        class.add(&name_of(&path), None, cnf.and_then(|cnf| audit(&cnf, &options, &budget)))?;
    }
    class.finish()
}

impl Args {
    fn puzzles(&self) -> Result<Vec<(String, Puzzle)>> {
        let inputs = Inputs::new(self.puzzle.as_slice(), self.grid.options()?);
        let file = inputs.names().concat();
        let named = inputs.map(|item| match item.entry {
            Ok(entry) => Ok((format!("{file}:{}", entry.line()), entry.puzzle().clone())),
            Err(invalid) => bail!(invalid.message),
        });
        named.collect()
    }

    fn exit(&self, marked: &Audit) -> Exit {
        let is_right = match marked.verdict {
            _ if self.strict => marked.passes(),
            Verdict::Undecided => None,
            verdict => Some(verdict == Verdict::Equivalent),
        };
        is_right.map_or(Exit::GaveUp, |is_right| if is_right { Exit::Success } else { Exit::No })
    }
}

struct Class<'a> {
    args: &'a Args,
    sheet: Sheet,
    exit: Exit,
}

impl Class<'_> {
    fn add(&mut self, file: &str, puzzle: Option<&str>, marked: Result<Audit, Error>) -> Result<()> {
        self.exit = self
            .exit
            .max(marked.as_ref().map_or_else(|error| error.kind().into(), |marked| self.args.exit(marked)));
        let row = Row::new(file, puzzle, marked.as_ref(), &flags());
        progress::add(1);
        if self.args.json {
            say(serde_json::to_string(&row)?)?;
        }
        self.sheet.0.push(row);
        Ok(())
    }

    fn finish(self) -> Result<Exit> {
        if self.args.csv {
            print(self.sheet.to_csv().as_bytes())?;
        } else if !self.args.json {
            say(&self.sheet)?;
        }
        Ok(self.exit)
    }
}

/// Each file, and the formulas in each folder and its folders, by name.
fn submissions(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for path in paths {
        if path.is_dir() { look_in(path, &mut found, &mut others)? } else { found.push(path.clone()) }
    }
    if !others.is_empty() {
        note(format_args!("warning: left out, as no .cnf or .dimacs file: {}", others.join(", ")));
    }
    ensure!(!found.is_empty(), "there is no formula to mark");
    Ok(found)
}

fn look_in(folder: &Path, found: &mut Vec<PathBuf>, others: &mut Vec<String>) -> Result<()> {
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.with_context(|| format!("cannot read {}", name_of(folder)))?;
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = entry.path();
        let is_named_so = path
            .extension()
            .is_some_and(|end| ["cnf", "dimacs"].iter().any(|known| end.eq_ignore_ascii_case(known)));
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
