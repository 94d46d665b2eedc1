//! `sudolab cnf …` holds the commands that take any formula, whether or not it is a Sudoku's.

mod audit;
mod count;
mod make;
mod propagate;
mod solve;
mod solver_flags;
mod trace;
mod trace_flags;

use anyhow::Result;

use super::exit::Exit;

/// Solve, count, trace and mark any formula in DIMACS CNF, and make the classic ones
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab cnf make queens 8 | sudolab cnf count")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Propagate(propagate::Args),
    Trace(trace::Args),
    Audit(audit::Args),
    Make(make::Args),
}

pub fn run(args: &Args) -> Result<Exit> {
    match &args.command {
        Command::Solve(args) => solve::run(args),
        Command::Count(args) => count::run(args),
        Command::Propagate(args) => propagate::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Audit(args) => audit::run(args),
        Command::Make(args) => make::run(args),
    }
}
