use std::io::Write;

use anyhow::Result;

use super::batch::{self, BatchFlags, Printer};
use super::exit::Exit;
use crate::{Answer, Count, Entry, Goal, StandIn};

/// Count each puzzle's solutions
#[derive(clap::Args)]
#[command(after_help = "Example, to see whether puzzles are unique:
  sudolab count @classics --limit 2")]
pub struct Args {
    /// Stop at this many, and print it with a plus sign
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    #[command(flatten)]
    batch: BatchFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    batch::run(&args.batch, Goal::Count(args.limit), CountPrinter, None)
}

struct CountPrinter;

impl Printer for CountPrinter {
    #[inline]
    fn answer(&mut self, out: &mut Vec<u8>, _: &Entry, answer: &Answer) -> bool {
        // Not through `Display`, which shows in the time of an easy batch.
        out.extend_from_slice(itoa::Buffer::new().format(answer.count).as_bytes());
        out.extend_from_slice(if matches!(answer.count(), Count::AtLeast(_)) {
            b"+\n"
        } else {
            b"\n"
        });
        true
    }

    fn stand_in(&mut self, out: &mut Vec<u8>, _: Option<&Entry>, word: StandIn, _: &str) {
        let _ = writeln!(out, "{word}");
    }
}
