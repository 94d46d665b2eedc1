//! What `solve` and `count` share: their flags, and the loop that takes a stream of puzzles to the
//! solver and its answers to the printer.

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::Result;

use super::answers::{Content, Printer, StatsForm};
use super::exit::Exit;
use super::extra_clauses::ExtraClauses;
use super::flags::{GridFlags, LimitFlags, To, writer};
use super::input::{Inputs, Item};
use super::output::{self, stop_if};
use super::sources::Chunks;
use super::{engines, progress, signals};
use crate::solve::Reply;
use crate::{Budget, Count, Engine, Error, ErrorKind, Goal, Job, Solver};

#[derive(clap::Args)]
pub struct BatchFlags {
    /// Puzzle files, or @name for a built-in set [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(short, long, value_name = "NAME[:KEY=VALUE,...]", default_value_t)]
    #[arg(help = engines::names(), long_help = engines::table())]
    engine: Engine,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// Add clauses of your own to the sat engine's, in the dense numbering unless --numbering says
    #[arg(long, value_name = "FILE")]
    extra_cnf: Option<PathBuf>,
    /// Print each puzzle's time and counters to standard error; --stats=json makes each a JSON object
    #[arg(long, value_name = "FORM", num_args = 0..=1, require_equals = true, default_missing_value = "text")]
    stats: Option<StatsForm>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    grid: GridFlags,
}

/// The three stages through which a puzzle passes.
struct Batch {
    inputs: Inputs,
    solver: Solver,
    printer: Printer,
}

impl BatchFlags {
    fn extra(&self) -> Result<Option<ExtraClauses>> {
        match &self.extra_cnf {
            Some(path) => Ok(Some(ExtraClauses::read(path, self.grid.numbering)?)),
            None => Ok(None),
        }
    }

    fn open(
        &self,
        extra: Option<ExtraClauses>,
        budget: Budget,
        content: Content,
        to: Option<To>,
    ) -> Result<Batch> {
        let solver = self.solver(budget, extra.as_ref())?;
        let form = to.map(Into::into);
        let inputs = Inputs::new(&self.files, self.grid.options()?).for_solutions_in(form);
        inputs.show_progress("solving");
        let printer = Printer::new(content, writer(to), inputs.names(), extra, self.stats);
        Ok(Batch {
            inputs,
            solver,
            printer,
        })
    }

    fn solver(&self, budget: Budget, extra: Option<&ExtraClauses>) -> Result<Solver> {
        self.engine.read_files()?;
        let mut solver = Solver::new(self.engine.clone()).stats(self.stats.is_some());
        if let Some(extra) = extra {
            solver = extra.add_to(solver)?;
        }
        if let Some(threads) = self.threads {
            solver = solver.threads(threads.into());
        }
        Ok(solver.budget(budget.on_progress(|_| stop_if(output::is_abandoned()))))
    }
}

/// Prints one answer for each puzzle. `to` is the form of the solutions, if the user has chosen one.
pub fn run(flags: &BatchFlags, goal: Goal, content: Content, to: Option<To>) -> Result<Exit> {
    // The clauses come first, so that Ctrl-C still ends the program while it waits for them.
    let extra = flags.extra()?;
    let budget = flags.limits.budget().interrupt(signals::interrupt_flag());
    let Batch {
        inputs,
        solver,
        mut printer,
    } = flags.open(extra, budget, content, to)?;
    let chunks = Chunks::new(inputs, &solver)?;
    let mut written = Ok(());
    solver.stream_chunks(chunks, goal, &mut |items, replies| {
        written = printer.print_chunk(items, replies);
        progress::add(items.len());
        stop_if(written.is_err())
    });
    written?;
    if signals::is_interrupted() {
        return Ok(printer.exit().max(Exit::Interrupted));
    }
    Ok(printer.exit())
}

/// Prints up to `limit` solutions of each puzzle. Each goes out as soon as it is found, so there
/// is nothing to wind up on a signal.
pub fn list(flags: &BatchFlags, limit: u64, to: Option<To>) -> Result<Exit> {
    let Batch {
        inputs,
        solver,
        mut printer,
    } = flags.open(flags.extra()?, flags.limits.budget(), Content::Listed, to)?;
    for item in inputs {
        if output::is_abandoned() {
            break;
        }
        let mut written = Ok(());
        let reply = list_one(&solver, &item, limit, &mut printer, &mut written);
        written?;
        printer.print(&item, &reply)?;
        if reply.is_ok_and(|answer| answer.count() == Count::AtLeast(limit)) {
            let remark = format!("stopped at --limit {limit}; there may be more solutions");
            printer.remark_on(&item, &remark)?;
        }
    }
    Ok(printer.exit())
}

/// Prints one puzzle's solutions. An error in the reply concerns this puzzle alone. A failure to
/// write ends the whole command, so it is left in `written`.
fn list_one(
    solver: &Solver,
    item: &Item,
    limit: u64,
    printer: &mut Printer,
    written: &mut std::io::Result<()>,
) -> Reply {
    let puzzle = item.puzzle()?;
    if let Some(fault) = printer.fault_of_extra(puzzle) {
        return Err(Error::new(ErrorKind::Invalid, fault));
    }
    let mut added = Ok(());
    let reply = solver.for_each_solution(puzzle, limit, |solution| {
        if let Ok(entry) = &item.entry {
            added = printer.add_solution(entry, solution);
        }
        *written = printer.flush();
        progress::add(1);
        stop_if(added.is_err() || written.is_err() || output::is_closed())
    });
    added?;
    reply
}
