use std::io::{self, Write};
use std::time::SystemTime;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, parse_percent};
use super::grids::{GridPrinter, To};
use super::output::note;
use crate::generate::{Symmetry, filled, minimal, random_source};
use crate::text::{Entry, Form};

/// Make new puzzles
///
/// Each has one solution, and needs every one of its givens. With --fill, each is solvable instead,
/// and may have several solutions.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab generate -n 5 --seed 1 --symmetry rotate180
  sudolab generate --seed 1 --size 25 --fill 60 --to grid")]
pub struct Args {
    /// How many to make
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    number: u64,
    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    /// Of the givens: none, rotate180, rotate90, mirror, flip or diagonal
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: Symmetry,
    /// Give this share of the cells, at any size
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    fill: Option<f64>,
    /// The form of the puzzles. Only jsonl carries --rules and --box with it
    #[arg(long, value_name = "FORM", default_value = "line")]
    to: To,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (rules, style) = (args.grid.rules()?, args.grid.options()?.style(Form::Line));
    let seed = args.seed.unwrap_or_else(|| {
        let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64 % 1_000_000_000;
        note(format_args!("--seed {seed}"));
        seed
    });
    let mut printer = GridPrinter::new(Some(args.to));
    for index in 0..args.number {
        let random = &mut random_source(seed, index);
        let puzzle = match args.fill {
            Some(percent) => filled(&rules, percent, args.symmetry, random)?,
            None => minimal(&rules, args.symmetry, random)?,
        };
        let mut out = Vec::new();
        printer.print(&mut out, &Entry { style, ..Entry::new(puzzle, Form::Line) }, None);
        io::stdout().write_all(&out)?;
    }
    Ok(Exit::Success)
}
