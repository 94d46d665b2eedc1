use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{EncodingFlags, GridFlags};
use super::input::Inputs;
use super::output::{note, say};
use super::wording;
use crate::propagate::{Propagation, Summary};

/// Show how far unit propagation alone gets under an encoding
///
/// For one puzzle, draws what it deduces. For a set, gives the share that it solves.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab propagate @inkala-escargot
  sudolab propagate @medium --encoding minimal --probe")]
pub struct Args {
    /// Puzzle files, or @name for a built-in set [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Add the failed-literal rule: a literal that propagates to a conflict is false
    #[arg(long)]
    probe: bool,
    #[command(flatten)]
    encoding: EncodingFlags,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut propagation = Propagation::new(args.encoding.options()).probe(args.probe);
    let (mut summary, mut exit) = (Summary::default(), Exit::Success);
    for item in Inputs::new(&args.files, args.grid.options()?) {
        match item.entry {
            Ok(entry) => summary.add(propagation.run(entry)?),
            Err(invalid) => {
                note(invalid.message);
                exit = Exit::BadInput;
            }
        }
    }
    if summary.puzzles > 0 {
        say(summary.text(&wording::terminal()))?;
    }
    Ok(exit)
}
