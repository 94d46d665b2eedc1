//! Timing engines on one puzzle, fairly.
//!
//! Each engine first makes a *probe* run, which warms the caches, collects the counters and finds
//! out whether it finishes at all. Then come the timed runs, with the engines taking turns and the
//! first place rotating. Everything runs on this thread, and the checker runs off the clock.

use std::time::Duration;

use super::{Case, Mode, Plan, Record, Status};
use crate::search::{Budget, GaveUp};
use crate::solve::{Answer, Details, Engine, Goal, SolveError, Solver};

/// Counting slows varisat by up to 2.1 times, so its probe gets this multiple of the time limit.
/// The limit itself is then judged by the timed runs.
const PROBE_SLACK: f64 = 2.5;
/// Unless repeats are asked for, only runs shorter than this are repeated.
const WORTH_REPEATING: Duration = Duration::from_millis(20);
const DEFAULT_REPEATS: u32 = 3;

struct Trial<'a> {
    engine: &'a Engine,
    record: Record,
    runs: Vec<Details>,
    runs_wanted: u32,
}

/// A record for each engine of the plan, in its order.
pub fn measure(plan: &Plan, case: &Case) -> Result<Vec<Record>, SolveError> {
    let mut trials: Vec<Trial> =
        plan.engines.iter().map(|engine| probe(plan, case, engine)).collect::<Result<_, _>>()?;
    let rounds = trials.iter().map(|trial| trial.runs_wanted).max().unwrap_or(0);
    for round in 0..rounds {
        for turn in 0..trials.len() {
            let position = (turn + round as usize + case.index as usize) % trials.len();
            let trial = &mut trials[position];
            if round < trial.runs_wanted {
                // The probe finished, and the search is the same each time: no limit is needed.
                let answer =
                    solver(plan, trial.engine, Budget::default()).answer(&case.puzzle, goal(plan.mode))?;
                trial.runs.extend(answer.details.map(|details| *details));
            }
        }
    }
    let records: Vec<Record> = trials.into_iter().map(|trial| trial.finish(plan)).collect();
    check_agreement(&records)?;
    Ok(records)
}

fn goal(mode: Mode) -> Goal {
    match mode {
        Mode::First => Goal::First,
        Mode::Unique => Goal::Count(2),
    }
}

fn solver(plan: &Plan, engine: &Engine, budget: Budget) -> Solver {
    Solver::new(engine.clone()).budget(budget).max_clauses(plan.max_clauses)
}

fn probe<'a>(plan: &Plan, case: &Case, engine: &'a Engine) -> Result<Trial<'a>, SolveError> {
    let record = Record {
        index: case.index,
        set: case.set.clone(),
        puzzle: case.name.clone(),
        engine: engine.to_string(),
        ..Record::default()
    };
    let mut trial = Trial { engine, record, runs: Vec::new(), runs_wanted: 0 };
    let is_slowed = engine.is_slowed_by_counting();
    let timeout = if is_slowed { plan.timeout.mul_f64(PROBE_SLACK) } else { plan.timeout };
    let mut solver = solver(
        plan,
        engine,
        Budget { timeout: Some(timeout), max_steps: plan.max_steps, ..Budget::default() },
    );
    solver.wants_details = true;
    match solver.answer(&case.puzzle, goal(plan.mode)) {
        Ok(answer) => trial.take_probe(plan, answer, is_slowed),
        Err(SolveError::Unsupported(reason)) => trial.record.note = Some(reason),
        Err(error) => return Err(error),
    }
    Ok(trial)
}

impl Trial<'_> {
    fn take_probe(&mut self, plan: &Plan, answer: Answer, is_slowed: bool) {
        let record = &mut self.record;
        record.status = match (answer.gave_up(), answer.count) {
            (Some(_), _) => Status::GaveUp,
            (None, 0) => Status::Unsolvable,
            (None, _) => Status::Solved,
        };
        record.note = answer.gave_up().map(|reason| reason.to_string());
        record.solutions = (plan.mode == Mode::Unique && record.status.is_finished()).then_some(answer.count);
        let details = answer.details.map(|details| *details).unwrap_or_default();
        record.counters = details.counters;
        if let Some(sat) = details.sat {
            (record.variables, record.clauses) = (Some(sat.size.vars as u64), Some(sat.size.clauses));
            record.settled_by_reduction = sat.is_settled_by_reduction;
        }
        self.runs_wanted = match plan.repeats {
            _ if !record.status.is_finished() => 0,
            Some(repeats) => repeats,
            None if details.time < WORTH_REPEATING => DEFAULT_REPEATS,
            None => u32::from(is_slowed),
        };
        if self.runs_wanted == 0 {
            self.runs.push(details);
        }
    }

    fn finish(mut self, plan: &Plan) -> Record {
        self.runs.sort_by_key(|run| run.time);
        let Some(median) = self.runs.get(self.runs.len().saturating_sub(1) / 2) else { return self.record };
        let mut record = Record { seconds: Some(median.time.as_secs_f64()), ..self.record };
        if record.status.is_finished() && median.time > plan.timeout {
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

fn check_agreement(records: &[Record]) -> Result<(), SolveError> {
    let mut finished = records.iter().filter(|record| record.status.is_finished());
    let Some(first) = finished.next() else { return Ok(()) };
    let verdict = |record: &Record| match (record.status, record.solutions) {
        (Status::Unsolvable, _) => "no solution",
        (_, Some(1)) => "exactly one solution",
        (_, Some(_)) => "several solutions",
        (_, None) => "a solution",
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
