//! `sudolab generate` makes puzzles in batches on several threads, and prints them in order.

use std::num::NonZeroU16;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};

use super::exit::Exit;
use super::flags::{GridFlags, To, budget, parse_duration, parse_percent, writer};
use super::output::{self, note};
use super::progress;
use crate::base::search::{Alarm, Halt};
use crate::generate::{Generator, Sample, Symmetry};
use crate::solve::{IdleThreads, Pool, Worker, thread_count};
use crate::{Error, ErrorKind, Form, Grade, Puzzle, ReadOptions, Rules, Writer};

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
    /// Keep only puzzles of this grade: naked-singles, hidden-singles, locked, matching, probing, search,
    /// or with --fill, several
    #[arg(long, value_name = "WORD")]
    grade: Option<Grade>,
    /// The form of the puzzles. csv and jsonl add each one's solution and grade [default: line, or jsonl under
    /// --rules or a --box that a line cannot carry]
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

/// Letting the threads run ahead evens out slow batches.
const BATCHES_AHEAD_PER_THREAD: usize = 8;

pub fn run(args: &Args) -> Result<Exit> {
    let options = args.grid.options()?;
    let rules = options.to_rules()?;
    let to = args.form_for(&rules)?;
    let generator = args.generator(rules);
    let threads = thread_count(args.threads.map(Into::into));
    // A batch that runs out of time is lost whole, so under a time limit each is one puzzle.
    let batch_size = match args.timeout {
        Some(_) => 1,
        None => generator.batch_size(args.number, threads),
    };

    let start = Instant::now();
    let is_over = Arc::<AtomicBool>::default();
    let is_labelled = matches!(to, To::Csv | To::Jsonl);
    // A task is the position of a batch's first puzzle. Each begins by spawning the next.
    let make = |first: u64, worker: &Worker<u64>| {
        let end = args.number.min(first.saturating_add(batch_size));
        if end < args.number {
            worker.spawn(end);
        }
        let time_left = args
            .timeout
            .map(|timeout| timeout.saturating_sub(start.elapsed()));
        let budget = budget(time_left, None).interrupt(Arc::clone(&is_over));
        generator.batch(first..end, is_labelled, &budget)
    };
    let pool = Pool {
        idle: &IdleThreads::beside_the_caller(threads),
        ahead_per_thread: BATCHES_AHEAD_PER_THREAD,
        run: &make,
    };

    let mut printer = Printer {
        writer: writer(Some(to)),
        options,
        made: 0,
        wanted: args.number,
    };
    let mut printed = Ok(());
    progress::start("generating");
    // The pool is never cut short but by the printer, which then has the reason.
    _ = pool.work_through(vec![0], &Alarm::default(), &mut |batch| {
        printed = printer.print(batch);
        if printed.is_err() || output::is_closed() {
            is_over.store(true, Ordering::Relaxed);
            return Err(Halt::Enough);
        }
        Ok(())
    });
    printed?;
    Ok(Exit::Success)
}

impl Args {
    /// Chooses the form of the output, and refuses one that cannot hold these puzzles.
    fn form_for(&self, rules: &Rules) -> Result<To> {
        let blank = Puzzle::empty(rules.clone());
        let to = match self.to {
            Some(to) => to,
            None if Form::Line.check_carries(&blank).is_ok() => To::Line,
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
            .seed(self.seed.unwrap_or_else(new_seed));
        if let Some(grade) = self.grade {
            generator = generator.grade(grade);
        }
        if let Some(fill) = self.fill {
            generator = generator.fill(fill);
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
    made: usize,
    wanted: u64,
}

impl Printer {
    fn print(&mut self, batch: Result<Vec<Sample>, Error>) -> Result<()> {
        let samples = match batch {
            Err(error) if matches!(error.kind(), ErrorKind::GaveUp(_)) => {
                return Err(error).context(format!("made {} of {}", self.made, self.wanted));
            }
            batch => batch?,
        };
        self.made += samples.len();
        progress::add(samples.len());
        let mut out = Vec::new();
        for sample in samples {
            let entry = self.options.entry(sample.puzzle);
            self.writer.check_carries(&entry)?;
            let grade = sample.grade.map(|grade| grade.to_string());
            self.writer
                .labelled(&mut out, &entry, &sample.solution, grade.as_deref());
        }
        Ok(output::print(&out)?)
    }
}
