//! `sudolab encode` writes a puzzle as a formula in DIMACS CNF, or many puzzles as a file each.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::exit::Exit;
use super::flags::{EncodingFlags, GridFlags, budget, parse_duration};
use super::input::{self, name_of};
use super::output::{self, note, say};
use super::wording::flags;
use super::{progress, signals};
use crate::base::wording::plural;
use crate::dimacs::{Export, ExportOptions};
use crate::{Entry, Error, Grid, Puzzle, ReadError, Reader, Solver};

/// Write a puzzle as DIMACS CNF, for any SAT solver
///
/// The file's comments hold the puzzle and the meaning of each variable, for decode.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab encode @wikipedia --encoding minimal -o puzzle.cnf
  sudolab encode --rules-only --size 4 --numbering rcd --annotate
  sudolab encode @wikipedia --encoding triad --summary")]
pub struct Args {
    /// A file with one puzzle, or with several for --out-dir [default: standard input]
    file: Option<PathBuf>,
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE", conflicts_with = "summary")]
    output: Option<PathBuf>,
    /// Write a file for each puzzle into this directory, which must hold no .cnf file yet
    #[arg(long, value_name = "DIR", conflicts_with_all = ["output", "summary", "exclude"])]
    out_dir: Option<PathBuf>,
    /// Explain each clause in a comment
    #[arg(long)]
    annotate: bool,
    /// Print the variables and clauses by family, instead of the formula
    #[arg(long)]
    summary: bool,
    /// Leave out the givens; with --size, no puzzle is needed
    #[arg(long)]
    rules_only: bool,
    /// Write only the givens, as unit clauses
    #[arg(long, conflicts_with = "rules_only")]
    givens_only: bool,
    /// Forbid the solution in this file, or on this line: if the formula is then unsatisfiable,
    /// there is no other
    #[arg(long, value_name = "SOLUTION", conflicts_with = "givens_only")]
    exclude: Option<PathBuf>,
    /// Give up after this long in all. A file is written whole or not at all
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    encoding: EncodingFlags,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    if let Some(timeout) = args.timeout {
        signals::give_up_after(timeout)?;
    }
    if let Some(directory) = &args.out_dir {
        return args.write_each(directory);
    }
    let entry = args.entry()?;
    let mut options = args.export_options();
    if let Some(path) = &args.exclude {
        options = options.exclude(args.solution(path, &entry)?);
    }
    progress::start("encoding");
    let puzzle = args.confirmed(entry.puzzle())?;
    let export = Export::new(&puzzle, args.encoding.options(), options)?;
    if args.summary {
        say(export.summary())?;
    } else {
        output::write_to(args.output.as_deref(), &mut |out| export.write(out))?;
    }
    Ok(Exit::Success)
}

impl Args {
    /// Refuses a puzzle whose file may state a rule that was not read.
    fn confirmed(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        Solver::default()
            .budget(budget(self.timeout, None))
            .confirm_reading(puzzle)
    }

    /// The puzzle to encode. With `--rules-only` there need be none, and a blank grid stands in.
    fn entry(&self) -> Result<Entry> {
        let path = input::or_stdin(self.file.as_ref());
        let options = self.grid.options()?;
        if !self.rules_only || self.file.is_some() {
            return input::one_puzzle(path, options);
        }
        let empty = Puzzle::empty(options.to_rules()?).into();
        if options.side().is_some() || io::stdin().is_terminal() {
            return Ok(empty);
        }
        // Only an error of the whole text, such as its being empty, has no line.
        match input::reader(path, options)?.only() {
            Err(error) if error.line().is_none() => Ok(empty),
            read => Ok(read.map_err(|error| error.in_file(&name_of(path)))?),
        }
    }

    /// Reads the value of `--exclude`, which is a file's name or the solution itself on one line.
    fn solution(&self, path: &Path, entry: &Entry) -> Result<Grid> {
        let options = self.grid.options()?.for_solutions();
        let cells = entry.puzzle().rules().side().pow(2);
        let mut reader = match path.to_str() {
            Some(text) if text.len() == cells && !path.exists() => {
                Reader::new(text.as_bytes(), options)
            }
            _ => input::reader(path, options)?,
        };
        reader.expect_like(entry);
        let solution = reader
            .only()
            .map_err(|error| error.in_file(&name_of(path)))?;
        Ok(solution.puzzle().givens().clone())
    }

    fn export_options(&self) -> ExportOptions {
        let options = ExportOptions::default()
            .numbering(self.grid.numbering.unwrap_or_default())
            .annotate(self.annotate);
        if self.rules_only {
            options.rules_only()
        } else if self.givens_only {
            options.givens_only()
        } else {
            options
        }
    }

    /// A file is named for its puzzle's position, so a bad puzzle leaves a gap.
    fn write_each(&self, directory: &Path) -> Result<Exit> {
        let path = input::or_stdin(self.file.as_ref());
        let reader = input::reader(path, self.grid.options()?)?;
        output::create_directory(directory)?;
        if holds_a_formula(directory)? {
            bail!(
                "{} already holds .cnf files; remove them, or name another directory",
                directory.display()
            );
        }
        if self.file.is_some() || !io::stdin().is_terminal() {
            progress::start("encoding");
        }
        let mut exit = Exit::Success;
        let mut written = 0;
        for (number, entry) in (1_u64..).zip(reader.entries()) {
            match self.confirmed_in_file(entry, &name_of(path)) {
                Ok(puzzle) => {
                    let export =
                        Export::new(&puzzle, self.encoding.options(), self.export_options())?;
                    let file = directory.join(format!("{number:06}.cnf"));
                    output::write_file(&file, &mut |out| export.write(out))?;
                    written += 1;
                    progress::add(1);
                }
                Err(error) => {
                    note(error.text(&flags()));
                    exit = exit.max(error.kind().into());
                }
            }
        }
        note(format_args!(
            "wrote {} to {}",
            plural(written, "formula"),
            directory.display()
        ));
        Ok(exit)
    }

    /// As [`Self::confirmed`], for one puzzle among several. An error names its file and line.
    fn confirmed_in_file(
        &self,
        entry: Result<Entry, ReadError>,
        file: &str,
    ) -> Result<Puzzle, Error> {
        let entry = entry.map_err(|error| error.in_file(file))?;
        self.confirmed(entry.puzzle())
            .map_err(|error| error.about(format_args!("{file}:{}", entry.line())))
    }
}

fn holds_a_formula(directory: &Path) -> io::Result<bool> {
    for entry in directory.read_dir()?.flatten() {
        if entry.path().extension() == Some("cnf".as_ref()) {
            return Ok(true);
        }
    }
    Ok(false)
}
