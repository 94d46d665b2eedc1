use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::exit::Exit;
use super::flags::GridFlags;
use super::input::{self, name_of};
use super::output::{self, Stdout, note};
use super::wording::flags;
use crate::{Entry, Error, ErrorKind, Pair, ReadError, Solver, Violation, check, check_givens};

/// Check solutions against their puzzles, or a puzzle's givens against each other
///
/// Prints a line for each puzzle: ok, each broken rule with its cells, or invalid if the puzzle or its
/// solution is missing or cannot be read.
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
        bail!(
            "the puzzles and the solutions cannot both come from {}",
            name_of(path)
        );
    }
    let solutions = args
        .solutions
        .as_deref()
        .map(|path| input::reader(path, options.clone().for_solutions()))
        .transpose()?;
    let mut puzzles = input::reader(path, options)?;
    let mut marks = Marks {
        puzzles: name_of(path),
        out: BufWriter::new(Stdout),
        exit: Exit::Success,
    };
    if let (Some(solutions), Some(solutions_path)) = (solutions, &args.solutions) {
        let mut pairs = puzzles.with_answers(solutions);
        let solutions_name = name_of(solutions_path);
        while let Some(pair) = pairs.next().filter(|_| !output::is_abandoned()) {
            marks.mark_pair(pair, &solutions_name)?;
            marks.flush_unless(pairs.is_ready())?;
        }
    } else {
        while let Some(puzzle) = puzzles.next_entry().filter(|_| !output::is_abandoned()) {
            marks.mark(puzzle, |entry| Ok(in_words(check_givens(entry.puzzle()))))?;
            marks.flush_unless(puzzles.is_ready())?;
        }
    }
    marks.out.flush()?;
    Ok(marks.exit)
}

fn in_words(checked: Result<(), Vec<Violation>>) -> Vec<String> {
    checked
        .err()
        .iter()
        .flatten()
        .map(Violation::to_string)
        .collect()
}

struct Marks {
    /// The name of the puzzles' file.
    puzzles: String,
    out: BufWriter<Stdout>,
    exit: Exit,
}

impl Marks {
    fn mark_pair(&mut self, pair: Pair, solutions: &str) -> Result<()> {
        match pair {
            // An error without a line is of the whole file, and not of one solution.
            Pair::Both(_, Err(error)) | Pair::Extra(Err(error)) if error.line().is_none() => {
                Err(error.in_file(solutions).into())
            }
            Pair::Both(puzzle, solution) => self.mark(puzzle, |entry| match solution {
                Ok(solution) => Ok(in_words(check(entry.puzzle(), solution.puzzle().givens()))),
                Err(error) if error.is_stand_in => Ok(vec!["no solution is given".into()]),
                Err(error) => Err(error.in_file(solutions)),
            }),
            Pair::Unanswered(puzzle) => {
                let line = puzzle.as_ref().map_or(0, Entry::line);
                let fault = format!(
                    "{}:{line}: {solutions} has no solution for this puzzle",
                    self.puzzles
                );
                self.mark(puzzle, |_| Err(Error::new(ErrorKind::Invalid, fault)))
            }
            Pair::Extra(solution) => {
                let line =
                    solution.map_or_else(|error| error.line().unwrap_or(1), |entry| entry.line());
                let fault = format!(
                    "{solutions}:{line}: {} has no puzzle for this, so it is not marked",
                    self.puzzles
                );
                self.complain(&Error::new(ErrorKind::Invalid, fault))
            }
        }
    }

    /// Prints one puzzle's line.
    fn mark(
        &mut self,
        puzzle: Result<Entry, ReadError>,
        find_faults: impl FnOnce(&Entry) -> Result<Vec<String>, Error>,
    ) -> Result<()> {
        let faults = match puzzle {
            Err(error) if error.line().is_none() => {
                return Err(error.in_file(&self.puzzles).into());
            }
            Err(error) => Err(error.in_file(&self.puzzles)),
            Ok(entry) => find_faults(&entry).and_then(|faults| {
                // A broken rule stays broken whatever the unread text says. But "ok" could be false, as the grid
                // may break a rule that is stated only there.
                if faults.is_empty() && !entry.puzzle().unread().is_empty() {
                    let place = format!("{}:{}", self.puzzles, entry.line());
                    Solver::default()
                        .confirm_reading(entry.puzzle())
                        .map_err(|error| error.about(place))?;
                }
                Ok(faults)
            }),
        };
        match faults {
            Ok(faults) if faults.is_empty() => writeln!(self.out, "ok")?,
            Ok(faults) => {
                self.exit = self.exit.max(Exit::No);
                writeln!(self.out, "{}", faults.join("; "))?;
            }
            Err(error) => {
                writeln!(self.out, "invalid")?;
                self.complain(&error)?;
            }
        }
        Ok(())
    }

    /// Flushes first, so that at a terminal a message stands beside its line.
    fn complain(&mut self, error: &Error) -> Result<()> {
        self.exit = self.exit.max(error.kind().into());
        self.out.flush()?;
        note(error.text(&flags()));
        Ok(())
    }

    /// Whoever is at the other end of a pipe may be waiting for the marks so far.
    fn flush_unless(&mut self, has_more_at_hand: bool) -> Result<()> {
        Ok(if has_more_at_hand {
            Ok(())
        } else {
            self.out.flush()
        }?)
    }
}
