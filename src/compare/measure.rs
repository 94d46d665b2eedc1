//! Timing engines on one puzzle, fairly.
//!
//! Each engine first makes a *probe* run, which warms the caches, collects the counters and finds
//! out whether it finishes at all. Then come the timed runs, with the engines taking turns and the
//! first place rotating. A very short one is rehearsed first. Everything runs on this thread, and the checker runs off the clock.

use super::agreement::check_agreement;
use super::attempt::{Attempt, overrule_outsiders};
use super::cases::{Case, Instance};
use super::clock::Clock;
use super::contender::Contender;
use super::disturbance::Lookout;
use super::header::Plan;
use super::record::Record;
use super::runner::{Pass, Runner};
use crate::base::error::Error;
use crate::base::search::{Budget, Meter};
use crate::base::wording::Wording;
use crate::puzzle::Puzzle;
use crate::solve::grade::{Grade, label};

/// The contenders, as they stay through a whole comparison.
pub struct Bench<'a> {
    plan: &'a Plan,
    /// Only its ways to cancel are used.
    budget: &'a Budget,
    wording: &'a Wording,
    runners: Vec<Runner<'a>>,
    lookout: Lookout,
    /// That of the last case, by its index, which its copies share.
    grade: Option<(u64, Option<Grade>)>,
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
            .map(|contender| Runner::new(contender, plan, budget))
            .collect();
        Self {
            plan,
            budget,
            wording,
            runners,
            lookout: Lookout::default(),
            grade: None,
        }
    }

    /// A record for each contender.
    pub fn measure(&mut self, case: &Case, instance: Instance) -> Result<Vec<Record>, Error> {
        let puzzle = &instance.puzzle(case, self.plan.seed);
        let blank = self.blank_record(case, instance)?;
        let mut attempts = self.probe_each(puzzle, &blank)?;
        self.take_turns(puzzle, instance, &mut attempts)?;
        attempts.iter_mut().for_each(Attempt::take_median);
        overrule_outsiders(&mut attempts);

        let disturbed = self.plan.clock() == Clock::Wall && self.lookout.machine_is_busy();
        let mut records: Vec<Record> = attempts.into_iter().map(|attempt| attempt.record).collect();
        for record in &mut records {
            record.disturbed = disturbed;
            record.complete(self.plan);
        }
        records[0].grid = serde_json::to_value(puzzle).ok();
        check_agreement(&records)?;
        Ok(records)
    }

    /// What every engine's record says of the puzzle.
    fn blank_record(&mut self, case: &Case, instance: Instance) -> Result<Record, Error> {
        let givens = case.puzzle.givens();
        let share_filled = givens.filled().count() as f64 / givens.values().len() as f64;
        Ok(Record {
            index: instance.index,
            shuffle: instance.shuffle,
            trial: instance.trial,
            set: case.set.clone(),
            puzzle: case.name.clone(),
            side: case.puzzle.rules().side(),
            fill: case.fill.or(Some((1000.0 * share_filled).round() / 10.0)),
            imported: case.fill.is_none(),
            grade: self.grade(case, instance.index)?,
            ..Record::default()
        })
    }

    fn grade(&mut self, case: &Case, index: u64) -> Result<Option<Grade>, Error> {
        if self.grade.is_none_or(|(last, _)| last != index) {
            let meter = &mut Meter::start(&self.budget.with_limits(None, None));
            self.grade = Some((index, label(&case.puzzle, meter)?));
        }
        Ok(self.grade.and_then(|(_, grade)| grade))
    }

    fn probe_each(&mut self, puzzle: &Puzzle, blank: &Record) -> Result<Vec<Attempt<'a>>, Error> {
        let mut attempts = Vec::new();
        for runner in &mut self.runners {
            let record = Record {
                engine: runner.contender.to_string(),
                full_name: runner.contender.full_name().map(String::from),
                engine_seed: runner.seed(blank.trial),
                ..blank.clone()
            };
            let mut attempt = Attempt::new(self.plan, runner, record);
            let result = runner.probe(puzzle, blank.trial);
            if let Some(probe) = attempt.note(result, self.wording)? {
                attempt.plan_runs(probe, runner, puzzle);
            }
            if attempt.runs_wanted == 0 {
                runner.forget();
            }
            attempts.push(attempt);
        }
        Ok(attempts)
    }

    fn take_turns(
        &mut self,
        puzzle: &Puzzle,
        instance: Instance,
        attempts: &mut [Attempt],
    ) -> Result<(), Error> {
        let rounds = attempts
            .iter()
            .map(|attempt| attempt.runs_wanted)
            .max()
            .unwrap_or(0);
        for round in 0..rounds {
            for turn in 0..attempts.len() {
                let position = (turn + round as usize + instance.index as usize) % attempts.len();
                let attempt = &mut attempts[position];
                let is_due = round < attempt.runs_wanted && attempt.record.status.is_finished();
                if is_due && !self.budget.is_interrupted() {
                    let mut run = || {
                        self.runners[position].run(puzzle, instance.trial, Pass::Timed { round })
                    };
                    let result = if attempt.is_rehearsed {
                        run().and_then(|_| run())
                    } else {
                        run()
                    };
                    let stats = attempt.note(result, self.wording)?;
                    attempt.runs.extend(stats);
                }
            }
        }
        Ok(())
    }
}
