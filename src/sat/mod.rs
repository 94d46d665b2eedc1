//! Back ends that solve a formula. Knows no Sudoku.

mod branching;
pub mod cdcl;
pub mod cnf;
pub mod dpll;
mod external;
mod oracle;
mod program;
mod proof;
mod proof_monitor;
mod statistics;
#[cfg(test)]
mod tests;
mod varisat;

use std::fmt;
use std::str::FromStr;

pub use self::branching::Branching;
use self::cdcl::{Cdcl, CdclOptions, Problem};
use self::external::External;
pub use self::oracle::Oracle;
pub use self::program::{Arguments, Program};
pub use self::proof::{refute, refute_by};
use self::varisat::Varisat;
pub use self::varisat::learned_clauses;
use crate::base::error::Error;
use crate::base::names::{NameError, look_up, nearest, serde_as_text};
use crate::base::search::{GaveUp, Meter, Silent};
use crate::sat::cnf::{ClauseSink, Lit, Model};

/// The SAT solver behind the `sat` engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// varisat, a clause-learning solver.
    #[default]
    Varisat,
    /// Backtracking on clauses, without learning.
    Dpll,
    /// sudolab's own clause-learning solver.
    Cdcl(CdclOptions),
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

/// A solver that answers many questions about one formula, and survives giving up.
pub(crate) trait Assumer {
    /// Does any loading that has been put off.
    fn load(&mut self, meter: &Meter) -> Result<(), GaveUp>;

    /// A model in which the assumptions hold, if there is one.
    fn ask(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Option<Model>, GaveUp>;

    fn add(&mut self, clause: &[Lit]);
}

impl Assumer for Oracle {
    fn load(&mut self, meter: &Meter) -> Result<(), GaveUp> {
        Oracle::load(self, meter)
    }

    fn ask(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Option<Model>, GaveUp> {
        Oracle::ask(self, assumptions, meter)
    }

    fn add(&mut self, clause: &[Lit]) {
        ClauseSink::add_clause(self, clause);
    }
}

impl Assumer for Cdcl {
    fn load(&mut self, _: &Meter) -> Result<(), GaveUp> {
        Ok(())
    }

    fn ask(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Option<Model>, GaveUp> {
        Cdcl::solve(self, assumptions, meter, &mut Silent)
    }

    fn add(&mut self, clause: &[Lit]) {
        Cdcl::add_clause(self, clause);
    }
}

impl Session for Cdcl {
    fn solve(&mut self, meter: &mut Meter) -> Result<Option<Model>, Error> {
        Ok(Cdcl::solve(self, &[], meter, &mut Silent)?)
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        Cdcl::add_clause(self, clause);
    }
}

impl Backend {
    /// Those that need no other program.
    pub(crate) fn built_in() -> [Self; 3] {
        [
            Self::Varisat,
            Self::Dpll,
            Self::Cdcl(CdclOptions::default()),
        ]
    }

    /// `cdcl` if that is the back end, and otherwise varisat.
    pub(crate) fn load_for_assumptions(
        &self,
        arguments: &Arguments,
        problem: Problem,
        meter: &Meter,
    ) -> Result<Box<dyn Assumer>, GaveUp> {
        Ok(match *self {
            Self::Cdcl(options) => {
                Box::new(Cdcl::new(problem, options, arguments.seed, meter.alarm())?)
            }
            _ => Box::new(Oracle::new(problem.formula)),
        })
    }

    /// Only `cdcl` may be given sets.
    pub(crate) fn load(
        &self,
        arguments: &Arguments,
        problem: Problem,
        is_incremental: bool,
        meter: &Meter,
    ) -> Result<Box<dyn Session>, Error> {
        Ok(match self {
            Self::Varisat => Box::new(Varisat::load(&problem.formula, is_incremental, meter)?),
            Self::Dpll => Box::new(dpll::Dpll(problem.formula, arguments.branching)),
            &Self::Cdcl(options) => {
                Box::new(Cdcl::new(problem, options, arguments.seed, meter.alarm())?)
            }
            Self::External(program) => {
                Box::new(External::load(program, arguments, problem.formula, meter)?)
            }
        })
    }
}

impl FromStr for Backend {
    type Err = NameError;

    /// Any word but a known name is a program. If there is no such program, and the word is close to a
    /// known name, the error comes here instead of when it is run.
    fn from_str(name: &str) -> Result<Self, NameError> {
        let known: Vec<Self> = Self::built_in()
            .into_iter()
            .chain(Program::known().map(Self::External))
            .collect();
        let names: Vec<String> = known.iter().map(Self::to_string).collect();
        look_up("back end", name, &known).or_else(|error| {
            let is_program =
                !name.is_empty() && (Program::is_named_by(name) || nearest(name, &names).is_none());
            if is_program {
                Ok(Self::External(Program::new(name)))
            } else {
                Err(error)
            }
        })
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Varisat => "varisat",
            Self::Dpll => "dpll",
            Self::Cdcl(_) => "cdcl",
            Self::External(program) => &program.name,
        })
    }
}

serde_as_text!(Backend);
