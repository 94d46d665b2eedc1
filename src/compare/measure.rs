//! Timing several engines on one puzzle, so that none has an unfair advantage.
//!
//! An *engine* is a way to solve puzzles, and one that takes part in a comparison is a *contender*.
//! A *case* is one of the comparison's puzzles or formulas. An *instance* is a case or a shuffled
//! copy of it, together with a *trial*, which is the random seed for the engines. The outcome is a
//! *record* for each contender and instance, with the time and how the run ended.
//!
//! A single run is a poor measurement. The first run is slow because the processor's caches do not
//! yet hold its code and data, counting the work slows some engines down, and the machine's speed
//! drifts. So there are three stages.
//!
//! 1. Each engine makes a *probe* run. It warms the caches, counts work such as guesses, and shows
//!    whether the engine finishes at all. A slow engine's probe may be its only run, and then gives
//!    its time.
//! 2. The *timed runs* follow in rounds, and each round starts with another engine, so that drift
//!    falls on all alike. A very short run is *rehearsed*: an untimed run comes just before it,
//!    so that its time does not depend on what the previous engine left in the caches.
//! 3. An engine's time is the *median* of its timed runs, which is the middle one in sorted order.
//!    Unlike the mean, it is hardly moved by one run that was disturbed.
//!
//! For example, three quick engines run on the first puzzle in this order:
//!
//! ```text
//! probes    A B C
//! round 0   A B C
//! round 1   B C A
//! round 2   C A B
//! ```
//!
//! If A's timed runs take 4, 9 and 5 ms, its record says 5 ms.
//!
//! Everything runs on this thread, and the time to check a solution is not counted. `attempt.rs`
//! decides how many timed runs an engine gets, and `runner.rs` makes one run.

use super::agreement::{Verdict, check_agreement};
use super::attempt::{Attempt, needs_a_referee, settle_claims};
use super::cases::{Instance, Task};
use super::clock::Clock;
use super::contender::Contender;
use super::disturbance::Lookout;
use super::formulas::question::Question;
use super::formulas::referee::right_count;
use super::header::Plan;
use super::problem::Problem;
use super::record::Record;
use super::runner::{Pass, Runner};
use crate::base::error::Error;
use crate::base::search::{Budget, Meter};
use crate::base::wording::Wording;
use crate::puzzle::Puzzle;
use crate::solve::grade::{Grade, label};

/// A test bench: the contenders, and what is remembered from one puzzle to the next.
pub struct Bench<'a> {
    /// The comparison's settings, such as its time limit and its clock.
    plan: &'a Plan,
    /// The limits come from the plan. This is kept so that the caller can interrupt the runs.
    budget: &'a Budget,
    /// How to word an engine's error in its record.
    wording: &'a Wording,
    /// One for each contender. It makes that contender's runs.
    runners: Vec<Runner<'a>>,
    /// It notices when other programs are keeping the machine busy.
    lookout: Lookout,
    /// A case's *grade* is its difficulty. Its shuffled copies share it, so it is found only once.
    last_graded: Option<GradedCase>,
}

struct GradedCase {
    index: u64,
    grade: Option<Grade>,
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
            last_graded: None,
        }
    }

    /// Times every contender on one instance of a case, and returns a record for each, in order.
    ///
    /// It fails if two engines disagree on whether the puzzle has a solution, or on how many.
    pub fn measure(&mut self, task: &Task, instance: Instance) -> Result<Vec<Record>, Error> {
        let problem = &*instance.problem(&task.problem, self.plan.seed);
        let blank = self.blank_record(task, instance)?;
        // An attempt gathers one contender's runs on this puzzle, and fills in its record.
        let mut attempts = self.probe_each(problem, &blank)?;
        self.take_turns(problem, instance, &mut attempts)?;
        for attempt in &mut attempts {
            attempt.take_median();
        }
        // An outside solver's "there is no other" proves nothing. For a puzzle, `solve` has already
        // put it to a built-in solver.
        let by_referee = match problem {
            Problem::Formula(question) if needs_a_referee(&attempts) => self.referee(question)?,
            _ => None,
        };
        settle_claims(&mut attempts, by_referee);

        // Wall-clock time includes waiting while other programs have the processor, and CPU time
        // does not. So a busy machine is noted only for the wall clock.
        let disturbed = self.plan.clock() == Clock::Wall && self.lookout.machine_is_busy();
        let mut records = Vec::new();
        for attempt in attempts {
            let mut record = attempt.record;
            record.disturbed = disturbed;
            // This adds the plan's clock, limit and seed, and the score that follows from the time.
            record.complete(self.plan);
            records.push(record);
        }
        // Storing the puzzle with the first record alone keeps the file of results small.
        if let Problem::Puzzle(puzzle) = problem {
            records[0].grid = serde_json::to_value(puzzle).ok();
        }
        check_agreement(&records)?;
        Ok(records)
    }

    /// What `cdcl` says of a formula, off the clock. Returns `None` if it cannot tell in time.
    fn referee(&self, question: &Question) -> Result<Option<Verdict>, Error> {
        let mode = self.plan.mode;
        let budget = self.budget.with_limits(Some(self.plan.timeout()), None);
        let count = right_count(question, mode.goal().limit(), &budget)?;
        Ok(count.map(|count| Verdict::of_count(count, mode)))
    }

    /// A record that describes the case, and no engine yet.
    fn blank_record(&mut self, task: &Task, instance: Instance) -> Result<Record, Error> {
        let mut record = Record {
            index: instance.index,
            shuffle: instance.shuffle,
            trial: instance.trial,
            set: task.set.clone(),
            puzzle: task.name.clone(),
            imported: task.fill.is_none(),
            ..Record::default()
        };
        match &task.problem {
            Problem::Puzzle(puzzle) => {
                let givens = puzzle.givens();
                let share_filled = givens.filled().count() as f64 / givens.values().len() as f64;
                let percent_filled = (1000.0 * share_filled).round() / 10.0;
                record.side = puzzle.rules().side();
                // Only a puzzle that was generated with a chosen percentage of givens has a `fill`
                // of its own. Any other is called imported, and gets the percentage that was counted.
                record.fill = task.fill.or(Some(percent_filled));
                record.grade = self.grade(puzzle, instance.index)?;
            }
            Problem::Formula(Question { formula, .. }) => {
                record.variables = Some(formula.var_count() as u64);
                record.clauses = Some(formula.len() as u64);
            }
        }
        Ok(record)
    }

    /// Returns the grade of the case with this index, or `None` if it has no solution or would take
    /// long to grade. The engines' limits on time and steps do not apply to grading.
    fn grade(&mut self, puzzle: &Puzzle, index: u64) -> Result<Option<Grade>, Error> {
        if let Some(last) = &self.last_graded
            && last.index == index
        {
            return Ok(last.grade);
        }
        let mut meter = Meter::start(&self.budget.with_limits(None, None));
        let grade = label(puzzle, &mut meter)?;
        self.last_graded = Some(GradedCase { index, grade });
        Ok(grade)
    }

    /// Makes each contender's probe run, and plans its timed runs from that.
    fn probe_each(&mut self, problem: &Problem, blank: &Record) -> Result<Vec<Attempt<'a>>, Error> {
        let mut attempts = Vec::new();
        for runner in &mut self.runners {
            let record = Record {
                engine: runner.contender.to_string(),
                full_name: runner.contender.full_name().map(String::from),
                engine_seed: runner.seed(blank.trial),
                ..blank.clone()
            };
            let mut attempt = Attempt::new(self.plan, runner, record);
            let result = runner.probe(problem, blank.trial);
            // `note` records how the run ended, and returns its time and counts if it has any.
            if let Some(probe) = attempt.note(result, self.wording)? {
                attempt.plan_runs(probe, runner, problem);
            }
            if attempt.runs_wanted == 0 {
                // An engine that learns from puzzle to puzzle has one solver for the probe and one
                // for each round, and all must see the same puzzles. Only the probe's has seen this
                // one, so all are discarded.
                runner.drop_reused_solvers();
            }
            attempts.push(attempt);
        }
        Ok(attempts)
    }

    /// Makes the timed runs. With each round, and each case, the next contender goes first.
    fn take_turns(
        &mut self,
        problem: &Problem,
        instance: Instance,
        attempts: &mut [Attempt],
    ) -> Result<(), Error> {
        let mut rounds = 0;
        for attempt in attempts.iter() {
            rounds = rounds.max(attempt.runs_wanted);
        }
        for round in 0..rounds {
            let first = round as usize + instance.index as usize;
            for turn in 0..attempts.len() {
                let position = (first + turn) % attempts.len();
                let attempt = &mut attempts[position];
                let is_due = round < attempt.runs_wanted && attempt.record.status.is_finished();
                if !is_due || self.budget.is_interrupted() {
                    continue;
                }
                let runner = &mut self.runners[position];
                let pass = Pass::Timed { round };
                let mut result = runner.run(problem, instance.trial, pass);
                if attempt.is_rehearsed && result.is_ok() {
                    // That run was the rehearsal, and this is the one that counts.
                    result = runner.run(problem, instance.trial, pass);
                }
                if let Some(stats) = attempt.note(result, self.wording)? {
                    attempt.runs.push(stats);
                }
            }
        }
        Ok(())
    }
}
