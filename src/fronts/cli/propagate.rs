//! `sudolab propagate` shows what unit propagation alone deduces from a puzzle's clauses.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{EncodingFlags, GridFlags, budget, parse_duration};
use super::input::{self, Inputs};
use super::output::{note, say};
use super::{progress, signals, wording};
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
    /// Your own formula for the rules, in place of ours
    #[arg(long, value_name = "FILE", conflicts_with_all = ["encoding", "amo", "reduce", "pair", "sum"])]
    cnf: Option<PathBuf>,
    /// Give up on a puzzle after this long, and leave it out of the figures
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    encoding: EncodingFlags,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let inputs = Inputs::new(&args.files, args.grid.options()?);
    let mut budget = budget(args.timeout, None);
    // Waiting on a pipe could keep the command from winding up, so there a signal just ends it.
    if !inputs.is_live() {
        budget = budget.interrupt(signals::interrupt_flag());
    }
    let propagation = match &args.cnf {
        Some(path) => Propagation::of_cnf(&input::cnf(path)?, args.grid.numbering)?,
        None => Propagation::new(args.encoding.options()),
    };
    let mut propagation = propagation.probe(args.probe).budget(budget);
    let names = inputs.names();
    let mut summary = Summary::default();
    let mut exit = Exit::Success;
    inputs.show_progress("propagating");
    for item in inputs {
        let entry = match item.entry {
            Ok(entry) => entry,
            Err(invalid) => {
                note(invalid.message);
                exit = exit.max(Exit::BadInput);
                continue;
            }
        };
        let line = entry.line();
        match propagation.run(entry) {
            Ok(deduced) => {
                summary.add(deduced);
                progress::add(1);
            }
            Err(error) => {
                let message = error.text(&wording::flags());
                note(format_args!("{}:{line}: {message}", names[item.file]));
                exit = exit.max(error.kind().into());
                if exit >= Exit::Interrupted {
                    break;
                }
            }
        }
    }
    if summary.puzzles > 0 {
        say(summary.text(&wording::terminal()))?;
    }
    Ok(exit)
}
