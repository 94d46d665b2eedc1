//! One run of an outside SAT solver on a formula, and what was wrong with it, if anything.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use super::referee::right_answer;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, GaveUp, Meter};
use crate::sat::cnf::{Formula, Lit, Model, Var};
use crate::sat::{ConfiguredBackend, IncrementalSolver, WrongAnswer};
use crate::solve::formula::Outcome;

/// The formula `1 0`. A solver's time on it is the time that it needs to start.
pub fn easiest_formula() -> Formula {
    Formula::from_iter([[Var::from_index(0).lit(true)]])
}

/// The longest that a solver is given to start, in a comparison with this limit. Even a Java
/// program on a busy machine needs less.
pub fn time_to_start(limit: Duration) -> Duration {
    (limit * 2).max(Duration::from_secs(10))
}

/// A way in which a SAT solver can fail.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Fault {
    /// Its model makes a clause false.
    WrongModel,
    /// It calls a satisfiable formula unsatisfiable.
    FalseUnsatisfiable,
    /// It ends without an answer that can be read.
    Crash,
    /// It does not end within the limit.
    TimeOut,
}

impl Fault {
    pub(in crate::compare) fn of(answer: WrongAnswer) -> Self {
        match answer {
            WrongAnswer::Model { .. } => Self::WrongModel,
            WrongAnswer::Unsatisfiable => Self::FalseUnsatisfiable,
        }
    }
}

/// A failure on an odd formula may say nothing of the bug that the plain ones show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Oddity {
    None,
    /// Some clause has a variable twice.
    Repeat,
    /// It has no clause, or an empty one.
    Emptiness,
}

impl Oddity {
    pub fn of(formula: &Formula) -> Self {
        let has_repeat = |clause: &[Lit]| {
            let vars: HashSet<Var> = clause.iter().map(|lit| lit.var()).collect();
            vars.len() < clause.len()
        };
        if formula.is_empty() || formula.clauses().any(<[Lit]>::is_empty) {
            Self::Emptiness
        } else if formula.clauses().any(has_repeat) {
            Self::Repeat
        } else {
            Self::None
        }
    }
}

/// What a solver did with a formula.
#[derive(Clone)]
pub enum Behaviour {
    /// It gave a true model.
    Solves(Model),
    /// It gave no model, and was not shown to be wrong.
    FindsNone,
    /// It gave this model, which breaks the clause at this position. `said` quotes its output.
    WrongModel {
        model: Model,
        position: usize,
        said: String,
    },
    FalseUnsatisfiable {
        said: String,
    },
    /// The text says how it ended.
    Crash(String),
    TimeOut,
}

impl Behaviour {
    /// Runs the solver within the budget. Also returns how long it took, on the budget's clock.
    pub fn of(
        backend: &ConfiguredBackend,
        formula: &Formula,
        budget: &Budget,
    ) -> Result<(Self, Duration), Error> {
        let mut meter = Meter::start(budget);
        let stopwatch = meter.stopwatch();
        let mut said = String::new();
        let found = backend
            .load_outside(formula.clone(), &meter)
            .and_then(|mut solver| {
                let found = solver.solve(&[], &mut meter);
                said = solver.last_words;
                found
            });
        let time = stopwatch.elapsed();
        let behaviour = match found {
            Ok(Some(model)) => match formula.first_broken(&model) {
                Some(position) => Self::WrongModel {
                    model,
                    position,
                    said,
                },
                None => Self::Solves(model),
            },
            Ok(None) => match right_answer(formula, budget)? {
                Outcome::Satisfiable(_) => Self::FalseUnsatisfiable { said },
                _ => Self::FindsNone,
            },
            Err(error) => match error.kind() {
                ErrorKind::Crashed => Self::Crash(error.to_string()),
                ErrorKind::GaveUp(GaveUp::Time) => Self::TimeOut,
                ErrorKind::GaveUp(GaveUp::Stuck) => Self::FindsNone,
                _ => return Err(error),
            },
        };
        Ok((behaviour, time))
    }

    pub fn fault(&self) -> Option<Fault> {
        match self {
            Self::Solves(_) | Self::FindsNone => None,
            Self::WrongModel { .. } => Some(Fault::WrongModel),
            Self::FalseUnsatisfiable { .. } => Some(Fault::FalseUnsatisfiable),
            Self::Crash(_) => Some(Fault::Crash),
            Self::TimeOut => Some(Fault::TimeOut),
        }
    }

    /// Whether the two look like the work of one bug.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Crash(ours), Self::Crash(theirs)) => signature(ours) == signature(theirs),
            _ => self.fault() == other.fault(),
        }
    }
}

/// The words by which a crash is recognised. Numbers change with the formula, as in "KeyError: 17",
/// so of those only the exit status counts.
fn signature(ending: &str) -> BTreeSet<&str> {
    let mut words = BTreeSet::new();
    let mut previous = "";
    for word in ending.split(|character: char| !character.is_alphanumeric()) {
        if word.is_empty() {
            continue;
        }
        if previous == "status" || !word.contains(char::is_numeric) {
            words.insert(word);
        }
        previous = word;
    }
    words
}
