//! One run of an outside SAT solver on a formula, and what was wrong with it, if anything.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, GaveUp, Meter};
use crate::sat::cnf::{Formula, Lit, Model, Var};
use crate::sat::{Calls, ConfiguredBackend};
use crate::solve::formula::{Outcome, Solver};

/// The least time that a built-in solver gets to test an outside solver's "unsatisfiable".
pub const REFEREES_TIME: Duration = Duration::from_secs(1);

/// A way in which a SAT solver can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::Display)]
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
    /// It gave this model, which breaks the clause at this position.
    WrongModel(Model, usize),
    FalseUnsatisfiable,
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
        let found = backend
            .load_unchecked(formula.clone().into(), Calls::One, &meter)
            .and_then(|mut solver| solver.solve(&[], &mut meter));
        let time = stopwatch.elapsed();
        let behaviour = match found {
            Ok(Some(model)) => match formula.first_broken(&model) {
                Some(position) => Self::WrongModel(model, position),
                None => Self::Solves(model),
            },
            Ok(None) => match right_answer(formula, budget)? {
                Outcome::Satisfiable(_) => Self::FalseUnsatisfiable,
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
            Self::WrongModel(..) => Some(Fault::WrongModel),
            Self::FalseUnsatisfiable => Some(Fault::FalseUnsatisfiable),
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

/// What `cdcl` makes of a formula.
pub fn right_answer(formula: &Formula, budget: &Budget) -> Result<Outcome, Error> {
    let time = budget.timeout.unwrap_or_default().max(REFEREES_TIME);
    let referee = Solver::default().budget(budget.with_limits(Some(time), None));
    Ok(referee.solve(&formula.clone().into())?.outcome)
}
