//! The judge of a SAT solver: for each way in which it fails, the smallest formula that shows that.
//!
//! Of the runs that failed in one way, the plainest and smallest is chosen. If that was a puzzle,
//! its formula is written again, just as the solver got it. `formulas/counterexample.rs` does the
//! shrinking.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::cases::Cases;
use super::clock::Clock;
use super::contender::{Contender, Kind};
use super::formulas::counterexample::{Counterexample, Investigation, StartUp};
use super::formulas::question::Question;
use super::formulas::trial::{Fault, Oddity};
use super::header::{Mode, Plan};
use super::problem::Problem;
use super::record::{ASLEEP, FORMULA_NOT_RUN, Record, Status};
use super::results::Results;
use super::runner::for_trial;
use crate::base::error::Error;
use crate::base::search::{Budget, GaveUp, Meter, Scope};
use crate::base::wording::plural;
use crate::solve::engines::SatEngine;

/// How an outside SAT solver fared, on formulas or on puzzles. It displays as advice for its author.
///
/// ```no_run
/// use sudolab::Budget;
/// use sudolab::compare::{Cases, Comparison, Contender, SolverDiagnosis};
///
/// let mine: Contender = "sat:backend=python3,args=dpll.py {input} {output}".parse()?;
/// let mut cases = Cases::default();
/// cases.push_judge_formulas()?;
/// let results = Comparison::new([mine.clone()]).run(&cases)?;
/// if let Some(diagnosis) = SolverDiagnosis::of(&mine, &results, &cases, &Budget::default())? {
///     println!("{diagnosis}");
/// }
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolverDiagnosis {
    /// The contender's name.
    pub engine: String,
    /// On how many formulas and puzzles it took part.
    pub cases: usize,
    /// On how many of those it was wrong, crashed or gave up.
    pub failures: usize,
    /// On how many its word that there is no further model could not be confirmed.
    pub unconfirmed: usize,
    /// On how many of its failures it answered UNKNOWN.
    pub unknown: usize,
    /// How many further formulas it was not given, as it hangs on the easiest.
    pub not_run: usize,
    /// One for each kind of fault that it has.
    pub counterexamples: Vec<Counterexample>,
    #[serde(skip)]
    noun: &'static str,
}

impl SolverDiagnosis {
    /// How long each counterexample is shrunk for, unless a budget says otherwise.
    pub const DEFAULT_LIMIT: Duration = Duration::from_secs(10);

    /// Judges a contender by running it again on smaller and smaller formulas. The cases must be
    /// those that gave the results. The budget's time limit is for shrinking each counterexample.
    /// An interrupt ends the shrinking, and keeps what has been found.
    ///
    /// Returns `None` unless the contender is an outside SAT solver that took part. A solver that is
    /// known by name, such as CaDiCaL, is judged only if it was wrong or crashed.
    pub fn of(
        contender: &Contender,
        results: &Results,
        cases: &Cases,
        budget: &Budget,
    ) -> Result<Option<Self>, Error> {
        let Kind::BuiltIn(engine) = &contender.kind else {
            return Ok(None);
        };
        let Some(program) = contender.outside_solver() else {
            return Ok(None);
        };
        let plan = &results.header().options;
        let mut survey = Survey::of(&contender.to_string(), results, cases);
        if program.is_known() {
            survey.plainest.remove(&Fault::TimeOut);
        }
        if survey.taken.is_empty() || (program.is_known() && survey.plainest.is_empty()) {
            return Ok(None);
        }
        let mut counterexamples = Vec::new();
        for (&fault, (_, record)) in &survey.plainest {
            let engine = for_trial(engine, record.trial);
            if let Some(sat) = engine.method_as::<SatEngine>()
                && let Some(task) = cases.task(record.index as usize)
            {
                let problem = record.instance().problem(&task.problem, plan.seed);
                let investigation = investigation(sat, record, &survey, plan, budget);
                let found = question_for(sat, &problem, plan, budget)
                    .and_then(|question| investigation.counterexample(fault, &task.name, question));
                match found {
                    Ok(counterexample) => counterexamples.push(counterexample),
                    Err(_) if budget.is_interrupted() => break,
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(Some(Self {
            engine: contender.to_string(),
            cases: survey.taken.len(),
            failures: survey.failed.len(),
            unconfirmed: survey.unconfirmed.len(),
            unknown: survey.unknown.len(),
            not_run: survey.not_run.difference(&survey.taken).count(),
            counterexamples,
            noun: results.header().inputs.noun(),
        }))
    }
}

/// What one contender's records show. Its sets hold cases by their index, so that a case's shuffles
/// and seeds count once.
#[derive(Default)]
struct Survey {
    taken: HashSet<u64>,
    failed: HashSet<u64>,
    unconfirmed: HashSet<u64>,
    unknown: HashSet<u64>,
    not_run: HashSet<u64>,
    /// For each kind of fault, the run that is best to start from.
    plainest: BTreeMap<Fault, (Rank, Record)>,
    /// Its least times for a finished run, on the comparison's clock and on the wall's.
    quickest: Option<Duration>,
    quickest_on_the_wall: Option<Duration>,
}

/// The lower, the better a case is to start from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    oddity: Oddity,
    is_puzzle: bool,
    /// A formula's clauses, or a puzzle's blanks.
    size: usize,
}

impl Survey {
    fn of(engine: &str, results: &Results, cases: &Cases) -> Self {
        let mut survey = Self::default();
        for record in results.records() {
            if record.engine != engine || record.status == Status::Unsupported {
                continue;
            }
            if record.note.as_deref() == Some(FORMULA_NOT_RUN) {
                survey.not_run.insert(record.index);
                continue;
            }
            survey.taken.insert(record.index);
            if record.is_unconfirmed() {
                survey.unconfirmed.insert(record.index);
            }
            if record.status.is_finished() {
                keep_least(&mut survey.quickest, record.seconds);
                let on_the_wall = record.wall_seconds.or(record.seconds);
                keep_least(&mut survey.quickest_on_the_wall, on_the_wall);
                continue;
            }
            survey.failed.insert(record.index);
            if record.gave_up() == Some(GaveUp::Stuck) {
                survey.unknown.insert(record.index);
            }
            if let Some(fault) = fault_in(&record)
                && let Some(task) = cases.task(record.index as usize)
            {
                let rank = Rank::of(&task.problem);
                let so_far = survey.plainest.get(&fault);
                if so_far.is_none_or(|(lowest, _)| rank < *lowest) {
                    survey.plainest.insert(fault, (rank, record));
                }
            }
        }
        survey
    }
}

fn keep_least(least: &mut Option<Duration>, seconds: Option<f64>) {
    if let Some(Ok(time)) = seconds.map(Duration::try_from_secs_f64) {
        *least = Some(least.map_or(time, |so_far| so_far.min(time)));
    }
}

impl Rank {
    fn of(problem: &Problem) -> Self {
        match problem {
            Problem::Puzzle(puzzle) => Self {
                oddity: Oddity::None,
                is_puzzle: true,
                size: puzzle.givens().blanks().count(),
            },
            Problem::Formula(Question { formula, .. }) => Self {
                oddity: Oddity::of(formula),
                is_puzzle: false,
                size: formula.len(),
            },
        }
    }
}

/// The solver's fault in a run that did not finish. There is none if it said that it does not know,
/// or if the blame is on a formula of the user's own.
fn fault_in(record: &Record) -> Option<Fault> {
    match record.status {
        Status::Wrong => record.fault,
        Status::Crashed => Some(Fault::Crash),
        _ => (record.gave_up() == Some(GaveUp::Time)).then_some(Fault::TimeOut),
    }
}

/// The formula that the solver was given for a problem.
fn question_for(
    sat: &SatEngine,
    problem: &Problem,
    plan: &Plan,
    budget: &Budget,
) -> Result<Question, Error> {
    let puzzle = match problem {
        Problem::Formula(question) => return Ok(question.clone()),
        Problem::Puzzle(puzzle) => puzzle,
    };
    let budget = budget.with_limits(None, None).max_clauses(plan.max_clauses);
    let meter = Meter::start(&budget);
    let (formula, shown) = sat.formula(&budget)?.as_written(puzzle, meter.alarm())?;
    Ok(Question {
        formula,
        shown,
        has_free_variable: false,
    })
}

fn investigation<'a>(
    sat: &'a SatEngine,
    record: &Record,
    survey: &Survey,
    plan: &Plan,
    budget: &Budget,
) -> Investigation<'a> {
    let run_budget = budget.with_limits(Some(plan.timeout()), None);
    // A sleeping solver uses no CPU time, and the wall clock ends its trials much sooner.
    let is_by_the_wall = plan.clock() == Clock::Wall || record.note.as_deref() == Some(ASLEEP);
    let (run_budget, quickest_run) = if is_by_the_wall {
        (run_budget, survey.quickest_on_the_wall)
    } else {
        (run_budget.on_cpu_time(Scope::Thread), survey.quickest)
    };
    let start_up = match quickest_run {
        Some(time) => StartUp::Within(time),
        None if survey.not_run.is_empty() => StartUp::Unknown,
        None => StartUp::Endless,
    };
    let shrink_time = budget.timeout.unwrap_or(SolverDiagnosis::DEFAULT_LIMIT);
    Investigation {
        backend: sat.backend(),
        run_budget,
        shrink_budget: budget.with_limits(Some(shrink_time), None),
        start_up,
        asks_twice: plan.mode == Mode::Unique,
    }
}

impl SolverDiagnosis {
    /// Its first sentence, which counts the failures.
    fn headline(&self) -> String {
        let Self { engine, noun, .. } = self;
        let all = match self.cases {
            1 => format!("the one {noun}"),
            cases => format!("all {cases} {noun}s"),
        };
        match (self.failures, self.unconfirmed) {
            (0, 0) => format!("{engine} is right and in time on {all}."),
            (0, unconfirmed) if unconfirmed == self.cases => {
                format!("{engine} is in time on {all}, but what it says could not be confirmed.")
            }
            (0, unconfirmed) => format!(
                "{engine} is in time on {all}, but on {unconfirmed} its answer could not be confirmed."
            ),
            (failures, _) => format!(
                "{engine} fails on {failures} of {}.",
                plural(self.cases, noun)
            ),
        }
    }
}

impl fmt::Display for SolverDiagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        if self.unknown > 0 {
            write!(f, " It answered UNKNOWN on {}.", self.unknown)?;
        }
        if self.not_run > 0 {
            write!(
                f,
                " It hangs even on one clause, so it was not given {} more.",
                self.not_run
            )?;
        }
        for counterexample in &self.counterexamples {
            write!(f, "\n\n{counterexample}")?;
        }
        Ok(())
    }
}
