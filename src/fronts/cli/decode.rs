//! `sudolab decode` reads a SAT solver's output, and prints the grid that its model stands for.

use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, To, writer};
use super::input::{self, name_of};
use super::output::{note, print};
use super::wording::flags;
use crate::dimacs::{SolverOutput, decode};
use crate::{Outcome, StandIn};

/// Turn a SAT solver's answer into a checked grid
///
/// Reads MiniSat's result file, the competition's s and v lines, or a bare list of literals, of up to
/// 256 MiB.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab encode @wikipedia -o puzzle.cnf && cadical puzzle.cnf | sudolab decode --cnf puzzle.cnf")]
pub struct Args {
    /// The solver's output [default: standard input]
    model: Option<PathBuf>,
    /// The formula that was solved. Its side and numbering are worked out, if sudolab did not write it.
    /// Without it the givens and a verdict of unsatisfiable go unchecked, and the variables are taken to be as --size and --numbering say: by default 9 and dense
    #[arg(long, value_name = "FILE")]
    cnf: Option<PathBuf>,
    /// The form of the grid [default: grid]
    #[arg(long, value_name = "FORM")]
    to: Option<To>,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let path = input::or_stdin(args.model.as_ref());
    // The answer comes first: in a pipe, the formula's file may be written only just before it.
    let verdict = SolverOutput::read(input::open(path, "a SAT solver's output")?)
        .map_err(|error| error.in_file(&name_of(path)))?;
    let cnf = args.cnf.as_deref().map(input::cnf).transpose()?;
    let decoded = decode(&verdict, cnf.as_ref(), &args.grid.options()?)?;

    let remark = decoded.remark(&flags());
    let mut writer = writer(args.to);
    let mut out = Vec::new();
    let entry = &decoded.entry;
    let reason = remark.as_deref().unwrap_or_default();
    let exit = match &decoded.outcome {
        Ok(Outcome::Solved(grid)) => {
            writer.answer(&mut out, entry, grid)?;
            Exit::Success
        }
        Ok(Outcome::Unsolvable) => {
            writer.stand_in(&mut out, Some(entry), StandIn::Unsolvable, reason);
            Exit::No
        }
        Ok(Outcome::GaveUp(_)) => {
            writer.stand_in(&mut out, Some(entry), StandIn::GaveUp, reason);
            Exit::GaveUp
        }
        Err(_) => {
            writer.stand_in(&mut out, Some(entry), StandIn::Invalid, reason);
            Exit::No
        }
    };
    print(&out)?;
    if let Some(remark) = remark {
        note(remark);
    }
    Ok(exit)
}
