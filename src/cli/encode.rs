use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::exit::Exit;
use super::flags::{EncodingFlags, GridFlags};
use super::input::{self, name_of};
use super::output::{self, note, say};
use crate::encode::{Encoder, ExportOptions, Part};
use crate::puzzle::Puzzle;
use crate::report::plain_table;
use crate::text::{Entry, Form, only_entry};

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
    #[command(flatten)]
    encoding: EncodingFlags,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    if let Some(directory) = &args.out_dir {
        return args.write_each(directory);
    }
    let entry = args.entry()?;
    let excluded = args.exclude.as_deref().map(|path| args.solution(path, &entry)).transpose()?;
    let encoder = args.encoder(&entry.puzzle)?;
    let export = encoder.export(ExportOptions {
        excluded: excluded.map(|puzzle| puzzle.givens().clone()),
        ..args.export_options()
    })?;
    if args.summary {
        let families = export.families();
        let total = (
            "total",
            families.iter().map(|family| family.size.vars).sum(),
            families.iter().map(|family| family.size.clauses).sum(),
        );
        let rows =
            families.iter().map(|family| (family.name, family.size.vars, family.size.clauses)).chain([total]);
        say(plain_table(
            &["family", "variables", "clauses"],
            rows.map(|(name, vars, clauses)| vec![name.into(), vars.to_string(), clauses.to_string()]),
        ))?;
    } else {
        output::write_to(args.output.as_deref(), |out| export.write(out))?;
    }
    Ok(Exit::Success)
}

impl Args {
    fn entry(&self) -> Result<Entry> {
        let (path, options) = (input::or_stdin(self.file.as_ref()), self.grid.options()?);
        if !self.rules_only || self.file.is_some() {
            return input::one_puzzle(path, options);
        }
        let empty = Entry::new(Puzzle::empty(self.grid.rules()?), Form::Grid);
        if options.side().is_some() || io::stdin().is_terminal() {
            return Ok(empty);
        }
        // Only an error of the whole text, such as its being empty, has no line.
        only_entry(input::reader(path, options)?)
            .or_else(|error| error.line().map_or(Ok(empty), |_| Err(anyhow!(error.in_file(&name_of(path))))))
    }

    fn solution(&self, path: &Path, puzzle: &Entry) -> Result<Puzzle> {
        let options = self.grid.options()?.for_solutions();
        let is_inline = |text: &&str| text.len() == puzzle.puzzle.givens().values().len() && !path.exists();
        let mut reader = match path.to_str().filter(is_inline) {
            Some(text) => crate::text::Reader::new(text.as_bytes(), options),
            None => input::reader(path, options)?,
        };
        reader.expect_like(puzzle);
        only_entry(reader).map(|entry| entry.puzzle).map_err(|error| anyhow!(error.in_file(&name_of(path))))
    }

    fn encoder(&self, puzzle: &Puzzle) -> Result<Encoder> {
        let part = match (self.rules_only, self.givens_only) {
            (true, _) => Part::Rules,
            (_, true) => Part::Givens,
            _ => Part::Whole,
        };
        Ok(Encoder::for_part(puzzle, self.encoding.options(), part)?)
    }

    fn export_options(&self) -> ExportOptions {
        ExportOptions {
            numbering: self.grid.numbering.unwrap_or_default(),
            is_annotated: self.annotate,
            excluded: None,
        }
    }

    /// A file is named for its puzzle's position, so a bad puzzle leaves a gap.
    fn write_each(&self, directory: &Path) -> Result<Exit> {
        let path = input::or_stdin(self.file.as_ref());
        let reader = input::reader(path, self.grid.options()?)?;
        std::fs::create_dir_all(directory)
            .with_context(|| format!("cannot create {}", directory.display()))?;
        if directory
            .read_dir()?
            .flatten()
            .any(|entry| entry.path().extension().is_some_and(|extension| extension == "cnf"))
        {
            bail!("{} already holds .cnf files; remove them, or name another directory", directory.display());
        }
        let (mut exit, mut written) = (Exit::Success, 0);
        for (number, puzzle) in (1_u64..).zip(reader) {
            match puzzle {
                Ok(puzzle) => {
                    let encoder = self.encoder(&puzzle)?;
                    let export = encoder.export(self.export_options())?;
                    output::write_file(&directory.join(format!("{number:06}.cnf")), |out| export.write(out))?;
                    written += 1;
                }
                Err(error) => {
                    note(error.in_file(&name_of(path)));
                    exit = Exit::BadInput;
                }
            }
        }
        note(format_args!("wrote {} to {}", crate::text::plural(written, "formula"), directory.display()));
        Ok(exit)
    }
}
