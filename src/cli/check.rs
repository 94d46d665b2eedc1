use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::exit::Exit;
use super::flags::GridFlags;
use super::input::{self, name_of};
use super::output::note;
use crate::check::{Violation, check, clashes};
use crate::text::{Entry, ReadError};

/// Check solutions against their puzzles, or a puzzle's givens against each other
///
/// Prints a line for each puzzle: ok, or each broken rule with its cells.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab solve @easy | sudolab check @easy -")]
pub struct Args {
    /// The puzzles [default: standard input]
    puzzles: Option<PathBuf>,
    /// Their solutions, in the same order
    solutions: Option<PathBuf>,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (path, options) = (input::or_stdin(args.puzzles.as_ref()), args.grid.options()?);
    if args.solutions.as_deref() == Some(path) && input::is_live(path) {
        bail!("the puzzles and the solutions cannot both come from {}", name_of(path));
    }
    let mut solutions = match &args.solutions {
        Some(path) => Some((name_of(path), input::reader(path, options.clone().for_solutions())?)),
        None => None,
    };
    let (name, mut puzzles) = (name_of(path), input::reader(path, options)?);
    let (mut out, mut exit, mut count) = (BufWriter::new(io::stdout().lock()), Exit::Success, 0);
    while let Some(puzzle) = puzzles.next_entry() {
        let puzzle = in_file(puzzle, &name)?;
        let solution = match &mut solutions {
            Some((solutions_name, reader)) => {
                if let Ok(entry) = &puzzle {
                    reader.expect_like(entry);
                }
                let Some(solution) = reader.next_entry() else {
                    bail!("{solutions_name} ends after {count} solutions, but {name} has more puzzles")
                };
                match solution {
                    Err(error) if error.is_stand_in && puzzle.is_ok() => {
                        (exit, count) = (exit.max(Exit::No), count + 1);
                        writeln!(out, "no solution is given")?;
                        continue;
                    }
                    solution => Some(in_file(solution, solutions_name)?),
                }
            }
            None => None,
        };
        count += 1;
        match verdict(puzzle, solution) {
            Ok(broken) if broken.is_empty() => writeln!(out, "ok")?,
            Ok(broken) => {
                exit = exit.max(Exit::No);
                writeln!(out, "{}", broken.iter().map(Violation::to_string).collect::<Vec<_>>().join("; "))?;
            }
            Err(message) => {
                exit = Exit::BadInput;
                writeln!(out, "invalid").and_then(|()| out.flush())?;
                note(message);
            }
        }
        if !puzzles.is_ready() {
            out.flush()?;
        }
    }
    out.flush()?;
    if let Some((solutions_name, reader)) = &mut solutions
        && reader.next_entry().is_some()
    {
        bail!("{name} ends after {count} puzzles, but {solutions_name} has more solutions");
    }
    Ok(exit)
}

/// The outer error is of the whole file, and the inner one of a puzzle.
fn in_file(item: Result<Entry, ReadError>, name: &str) -> Result<Result<Entry, String>> {
    match item {
        Err(error) if error.line().is_none() => bail!(error.in_file(name)),
        item => Ok(item.map_err(|error| error.in_file(name))),
    }
}

fn verdict(
    puzzle: Result<Entry, String>,
    solution: Option<Result<Entry, String>>,
) -> Result<Vec<Violation>, String> {
    let puzzle = puzzle?.puzzle;
    Ok(match solution.transpose()? {
        Some(solution) => check(&puzzle, solution.puzzle.givens()).err().unwrap_or_default(),
        None => clashes(puzzle.rules(), puzzle.givens()),
    })
}
