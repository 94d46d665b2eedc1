//! Timing engines on one puzzle, fairly.
//!
//! Each engine first makes a *probe* run, which warms the caches, collects the counters and finds
//! out whether it finishes at all. Then come the timed runs, with the engines taking turns and the
//! first place rotating. Everything runs on this thread, and the checker runs off the clock.

use std::time::Duration;

use super::{Case, Contender, Mode, Plan, Record, Status, own_solver};
use crate::generate::{random_source, shuffle};
use crate::puzzle::Puzzle;
use crate::search::{Budget, GaveUp, Meter};
use crate::solve::{Answer, Details, Goal, SolveError, Solver};
use crate::text::{Entry, Form, JsonLine};
use crate::via_sat::Kept;

/// Counting slows varisat by up to 2.1 times, so its probe gets this multiple of the time limit.
/// The limit itself is then judged by the timed runs.
const PROBE_SLACK: f64 = 2.5;
/// Unless repeats are asked for, only runs shorter than this are repeated.
const WORTH_REPEATING: Duration = Duration::from_millis(20);
const DEFAULT_REPEATS: u32 = 3;

/// An engine as it stays through a whole run.
pub struct Runner<'a> {
    contender: &'a Contender,
    solver: Solver,
    /// For `sat:reuse`, a solver for the probe and one for each timed run. All see the same puzzles
    /// in the same order, and none sees one twice, when it would remember the answer.
    kept: Vec<Kept>,
}

impl<'a> Runner<'a> {
    pub fn new(contender: &'a Contender, plan: &Plan) -> Self {
        let solver = if let Contender::Engine(engine) = contender {
            Solver::new(engine.clone())
        } else {
            Solver::default()
        };
        Self { contender, solver: solver.max_clauses(plan.max_clauses), kept: Vec::new() }
    }

    fn is_slowed_by_counting(&self) -> bool {
        matches!(self.contender, Contender::Engine(engine) if engine.is_slowed_by_counting())
    }

    /// `pass` is 0 for the probe. The outer error ends the whole comparison, and the inner one is this
    /// engine's result.
    fn run(
        &mut self,
        puzzle: &Puzzle,
        mode: Mode,
        budget: Budget,
        pass: usize,
    ) -> Result<Result<Answer, SolveError>, SolveError> {
        if let Contender::Program { words, .. } = self.contender {
            return own_solver::run(words, puzzle, &budget);
        }
        (self.solver.budget, self.solver.wants_details) = (budget, pass == 0);
        self.kept.resize_with(self.kept.len().max(pass + 1), Kept::default);
        let mut meter = Meter::start(&self.solver.budget);
        match self.solver.answer_keeping(
            puzzle,
            if mode == Mode::Unique { Goal::Count(2) } else { Goal::First },
            &mut meter,
            &mut self.kept[pass],
        ) {
            Err(error @ (SolveError::Internal(_) | SolveError::Unavailable(_))) => Err(error),
            result => Ok(result),
        }
    }
}

struct Trial {
    record: Record,
    runs: Vec<Details>,
    runs_wanted: u32,
}

/// Copy 0 is the puzzle itself, and the others are shuffled.
pub fn copy_of(puzzle: &Puzzle, seed: u64, (index, copy): (u64, u32)) -> Puzzle {
    if copy == 0 {
        puzzle.clone()
    } else {
        shuffle(puzzle, &mut random_source(seed, index << 20 | u64::from(copy)))
    }
}

/// A record for each runner, on the puzzle at `index` of the inputs or on a shuffled copy of it.
/// `outer` carries the interrupt flag.
pub fn measure(
    plan: &Plan,
    runners: &mut [Runner],
    case: &Case,
    (index, copy): (u64, u32),
    outer: &Budget,
) -> Result<Vec<Record>, SolveError> {
    let puzzle = &copy_of(&case.puzzle, plan.seed, (index, copy));
    let limit = |slack: f64| Budget {
        timeout: Some(plan.timeout().mul_f64(slack)),
        max_steps: plan.max_steps,
        ..outer.clone()
    };
    let blank = Record {
        index,
        shuffle: copy,
        set: case.set.clone(),
        puzzle: case.name.clone(),
        side: puzzle.rules().side(),
        fill: case.fill,
        ..Record::default()
    };

    let mut trials = Vec::new();
    for runner in &mut *runners {
        let is_slowed = runner.is_slowed_by_counting();
        let mut trial = Trial {
            record: Record { engine: runner.contender.to_string(), ..blank.clone() },
            runs: Vec::new(),
            runs_wanted: 0,
        };
        if let Some(details) = trial
            .take(plan, runner.run(puzzle, plan.mode, limit(if is_slowed { PROBE_SLACK } else { 1.0 }), 0)?)
        {
            trial.plan_runs(plan, details, runner);
        }
        if trial.runs_wanted == 0 {
            runner.kept.clear();
        }
        trials.push(trial);
    }
    for round in 0..trials.iter().map(|trial| trial.runs_wanted).max().unwrap_or(0) {
        for turn in 0..trials.len() {
            let position = (turn + round as usize + index as usize) % trials.len();
            let (trial, runner) = (&mut trials[position], &mut runners[position]);
            if round < trial.runs_wanted && trial.record.status.is_finished() && !outer.is_interrupted() {
                // varisat searches the same way each time, and its probe finished: it needs no limit.
                let budget = if runner.is_slowed_by_counting() { Budget::default() } else { limit(1.0) };
                let details = trial.take(plan, runner.run(puzzle, plan.mode, budget, 1 + round as usize)?);
                trial.runs.extend(details);
            }
        }
    }
    let mut records: Vec<Record> = trials.into_iter().map(|trial| trial.finish(plan)).collect();
    records[0].grid = serde_json::to_value(JsonLine::new(&Entry::new(puzzle.clone(), Form::Line), None)).ok();
    overrule_outside_solvers(&mut records);
    check_agreement(&records)?;
    Ok(records)
}

impl Trial {
    /// Notes how a run ended.
    fn take(&mut self, plan: &Plan, result: Result<Answer, SolveError>) -> Option<Details> {
        let record = &mut self.record;
        (record.status, record.note) = match &result {
            Ok(answer) if answer.gave_up().is_some() => {
                (Status::GaveUp, answer.gave_up().map(|reason| reason.to_string()))
            }
            Ok(answer) => (if answer.count == 0 { Status::Unsolvable } else { Status::Solved }, None),
            Err(SolveError::Crashed(note)) => (Status::Crashed, Some(note.clone())),
            Err(SolveError::Wrong(note)) => (Status::Wrong, Some(note.clone())),
            Err(error) => (Status::Unsupported, Some(error.to_string())),
        };
        record.solutions = result
            .as_ref()
            .ok()
            .map(|answer| answer.count)
            .filter(|_| plan.mode == Mode::Unique && record.status.is_finished());
        let details = *result.ok()?.details.unwrap_or_default();
        if details.is_unconfirmed {
            record.note = Some(UNCONFIRMED.into());
        }
        Some(details)
    }

    fn plan_runs(&mut self, plan: &Plan, probe: Details, runner: &Runner) {
        self.record.counters = probe.counters;
        if let Some(sat) = probe.sat {
            (self.record.variables, self.record.clauses) =
                (Some(sat.size.vars as u64), Some(sat.size.clauses));
            self.record.settled_by_reduction = sat.is_settled_by_reduction;
        }
        self.runs_wanted = match plan.repeats {
            _ if !self.record.status.is_finished() => 0,
            Some(repeats) => repeats,
            None if probe.time < WORTH_REPEATING || runner.solver.engine.has_memory() => DEFAULT_REPEATS,
            None => u32::from(runner.is_slowed_by_counting()),
        };
        if self.runs_wanted == 0 {
            self.runs.push(probe);
        }
    }

    fn finish(mut self, plan: &Plan) -> Record {
        self.runs.sort_by_key(|run| run.time);
        let Some(median) = self.runs.get(self.runs.len().saturating_sub(1) / 2) else { return self.record };
        let mut record = Record { seconds: Some(median.time.as_secs_f64()), ..self.record };
        if record.status.is_finished() && median.time > plan.timeout() {
            (record.status, record.solutions, record.note) =
                (Status::GaveUp, None, Some(GaveUp::Time.to_string()));
        }
        if let Some(sat) = median.sat.filter(|_| record.status.is_finished()) {
            record.encode_seconds = Some(sat.phases.encode.as_secs_f64());
            record.load_seconds = Some(sat.phases.load.as_secs_f64());
            record.solve_seconds = Some(sat.phases.solve.as_secs_f64());
        }
        record
    }
}

const UNCONFIRMED: &str = "unchecked: that there is no further solution rests on the outside solver's word";

/// How many solutions a finished record says that it found.
fn found(record: &Record) -> u64 {
    record.solutions.unwrap_or((record.status == Status::Solved).into())
}

/// Another engine's checked solution outweighs an outside solver's word that there is none.
fn overrule_outside_solvers(records: &mut [Record]) {
    let most = records.iter().map(found).max().unwrap_or(0);
    for record in records
        .iter_mut()
        .filter(|record| record.note.as_deref() == Some(UNCONFIRMED) && found(record) < most)
    {
        (record.status, record.note) =
            (Status::Wrong, Some("it calls a satisfiable formula unsatisfiable".into()));
    }
}

/// The records are of one puzzle.
pub fn check_agreement(records: &[Record]) -> Result<(), SolveError> {
    let mut finished = records.iter().filter(|record| record.status.is_finished());
    let Some(first) = finished.next() else { return Ok(()) };
    let verdict = |record: &Record| match (found(record), record.solutions) {
        (0, _) => "no solution",
        (_, None) => "a solution",
        (1, _) => "exactly one solution",
        _ => "several solutions",
    };
    match finished.find(|other| verdict(other) != verdict(first)) {
        Some(other) => Err(SolveError::Internal(format!(
            "the engines disagree on {}: {} finds {}, but {} finds {}",
            first.puzzle,
            first.engine,
            verdict(first),
            other.engine,
            verdict(other)
        ))),
        None => Ok(()),
    }
}
