//! `sudolab grade` prints, for each puzzle, the weakest kind of deduction that finishes it.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, budget, parse_duration};
use super::input::Inputs;
use super::output::{self, note, say};
use super::{progress, wording};
use crate::generate::effort;
use crate::{Budget, Entry, Error, ErrorKind, Puzzle, StandIn, grade};

/// Print the weakest deduction that finishes each puzzle
///
/// That is naked-singles, hidden-singles, locked, matching, probing, or else search. Each includes those
/// before it. A puzzle with more than one solution is several. One with no grade gets unsolvable, gave-up or
/// invalid in its place.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab grade @medium | sort | uniq -c")]
pub struct Args {
    /// Puzzle files, or @name for a built-in set [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// After each grade, print the mean number of guesses that a search of the puzzle takes
    #[arg(long)]
    effort: bool,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let inputs = Inputs::new(&args.files, args.grid.options()?);
    let budget = budget(args.timeout, None);
    let names = inputs.names();
    let mut exit = Exit::Success;
    inputs.show_progress("grading");
    for item in inputs {
        if output::is_abandoned() {
            break;
        }
        match item.entry {
            Ok(entry) => exit = exit.max(print_grade(&entry, &names[item.file], args, &budget)?),
            Err(invalid) => {
                if invalid.stands_for_a_puzzle {
                    say(StandIn::Invalid)?;
                }
                note(invalid.message);
                exit = exit.max(Exit::BadInput);
            }
        }
    }
    Ok(exit)
}

impl Args {
    /// The line to print for a puzzle, or `None` if it has no solution.
    fn rating(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Option<String>, Error> {
        let Some(grade) = grade(puzzle, budget)? else {
            return Ok(None);
        };
        if self.effort {
            Ok(Some(format!("{grade} {:.1}", effort(puzzle, budget)?)))
        } else {
            Ok(Some(grade.to_string()))
        }
    }
}

/// Prints a puzzle's grade, or else a word in its place and the reason.
fn print_grade(entry: &Entry, file: &str, args: &Args, budget: &Budget) -> Result<Exit> {
    let line = entry.line();
    match args.rating(entry.puzzle(), budget) {
        Ok(Some(grade)) => {
            say(grade)?;
            progress::add(1);
            Ok(Exit::Success)
        }
        Ok(None) => {
            say(StandIn::Unsolvable)?;
            note(format_args!(
                "{file}:{line}: unsolvable, so it has no grade"
            ));
            Ok(Exit::No)
        }
        Err(error) => {
            say(match error.kind() {
                ErrorKind::GaveUp(_) => StandIn::GaveUp,
                _ => StandIn::Invalid,
            })?;
            let reason = error.text(&wording::flags());
            note(format_args!("{file}:{line}: {reason}"));
            Ok(error.kind().into())
        }
    }
}
