use anyhow::Result;

use super::batch::{self, BatchFlags, Printer};
use super::exit::Exit;
use super::grids::{GridPrinter, To};
use crate::check::clashes;
use crate::solve::{Answer, Goal};
use crate::text::Entry;

/// Print a solution for each puzzle
///
/// A puzzle with no solution to print gets one word in its place, unsolvable, gave-up or invalid,
/// and the reason on standard error.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab solve < puzzle.txt
  sudolab solve @hard -e sat:encoding=minimal --stats")]
pub struct Args {
    /// The form of the answers [default: line for one-line input, and otherwise grid]
    #[arg(long, value_name = "FORM")]
    to: Option<To>,
    /// Of several solutions, give the one that is smallest when read row by row
    #[arg(long)]
    smallest: bool,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    batch::run(
        &args.batch,
        if args.smallest { Goal::Smallest } else { Goal::First },
        GridPrinter::new(args.to),
    )
}

impl Printer for GridPrinter {
    #[inline]
    fn answer(&mut self, out: &mut Vec<u8>, entry: &Entry, answer: &Answer) -> Result<(), String> {
        let solution = answer.solution.as_ref().ok_or_else(|| why_unsolvable(entry))?;
        self.print(out, entry, Some(solution));
        Ok(())
    }

    fn stand_in(&mut self, out: &mut Vec<u8>, entry: Option<&Entry>, word: &str, reason: &str) {
        self.print_word(out, entry, word, reason);
    }
}

#[cold]
fn why_unsolvable(entry: &Entry) -> String {
    match clashes(entry.puzzle.rules(), entry.puzzle.givens()).first() {
        Some(clash) => format!("unsolvable: the givens clash: {clash}"),
        None => "unsolvable: the givens do not clash, but no grid completes them".into(),
    }
}
