//! Back ends that solve a formula. Knows no Sudoku.

mod proof_monitor;
mod varisat;

pub use self::varisat::Varisat;
use crate::cnf::{Formula, Lit, Model};
use crate::search::{GaveUp, Meter};

/// Why a back end has no verdict.
#[derive(Debug)]
pub enum SatError {
    GaveUp(GaveUp),
    Failed(String),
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
        })
    }
}
