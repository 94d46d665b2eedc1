//! Back ends that solve a formula. Knows no Sudoku.

pub mod dpll;
mod external;
mod oracle;
mod proof;
mod proof_monitor;
mod varisat;

use std::fmt;
use std::str::FromStr;

use self::external::{External, Program};
pub use self::oracle::Oracle;
pub use self::proof::refute;
use self::varisat::Varisat;
pub use self::varisat::learned_clauses;
use crate::cnf::{Formula, Lit, Model};
use crate::names::{NameError, look_up, nearest};
use crate::search::{GaveUp, Meter};

/// Why a back end has no verdict.
#[derive(Debug)]
pub enum SatError {
    GaveUp(GaveUp),
    /// An outside program cannot be run, or not as asked.
    Unavailable(String),
    Crashed(String),
    /// An outside program gave a model that is none.
    Lied(String),
}

impl SatError {
    /// For varisat, which has no other way to fail.
    fn into_gave_up(self) -> GaveUp {
        if let Self::GaveUp(reason) = self { reason } else { GaveUp::Stuck }
    }
}

impl From<GaveUp> for SatError {
    fn from(reason: GaveUp) -> Self {
        Self::GaveUp(reason)
    }
}

/// Which solver to use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    #[default]
    Varisat,
    Dpll,
    External(Program),
}

/// A solver with a formula loaded. After an error it must be dropped.
pub trait Session {
    /// A model, or `None` if the formula is unsatisfiable.
    fn solve(&mut self, meter: &mut Meter) -> Result<Option<Model>, SatError>;

    /// Adds a clause between calls to `solve`. The session must have been loaded as incremental.
    fn add_clause(&mut self, clause: &[Lit]);
}

impl Backend {
    pub fn load(
        &self,
        formula: Formula,
        is_incremental: bool,
        meter: &Meter,
    ) -> Result<Box<dyn Session>, SatError> {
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
        if is_program { Ok(Self::External(Program::at(name))) } else { look_up("back end", name, &known) }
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
