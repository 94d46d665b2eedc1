//! The smallest formula on which an outside SAT solver fails, and what it shows.
//!
//! The failure is first repeated, and then handed to `sat/shrink.rs`. A slow solver on a large
//! formula gets few trials. So if half the time is not enough, the small built-in formulas are tried,
//! and one on which the solver fails in the same way is shrunk instead.
//!
//! A time-out needs more care, as each trial that hangs costs its whole limit. So those trials get
//! only a few times what the solver needs to start, and the result is run once more with a long
//! limit. A solver that finishes then was only slow. One that does not, though the formula is so
//! small that trying every assignment would take no time, loops for ever.
//!
//! A solver may also be slow to start, as one in Java is. So if none of its runs has ended, it is
//! first timed on the formula `1 0`, under a limit that is far longer than any start.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::ladder::ladder;
use super::question::Question;
use super::referee::right_answer;
use super::trial::{Behaviour, Fault, Oddity, easiest_formula, time_to_start};
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Meter};
use crate::base::wording::{duration, plural};
use crate::sat::ConfiguredBackend;
use crate::sat::cnf::{ClauseSink, Formula, Lit};
use crate::sat::shrink::{Shrunk, Trial, shrink};
use crate::solve::formula::Outcome;

/// A trial may take this many times as long as a run that is known to end.
const SLACK: u32 = 4;
const SHORTEST_TRIAL: Duration = Duration::from_millis(100);
/// The least limit for the last run of a solver that seems to hang.
const LONG_TRIAL: Duration = Duration::from_secs(2);
/// Any solver can try all 4,096 assignments of so many variables within [`LONG_TRIAL`].
const FEW_VARIABLES: usize = 12;

/// A formula that shows a fault of a SAT solver's. It displays as advice for the solver's author.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The kind of fault.
    pub fault: Fault,
    /// The name of the formula or the puzzle that it was shrunk from.
    pub case: String,
    /// How many clauses that had.
    pub original_clauses: usize,
    /// The smallest formula that was seen to show the fault.
    pub formula: Formula,
    /// How far the shrinking went.
    pub extent: Extent,
    /// What the solver does with the formula, and what is right, in sentences.
    pub remarks: Vec<String>,
}

/// How far a [`Counterexample`] was shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Extent {
    /// Deleting any one clause or literal makes the fault vanish, or leaves something empty.
    Minimal,
    /// The budget ended first.
    OutOfTime,
    /// The fault did not show again when the formula was run once more, so nothing was shrunk.
    NotRepeated,
    /// The solver timed out, but seems only slow. So no small formula shows that.
    OnlySlow,
}

/// What is known of the time that a solver needs to start.
#[derive(Clone, Copy)]
pub enum StartUp {
    Unknown,
    /// Some run has ended in this time.
    Within(Duration),
    /// It does not end even on the easiest formula.
    Endless,
}

/// An outside solver, and the terms on which it is tried.
pub struct Investigation<'a> {
    pub backend: &'a ConfiguredBackend,
    /// The limit and the clock of the run that failed.
    pub run_budget: Budget,
    /// For all the shrinking, by the wall clock.
    pub shrink_budget: Budget,
    pub start_up: StartUp,
    /// Whether the solver was also asked for a second model.
    pub asks_twice: bool,
}

impl Investigation<'_> {
    pub fn counterexample(
        &self,
        fault: Fault,
        case: &str,
        question: Question,
    ) -> Result<Counterexample, Error> {
        let mut found = Counterexample {
            fault,
            case: case.into(),
            original_clauses: question.formula.len(),
            formula: question.formula.clone(),
            extent: Extent::NotRepeated,
            remarks: Vec::new(),
        };
        let mut limit = self.full_limit();
        if fault == Fault::TimeOut {
            let Some(start_up) = self.start_up()? else {
                return Ok(self.never_ends(found));
            };
            if start_up > limit {
                return Ok(self.only_slow(found, "Even on the formula \"1 0\"", start_up));
            }
            // This leaves the solver time to start, and to solve a small formula.
            limit = (start_up * SLACK)
                .max(SHORTEST_TRIAL)
                .min(limit.max(start_up * 2));
        }
        let (formula, behaviour, time) = self.repeat(question, limit)?;
        found.original_clauses = formula.len();
        found.formula = formula;
        if behaviour.fault() != Some(fault) {
            // Times vary, so a run that comes near the limit may well have passed it before.
            if fault == Fault::TimeOut && time > self.full_limit() / 2 {
                return Ok(self.only_slow(found, "Given the formula again,", time));
            }
            return Ok(found);
        }

        let trial_limit = (time * SLACK).max(SHORTEST_TRIAL).min(limit);
        let mut trials = Trials {
            investigation: self,
            limit: trial_limit,
            failure: behaviour,
            stand_in: None,
        };
        let shrunk = trials.shrink(found.formula.clone())?;
        if let Some(name) = &trials.stand_in {
            found.remarks.push(format!(
                "It was shrunk from the built-in formula \"{name}\", on which the solver fails in the same way, as the original was too slow to shrink."
            ));
        }
        found.extent = match shrunk.is_minimal {
            true => Extent::Minimal,
            false => Extent::OutOfTime,
        };
        if fault == Fault::TimeOut {
            self.judge_time_out(&mut found, shrunk.formula, trial_limit)?;
        } else {
            found
                .remarks
                .push(what_it_did(&trials.failure, &shrunk.formula));
            found.formula = shrunk.formula;
        }
        if found.extent != Extent::OnlySlow && !self.run_budget.is_interrupted() {
            let right = right_answer(&found.formula, &self.run_budget)?;
            found.remarks.extend(what_is_right(right, &found.formula));
        }
        Ok(found)
    }

    fn run(&self, formula: &Formula, limit: Duration) -> Result<(Behaviour, Duration), Error> {
        let budget = self.run_budget.with_limits(Some(limit), None);
        Behaviour::of(self.backend, formula, &budget)
    }

    fn full_limit(&self) -> Duration {
        self.run_budget.timeout.unwrap_or(LONG_TRIAL)
    }

    /// The time that the solver needs to start, or `None` if it does not end on the easiest formula.
    fn start_up(&self) -> Result<Option<Duration>, Error> {
        Ok(match self.start_up {
            StartUp::Within(time) => Some(time),
            StartUp::Endless => None,
            StartUp::Unknown => {
                match self.run(&easiest_formula(), time_to_start(self.full_limit()))? {
                    (Behaviour::TimeOut, _) => None,
                    (_, time) => Some(time),
                }
            }
        })
    }

    fn never_ends(&self, found: Counterexample) -> Counterexample {
        let limit = duration(time_to_start(self.full_limit()).as_secs_f64());
        Counterexample {
            formula: easiest_formula(),
            extent: Extent::Minimal,
            remarks: vec![format!(
                "Even on this it has not ended after {limit}. So unless it needs longer than that to start, it loops for ever, or waits for something."
            )],
            ..found
        }
    }

    fn only_slow(&self, found: Counterexample, occasion: &str, time: Duration) -> Counterexample {
        Counterexample {
            extent: Extent::OnlySlow,
            remarks: vec![format!(
                "{occasion} it needs {} to end, and the limit is {}. Give it a longer one.",
                duration(time.as_secs_f64()),
                duration(self.full_limit().as_secs_f64()),
            )],
            ..found
        }
    }

    /// Puts the question as the comparison did. Returns the last formula that the solver got, what
    /// it did with that, and how long it took.
    fn repeat(
        &self,
        question: Question,
        limit: Duration,
    ) -> Result<(Formula, Behaviour, Duration), Error> {
        let mut formula = question.formula.clone();
        let (mut behaviour, mut time) = self.run(&formula, limit)?;
        if let Behaviour::Solves(model) = &behaviour
            && self.asks_twice
            && !question.shown.is_empty()
        {
            formula.add_clause(&question.blocking_clause(model));
            (behaviour, time) = self.run(&formula, limit)?;
        }
        // A run that is cut off has used little CPU time if it slept, but it needs the whole limit.
        if behaviour.fault() == Some(Fault::TimeOut) {
            time = limit;
        }
        Ok((formula, behaviour, time))
    }

    /// Gives the solver a long time for the shrunk formula, to tell a loop from a slow search.
    fn judge_time_out(
        &self,
        found: &mut Counterexample,
        shrunk: Formula,
        trial_limit: Duration,
    ) -> Result<(), Error> {
        let long_limit = LONG_TRIAL.max(trial_limit * SLACK);
        let (behaviour, time) = self.run(&shrunk, long_limit)?;
        let limit = duration(long_limit.as_secs_f64());
        if behaviour.fault() != Some(Fault::TimeOut) {
            found.extent = Extent::OnlySlow;
            found.remarks = vec![format!(
                "No loop was found: the smallest part that kept it busy for {} has {}, and it ends on that after {}.",
                duration(trial_limit.as_secs_f64()),
                size(&shrunk),
                duration(time.as_secs_f64()),
            )];
            return Ok(());
        }
        found.remarks.push(if shrunk.var_count() <= FEW_VARIABLES {
            format!(
                "It has not ended after {limit}, which is time enough to try every assignment. So it is not just slow: it loops for ever, or waits for something."
            )
        } else {
            format!(
                "It has not ended after {limit}. But the variables go up to {}, so that does not show a loop: it may only be slow.",
                shrunk.var_count()
            )
        });
        found.formula = shrunk;
        Ok(())
    }
}

/// The runs by which one failure is shrunk.
struct Trials<'a> {
    investigation: &'a Investigation<'a>,
    /// The limit on each.
    limit: Duration,
    /// What the solver did on the smallest formula so far.
    failure: Behaviour,
    /// The name of the built-in formula that has taken the original's place, if one has.
    stand_in: Option<String>,
}

impl Trials<'_> {
    fn shrink(&mut self, formula: Formula) -> Result<Shrunk, Error> {
        let budget = &self.investigation.shrink_budget;
        let whole = Meter::start(budget);
        let half_the_time = budget.timeout.map(|time| time / 2);
        let first_half = Meter::start(&budget.with_limits(half_the_time, None));
        let shrunk = shrink(formula, &mut |candidate| self.run(candidate, &first_half))?;
        if shrunk.is_minimal {
            return Ok(shrunk);
        }
        let formula = match self.find_stand_in(shrunk.formula.len(), &whole) {
            Ok(stand_in) => stand_in.unwrap_or(shrunk.formula),
            Err(error) if matches!(error.kind(), ErrorKind::GaveUp(_)) => return Ok(shrunk),
            Err(error) => return Err(error),
        };
        shrink(formula, &mut |candidate| self.run(candidate, &whole))
    }

    /// The first plain built-in formula, of fewer than so many clauses, that fails in the same way.
    fn find_stand_in(&mut self, clauses: usize, meter: &Meter) -> Result<Option<Formula>, Error> {
        for (name, cnf) in ladder()? {
            let formula = cnf.formula();
            let is_better = formula.len() < clauses && Oddity::of(formula) == Oddity::None;
            if is_better && self.run(formula, meter)? == Trial::FailsAlike {
                self.stand_in = Some(name);
                return Ok(Some(formula.clone()));
            }
        }
        Ok(None)
    }

    /// Gives up if the meter's time has run out.
    fn run(&mut self, candidate: &Formula, meter: &Meter) -> Result<Trial, Error> {
        meter.alarm().check()?;
        let (behaviour, _) = self.investigation.run(candidate, self.limit)?;
        if behaviour.is_like(&self.failure) {
            self.failure = behaviour;
            Ok(Trial::FailsAlike)
        } else if behaviour.fault().is_some() {
            Ok(Trial::FailsOtherwise)
        } else {
            Ok(Trial::Passes)
        }
    }
}

fn what_it_did(behaviour: &Behaviour, formula: &Formula) -> String {
    match behaviour {
        Behaviour::WrongModel {
            model,
            position,
            said,
        } => {
            let clause = formula.clause(*position);
            let mut text = format!(
                "{said}\nIt gives {}, which makes the clause {} false.",
                model_of(formula, model.lits().collect()),
                as_dimacs(clause)
            );
            if clause.iter().any(|&lit| model.value(lit).is_none()) {
                text += " A variable that it leaves out counts as false.";
            }
            text
        }
        Behaviour::Crash(ending) => format!("{ending}."),
        Behaviour::FalseUnsatisfiable { said } => {
            format!("{said}\nThat says that there is no model.")
        }
        Behaviour::Solves(_) | Behaviour::FindsNone | Behaviour::TimeOut => String::new(),
    }
}

fn what_is_right(outcome: Outcome, formula: &Formula) -> Option<String> {
    match outcome {
        Outcome::Satisfiable(lits) => Some(format!(
            "The right answer is satisfiable, as by {}.",
            model_of(formula, lits)
        )),
        Outcome::Unsatisfiable => Some("The right answer is unsatisfiable.".into()),
        Outcome::GaveUp(_) => None,
    }
}

/// Quotes a model, without the variables that are in no clause.
fn model_of(formula: &Formula, mut lits: Vec<Lit>) -> String {
    let vars = formula.vars();
    lits.retain(|lit| vars.binary_search(&lit.var()).is_ok());
    if lits.is_empty() {
        "the empty model".into()
    } else {
        format!("the model {}", as_dimacs(&lits))
    }
}

/// Quotes literals as a line of DIMACS, or only the start of a long one.
fn as_dimacs(lits: &[Lit]) -> String {
    const MOST_SHOWN: usize = 24;
    let shown = lits.iter().take(MOST_SHOWN);
    let mut words: Vec<String> = shown.map(|lit| lit.to_dimacs().to_string()).collect();
    words.push(if lits.len() > MOST_SHOWN { "…" } else { "0" }.into());
    format!("\"{}\"", words.join(" "))
}

fn size(formula: &Formula) -> String {
    format!(
        "{} on {}",
        plural(formula.len(), "clause"),
        plural(formula.vars().len(), "variable")
    )
}

impl Counterexample {
    /// Whether the formula shows the fault, and so is worth keeping.
    pub fn shows_the_fault(&self) -> bool {
        matches!(self.extent, Extent::Minimal | Extent::OutOfTime)
    }

    /// Whether it displays with its formula. One of over 200 clauses is left out.
    pub fn displays_its_formula(&self) -> bool {
        self.shows_the_fault() && self.formula.len() <= 200
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fails = match self.fault {
            Fault::WrongModel => "gives a wrong model",
            Fault::FalseUnsatisfiable => "wrongly says \"unsatisfiable\"",
            Fault::Crash => "crashes or gives no answer",
            Fault::TimeOut => "runs out of time",
        };
        let clauses = plural(self.original_clauses, "clause");
        writeln!(f, "It {fails} on {}, with {clauses}.", self.case)?;
        let size = size(&self.formula);
        match self.extent {
            Extent::Minimal => write!(
                f,
                "The smallest formula found that shows this has {size}. It is minimal: no one clause or literal can go."
            )?,
            Extent::OutOfTime => write!(
                f,
                "The smallest formula found that shows this has {size}. It may not be minimal, as the time for shrinking ran out."
            )?,
            Extent::NotRepeated => write!(
                f,
                "Given the formula again, it did not, so nothing was shrunk. Does it depend on chance, or on memory that it never set?"
            )?,
            Extent::OnlySlow => write!(f, "It seems only slow.")?,
        }
        for remark in &self.remarks {
            write!(f, "\n{remark}")?;
        }
        if self.displays_its_formula() {
            write!(f, "\n\n{}", self.formula.to_string().trim_end())?;
        }
        Ok(())
    }
}
