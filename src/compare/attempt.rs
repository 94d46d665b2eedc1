//! One contender's runs on one puzzle, and how they become a record.
//!
//! The first run is a *probe*, which collects the counters. Its time decides how many timed runs
//! follow, and the record gets their median. `measure.rs` says why, and sets the order of the runs.

use std::time::Duration;

use super::agreement::Verdict;
use super::clock::Clock;
use super::description::Origin;
use super::header::{Mode, Plan};
use super::record::{ASLEEP, Record, Status};
use super::runner::Runner;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{GaveUp, wall_limit};
use crate::base::wording::{Wording, printable};
use crate::puzzle::Puzzle;
use crate::solve::{Answer, Stats, UNCONFIRMED};

/// Unless repeats are asked for, only runs shorter than this are repeated.
const WORTH_REPEATING: Duration = Duration::from_millis(20);
/// Cold caches cost some tens of microseconds, which a longer run does not notice.
const WORTH_REHEARSING: Duration = Duration::from_millis(1);
const DEFAULT_REPEATS: u32 = 3;

pub struct Attempt<'a> {
    plan: &'a Plan,
    pub record: Record,
    /// The runs whose times count. If no timed run is wanted, that is the probe.
    pub runs: Vec<Stats>,
    pub runs_wanted: u32,
    /// Each timed run follows an untimed one. Otherwise its time would depend on what the engine
    /// before it had left in the caches.
    pub is_rehearsed: bool,
    /// Its time may go by in other people's code, which can sleep or wait.
    may_sleep: bool,
    /// An outside solver claims that there is no further solution, and nothing has confirmed that.
    is_unconfirmed: bool,
}

impl<'a> Attempt<'a> {
    pub fn new(plan: &'a Plan, runner: &Runner, record: Record) -> Self {
        let may_sleep = plan.clock() == Clock::Cpu && runner.contender.origin() != Origin::BuiltIn;
        Self {
            plan,
            record,
            runs: Vec::new(),
            runs_wanted: 0,
            is_rehearsed: false,
            may_sleep,
            is_unconfirmed: false,
        }
    }

    /// Notes how a run ended, and returns its time and counters.
    ///
    /// A fault of ours, or a program that cannot be
    /// started, is no result of the engine's, and ends the comparison.
    pub fn note(
        &mut self,
        result: Result<Answer, Error>,
        wording: &Wording,
    ) -> Result<Option<Stats>, Error> {
        self.record.solutions = None;
        match result {
            Ok(answer) => {
                self.note_answer(&answer);
                Ok(answer.stats())
            }
            Err(error) => {
                self.record.status = match error.kind() {
                    ErrorKind::Internal | ErrorKind::Unavailable => return Err(error),
                    ErrorKind::Crashed => Status::Crashed,
                    ErrorKind::Wrong => Status::Wrong,
                    ErrorKind::GaveUp(_) => Status::GaveUp,
                    ErrorKind::Invalid | ErrorKind::Unsupported => Status::Unsupported,
                };
                self.record.note = Some(printable(&error.text(wording)));
                self.is_unconfirmed = false;
                Ok(None)
            }
        }
    }

    fn note_answer(&mut self, answer: &Answer) {
        self.is_unconfirmed = answer.is_unconfirmed();
        if let Some(reason) = answer.gave_up() {
            let was_asleep =
                reason == GaveUp::Time && answer.stats().is_some_and(|run| self.was_asleep(run));
            self.record.status = Status::GaveUp;
            self.record.note = Some(if was_asleep {
                ASLEEP.into()
            } else {
                reason.to_string()
            });
        } else {
            self.record.status = if answer.count == 0 {
                Status::Unsolvable
            } else {
                Status::Solved
            };
            self.record.solutions = (self.plan.mode == Mode::Unique).then_some(answer.count);
            self.record.note = self.is_unconfirmed.then(|| UNCONFIRMED.into());
        }
    }

    /// Whether a run that timed out was ended by the wall clock, with CPU time to spare.
    fn was_asleep(&self, run: Stats) -> bool {
        let limit = self.plan.timeout();
        // The run's stopwatch started a little after its limits did.
        self.may_sleep
            && run.time < limit
            && run.wall_time > wall_limit(limit, run.time).mul_f64(0.9)
    }

    /// Keeps the probe's counters, and decides from its time how many timed runs are to follow.
    pub fn plan_runs(&mut self, probe: Stats, runner: &Runner, puzzle: &Puzzle) {
        self.record.counters = probe.counters;
        if let Some(sat) = probe.sat {
            self.record.variables = Some(sat.variables as u64);
            self.record.clauses = Some(sat.clauses);
            self.record.settled_by_reduction = sat.is_settled_by_reduction;
        }
        let is_built_in = runner.contender.origin() == Origin::BuiltIn;
        self.is_rehearsed = probe.time < WORTH_REHEARSING && is_built_in && !runner.has_memory();
        self.runs_wanted = if !self.record.status.is_finished() {
            0
        } else if let Some(repeats) = self.plan.repeats {
            repeats
        } else if probe.time < WORTH_REPEATING || runner.has_memory() {
            DEFAULT_REPEATS
        } else if runner.is_slowed_by_counting(puzzle) {
            // The probe's time includes the cost of counting, so it cannot be used.
            1
        } else {
            0
        };
        if self.runs_wanted == 0 {
            self.runs.push(probe);
        }
    }

    /// Writes the median of the runs' times into the record.
    pub fn take_median(&mut self) {
        self.runs.sort_by_key(|run| run.time);
        let Some(last) = self.runs.len().checked_sub(1) else {
            return;
        };
        // Of an odd number, the two in the middle are the same run.
        let lower = self.runs[last / 2];
        let upper = self.runs[last.div_ceil(2)];
        let time = (lower.time + upper.time) / 2;

        let limit = self.plan.timeout();
        let record = &mut self.record;
        if record.status.is_finished() && time > limit {
            record.status = Status::GaveUp;
            record.solutions = None;
            record.note = Some(GaveUp::Time.to_string());
        }
        // Past the limit a run is cut off, sooner or later by engine, so its own time means
        // nothing.
        let reached_limit = record.note == Some(GaveUp::Time.to_string());
        let recorded_time = if reached_limit {
            limit
        } else {
            time.min(limit)
        };
        record.seconds = Some(recorded_time.as_secs_f64());
        if self.may_sleep {
            record.wall_seconds = Some(mean_seconds(lower.wall_time, upper.wall_time));
        }
        if let (Some(lower), Some(upper)) = (lower.sat, upper.sat)
            && record.status.is_finished()
        {
            record.encode_seconds = Some(mean_seconds(lower.phases.encode, upper.phases.encode));
            record.load_seconds = Some(mean_seconds(lower.phases.load, upper.phases.load));
            record.solve_seconds = Some(mean_seconds(lower.phases.solve, upper.phases.solve));
        }
    }
}

fn mean_seconds(first: Duration, second: Duration) -> f64 {
    ((first + second) / 2).as_secs_f64()
}

/// Marks an outside solver as wrong if it claims that there are no more solutions, and another
/// engine has found more. Solutions are checked, so they outweigh a claim.
pub fn overrule_outsiders(attempts: &mut [Attempt]) {
    let verdicts = attempts
        .iter()
        .filter_map(|attempt| Verdict::of(&attempt.record));
    let Some(most_found) = verdicts.max() else {
        return;
    };
    for attempt in attempts {
        let record = &mut attempt.record;
        if attempt.is_unconfirmed && Verdict::of(record).is_some_and(|verdict| verdict < most_found)
        {
            record.status = Status::Wrong;
            record.note = Some("it calls a satisfiable formula unsatisfiable".into());
        }
    }
}
