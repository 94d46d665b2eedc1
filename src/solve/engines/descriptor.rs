//! What an engine is made of: a [`Descriptor`] with the facts about it, and a [`Method`] that
//! searches.

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::formula_file::FormulaFile;
use crate::base::error::Stop;
use crate::base::keys::{Assignment, KeyValue, Keyed, unknown_key};
use crate::base::names::NameError;
use crate::base::search::Meter;
use crate::puzzle::Puzzle;
use crate::solve::search::Search;

/// The facts about an engine that hold whatever its keys are set to.
pub struct Descriptor {
    pub name: &'static str,
    /// If the name is short for another engine with some key set, this is the long form.
    pub short_for: Option<&'static str>,
    /// One line, for `--help`.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub summary: &'static str,
    /// Its side in a comparison.
    pub approach: Approach,
    /// What a limit on steps counts, as in "a guess". This is `None` if it depends on the
    /// engine or the back end that does the work.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub step: Option<&'static str>,
    pub solutions: Solutions,
    pub trace: Traceable,
    /// Whether it begins every classic puzzle with `fast`, so that a batch may use that engine's
    /// kernel for many puzzles at once.
    pub starts_with_fast: bool,
    /// The names, with any keys, that have a button for racing in the lab.
    #[cfg_attr(not(any(feature = "cli", feature = "web")), allow(dead_code))]
    pub race_buttons: &'static [&'static str],
    /// Makes the engine, with every key at its default.
    pub default: fn() -> Arc<dyn Method>,
}

impl Descriptor {
    /// The name under which the engine is printed: `sat`, for `cdcl`.
    pub fn printed_name(&self) -> &'static str {
        let long_form = self.short_for.and_then(|long| long.split_once(':'));
        long_form.map_or(self.name, |(name, _keys)| name)
    }

    pub fn can_count(&self) -> bool {
        self.solutions != Solutions::OnlyOne
    }

    pub fn can_be_traced(&self) -> bool {
        self.trace != Traceable::No
    }
}

/// How an engine goes about a puzzle. A report sets the first two against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Approach {
    /// It hands a formula to a SAT solver.
    #[strum(to_string = "SAT")]
    Sat,
    /// It searches the grid itself, and takes back its wrong guesses.
    Backtracking,
    /// It does something else, or has not said what it does.
    Neither,
    /// It picks one of the two for each puzzle, and so speaks for neither.
    Both,
}

/// Which of a puzzle's solutions an engine finds, if its budget is enough.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Solutions {
    /// It finds them all, in an order of its own.
    All,
    /// It finds them all, and the first is the smallest when read row by row.
    AllInOrder,
    /// It finds them all, unless it gets stuck first.
    AllUnlessStuck,
    /// It cannot look for a second, and so cannot count.
    OnlyOne,
}

/// What a trace of an engine can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Traceable {
    No,
    /// It shows every step. The sentence tells a reader what to look for in them.
    EveryStep(&'static str),
    /// It shows only the clauses that the engine learns.
    LearnedClauses,
}

/// An engine's way of searching. The type that implements this holds the values of its keys.
pub trait Method: Configurable + Send + Sync + RefUnwindSafe {
    fn descriptor(&self) -> &'static Descriptor;

    /// Hands each solution to the search's tally. Returning `Ok` means that there are no more.
    fn search(&self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop>;

    /// Why it cannot take a puzzle, in words that follow its name. Returns `None` if it can.
    fn refusal(&self, _puzzle: &Puzzle) -> Option<String> {
        None
    }

    /// The program that it runs, if any. A program's "no further solution" gets a second opinion.
    fn program(&self) -> Option<OutsideProgram<'_>> {
        None
    }

    /// The user's own formula, if it has one. That is not trusted either.
    fn formula_file(&self) -> Option<&FormulaFile> {
        None
    }

    /// Whether counters, or a time limit, may cost it time on this puzzle.
    fn is_slowed_by_counting(&self, _puzzle: &Puzzle) -> bool {
        false
    }

    /// Whether what it does on one puzzle depends on those before.
    fn has_memory(&self) -> bool {
        false
    }
}

/// A program that an engine runs.
pub struct OutsideProgram<'a> {
    /// The name that the user gave it.
    pub name: &'a str,
    pub executable: &'a str,
    /// The arguments that the user gave it, which may name files.
    pub arguments: &'a [String],
}

/// Reading and changing an engine's keys. A [`Method`] with a table of keys gets this for free.
pub trait Configurable: Any {
    fn keys(&self) -> Vec<KeyValue>;

    /// A copy with these keys changed.
    fn with_keys(&self, assignments: &[Assignment]) -> Result<Arc<dyn Method>, NameError>;

    /// Whether `other` is the same engine with the same keys.
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Method + Keyed + PartialEq> Configurable for T {
    fn keys(&self) -> Vec<KeyValue> {
        self.key_values()
    }

    fn with_keys(&self, assignments: &[Assignment]) -> Result<Arc<dyn Method>, NameError> {
        let mut changed = self.clone();
        for &assignment in assignments {
            match changed.field(assignment.key) {
                Some(field) => field.read(assignment)?,
                None => {
                    let engine = self.descriptor().name;
                    return Err(unknown_key(engine, assignment.key, &self.keys()));
                }
            }
        }
        Ok(Arc::new(changed))
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}
