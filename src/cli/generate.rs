use std::io::{self, Write};
use std::time::SystemTime;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, To, parse_percent, writer};
use super::output::note;
use crate::Budget;
use crate::generate::{Generator, Symmetry};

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
    let options = args.grid.options()?;
    let generator = Generator::new(options.to_rules()?).symmetry(args.symmetry);
    let seed = args.seed.unwrap_or_else(|| {
        let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64 % 1_000_000_000;
        note(format_args!("--seed {seed}"));
        seed
    });
    let generator = args.fill.into_iter().fold(generator.seed(seed), Generator::fill);
    let mut writer = writer(Some(args.to));
    for index in 0..args.number {
        let mut out = Vec::new();
        writer.puzzle(&mut out, &options.entry(generator.puzzle(index, &Budget::default())?));
        io::stdout().write_all(&out)?;
    }
    Ok(Exit::Success)
}
