use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{EncodingFlags, GridFlags};
use super::{input, output};
use crate::encode::Encoder;

/// Write a puzzle as DIMACS CNF, for any SAT solver
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab encode @wikipedia --encoding minimal -o puzzle.cnf")]
pub struct Args {
    /// A file with one puzzle [default: standard input]
    file: Option<PathBuf>,
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingFlags,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let entry = input::one_puzzle(input::or_stdin(args.file.as_ref()), args.grid.options()?)?;
    let encoder = Encoder::new(&entry.puzzle, args.encoding.options())?;
    output::write_to(args.output.as_deref(), |out| encoder.write_dimacs(out))?;
    Ok(Exit::Success)
}
