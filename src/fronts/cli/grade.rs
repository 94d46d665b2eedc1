use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, budget, parse_duration};
use super::input::Inputs;
use super::output::{self, note, say};
use super::{progress, wording};
use crate::{ErrorKind, StandIn, grade};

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
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (inputs, budget) = (
        Inputs::new(&args.files, args.grid.options()?),
        budget(args.timeout, None),
    );
    let (names, mut exit) = (inputs.names(), Exit::Success);
    inputs.show_progress("grading");
    for item in inputs.take_while(|_| !output::is_abandoned()) {
        let at = |line: u64, message: &str| format!("{}:{line}: {message}", names[item.file]);
        let (word, fault, message) = match item
            .entry
            .map(|entry| (entry.line(), grade(entry.puzzle(), &budget)))
        {
            Ok((_, Ok(Some(grade)))) => {
                say(grade)?;
                progress::add(1);
                continue;
            }
            Ok((line, Ok(None))) => (
                Some(StandIn::Unsolvable),
                Exit::No,
                at(line, "unsolvable, so it has no grade"),
            ),
            Ok((line, Err(error))) => {
                let word = if matches!(error.kind(), ErrorKind::GaveUp(_)) {
                    StandIn::GaveUp
                } else {
                    StandIn::Invalid
                };
                (
                    Some(word),
                    error.kind().into(),
                    at(line, &error.text(&wording::flags())),
                )
            }
            Err(invalid) => (
                invalid.stands_for_a_puzzle.then_some(StandIn::Invalid),
                Exit::BadInput,
                invalid.message,
            ),
        };
        word.into_iter().try_for_each(say)?;
        note(message);
        exit = exit.max(fault);
    }
    Ok(exit)
}
