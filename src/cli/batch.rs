//! What `solve` and `count` share: a stream of puzzles in, and an answer for each out.

use std::io::{self, Write};
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};

use super::cnf_file;

use super::exit::{Exit, interrupt_flag};
use super::flags::{GridFlags, LimitFlags};
use super::input::{Inputs, Item};
use super::output::note;
use super::sources::Chunks;
use crate::numbering::Numbering;
use crate::report::duration;
use crate::search::GaveUp;
use crate::solve::{Answer, Details, Engine, Goal, Reply, Solver};
use crate::text::{Entry, Form, Style, write_grid};

#[derive(clap::Args)]
pub struct BatchFlags {
    /// Puzzle files, or @name for a built-in set [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// auto, singles, naive, mrv, dlx, fast or sat, with keys as in sat:encoding=minimal,reduce=givens
    #[arg(short, long, value_name = "NAME[:KEY=VALUE,...]", default_value_t)]
    engine: Engine,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// Add clauses of your own, in the dense numbering, to the sat engine's
    #[arg(long, value_name = "FILE")]
    extra_cnf: Option<PathBuf>,
    /// Print each puzzle's time and counters to standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    grid: GridFlags,
}

/// How a command prints its answers.
pub trait Printer: Send {
    /// Prints an answer that was reached, or says why the answer is no.
    fn answer(&mut self, out: &mut Vec<u8>, entry: &Entry, answer: &Answer) -> Result<(), String>;

    /// Prints the word that stands in for an answer.
    fn stand_in(&mut self, out: &mut Vec<u8>, entry: Option<&Entry>, word: &str, reason: &str);
}

pub fn run(flags: &BatchFlags, goal: Goal, printer: impl Printer) -> Result<Exit> {
    let inputs = Inputs::new(&flags.files, flags.grid.options()?);
    let engine = match &flags.extra_cnf {
        Some(path) => {
            ensure!(
                flags.grid.numbering != Some(Numbering::Rcd),
                "--extra-cnf takes only the dense numbering"
            );
            let extra = cnf_file::read(path)?.parsed.formula;
            flags
                .engine
                .with_extra_clauses(extra)
                .with_context(|| format!("{} cannot take --extra-cnf; use -e sat", flags.engine))?
        }
        None => flags.engine.clone(),
    };
    let interrupt = interrupt_flag()?;
    let budget = flags.limits.budget().interrupt(interrupt.clone());
    let mut solver = Solver::new(engine).budget(budget).max_clauses(flags.limits.max_clauses);
    solver.wants_details = flags.stats;
    if let Some(threads) = flags.threads {
        solver = solver.threads(threads.into());
    }

    let mut batch = Batch {
        printer,
        names: inputs.names(),
        shows_stats: flags.stats,
        has_extra_clauses: flags.extra_cnf.is_some(),
        out: Vec::new(),
        exit: Exit::Success,
    };
    let mut written = Ok(());
    solver.stream(Chunks::new(inputs, &solver)?, goal, &mut |items, replies| {
        if written.is_ok() {
            written = items
                .iter()
                .zip(replies)
                .try_for_each(|(item, reply)| batch.print(item, reply))
                .and_then(|()| batch.flush());
        }
        // With nowhere to write, there is no point in solving on.
        interrupt.fetch_or(written.is_err(), Ordering::Relaxed);
    });
    written?;
    Ok(if interrupt.load(Ordering::Relaxed) { batch.exit.max(Exit::Interrupted) } else { batch.exit })
}

struct Batch<P> {
    printer: P,
    names: Vec<String>,
    shows_stats: bool,
    has_extra_clauses: bool,
    out: Vec<u8>,
    exit: Exit,
}

impl<P: Printer> Batch<P> {
    #[inline]
    fn print(&mut self, item: &Item, reply: &Reply) -> io::Result<()> {
        let (entry, result) = match (&item.entry, reply) {
            (Ok(entry), Some(result)) => (entry, result),
            (Err(invalid), _) => {
                if invalid.stands_for_a_puzzle {
                    self.printer.stand_in(&mut self.out, None, "invalid", &invalid.message);
                }
                return self.complain(Exit::BadInput, &invalid.message);
            }
            (Ok(_), None) => unreachable!("every puzzle gets a reply"),
        };
        let (exit, word, reason) = match result.as_ref().map(|answer| (answer, answer.gave_up())) {
            Ok((answer, None)) => match self.printer.answer(&mut self.out, entry, answer) {
                Ok(()) if answer.details.is_none() => return Ok(()),
                Ok(()) => (Exit::Success, "", String::new()),
                Err(reason) if self.has_extra_clauses => {
                    (Exit::No, "unsolvable", reason + " under the clauses of --extra-cnf")
                }
                Err(reason) => (Exit::No, "unsolvable", reason),
            },
            Ok((answer, Some(reason))) => (reason.into(), "gave-up", why_gave_up(reason, entry, answer)),
            Err(error) => (error.into(), "invalid", error.to_string()),
        };
        let place = format!("{}:{}", self.names[item.file], entry.line);
        if exit != Exit::Success {
            self.printer.stand_in(&mut self.out, Some(entry), word, &reason);
            self.complain(exit, &format!("{place}: {reason}"))?;
        }
        let Ok(Answer { details: Some(details), .. }) = result else { return Ok(()) };
        if details.is_unconfirmed {
            self.complain(
                Exit::Success,
                &format!(
                    "{place}: unchecked: that there is no further solution rests on the outside solver's word"
                ),
            )?;
        }
        if self.shows_stats {
            self.complain(Exit::Success, &format!("{place}: {}", stats(details)))?;
        }
        Ok(())
    }

    /// Flushes first, so that at a terminal a message stands beside its answer.
    fn complain(&mut self, exit: Exit, message: &str) -> io::Result<()> {
        self.exit = self.exit.max(exit);
        self.flush()?;
        note(message);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().write_all(&self.out)?;
        self.out.clear();
        Ok(())
    }
}

fn why_gave_up(reason: GaveUp, entry: &Entry, answer: &Answer) -> String {
    let Some(partial) = answer.details.as_ref().and_then(|details| details.partial.as_ref()) else {
        return match answer.count {
            0 => format!("gave up: {reason}"),
            count => format!("gave up: {reason}, with {count} found so far"),
        };
    };
    let (blanks, left) = (entry.puzzle.givens().blanks().count(), partial.blanks().count());
    let mut grid = Vec::new();
    write_grid(&mut grid, partial, Style { form: Form::Grid, ..entry.style });
    format!(
        "gave up: stuck after filling {} of {blanks} blanks, as no single is left; -e mrv guesses from here\n{}",
        blanks - left,
        String::from_utf8_lossy(&grid).trim_end()
    )
}

fn stats(details: &Details) -> String {
    let mut parts = vec![format!("time {}", duration(details.time.as_secs_f64()))];
    if let Some(sat) = &details.sat {
        let phases = [("encode", sat.phases.encode), ("load", sat.phases.load), ("solve", sat.phases.solve)];
        parts.extend(phases.map(|(name, time)| format!("{name} {}", duration(time.as_secs_f64()))));
        parts.push(format!("variables {}, clauses {}", sat.size.vars, sat.size.clauses));
    }
    parts.extend(
        details.counters.named().into_iter().filter_map(|(name, value)| Some(format!("{name} {}", value?))),
    );
    parts.join(", ")
}
