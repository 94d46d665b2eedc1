//! Timing engines on one puzzle, fairly.
//!
//! Each engine first makes a *probe* run, which warms the caches, collects the counters and finds
//! out whether it finishes at all. Then come the timed runs, with the engines taking turns and the
//! first place rotating. Everything runs on this thread, and the checker runs off the clock.

use std::time::Duration;

use super::agreement::{Verdict, check_agreement};
use super::cases::{Case, Instance};
use super::contender::{Contender, Kind};
use super::header::{Mode, Plan};
use super::record::{Record, Status};
use super::{own_engine, own_program};
use crate::error::{Error, ErrorKind};
use crate::puzzle::Puzzle;
use crate::search::{Budget, GaveUp, Meter};
use crate::solve::{Answer, Goal, Measured, Solver, Stats, UNCONFIRMED};
use crate::via_sat::ReusedSolver;
use crate::wording::{Wording, printable};

/// Counting slows varisat by up to 2.1 times, so its probe gets this multiple of the time limit.
/// The limit itself is then judged by the timed runs.
const PROBE_SLACK: f64 = 2.5;
/// Unless repeats are asked for, only runs shorter than this are repeated.
const WORTH_REPEATING: Duration = Duration::from_millis(20);
const DEFAULT_REPEATS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pass {
    Probe,
    Timed { round: u32 },
}

impl Pass {
    fn position(self) -> usize {
        match self {
            Self::Probe => 0,
            Self::Timed { round } => 1 + round as usize,
        }
    }
}

/// The contenders, as they stay through a whole comparison.
pub struct Bench<'a> {
    plan: &'a Plan,
    /// Only its ways to cancel are used.
    budget: &'a Budget,
    wording: &'a Wording,
    runners: Vec<Runner<'a>>,
}

struct Runner<'a> {
    contender: &'a Contender,
    /// For `sat:reuse`, a solver for each pass. All see the same puzzles in the same order, and none
    /// sees one twice, when it would remember the answer.
    reused: Vec<ReusedSolver>,
}

/// One contender on one puzzle.
struct Trial {
    record: Record,
    runs: Vec<Stats>,
    runs_wanted: u32,
    /// That there is no further solution rests on an outsider's word.
    is_unconfirmed: bool,
}

impl<'a> Bench<'a> {
    pub fn new(
        contenders: &'a [Contender],
        plan: &'a Plan,
        budget: &'a Budget,
        wording: &'a Wording,
    ) -> Self {
        let runners = contenders.iter().map(|contender| Runner { contender, reused: Vec::new() }).collect();
        Self { plan, budget, wording, runners }
    }

    /// A record for each contender.
    pub fn measure(&mut self, case: &Case, instance: Instance) -> Result<Vec<Record>, Error> {
        let (plan, puzzle) = (self.plan, &instance.puzzle(case, self.plan.seed));
        let blank = Record {
            index: instance.index,
            shuffle: instance.shuffle,
            set: case.set.clone(),
            puzzle: case.name.clone(),
            side: puzzle.rules().side(),
            fill: case.fill,
            ..Record::default()
        };
        let mut trials = Vec::new();
        for runner in &mut self.runners {
            let record = Record { engine: runner.contender.to_string(), ..blank.clone() };
            let mut trial = Trial { record, runs: Vec::new(), runs_wanted: 0, is_unconfirmed: false };
            let result = runner.run(puzzle, plan, self.budget, Pass::Probe);
            if let Some(probe) = trial.note(result, plan, self.wording)? {
                trial.plan_runs(plan, probe, runner);
            }
            if trial.runs_wanted == 0 {
                runner.reused.clear();
            }
            trials.push(trial);
        }
        for round in 0..trials.iter().map(|trial| trial.runs_wanted).max().unwrap_or(0) {
            for turn in 0..trials.len() {
                let position = (turn + round as usize + instance.index as usize) % trials.len();
                let (trial, runner) = (&mut trials[position], &mut self.runners[position]);
                if round < trial.runs_wanted
                    && trial.record.status.is_finished()
                    && !self.budget.is_interrupted()
                {
                    let result = runner.run(puzzle, plan, self.budget, Pass::Timed { round });
                    let stats = trial.note(result, plan, self.wording)?;
                    trial.runs.extend(stats);
                }
            }
        }
        trials.iter_mut().for_each(|trial| trial.take_median(plan));
        overrule_outsiders(&mut trials);
        let mut records: Vec<Record> = trials.into_iter().map(|trial| trial.record).collect();
        records[0].grid = serde_json::to_value(puzzle).ok();
        check_agreement(&records)?;
        Ok(records)
    }
}

impl Runner<'_> {
    fn is_slowed_by_counting(&self) -> bool {
        matches!(&self.contender.kind, Kind::BuiltIn(engine) if engine.is_slowed_by_counting())
    }

    fn has_memory(&self) -> bool {
        matches!(&self.contender.kind, Kind::BuiltIn(engine) if engine.has_memory())
    }

    fn run(&mut self, puzzle: &Puzzle, plan: &Plan, outer: &Budget, pass: Pass) -> Result<Answer, Error> {
        let budget = match (self.is_slowed_by_counting(), pass) {
            (false, _) => outer.with_limits(Some(plan.timeout()), plan.max_steps),
            (true, Pass::Probe) => {
                outer.with_limits(Some(plan.timeout().mul_f64(PROBE_SLACK)), plan.max_steps)
            }
            // varisat searches the same way each time, and its probe finished: it needs no limit.
            (true, Pass::Timed { .. }) => Budget::default(),
        };
        let goal = if plan.mode == Mode::Unique { Goal::Count(2) } else { Goal::First };
        match &self.contender.kind {
            Kind::Program(words) => own_program::run(words, puzzle, &budget),
            Kind::Own(engine) => own_engine::run(engine.as_ref(), puzzle, goal.limit() as usize, &budget),
            Kind::BuiltIn(engine) => {
                let mut solver = Solver::new(engine.clone()).max_clauses(plan.max_clauses).budget(budget);
                solver.stats = if pass == Pass::Probe { Measured::TimeAndWork } else { Measured::Time };
                self.reused.resize_with(self.reused.len().max(pass.position() + 1), ReusedSolver::default);
                let reused = &mut self.reused[pass.position()];
                solver.answer_reusing(puzzle, goal, &mut Meter::start(&solver.budget), reused)
            }
        }
    }
}

impl Trial {
    /// Notes how a run ended, and gives its cost. A fault of ours, or a program that cannot be
    /// started, is no result of the engine's, and ends the comparison.
    fn note(
        &mut self,
        result: Result<Answer, Error>,
        plan: &Plan,
        wording: &Wording,
    ) -> Result<Option<Stats>, Error> {
        let record = &mut self.record;
        record.solutions = None;
        let answer = match result {
            Ok(answer) => answer,
            Err(error) => {
                record.status = match error.kind() {
                    ErrorKind::Internal | ErrorKind::Unavailable => return Err(error),
                    ErrorKind::Crashed => Status::Crashed,
                    ErrorKind::Wrong => Status::Wrong,
                    ErrorKind::GaveUp(_) => Status::GaveUp,
                    ErrorKind::Invalid | ErrorKind::Unsupported => Status::Unsupported,
                };
                (record.note, self.is_unconfirmed) = (Some(printable(&error.text(wording))), false);
                return Ok(None);
            }
        };
        self.is_unconfirmed = answer.is_unconfirmed();
        (record.status, record.note) = match answer.gave_up() {
            Some(reason) => (Status::GaveUp, Some(reason.to_string())),
            None => {
                record.solutions = (plan.mode == Mode::Unique).then_some(answer.count);
                let status = if answer.count == 0 { Status::Unsolvable } else { Status::Solved };
                (status, self.is_unconfirmed.then(|| UNCONFIRMED.into()))
            }
        };
        Ok(answer.stats())
    }

    fn plan_runs(&mut self, plan: &Plan, probe: Stats, runner: &Runner) {
        self.record.counters = probe.counters;
        if let Some(sat) = probe.sat {
            (self.record.variables, self.record.clauses) = (Some(sat.variables as u64), Some(sat.clauses));
            self.record.settled_by_reduction = sat.is_settled_by_reduction;
        }
        self.runs_wanted = match plan.repeats {
            _ if !self.record.status.is_finished() => 0,
            Some(repeats) => repeats,
            None if probe.time < WORTH_REPEATING || runner.has_memory() => DEFAULT_REPEATS,
            None => u32::from(runner.is_slowed_by_counting()),
        };
        if self.runs_wanted == 0 {
            self.runs.push(probe);
        }
    }

    fn take_median(&mut self, plan: &Plan) {
        self.runs.sort_by_key(|run| run.time);
        let Some(median) = self.runs.get(self.runs.len().saturating_sub(1) / 2) else { return };
        let record = &mut self.record;
        // Past the limit a run is cut off, sooner or later by engine, so its time means nothing.
        record.seconds = Some(median.time.min(plan.timeout()).as_secs_f64());
        if record.status.is_finished() && median.time > plan.timeout() {
            (record.status, record.solutions, record.note) =
                (Status::GaveUp, None, Some(GaveUp::Time.to_string()));
        }
        if let Some(sat) = median.sat.filter(|_| record.status.is_finished()) {
            record.encode_seconds = Some(sat.phases.encode.as_secs_f64());
            record.load_seconds = Some(sat.phases.load.as_secs_f64());
            record.solve_seconds = Some(sat.phases.solve.as_secs_f64());
        }
    }
}

/// Another engine's checked solution outweighs an outsider's word that there is none.
fn overrule_outsiders(trials: &mut [Trial]) {
    let most_found = trials.iter().filter_map(|trial| Verdict::of(&trial.record)).max();
    for Trial { record, .. } in trials.iter_mut().filter(|trial| trial.is_unconfirmed) {
        if Verdict::of(record).is_some_and(|verdict| Some(verdict) < most_found) {
            (record.status, record.note) =
                (Status::Wrong, Some("it calls a satisfiable formula unsatisfiable".into()));
        }
    }
}
