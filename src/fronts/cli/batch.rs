//! What `solve` and `count` share: a stream of puzzles in, and an answer for each out.

use std::collections::HashMap;
use std::io;
use std::num::NonZeroU16;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;

use super::engines;
use super::exit::Exit;
use super::flags::{GridFlags, LimitFlags};
use super::input::{self, Inputs, Item};
use super::output::{self, note};
use super::sources::Chunks;
use super::wording::flags;
use super::{progress, signals};
use crate::dimacs::Numbering;
use crate::solve::{Reply, UNCONFIRMED};
use crate::{
    Answer, Budget, Count, Engine, Entry, Error, ErrorKind, Form, Formula, GaveUp, Goal, Job, Lit,
    Puzzle, Solver, StandIn, Stats, Writer,
};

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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum StatsForm {
    Text,
    Json,
}

/// How a command prints its answers.
pub trait Printer: Send {
    /// Prints an answer that was reached. False if there is none to print, as the puzzle is unsolvable.
    fn answer(&mut self, out: &mut Vec<u8>, entry: &Entry, answer: &Answer) -> bool;

    /// Prints the word that stands in for an answer.
    fn stand_in(&mut self, out: &mut Vec<u8>, entry: Option<&Entry>, word: StandIn, reason: &str);
}

impl BatchFlags {
    fn extra(&self) -> Result<Option<Extra>> {
        let cnf = self.extra_cnf.as_deref().map(input::cnf).transpose()?;
        let numbering = self.grid.numbering;
        Ok(cnf.map(|cnf| Extra {
            formula: cnf.formula().clone(),
            numbering,
            faults: HashMap::new(),
        }))
    }

    fn solver(&self, budget: Budget, extra: Option<&Extra>) -> Result<Solver> {
        self.engine.read_files()?;
        let mut solver = Solver::new(self.engine.clone()).stats(self.stats.is_some());
        if let Some(extra) = extra {
            solver = solver
                .extra_clauses_in(extra.numbering.unwrap_or_default(), extra.formula.clone())?;
        }
        if let Some(threads) = self.threads {
            solver = solver.threads(threads.into());
        }
        Ok(solver.budget(budget.on_progress(|_| unless(output::is_abandoned()))))
    }

    fn open<P: Printer>(
        &self,
        printer: P,
        form: Option<Form>,
        extra: Option<Extra>,
    ) -> Result<(Inputs, Batch<P>)> {
        let inputs = Inputs::new(&self.files, self.grid.options()?).for_solutions_in(form);
        inputs.show_progress("solving");
        let names = inputs.names();
        Ok((
            inputs,
            Batch {
                printer,
                names,
                extra,
                stats: self.stats,
                out: Vec::new(),
                exit: Exit::Success,
            },
        ))
    }
}

/// The clauses of `--extra-cnf`.
struct Extra {
    formula: Formula,
    /// If the user has stated one.
    numbering: Option<Numbering>,
    /// For each side so far, why the clauses cannot be meant for it.
    faults: HashMap<usize, Option<String>>,
}

impl Extra {
    /// In the wrong numbering the clauses would bind other cells, or none, and the answer would ignore them.
    fn fault(&mut self, side: usize) -> Option<String> {
        let Self {
            formula,
            numbering: stated,
            faults,
        } = self;
        let find = || {
            let numbering = stated.unwrap_or_default();
            let idle = numbering.clauses_without_a_cell(side, formula);
            let is_rcd = |lit: &Lit| Numbering::Rcd.meaning(side, lit.var()).is_some();
            if idle > 0 && stated.is_none() && formula.clauses().flatten().all(is_rcd) {
                Some("the numbers of --extra-cnf look like 123 for r1c2=3; say --numbering rcd, or --numbering dense".into())
            } else if idle > 0 && idle == formula.len() {
                Some(format!(
                    "no clause of --extra-cnf names a cell of a {side}×{side} in the {numbering} numbering"
                ))
            } else {
                None
            }
        };
        faults.entry(side).or_insert_with(find).clone()
    }
}

fn unless(must_stop: bool) -> ControlFlow<()> {
    if must_stop {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

/// `form` is that of the solutions, if the user has chosen one.
pub fn run(
    flags: &BatchFlags,
    goal: Goal,
    printer: impl Printer,
    form: Option<Form>,
) -> Result<Exit> {
    let extra = flags.extra()?;
    let solver = flags.solver(
        flags.limits.budget().interrupt(signals::interrupt_flag()),
        extra.as_ref(),
    )?;
    let ((inputs, mut batch), mut written) = (flags.open(printer, form, extra)?, Ok(()));
    solver.stream_chunks(
        Chunks::new(inputs, &solver)?,
        goal,
        &mut |items, replies| {
            let printed = items
                .iter()
                .zip(replies)
                .try_for_each(|(item, reply)| batch.print(item, reply));
            written = printed.and_then(|()| batch.flush());
            progress::add(items.len());
            unless(written.is_err())
        },
    );
    written?;
    Ok(if signals::is_interrupted() {
        batch.exit.max(Exit::Interrupted)
    } else {
        batch.exit
    })
}

/// Prints each puzzle's solutions as they are found, so there is nothing to wind up on a signal.
pub fn list(flags: &BatchFlags, limit: u64, writer: Writer, form: Option<Form>) -> Result<Exit> {
    let extra = flags.extra()?;
    let solver = flags.solver(flags.limits.budget(), extra.as_ref())?;
    let (inputs, mut batch) = flags.open(Listed(writer), form, extra)?;
    for item in inputs.take_while(|_| !output::is_abandoned()) {
        let mut written = Ok(());
        let mut held = Ok(());
        let reply = item.puzzle().and_then(|puzzle| {
            if let Some(fault) = batch.fault_of_extra(puzzle) {
                return Err(Error::new(ErrorKind::Invalid, fault));
            }
            solver.for_each_solution(puzzle, limit, |solution| {
                held = item
                    .entry
                    .iter()
                    .try_for_each(|entry| batch.printer.0.answer(&mut batch.out, entry, solution));
                written = batch.flush();
                progress::add(1);
                unless(held.is_err() || written.is_err() || output::is_closed())
            })
        });
        written?;
        let reply = held.and(reply);
        batch.print(&item, &reply)?;
        if reply.is_ok_and(|answer| answer.count() == Count::AtLeast(limit)) {
            batch.complain_of(
                &item,
                Exit::Success,
                &format!("stopped at --limit {limit}; there may be more solutions"),
            )?;
        }
    }
    Ok(batch.exit)
}

/// For solutions that have been printed already.
struct Listed(Writer);

impl Printer for Listed {
    fn answer(&mut self, _: &mut Vec<u8>, _: &Entry, answer: &Answer) -> bool {
        answer.count > 0
    }

    fn stand_in(&mut self, out: &mut Vec<u8>, entry: Option<&Entry>, word: StandIn, reason: &str) {
        self.0.stand_in(out, entry, word, reason);
    }
}

#[derive(serde::Serialize)]
struct StatsLine<'a> {
    file: &'a str,
    line: u64,
    count: Count,
    #[serde(flatten)]
    stats: Stats,
}

struct Batch<P> {
    printer: P,
    names: Vec<String>,
    extra: Option<Extra>,
    stats: Option<StatsForm>,
    out: Vec<u8>,
    exit: Exit,
}

impl<P: Printer> Batch<P> {
    #[inline]
    fn print(&mut self, item: &Item, reply: &Reply) -> io::Result<()> {
        let entry = match &item.entry {
            Ok(entry) => entry,
            Err(invalid) => {
                if invalid.stands_for_a_puzzle {
                    self.printer
                        .stand_in(&mut self.out, None, StandIn::Invalid, &invalid.message);
                }
                return self.complain(Exit::BadInput, &invalid.message);
            }
        };
        if let Some(fault) = self.fault_of_extra(entry.puzzle()) {
            return self.stand_in(item, Exit::BadInput, StandIn::Invalid, &fault);
        }
        let answer = match reply {
            Ok(answer) => answer,
            Err(error) => {
                return self.stand_in(
                    item,
                    error.kind().into(),
                    StandIn::Invalid,
                    &error.text(&flags()),
                );
            }
        };
        let reason = || answer.reason(entry, &flags()).unwrap_or_default();
        if answer.gave_up() == Some(GaveUp::Interrupted) && output::is_abandoned() {
            return Ok(());
        } else if let Some(why) = answer.gave_up() {
            self.stand_in(item, why.into(), StandIn::GaveUp, &reason())?;
        } else if !self.printer.answer(&mut self.out, entry, answer) {
            let extra = if self.extra.is_some() {
                " under the clauses of --extra-cnf"
            } else {
                ""
            };
            self.stand_in(item, Exit::No, StandIn::Unsolvable, &(reason() + extra))?;
        }
        if answer.is_unconfirmed() {
            self.complain_of(item, Exit::Success, UNCONFIRMED)?;
        }
        match answer.stats() {
            Some(stats) if self.stats == Some(StatsForm::Json) => {
                let line = StatsLine {
                    file: &self.names[item.file],
                    line: entry.line(),
                    count: answer.count(),
                    stats,
                };
                self.complain(Exit::Success, &serde_json::to_string(&line)?)
            }
            Some(stats) => self.complain_of(item, Exit::Success, &stats.to_string()),
            None => Ok(()),
        }
    }

    #[inline]
    fn fault_of_extra(&mut self, puzzle: &Puzzle) -> Option<String> {
        self.extra.as_mut()?.fault(puzzle.rules().side())
    }

    fn stand_in(&mut self, item: &Item, exit: Exit, word: StandIn, reason: &str) -> io::Result<()> {
        self.printer
            .stand_in(&mut self.out, item.entry.as_ref().ok(), word, reason);
        self.complain_of(item, exit, reason)
    }

    fn complain_of(&mut self, item: &Item, exit: Exit, message: &str) -> io::Result<()> {
        let line = item.entry.as_ref().map_or(0, Entry::line);
        self.complain(
            exit,
            &format!("{}:{line}: {message}", self.names[item.file]),
        )
    }

    /// Flushes first, so that at a terminal a message stands beside its answer.
    fn complain(&mut self, exit: Exit, message: &str) -> io::Result<()> {
        self.exit = self.exit.max(exit);
        self.flush()?;
        if !output::is_closed() {
            note(message);
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        output::print(&self.out)?;
        self.out.clear();
        Ok(())
    }
}
