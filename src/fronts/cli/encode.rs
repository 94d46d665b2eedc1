use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::exit::Exit;
use super::flags::{EncodingFlags, GridFlags, budget, parse_duration};
use super::input::{self, name_of};
use super::output::{self, note, say};
use super::wording::flags;
use super::{progress, signals};
use crate::base::wording::plural;
use crate::dimacs::{Export, ExportOptions};
use crate::{Entry, Error, Grid, Puzzle, Reader, Solver};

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
    args.timeout.map(signals::give_up_after).transpose()?;
    if let Some(directory) = &args.out_dir {
        return args.write_each(directory);
    }
    let (entry, mut options) = (args.entry()?, args.export_options());
    if let Some(path) = &args.exclude {
        options = options.exclude(args.solution(path, &entry)?);
    }
    progress::start("encoding");
    let puzzle = args.confirmed(entry.puzzle())?;
    let export = Export::new(&puzzle, args.encoding.options(), options)?;
    if args.summary {
        say(export.summary())?;
    } else {
        output::write_to(args.output.as_deref(), |out| export.write(out))?;
    }
    Ok(Exit::Success)
}

impl Args {
    fn confirmed(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        Solver::default()
            .budget(budget(self.timeout, None))
            .confirm_reading(puzzle)
    }

    fn entry(&self) -> Result<Entry> {
        let (path, options) = (input::or_stdin(self.file.as_ref()), self.grid.options()?);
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

    fn solution(&self, path: &Path, puzzle: &Entry) -> Result<Grid> {
        let options = self.grid.options()?.for_solutions();
        let is_inline =
            |text: &&str| text.len() == puzzle.puzzle().rules().side().pow(2) && !path.exists();
        let mut reader = match path.to_str().filter(is_inline) {
            Some(text) => Reader::new(text.as_bytes(), options),
            None => input::reader(path, options)?,
        };
        reader.expect_like(puzzle);
        Ok(reader
            .only()
            .map_err(|error| error.in_file(&name_of(path)))?
            .puzzle()
            .givens()
            .clone())
    }

    fn export_options(&self) -> ExportOptions {
        let options = ExportOptions::default()
            .numbering(self.grid.numbering.unwrap_or_default())
            .annotate(self.annotate);
        match (self.rules_only, self.givens_only) {
            (true, _) => options.rules_only(),
            (_, true) => options.givens_only(),
            _ => options,
        }
    }

    /// A file is named for its puzzle's position, so a bad puzzle leaves a gap.
    fn write_each(&self, directory: &Path) -> Result<Exit> {
        let path = input::or_stdin(self.file.as_ref());
        let reader = input::reader(path, self.grid.options()?)?;
        std::fs::create_dir_all(directory)
            .with_context(|| format!("cannot create {}", directory.display()))?;
        if directory.read_dir()?.flatten().any(|entry| {
            entry
                .path()
                .extension()
                .is_some_and(|extension| extension == "cnf")
        }) {
            bail!(
                "{} already holds .cnf files; remove them, or name another directory",
                directory.display()
            );
        }
        if self.file.is_some() || !io::stdin().is_terminal() {
            progress::start("encoding");
        }
        let (mut exit, mut written) = (Exit::Success, 0);
        for (number, entry) in (1_u64..).zip(reader.entries()) {
            let confirm = |entry: Entry| {
                self.confirmed(entry.puzzle()).map_err(|error| {
                    error.about(format_args!("{}:{}", name_of(path), entry.line()))
                })
            };
            match entry
                .map_err(|error| error.in_file(&name_of(path)))
                .and_then(confirm)
            {
                Ok(puzzle) => {
                    let export =
                        Export::new(&puzzle, self.encoding.options(), self.export_options())?;
                    output::write_file(&directory.join(format!("{number:06}.cnf")), |out| {
                        export.write(out)
                    })?;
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
}
