//! `sudolab solve` prints a solution of each puzzle, or all of them.

use anyhow::Result;

use super::answers::Content;
use super::batch::{self, BatchFlags};
use super::exit::Exit;
use super::flags::To;
use crate::Goal;

/// Print a solution for each puzzle
///
/// A puzzle with no solution to print gets one word in its place, unsolvable, gave-up or invalid,
/// and the reason on standard error.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab solve puzzle.txt
  sudolab solve @small-several --all
  sudolab solve @hard -e sat:encoding=minimal --stats")]
pub struct Args {
    /// The form of the answers [default: line for one-line input, and otherwise grid]
    #[arg(long, value_name = "FORM")]
    to: Option<To>,
    /// Of several solutions, give the one that is smallest when read row by row
    #[arg(long)]
    smallest: bool,
    /// Print every solution, once
    #[arg(long, conflicts_with = "smallest")]
    all: bool,
    /// With --all, stop at this many for each puzzle
    #[arg(long, value_name = "N", requires = "all", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    if args.all {
        return batch::list(&args.batch, args.limit.unwrap_or(u64::MAX), args.to);
    }
    let goal = if args.smallest {
        Goal::Smallest
    } else {
        Goal::First
    };
    batch::run(&args.batch, goal, Content::Solution, args.to)
}
