//! Back ends that solve a formula. Knows no Sudoku.

pub mod dpll;
mod external;
mod oracle;
mod proof;
mod proof_monitor;
#[cfg(test)]
mod tests;
mod varisat;

use std::fmt;
use std::str::FromStr;

use self::external::External;
pub use self::external::Program;
pub use self::oracle::Oracle;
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
        formula: Formula,
        is_incremental: bool,
        meter: &Meter,
    ) -> Result<Box<dyn Session>, Error> {
        Ok(match self {
            Self::Varisat => Box::new(Varisat::load(&formula, is_incremental, meter)?),
            Self::Dpll => Box::new(dpll::Dpll(formula)),
            Self::External(program) => Box::new(External::load(program, formula, meter)?),
        })
    }
}

impl FromStr for Backend {
    type Err = NameError;

    /// A word that is neither a known name nor close to one is taken for a program.
    fn from_str(name: &str) -> Result<Self, NameError> {
        let known: Vec<Self> =
            [Self::Varisat, Self::Dpll].into_iter().chain(Program::known().map(Self::External)).collect();
        let names: Vec<String> = known.iter().map(Self::to_string).collect();
        let is_program =
            name.contains(std::path::is_separator) || (!name.is_empty() && nearest(name, &names).is_none());
        if is_program { Ok(Self::External(Program::new(name))) } else { look_up("back end", name, &known) }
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
