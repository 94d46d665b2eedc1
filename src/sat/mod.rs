//! Back ends that solve a formula. Knows no Sudoku.

pub mod dpll;
mod external;
mod oracle;
mod program;
mod proof;
mod proof_monitor;
#[cfg(test)]
mod tests;
mod varisat;

use std::fmt;
use std::str::FromStr;

use self::external::External;
pub use self::oracle::Oracle;
pub use self::program::{Arguments, Program};
pub use self::proof::refute;
use self::varisat::Varisat;
pub use self::varisat::learned_clauses;
use crate::cnf::{Formula, Lit, Model};
use crate::error::Error;
use crate::names::{NameError, look_up, nearest, serde_as_text};
use crate::search::Meter;

/// The SAT solver behind the `sat` engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// varisat, a clause-learning solver.
    #[default]
    Varisat,
    /// Backtracking on clauses, without learning.
    Dpll,
    /// An outside program.
    External(Program),
}

/// A solver with a formula loaded. After an error it must be dropped.
pub(crate) trait Session {
    /// A model, or `None` if the formula is unsatisfiable.
    fn solve(&mut self, meter: &mut Meter) -> Result<Option<Model>, Error>;

    /// Adds a clause between calls to `solve`. The session must have been loaded as incremental.
    fn add_clause(&mut self, clause: &[Lit]);
}

impl Backend {
    pub(crate) fn load(
        &self,
        arguments: &Arguments,
        formula: Formula,
        is_incremental: bool,
        meter: &Meter,
    ) -> Result<Box<dyn Session>, Error> {
        Ok(match self {
            Self::Varisat => Box::new(Varisat::load(&formula, is_incremental, meter)?),
            Self::Dpll => Box::new(dpll::Dpll(formula)),
            Self::External(program) => Box::new(External::load(program, arguments, formula, meter)?),
        })
    }
}

impl FromStr for Backend {
    type Err = NameError;

    /// Any word but a known name is a program. If there is no such program, and the word is close to a
    /// known name, the error comes here instead of when it is run.
    fn from_str(name: &str) -> Result<Self, NameError> {
        let known: Vec<Self> =
            [Self::Varisat, Self::Dpll].into_iter().chain(Program::known().map(Self::External)).collect();
        let names: Vec<String> = known.iter().map(Self::to_string).collect();
        look_up("back end", name, &known).or_else(|error| {
            let is_program =
                !name.is_empty() && (Program::is_named_by(name) || nearest(name, &names).is_none());
            if is_program { Ok(Self::External(Program::new(name))) } else { Err(error) }
        })
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Varisat => "varisat",
            Self::Dpll => "dpll",
            Self::External(program) => &program.name,
        })
    }
}

serde_as_text!(Backend);
