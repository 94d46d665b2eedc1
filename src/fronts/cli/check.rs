//! `sudolab check` prints one line for each puzzle: `ok`, the rules that are broken, or `invalid`.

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
    let path = input::or_stdin(args.puzzles.as_ref());
    let options = args.grid.options()?;
    if args.solutions.as_deref() == Some(path) && input::is_live(path) {
        bail!(
            "the puzzles and the solutions cannot both come from {}",
            name_of(path)
        );
    }
    let solutions = match &args.solutions {
        Some(path) => Some(input::reader(path, options.clone().for_solutions())?),
        None => None,
    };
    let mut puzzles = input::reader(path, options)?;
    let mut marks = Marks {
        puzzles: name_of(path),
        out: BufWriter::new(Stdout),
        exit: Exit::Success,
    };
    if let (Some(solutions), Some(solutions_path)) = (solutions, &args.solutions) {
        let mut pairs = puzzles.with_answers(solutions);
        let solutions_name = name_of(solutions_path);
        while let Some(pair) = pairs.next()
            && !output::is_abandoned()
        {
            marks.mark_pair(pair, &solutions_name)?;
            // Whoever is at the other end of a pipe may be waiting for the marks so far.
            if !pairs.is_ready() {
                marks.out.flush()?;
            }
        }
    } else {
        while let Some(puzzle) = puzzles.next_entry()
            && !output::is_abandoned()
        {
            marks.mark(puzzle, Subject::Givens)?;
            if !puzzles.is_ready() {
                marks.out.flush()?;
            }
        }
    }
    marks.out.flush()?;
    Ok(marks.exit)
}

/// What is held to a puzzle's rules.
enum Subject<'a> {
    Givens,
    Solution(&'a Entry),
    /// The solutions' file has a word such as `unsolvable` in this place.
    StandIn,
    /// The solution is missing or cannot be read.
    Invalid(Error),
}

fn in_words(checked: Result<(), Vec<Violation>>) -> Vec<String> {
    match checked {
        Ok(()) => Vec::new(),
        Err(violations) => violations.iter().map(Violation::to_string).collect(),
    }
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
            Pair::Both(puzzle, solution) => {
                let subject = match &solution {
                    Ok(solution) => Subject::Solution(solution),
                    Err(error) if error.is_stand_in => Subject::StandIn,
                    Err(error) => Subject::Invalid(error.in_file(solutions)),
                };
                self.mark(puzzle, subject)
            }
            Pair::Unanswered(puzzle) => {
                let line = puzzle.as_ref().map_or(0, Entry::line);
                let fault = format!(
                    "{}:{line}: {solutions} has no solution for this puzzle",
                    self.puzzles
                );
                self.mark(
                    puzzle,
                    Subject::Invalid(Error::new(ErrorKind::Invalid, fault)),
                )
            }
            Pair::Extra(solution) => {
                let line = match solution {
                    Ok(entry) => entry.line(),
                    Err(error) => error.line().unwrap_or(1),
                };
                let fault = format!(
                    "{solutions}:{line}: {} has no puzzle for this, so it is not marked",
                    self.puzzles
                );
                self.complain(&Error::new(ErrorKind::Invalid, fault))
            }
        }
    }

    /// Prints one puzzle's line.
    fn mark(&mut self, puzzle: Result<Entry, ReadError>, subject: Subject) -> Result<()> {
        let faults = match puzzle {
            Err(error) if error.line().is_none() => {
                return Err(error.in_file(&self.puzzles).into());
            }
            Err(error) => Err(error.in_file(&self.puzzles)),
            Ok(entry) => self.find_faults(&entry, subject),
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

    /// Lists the broken rules, in words.
    fn find_faults(&self, entry: &Entry, subject: Subject) -> Result<Vec<String>, Error> {
        let puzzle = entry.puzzle();
        let faults = match subject {
            Subject::Givens => in_words(check_givens(puzzle)),
            Subject::Solution(solution) => in_words(check(puzzle, solution.puzzle().givens())),
            Subject::StandIn => vec!["no solution is given".into()],
            Subject::Invalid(error) => return Err(error),
        };
        // A broken rule stays broken whatever the unread text says. But "ok" could be false, as the
        // grid may break a rule that is stated only there.
        if faults.is_empty() && !puzzle.unread().is_empty() {
            let place = format!("{}:{}", self.puzzles, entry.line());
            Solver::default()
                .confirm_reading(puzzle)
                .map_err(|error| error.about(place))?;
        }
        Ok(faults)
    }

    /// Flushes first, so that at a terminal a message stands beside its line.
    fn complain(&mut self, error: &Error) -> Result<()> {
        self.exit = self.exit.max(error.kind().into());
        self.out.flush()?;
        note(error.text(&flags()));
        Ok(())
    }
}
