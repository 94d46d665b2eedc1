use std::collections::HashSet;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::cases::CaseFlags;
use super::exit::{Exit, interrupt_flag};
use super::flags::LimitFlags;
use super::output::{note, say};
use super::report::{RESULTS_FILE, ensure_unused, present};
use crate::compare::{
    Case, Contender, Header, Inputs, Mode, Plan, Record, Results, ResultsFile, Runner, Shard, Status,
    copy_of, measure, printable,
};
use crate::search::Budget;
use crate::teach::profile::Profile;

const DEFAULT_ENGINES: [&str; 7] =
    ["naive", "mrv", "dlx", "fast", "sat:encoding=minimal", "sat", "sat:reduce=singles"];

/// Time engines on the same puzzles
///
/// Runs one puzzle at a time on one thread, and checks every answer. The time limit is 1s unless
/// --timeout says otherwise, or 2s with a program of your own.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab compare
  sudolab compare @hard -e mrv -e sat --mode unique --shuffles 3 --out results
  sudolab compare -e dlx -e sat:reduce=singles --sweep-size 9,16 --sweep-fill 20..60:10
  sudolab compare @judge -e 'cmd:java Main'")]
pub struct Args {
    /// An engine, or cmd:PROGRAM for a solver of your own; repeat it for each. Speed-ups are over the first
    #[arg(short, long = "engine", value_name = "ENGINE", default_values = DEFAULT_ENGINES)]
    engines: Vec<Contender>,
    /// first, to find a solution, or unique, to go on and prove that there is no other
    #[arg(long, default_value_t = Mode::First)]
    mode: Mode,
    /// Timed runs after the warm-up [default: 3, or 1 for a run of 20 ms or more]
    #[arg(long, value_name = "N")]
    repeats: Option<NonZeroU32>,
    /// Also run this many shuffled copies of each puzzle, to see how much is luck
    #[arg(long, value_name = "N", default_value_t = 0)]
    shuffles: u16,
    /// For shuffles, sweeps and the bootstrap
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write results.jsonl, results.csv, report.html and its plots into this new directory
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Finish the run in --out
    #[arg(long, requires = "out")]
    resume: bool,
    /// Run only every Nth puzzle, from the Ith; sudolab report joins the shards
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    cases: CaseFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let plan = args.plan()?;
    let (cases, exit) = args.cases.load(args.seed)?;
    let header = Header::new(command_line(), plan, Inputs::of(&cases), args.shard.unwrap_or(Shard::WHOLE));
    let (mut file, mut results) = match &args.out {
        Some(directory) => {
            open(directory, header, args.resume).map(|(file, results)| (Some(file), results))?
        }
        None => (None, Results { header, records: Vec::new() }),
    };

    let budget = Budget::default().interrupt(interrupt_flag()?);
    if let Err(error) = measure_all(&args.engines, &cases, &budget, &mut results, &mut file) {
        // A run that cannot even start should not stand in the way of the corrected command.
        if let (Some(directory), true) = (&args.out, results.records.is_empty()) {
            let _ = std::fs::remove_file(directory.join(RESULTS_FILE));
        }
        return Err(error);
    }
    present(&results, args.out.as_deref())?;
    if budget.is_interrupted() {
        note(if args.out.is_some() {
            "Interrupted. The same command with --resume finishes the run."
        } else {
            "Interrupted."
        });
        return Ok(Exit::Interrupted);
    }
    for program in args.engines.iter().filter(|contender| matches!(contender, Contender::Program { .. })) {
        judge(&program.to_string(), &results, &cases)?;
    }
    let has_fault =
        results.records.iter().any(|record| matches!(record.status, Status::Wrong | Status::Crashed));
    Ok(if has_fault { exit.max(Exit::No) } else { exit })
}

impl Args {
    fn plan(&self) -> Result<Plan> {
        let engines: Vec<String> = self.engines.iter().map(Contender::to_string).collect();
        if let Some(twice) = (1..engines.len()).find(|&i| engines[..i].contains(&engines[i])) {
            bail!("the engine {} is named twice", engines[twice]);
        }
        let has_program = self.engines.iter().any(|contender| matches!(contender, Contender::Program { .. }));
        ensure!(
            !has_program || self.limits.max_steps.is_none(),
            "a program of your own cannot be held to --max-steps; use --timeout"
        );
        ensure!(
            !has_program || self.mode == Mode::First,
            "a program of your own prints one solution, so it cannot take --mode unique"
        );
        let timeout = self.limits.timeout.unwrap_or(Duration::from_secs(if has_program { 2 } else { 1 }));
        let LimitFlags { max_steps, max_clauses, .. } = self.limits;
        let (repeats, shuffles) = (self.repeats.map(NonZeroU32::get), self.shuffles.into());
        Ok(Plan {
            engines,
            mode: self.mode,
            timeout_seconds: timeout.as_secs_f64(),
            max_steps,
            max_clauses,
            repeats,
            shuffles,
            seed: self.seed,
        })
    }
}

/// The command as a shell would take it again.
fn command_line() -> String {
    let quoted = |word: std::ffi::OsString| {
        let word = printable(&word.to_string_lossy());
        shlex::try_quote(&word).map_or(word.clone(), Into::into)
    };
    std::iter::once("sudolab".into())
        .chain(std::env::args_os().skip(1).map(quoted))
        .collect::<Vec<String>>()
        .join(" ")
}

fn open(directory: &Path, header: Header, may_resume: bool) -> Result<(ResultsFile, Results)> {
    let path = directory.join(RESULTS_FILE);
    if !(may_resume && path.exists()) {
        ensure_unused(
            directory,
            if path.exists() { "add --resume to finish that run, or name another" } else { "name another" },
        )?;
    }
    ResultsFile::open(&path, header).with_context(|| path.display().to_string())
}

/// Measures whatever `results` does not have yet, until the end or an interrupt.
fn measure_all(
    engines: &[Contender],
    cases: &[Case],
    budget: &Budget,
    results: &mut Results,
    file: &mut Option<ResultsFile>,
) -> Result<()> {
    let Results { header, records } = results;
    let (plan, key) =
        (&header.options, |record: &Record| (record.index, record.shuffle, record.engine.clone()));
    let done: HashSet<_> = records.iter().map(key).collect();
    let mut runners: Vec<Runner> = engines.iter().map(|contender| Runner::new(contender, plan)).collect();
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} records, about {eta} left")?;
    let progress =
        ProgressBar::new(header.expected_records()).with_style(style).with_position(records.len() as u64);
    progress.reset_eta();
    for (index, case) in (0..).zip(cases).filter(|&(index, _)| header.shard.has(index)) {
        for copy in (0..=plan.shuffles)
            .filter(|&copy| !plan.engines.iter().all(|engine| done.contains(&(index, copy, engine.clone()))))
        {
            let measured = measure(plan, &mut runners, case, (index, copy), budget);
            // Runs that an interrupt cut short say nothing of their engines.
            if budget.is_interrupted() {
                return Ok(());
            }
            let new: Vec<Record> =
                measured?.into_iter().filter(|record| !done.contains(&key(record))).collect();
            file.iter_mut().try_for_each(|file| file.append(&new)).context("cannot add to the results")?;
            progress.inc(new.len() as u64);
            records.extend(new);
        }
    }
    progress.finish_and_clear();
    Ok(())
}

/// Shows the simplest puzzle on which a program fails, and what is special about it.
fn judge(program: &str, results: &Results, cases: &[Case]) -> Result<()> {
    const MOST_PROFILED: usize = 50;
    let own = || {
        results
            .records
            .iter()
            .filter(|record| record.engine == program && record.status != Status::Unsupported)
    };
    let puzzle_of = |record: &Record| {
        copy_of(
            &cases[record.index as usize].puzzle,
            results.header.options.seed,
            (record.index, record.shuffle),
        )
    };
    let mut failures: Vec<&Record> = own().filter(|record| !record.status.is_finished()).collect();
    failures.sort_by_key(|record| cases[record.index as usize].puzzle.givens().blanks().count());
    let profiled =
        failures.iter().take(MOST_PROFILED).map(|record| (Profile::of(&puzzle_of(record)), record));
    let Some((profile, record)) = profiled.min_by_key(|&(profile, _)| profile) else {
        return match own().count() {
            0 => Ok(()),
            count => Ok(say(format_args!("\n{program} is right and in time on all {count} puzzles."))?),
        };
    };
    let how = match record.status {
        Status::GaveUp => "hangs, or is too slow",
        Status::Crashed => "crashes",
        _ => "is wrong",
    };
    let (puzzle, note) = (puzzle_of(record), record.note.as_deref().unwrap_or_default());
    say(format_args!(
        "\n{program} fails on {} of {} puzzles. The simplest is {}, where it {how}: {note}.",
        failures.len(),
        own().count(),
        record.puzzle
    ))?;
    say(format_args!("{}\n\n{}", profile.remarks().join("\n"), puzzle.givens().to_string().trim_end()))?;
    Ok(())
}
