use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::exit::Exit;
use super::flags::GridFlags;
use super::input::{self, name_of};
use super::output::{self, Stdout, note};
use super::wording::flags;
use crate::{Entry, Error, ReadError, Violation, check, check_givens};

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
    let (mut out, mut exit, mut count) = (BufWriter::new(Stdout), Exit::Success, 0);
    while let Some(puzzle) = puzzles.next_entry() {
        if output::is_abandoned() {
            return Ok(exit);
        }
        ensure_readable(&puzzle, &name)?;
        let solution = match &mut solutions {
            Some((solutions_name, reader)) => {
                if let Ok(entry) = &puzzle {
                    reader.expect_like(entry);
                }
                let Some(solution) = reader.next_entry() else {
                    bail!("{solutions_name} ends after {count} solutions, but {name} has more puzzles")
                };
                ensure_readable(&solution, solutions_name)?;
                Some((solution, solutions_name.as_str()))
            }
            None => None,
        };
        count += 1;
        match faults(puzzle.map_err(|error| error.in_file(&name)), solution) {
            Ok(faults) if faults.is_empty() => writeln!(out, "ok")?,
            Ok(faults) => {
                exit = exit.max(Exit::No);
                writeln!(out, "{}", faults.join("; "))?;
            }
            Err(error) => {
                exit = Exit::BadInput;
                writeln!(out, "invalid").and_then(|()| out.flush())?;
                note(error.text(&flags()));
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

/// An error without a line is of the whole file, and not of one puzzle.
fn ensure_readable(item: &Result<Entry, ReadError>, name: &str) -> Result<(), Error> {
    match item {
        Err(error) if error.line().is_none() => Err(error.in_file(name)),
        _ => Ok(()),
    }
}

/// A solution comes with the name of its file.
fn faults(
    puzzle: Result<Entry, Error>,
    solution: Option<(Result<Entry, ReadError>, &str)>,
) -> Result<Vec<String>, Error> {
    let entry = puzzle?;
    let broken = match solution {
        None => check_givens(entry.puzzle()),
        Some((Ok(solution), _)) => check(entry.puzzle(), solution.puzzle().givens()),
        Some((Err(error), _)) if error.is_stand_in => return Ok(vec!["no solution is given".into()]),
        Some((Err(error), name)) => return Err(error.in_file(name)),
    };
    Ok(broken.err().iter().flatten().map(Violation::to_string).collect())
}
