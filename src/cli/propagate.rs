use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{EncodingFlags, GridFlags};
use super::grids::picture;
use super::input::Inputs;
use super::output::{note, say};
use crate::solve::verify;
use crate::teach::propagate::Experiment;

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
    let mut experiment = Experiment::new(args.encoding.options(), args.probe);
    let (mut exit, mut last) = (Exit::Success, None);
    let (mut puzzles, mut solved, mut refuted, mut blanks, mut filled) = (0, 0, 0, 0, 0);
    for item in Inputs::new(&args.files, args.grid.options()?) {
        let Ok(entry) = item.entry.inspect_err(|invalid| note(&invalid.message)) else {
            exit = Exit::BadInput;
            continue;
        };
        let deduced = experiment.run(&entry.puzzle)?;
        let (before, after) = (entry.puzzle.givens().blanks().count(), deduced.grid.blanks().count());
        if after == 0 && !deduced.has_conflict {
            verify(&entry.puzzle, &deduced.grid)?;
            solved += 1;
        }
        (puzzles, refuted, blanks, filled) = (
            puzzles + 1,
            refuted + usize::from(deduced.has_conflict),
            blanks + before,
            filled + before - after,
        );
        last = Some((entry, deduced));
    }
    let Some((entry, deduced)) = last else { return Ok(exit) };
    let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole.max(1) as f64;
    if puzzles == 1 {
        say(picture(&entry.puzzle, &deduced.grid, entry.style, &[]))?;
    } else {
        say(format_args!("{:.1}% of the puzzles solved", percent(solved, puzzles)))?;
    }
    say(format_args!("filled {filled} of {blanks} blanks ({:.1}%)", percent(filled, blanks)))?;
    if refuted > 0 {
        say(format_args!("reached a conflict, and so proved unsolvable, {refuted} of {puzzles}"))?;
    }
    say(format_args!("solved {solved} of {puzzles}"))?;
    Ok(exit)
}
