//! `sudolab cnf propagate` shows what unit propagation alone deduces from any formula.

use anyhow::Result;

use super::trace_flags::TraceFlags;
use crate::cnf::Tracer;
use crate::fronts::cli::exit::Exit;

/// Show each literal that unit propagation forces, with its clause, or the conflict
///
/// The exit code is 0 with or without a conflict, and 3 if the time ran out.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab cnf propagate exercise.cnf --assume 1,-3
  sudolab cnf make queens 4 | sudolab cnf propagate --assume 'queen(1,2)'")]
pub struct Args {
    /// Literals to make true, one after another, by number or by name, as in 1,-3
    #[arg(long, value_name = "LITERALS", allow_hyphen_values = true)]
    assume: Vec<String>,
    #[command(flatten)]
    flags: TraceFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (cnf, assumptions) = args.flags.read(&args.assume)?;
    args.flags.show(Tracer::propagation(&cnf, &assumptions)?)
}
