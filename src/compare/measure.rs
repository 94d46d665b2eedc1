//! Timing engines on one puzzle, fairly.
//!
//! Each engine first makes a *probe* run, which warms the caches, collects the counters and finds
//! out whether it finishes at all. Then come the timed runs, with the engines taking turns and the
//! first place rotating. Everything runs on this thread, and the checker runs off the clock.

use std::collections::HashMap;
use std::time::Duration;

use super::agreement::{Verdict, check_agreement};
use super::cases::{Case, Instance};
use super::coarse_clock::{self, SHORTEST_MEASURABLE};
use super::contender::{Contender, Kind};
use super::header::{Mode, Plan};
use super::record::{Record, Status};
use super::{own_engine, own_program};
use crate::error::{Error, ErrorKind};
use crate::grade::{Grade, label};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Pass {
    Probe,
    Timed { round: u32 },
}

/// The contenders, as they stay through a whole comparison.
pub struct Bench<'a> {
    plan: &'a Plan,
    /// Only its ways to cancel are used.
    budget: &'a Budget,
    wording: &'a Wording,
    runners: Vec<Runner<'a>>,
    /// That of the last case, by its index, which its copies share.
    grade: Option<(u64, Option<Grade>)>,
}

struct Runner<'a> {
    contender: &'a Contender,
    /// For `sat:reuse`, a solver for each seed and pass. All see the same puzzles in the same order, and none
    /// sees one twice, when it would remember the answer.
    reused: HashMap<(u16, Pass), ReusedSolver>,
    /// For a program: whether it hangs on every grid of a side, once that is known.
    always_hangs: HashMap<usize, bool>,
}

/// One contender on one puzzle.
struct Attempt {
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
        let runners = contenders
            .iter()
            .map(|contender| Runner { contender, reused: HashMap::new(), always_hangs: HashMap::new() })
            .collect();
        Self { plan, budget, wording, runners, grade: None }
    }

    /// A record for each contender.
    pub fn measure(&mut self, case: &Case, instance: Instance) -> Result<Vec<Record>, Error> {
        let (plan, puzzle) = (self.plan, &instance.puzzle(case, self.plan.seed));
        let givens = puzzle.givens();
        let filled = (1000.0 * givens.filled().count() as f64 / givens.values().len() as f64).round() / 10.0;
        let blank = Record {
            trial: instance.trial,
            grade: self.grade(case, instance.index)?,
            imported: case.fill.is_none(),
            index: instance.index,
            shuffle: instance.shuffle,
            set: case.set.clone(),
            puzzle: case.name.clone(),
            side: puzzle.rules().side(),
            fill: case.fill.or(Some(filled)),
            ..Record::default()
        };
        let mut attempts = Vec::new();
        for runner in &mut self.runners {
            let (engine, engine_seed) = (runner.contender.to_string(), runner.seed(instance.trial));
            let record = Record { engine, engine_seed, ..blank.clone() };
            let mut attempt = Attempt { record, runs: Vec::new(), runs_wanted: 0, is_unconfirmed: false };
            let result = runner.probe(puzzle, plan, self.budget, instance.trial);
            if let Some(probe) = attempt.note(result, plan, self.wording)? {
                attempt.plan_runs(plan, probe, runner.is_slowed_by_counting(puzzle), runner.has_memory());
            }
            if attempt.runs_wanted == 0 {
                runner.reused.clear();
            }
            attempts.push(attempt);
        }
        for round in 0..attempts.iter().map(|attempt| attempt.runs_wanted).max().unwrap_or(0) {
            for turn in 0..attempts.len() {
                let position = (turn + round as usize + instance.index as usize) % attempts.len();
                let (attempt, runner) = (&mut attempts[position], &mut self.runners[position]);
                if round < attempt.runs_wanted
                    && attempt.record.status.is_finished()
                    && !self.budget.is_interrupted()
                {
                    let result = runner.run(puzzle, plan, self.budget, instance.trial, Pass::Timed { round });
                    let stats = attempt.note(result, plan, self.wording)?;
                    attempt.runs.extend(stats);
                }
            }
        }
        attempts.iter_mut().for_each(|attempt| attempt.take_median(plan));
        overrule_outsiders(&mut attempts);
        let mut records: Vec<Record> = attempts.into_iter().map(|attempt| attempt.record).collect();
        records.iter_mut().for_each(|record| record.complete(plan));
        records[0].grid = serde_json::to_value(puzzle).ok();
        check_agreement(&records)?;
        Ok(records)
    }

    fn grade(&mut self, case: &Case, index: u64) -> Result<Option<Grade>, Error> {
        if self.grade.is_none_or(|(last, _)| last != index) {
            self.grade =
                Some((index, label(&case.puzzle, &mut Meter::start(&self.budget.with_limits(None, None)))?));
        }
        Ok(self.grade.and_then(|(_, grade)| grade))
    }
}

impl Runner<'_> {
    fn is_slowed_by_counting(&self, puzzle: &Puzzle) -> bool {
        matches!(&self.contender.kind, Kind::BuiltIn(engine) if engine.is_slowed_by_counting(puzzle))
    }

    fn has_memory(&self) -> bool {
        matches!(&self.contender.kind, Kind::BuiltIn(engine) if engine.has_memory())
    }

    fn seed(&self, trial: u16) -> Option<u64> {
        if let Kind::BuiltIn(engine) = &self.contender.kind { engine.seeded(seed_of(trial)).1 } else { None }
    }

    /// A program whose first run at some side is a time-out is tried on a grid with one blank. If it hangs there too,
    /// there is nothing to learn from waiting for the rest of that side.
    fn probe(&mut self, puzzle: &Puzzle, plan: &Plan, outer: &Budget, trial: u16) -> Result<Answer, Error> {
        let side = puzzle.rules().side();
        if self.always_hangs.get(&side) == Some(&true) && own_program::can_be_given(puzzle) {
            return Err(ErrorKind::GaveUp(GaveUp::Time).because(own_program::NOT_RUN));
        }
        let answer = self.run(puzzle, plan, outer, trial, Pass::Probe)?;
        if self.contender.is_program() && !self.always_hangs.contains_key(&side) {
            let hangs = |answer: &Answer| answer.gave_up() == Some(GaveUp::Time);
            let always_hangs = hangs(&answer)
                && own_program::easiest(puzzle)
                    .and_then(|easiest| self.run(&easiest, plan, outer, trial, Pass::Probe))
                    .is_ok_and(|answer| hangs(&answer));
            self.always_hangs.insert(side, always_hangs);
        }
        Ok(answer)
    }

    fn run(
        &mut self,
        puzzle: &Puzzle,
        plan: &Plan,
        outer: &Budget,
        trial: u16,
        pass: Pass,
    ) -> Result<Answer, Error> {
        let budget = match (self.is_slowed_by_counting(puzzle), pass) {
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
                let mut solver =
                    Solver::new(engine.seeded(seed_of(trial)).0).max_clauses(plan.max_clauses).budget(budget);
                solver.stats = if pass == Pass::Probe { Measured::TimeAndWork } else { Measured::Time };
                let reused = self.reused.entry((trial, pass)).or_default();
                let mut run =
                    || solver.answer_reusing(puzzle, goal, &mut Meter::start(&solver.budget), reused);
                if engine.has_memory() { run() } else { coarse_clock::measure(SHORTEST_MEASURABLE, run) }
            }
        }
    }
}

fn seed_of(trial: u16) -> Option<u64> {
    (trial > 0).then_some(trial.into())
}

impl Attempt {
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

    fn plan_runs(&mut self, plan: &Plan, probe: Stats, is_slowed_by_counting: bool, has_memory: bool) {
        self.record.counters = probe.counters;
        if let Some(sat) = probe.sat {
            (self.record.variables, self.record.clauses) = (Some(sat.variables as u64), Some(sat.clauses));
            self.record.settled_by_reduction = sat.is_settled_by_reduction;
        }
        self.runs_wanted = match plan.repeats {
            _ if !self.record.status.is_finished() => 0,
            Some(repeats) => repeats,
            None if probe.time < WORTH_REPEATING || has_memory => DEFAULT_REPEATS,
            None => u32::from(is_slowed_by_counting),
        };
        if self.runs_wanted == 0 {
            self.runs.push(probe);
        }
    }

    fn take_median(&mut self, plan: &Plan) {
        self.runs.sort_by_key(|run| run.time);
        let Some(last) = self.runs.len().checked_sub(1) else { return };
        // Of an odd number, the two in the middle are the same run.
        let (record, middle) = (&mut self.record, [self.runs[last / 2], self.runs[last.div_ceil(2)]]);
        let time = (middle[0].time + middle[1].time) / 2;
        // Past the limit a run is cut off, sooner or later by engine, so its time means nothing.
        record.seconds = Some(time.min(plan.timeout()).as_secs_f64());
        if record.status.is_finished() && time > plan.timeout() {
            (record.status, record.solutions, record.note) =
                (Status::GaveUp, None, Some(GaveUp::Time.to_string()));
        }
        if let ([Some(a), Some(b)], true) = (middle.map(|run| run.sat), record.status.is_finished()) {
            let mean = |a: Duration, b: Duration| Some(((a + b) / 2).as_secs_f64());
            record.encode_seconds = mean(a.phases.encode, b.phases.encode);
            record.load_seconds = mean(a.phases.load, b.phases.load);
            record.solve_seconds = mean(a.phases.solve, b.phases.solve);
        }
    }
}

/// Another engine's checked solution outweighs an outsider's word that there is none.
fn overrule_outsiders(attempts: &mut [Attempt]) {
    let most_found = attempts.iter().filter_map(|attempt| Verdict::of(&attempt.record)).max();
    for Attempt { record, .. } in attempts.iter_mut().filter(|attempt| attempt.is_unconfirmed) {
        if Verdict::of(record).is_some_and(|verdict| Some(verdict) < most_found) {
            (record.status, record.note) =
                (Status::Wrong, Some("it calls a satisfiable formula unsatisfiable".into()));
        }
    }
}
