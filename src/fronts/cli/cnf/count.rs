//! `sudolab cnf count` prints how many models a formula has, up to a limit.

use std::path::PathBuf;

use anyhow::Result;

use super::solver_flags::SolverFlags;
use crate::Count;
use crate::cnf::Variables;
use crate::fronts::cli::exit::Exit;
use crate::fronts::cli::flags::parse_shown;
use crate::fronts::cli::output::{note, say};
use crate::fronts::cli::{input, progress};

/// Count the models that differ on the shown variables
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab cnf make queens 8 --amo sequential | sudolab cnf count")]
pub struct Args {
    /// A formula in DIMACS CNF [default: standard input]
    file: Option<PathBuf>,
    /// The variables that count, as in 1-64,70 [default: those of the file's `c p show` lines, or else all]
    #[arg(long, value_name = "VARIABLES", value_parser = parse_shown)]
    show: Option<Variables>,
    /// Stop at this many, and print it with a plus sign
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    #[command(flatten)]
    solver: SolverFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let solver = args.solver.solver()?;
    let path = input::or_stdin(args.file.as_ref());
    let mut cnf = input::cnf(path)?;
    if let Some(shown) = &args.show {
        cnf = cnf.showing(shown.clone());
    }
    progress::start("counting");
    let count = solver.count(&cnf, args.limit)?;
    say(count)?;

    let name = input::name_of(path);
    if let Count::GaveUp(reason) = count {
        note(format_args!("{name}: gave up: {reason}"));
        return Ok(reason.into());
    }
    let unused = cnf.shown_but_unused()?;
    if !unused.is_empty() && count != Count::Exactly(0) {
        note(format_args!(
            "{name}: note: each variable that is in no clause doubles the count, and these are in none: {}; \
             --show chooses the variables",
            unused.in_brief()
        ));
    }
    Ok(Exit::Success)
}
