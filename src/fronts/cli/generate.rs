use std::num::NonZeroU16;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};

use super::exit::Exit;
use super::flags::{GridFlags, To, budget, parse_duration, parse_percent, writer};
use super::output::{self, note};
use super::{in_order, progress};
use crate::generate::{Generator, Sample, Symmetry};
use crate::solve::thread_count;
use crate::{Error, ErrorKind, Form, Grade, Puzzle};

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

pub fn run(args: &Args) -> Result<Exit> {
    let options = args.grid.options()?;
    let rules = options.to_rules()?;
    let blank = Puzzle::empty(rules.clone());
    let to = args
        .to
        .unwrap_or(if Form::Line.check_carries(&blank).is_ok() {
            To::Line
        } else {
            To::Jsonl
        });
    Form::from(to).check_carries(&blank)?;
    if args.number > 1 {
        Form::from(to).check_holds_several()?;
    }
    let generator = Generator::new(rules)
        .symmetry(args.symmetry)
        .even(args.even);
    let generator = args.grade.into_iter().fold(generator, Generator::grade);
    let seed = args.seed.unwrap_or_else(|| {
        let seed = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos() as u64
            % 1_000_000_000;
        note(format_args!("--seed {seed}"));
        seed
    });
    let generator = args
        .fill
        .into_iter()
        .fold(generator.seed(seed), Generator::fill);
    let threads = thread_count(args.threads.map(Into::into));
    // A batch that runs out of time is lost whole.
    let size = if args.timeout.is_some() {
        1
    } else {
        generator.batch_size(args.number, threads)
    };
    let (start, is_over) = (Instant::now(), Arc::<AtomicBool>::default());
    let is_labelled = matches!(to, To::Csv | To::Jsonl);
    let make = |batch: u64| {
        let time_left = args
            .timeout
            .map(|timeout| timeout.saturating_sub(start.elapsed()));
        let indices = batch * size..args.number.min((batch * size).saturating_add(size));
        generator.batch(
            indices,
            is_labelled,
            &budget(time_left, None).interrupt(Arc::clone(&is_over)),
        )
    };
    let (mut writer, mut made) = (writer(Some(to)), 0);
    let mut print = |batch: Result<Vec<Sample>, Error>| -> Result<()> {
        let samples = match batch {
            Err(error) if matches!(error.kind(), ErrorKind::GaveUp(_)) => {
                return Err(error).with_context(|| format!("made {made} of {}", args.number));
            }
            batch => batch?,
        };
        let mut out = Vec::new();
        made += samples.len();
        progress::add(samples.len());
        for Sample {
            puzzle,
            solution,
            grade,
            ..
        } in samples
        {
            let grade = grade.map(|grade| grade.to_string());
            writer.labelled(
                &mut out,
                &options.entry(puzzle),
                &solution,
                grade.as_deref(),
            );
        }
        Ok(output::print(&out)?)
    };
    progress::start("generating");
    let mut printed = Ok(());
    in_order::for_each(args.number.div_ceil(size), threads, make, |batch| {
        printed = print(batch);
        let must_stop = printed.is_err() || output::is_closed();
        is_over.store(must_stop, Ordering::Relaxed);
        if must_stop {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    printed.map(|()| Exit::Success)
}
