//! `sudolab generate` prints new puzzles as they are made.

use std::num::NonZeroU16;
use std::ops::ControlFlow;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use super::exit::Exit;
use super::flags::{GridFlags, To, budget, parse_duration, parse_percent, writer};
use super::output::{self, note};
use super::progress;
use crate::formats::text::Rating;
use crate::generate::{ClueKind, Generator, Labels, Sample, Symmetry};
use crate::{ErrorKind, Form, Grade, Puzzle, ReadOptions, Rules, Writer};

/// Make new puzzles
///
/// Each has one solution, and is thinned out until it needs the givens and clues that are left. With --givens,
/// it may have givens to spare. With --fill, it is only solvable, and may have several solutions.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab generate -n 5 --seed 1 --symmetry rotate180
  sudolab generate -n 100 --seed 1 --grade locked --to csv
  sudolab generate --seed 1 --with cage,thermometer --to link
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
    /// Clues in place of givens: cage, or any kind of constraint, such as thermometer, arrow or
    /// difference,ratio
    #[arg(
        long,
        value_name = "KIND,...",
        value_delimiter = ',',
        conflicts_with = "fill"
    )]
    with: Vec<ClueKind>,
    /// Give exactly this many cells
    #[arg(long, value_name = "N", conflicts_with = "fill")]
    givens: Option<usize>,
    /// Skip any puzzle that is an earlier one shuffled
    #[arg(long)]
    distinct: bool,
    /// Give this share of the cells, at any size
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    fill: Option<f64>,
    /// With --fill, give every row, column and box the same number, which is harder
    #[arg(long, requires = "fill", conflicts_with = "symmetry")]
    even: bool,
    /// Make only puzzles of this grade: naked-singles, hidden-singles, locked, matching, probing, search,
    /// or with --fill, several
    #[arg(long, value_name = "WORD")]
    grade: Option<Grade>,
    /// The form of the puzzles. csv and jsonl add each one's solution, grade, effort and uniqueness
    /// [default: line, or jsonl under --with, --rules or a --box that a line cannot carry]
    #[arg(long, value_name = "FORM")]
    to: Option<To>,
    /// Give up after this long in all, and keep the puzzles made by then
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    /// How many threads to use; the puzzles are the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let options = args.grid.options()?;
    let rules = options.to_rules()?;
    let to = args.form_for(&rules)?;
    let labels = match to {
        To::Csv | To::Jsonl => Labels::Wanted,
        _ => Labels::Unwanted,
    };
    let generator = args.generator(rules);
    let mut printer = Printer {
        writer: writer(Some(to)),
        options,
        made: 0,
    };

    progress::start("generating");
    let mut printed = Ok(());
    let ended = generator.for_each(args.number, labels, &budget(args.timeout, None), |sample| {
        printed = printer.print(sample);
        if printed.is_err() || output::is_closed() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    printed?;
    match ended {
        Err(error) if matches!(error.kind(), ErrorKind::GaveUp(_)) => {
            Err(error).context(format!("made {} of {}", printer.made, args.number))
        }
        ended => Ok(ended.map(|()| Exit::Success)?),
    }
}

impl Args {
    /// Chooses the form of the output, and refuses one that cannot hold these puzzles.
    fn form_for(&self, rules: &Rules) -> Result<To> {
        let blank = Puzzle::empty(rules.clone());
        let to = match self.to {
            Some(to) => to,
            None if self.with.is_empty() && Form::Line.check_carries(&blank).is_ok() => To::Line,
            None => To::Jsonl,
        };
        Form::from(to).check_carries(&blank)?;
        if self.number > 1 {
            Form::from(to).check_holds_several()?;
        }
        Ok(to)
    }

    fn generator(&self, rules: Rules) -> Generator {
        let mut generator = Generator::new(rules)
            .symmetry(self.symmetry)
            .even(self.even)
            .distinct(self.distinct)
            .seed(self.seed.unwrap_or_else(new_seed));
        if let Some(grade) = self.grade {
            generator = generator.grade(grade);
        }
        if let Some(fill) = self.fill {
            generator = generator.fill(fill);
        }
        if let Some(givens) = self.givens {
            generator = generator.givens(givens);
        }
        if let Some(threads) = self.threads {
            generator = generator.threads(threads.into());
        }
        for &kind in &self.with {
            generator = generator.with(kind);
        }
        generator
    }
}

/// Takes a seed from the clock, and prints it so that the run can be repeated.
pub fn new_seed() -> u64 {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let seed = now.as_nanos() as u64 % 1_000_000_000;
    note(format_args!("--seed {seed}"));
    seed
}

struct Printer {
    writer: Writer,
    /// These hold the alphabet in which the puzzles are written.
    options: ReadOptions,
    made: u64,
}

impl Printer {
    fn print(&mut self, sample: Sample) -> Result<()> {
        let entry = self.options.entry(sample.puzzle);
        self.writer.check_carries(&entry)?;
        let rating = Rating {
            grade: sample.grade.map(|grade| grade.to_string()),
            effort: sample.effort,
            unique: sample.unique,
        };
        let mut out = Vec::new();
        self.writer
            .labelled(&mut out, &entry, &sample.solution, rating);
        self.made += 1;
        progress::add(1);
        Ok(output::print(&out)?)
    }
}
