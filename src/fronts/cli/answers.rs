//! Printing the answers of `solve` and `count`.
//!
//! Each puzzle gets its answer on standard output, or else one word that stands in for it, so that
//! the output stays in step with the input. The reason for such a word goes to standard error.

use std::io::{self, Write};

use super::exit::Exit;
use super::extra_clauses::ExtraClauses;
use super::input::{Invalid, Item};
use super::output::{self, note};
use super::wording::flags;
use crate::solve::{Reply, UNCONFIRMED};
use crate::{Answer, Count, Entry, Error, GaveUp, Grid, Puzzle, StandIn, Stats, Writer};

/// What is printed of an answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Solution,
    Count,
    /// Nothing more, as each solution was printed when it was found.
    Listed,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum StatsForm {
    Text,
    Json,
}

/// A line of `--stats=json`.
#[derive(serde::Serialize)]
struct StatsLine<'a> {
    file: &'a str,
    line: u64,
    count: Count,
    #[serde(flatten)]
    stats: Stats,
}

pub struct Printer {
    content: Content,
    writer: Writer,
    file_names: Vec<String>,
    extra: Option<ExtraClauses>,
    stats: Option<StatsForm>,
    /// The output since the last flush.
    out: Vec<u8>,
    /// The gravest ending of any puzzle so far.
    exit: Exit,
}

impl Printer {
    pub fn new(
        content: Content,
        writer: Writer,
        file_names: Vec<String>,
        extra: Option<ExtraClauses>,
        stats: Option<StatsForm>,
    ) -> Self {
        Self {
            content,
            writer,
            file_names,
            extra,
            stats,
            out: Vec::new(),
            exit: Exit::Success,
        }
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }

    /// Prints the replies to a run of puzzles, with one write if all goes well.
    pub fn print_chunk(&mut self, items: &[Item], replies: &[Reply]) -> io::Result<()> {
        for (item, reply) in items.iter().zip(replies) {
            self.print(item, reply)?;
        }
        self.flush()
    }

    #[inline]
    pub fn print(&mut self, item: &Item, reply: &Reply) -> io::Result<()> {
        let entry = match &item.entry {
            Ok(entry) => entry,
            Err(invalid) => return self.print_unreadable(invalid),
        };
        if let Some(fault) = self.fault_of_extra(entry.puzzle()) {
            return self.stand_in(item, Exit::BadInput, StandIn::Invalid, &fault);
        }
        let answer = match reply {
            Ok(answer) => answer,
            Err(error) => {
                let reason = error.text(&flags());
                return self.stand_in(item, error.kind().into(), StandIn::Invalid, &reason);
            }
        };
        if let Some(why) = answer.gave_up() {
            if why == GaveUp::Interrupted && output::is_abandoned() {
                return Ok(());
            }
            self.stand_in(item, why.into(), StandIn::GaveUp, &reason(answer, entry))?;
        } else {
            match (self.content, &answer.solution) {
                (Content::Solution, Some(grid)) => self.writer.solution(&mut self.out, entry, grid),
                (Content::Count, _) => self.write_count(answer),
                (Content::Listed, _) if answer.count > 0 => {}
                _ => self.print_unsolvable(item, reason(answer, entry))?,
            }
        }
        if answer.is_unconfirmed() {
            self.remark_on(item, UNCONFIRMED)?;
        }
        if let Some(stats) = answer.stats() {
            self.print_stats(item, answer.count(), stats)?;
        }
        Ok(())
    }

    /// Adds one of a puzzle's solutions to the output, unless the form cannot hold it.
    pub fn add_solution(&mut self, entry: &Entry, solution: &Grid) -> Result<(), Error> {
        self.writer.answer(&mut self.out, entry, solution)
    }

    /// Says why the clauses of `--extra-cnf` cannot be meant for this puzzle, if they cannot.
    #[inline]
    pub fn fault_of_extra(&mut self, puzzle: &Puzzle) -> Option<String> {
        self.extra.as_mut()?.fault(puzzle.rules().side())
    }

    /// Writes a message to standard error, after the puzzle's file and line.
    pub fn remark_on(&mut self, item: &Item, message: &str) -> io::Result<()> {
        let file = &self.file_names[item.file];
        self.remark(&format!("{file}:{}: {message}", line_of(item)))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        output::print(&self.out)?;
        self.out.clear();
        Ok(())
    }

    /// This avoids `Display`, whose cost shows in the time of an easy batch.
    #[inline]
    fn write_count(&mut self, answer: &Answer) {
        self.out
            .extend_from_slice(itoa::Buffer::new().format(answer.count).as_bytes());
        if matches!(answer.count(), Count::AtLeast(_)) {
            self.out.push(b'+');
        }
        self.out.push(b'\n');
    }

    fn print_unreadable(&mut self, invalid: &Invalid) -> io::Result<()> {
        if invalid.stands_for_a_puzzle {
            self.write_word(None, StandIn::Invalid, &invalid.message);
        }
        self.exit = self.exit.max(Exit::BadInput);
        self.remark(&invalid.message)
    }

    fn print_unsolvable(&mut self, item: &Item, mut reason: String) -> io::Result<()> {
        if self.extra.is_some() {
            reason += " under the clauses of --extra-cnf";
        }
        self.stand_in(item, Exit::No, StandIn::Unsolvable, &reason)
    }

    fn print_stats(&mut self, item: &Item, count: Count, stats: Stats) -> io::Result<()> {
        if self.stats != Some(StatsForm::Json) {
            return self.remark_on(item, &stats.to_string());
        }
        let line = StatsLine {
            file: &self.file_names[item.file],
            line: line_of(item),
            count,
            stats,
        };
        self.remark(&serde_json::to_string(&line)?)
    }

    /// Prints a word in place of the answer, and the reason for it.
    fn stand_in(&mut self, item: &Item, exit: Exit, word: StandIn, reason: &str) -> io::Result<()> {
        self.write_word(item.entry.as_ref().ok(), word, reason);
        self.exit = self.exit.max(exit);
        self.remark_on(item, reason)
    }

    fn write_word(&mut self, entry: Option<&Entry>, word: StandIn, reason: &str) {
        if self.content == Content::Count {
            let _ = writeln!(self.out, "{word}");
        } else {
            self.writer.stand_in(&mut self.out, entry, word, reason);
        }
    }

    /// This flushes first, so that at a terminal a message stands beside its answer.
    fn remark(&mut self, message: &str) -> io::Result<()> {
        self.flush()?;
        if !output::is_closed() {
            note(message);
        }
        Ok(())
    }
}

fn line_of(item: &Item) -> u64 {
    item.entry.as_ref().map_or(0, Entry::line)
}

/// Says why an answer holds no solution.
fn reason(answer: &Answer, entry: &Entry) -> String {
    answer.reason(entry, &flags()).unwrap_or_default()
}
