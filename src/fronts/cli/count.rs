//! `sudolab count` prints how many solutions each puzzle has, up to a limit.

use anyhow::Result;

use super::answers::Content;
use super::batch::{self, BatchFlags};
use super::exit::Exit;
use crate::Goal;

/// Count each puzzle's solutions
#[derive(clap::Args)]
#[command(after_help = "Example, to see whether puzzles are unique:
  sudolab count @classics --limit 2")]
pub struct Args {
    /// Stop at this many, and print it with a plus sign
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    batch::run(&args.batch, Goal::Count(args.limit), Content::Count, None)
}
