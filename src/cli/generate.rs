use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};

use super::exit::Exit;
use super::flags::{GridFlags, To, budget, parse_duration, parse_percent, writer};
use super::output::{self, note};
use super::progress;
use crate::generate::{Generator, Sample, Symmetry};
use crate::{Budget, Error, ErrorKind, Grade, Puzzle};

/// Make new puzzles
///
/// Each has one solution, and needs every one of its givens. With --fill, each is solvable instead,
/// and may have several solutions.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab generate -n 5 --seed 1 --symmetry rotate180
  sudolab generate -n 100 --seed 1 --grade locked --to csv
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
    /// With --fill, give every row, column and box the same number, which is harder
    #[arg(long, requires = "fill", conflicts_with = "symmetry")]
    even: bool,
    /// Keep only puzzles of this grade: naked-singles, hidden-singles, locked, matching, probing or search
    #[arg(long, value_name = "WORD")]
    grade: Option<Grade>,
    /// The form of the puzzles. csv and jsonl add each one's solution and grade. Only jsonl and toml carry
    /// --rules and --box
    #[arg(long, value_name = "FORM", default_value = "line")]
    to: To,
    /// Give up after this long in all, and keep the puzzles made by then
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let options = args.grid.options()?;
    let rules = options.to_rules()?;
    // Without its rules, a puzzle's solution and grade would be wrong labels.
    if args.to == To::Csv {
        writer(Some(args.to)).convert(&mut Vec::new(), &Puzzle::empty(rules.clone()).into())?;
    }
    let generator = Generator::new(rules).symmetry(args.symmetry).even(args.even);
    let generator = args.grade.into_iter().fold(generator, Generator::grade);
    let seed = args.seed.unwrap_or_else(|| {
        let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64 % 1_000_000_000;
        note(format_args!("--seed {seed}"));
        seed
    });
    let generator = args.fill.into_iter().fold(generator.seed(seed), Generator::fill);
    let (mut writer, start) = (writer(Some(args.to)), Instant::now());
    let mut write = |index, budget: &Budget| -> Result<Vec<u8>, Error> {
        let mut out = Vec::new();
        if matches!(args.to, To::Csv | To::Jsonl) {
            let Sample { puzzle, solution, grade, .. } = generator.sample(index, budget)?;
            writer.labelled(
                &mut out,
                &options.entry(puzzle),
                &solution,
                grade.map(|grade| grade.to_string()).as_deref(),
            );
        } else {
            writer.puzzle(&mut out, &options.entry(generator.puzzle(index, budget)?));
        }
        Ok(out)
    };
    progress::start("generating");
    for index in (0..args.number).take_while(|_| !output::is_closed()) {
        let time_left = args.timeout.map(|timeout| timeout.saturating_sub(start.elapsed()));
        let out = match write(index, &budget(time_left, None)) {
            Err(error) if matches!(error.kind(), ErrorKind::GaveUp(_)) => {
                return Err(error).with_context(|| format!("made {index} of {}", args.number));
            }
            out => out?,
        };
        output::print(&out)?;
        progress::add(1);
    }
    Ok(Exit::Success)
}
