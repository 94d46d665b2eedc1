//! One contender's runs on one puzzle, and how they become a record.

use std::time::Duration;

use super::agreement::Verdict;
use super::clock::Clock;
use super::description::Origin;
use super::header::{Mode, Plan};
use super::record::{ASLEEP, Record, Status};
use super::runner::Runner;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{GaveUp, Phases, wall_limit};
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
    pub runs: Vec<Stats>,
    pub runs_wanted: u32,
    /// Each timed run follows an untimed one. Otherwise its time would depend on what the engine before it
    /// had left in the caches.
    pub is_rehearsed: bool,
    /// Its time may go by in other people's code, which can sleep or wait.
    may_sleep: bool,
    /// That there is no further solution rests on an outsider's word.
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

    /// Notes how a run ended, and gives its cost. A fault of ours, or a program that cannot be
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
        self.runs_wanted = match self.plan.repeats {
            _ if !self.record.status.is_finished() => 0,
            Some(repeats) => repeats,
            None if probe.time < WORTH_REPEATING || runner.has_memory() => DEFAULT_REPEATS,
            None => u32::from(runner.is_slowed_by_counting(puzzle)),
        };
        if self.runs_wanted == 0 {
            self.runs.push(probe);
        }
    }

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
        // Past the limit a run is cut off, sooner or later by engine, so its own time means nothing.
        let reached_limit = record.note == Some(GaveUp::Time.to_string());
        record.seconds = Some(
            if reached_limit {
                limit
            } else {
                time.min(limit)
            }
            .as_secs_f64(),
        );
        if self.may_sleep {
            record.wall_seconds = Some(((lower.wall_time + upper.wall_time) / 2).as_secs_f64());
        }
        if let (Some(lower), Some(upper)) = (lower.sat, upper.sat)
            && record.status.is_finished()
        {
            let mean = |phase: fn(Phases) -> Duration| {
                ((phase(lower.phases) + phase(upper.phases)) / 2).as_secs_f64()
            };
            record.encode_seconds = Some(mean(|phases| phases.encode));
            record.load_seconds = Some(mean(|phases| phases.load));
            record.solve_seconds = Some(mean(|phases| phases.solve));
        }
    }
}

/// Another engine's checked solution outweighs an outsider's word that there is none.
pub fn overrule_outsiders(attempts: &mut [Attempt]) {
    let most_found = attempts
        .iter()
        .filter_map(|attempt| Verdict::of(&attempt.record))
        .max();
    for Attempt { record, .. } in attempts.iter_mut().filter(|attempt| attempt.is_unconfirmed) {
        if Verdict::of(record).is_some_and(|verdict| Some(verdict) < most_found) {
            record.status = Status::Wrong;
            record.note = Some("it calls a satisfiable formula unsatisfiable".into());
        }
    }
}
