//! `sudolab cnf trace` shows each step of a SAT solver on any formula.

use anyhow::Result;

use super::trace_flags::TraceFlags;
use crate::Engine;
use crate::cnf::Tracer;
use crate::fronts::cli::exit::Exit;

/// Show a SAT solver's search step by step
///
/// Each step comes with its clause. `c var 12 NAME` lines name the variables. The exit code is 0
/// whatever the search finds, and 3 if the time ran out.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab cnf trace exercise.cnf --decide 1,2,3
  sudolab cnf make queens 4 | sudolab cnf trace -e dpll --html search.html")]
pub struct Args {
    /// The solver: cdcl or dpll, with any keys. The default learns the textbook's first-UIP clause;
    /// plain cdcl goes on to shorten it
    #[arg(short, long, value_name = "ENGINE", default_value = Tracer::TEXTBOOK_CDCL)]
    engine: Engine,
    /// The first decisions, by number or by name, as in 1,-3. The solver may take them back
    #[arg(long, value_name = "LITERALS", allow_hyphen_values = true)]
    decide: Vec<String>,
    #[command(flatten)]
    flags: TraceFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (cnf, decisions) = args.flags.read(&args.decide)?;
    let tracer = Tracer::search(&cnf, args.engine.clone(), &decisions)?;
    args.flags.show(tracer)
}
