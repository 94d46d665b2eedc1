//! Choosing a SAT solver by name, and loading a formula into it.

use std::fmt;
use std::str::FromStr;

use super::branching::Branching;
use super::cdcl::{Cdcl, CdclOptions, Problem};
use super::dpll::Dpll;
use super::external::{Checked, External};
use super::incremental::{Calls, IncrementalSolver};
use super::program::Program;
use super::varisat::Varisat;
use crate::base::error::{Error, ErrorKind};
use crate::base::keys::Named;
use crate::base::names::{NameError, look_up, nearest, serde_as_text};
use crate::base::search::{Meter, Silent};
use crate::sat::cnf::{Formula, Lit, Model};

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

impl Backend {
    /// The back ends that need no other program.
    pub(crate) fn built_in() -> [Self; 3] {
        [
            Self::Varisat,
            Self::Dpll,
            Self::Cdcl(CdclOptions::default()),
        ]
    }
}

impl FromStr for Backend {
    type Err = NameError;

    /// Any word but a known name is a program. If there is no such program, and the word is close
    /// to a known name, the error comes here instead of when it is run.
    fn from_str(name: &str) -> Result<Self, NameError> {
        let mut known = Vec::from(Self::built_in());
        known.extend(Program::known().map(Self::External));
        let unknown = match look_up("back end", name, &known) {
            Ok(backend) => return Ok(backend),
            Err(unknown) => unknown,
        };
        let names: Vec<String> = known.iter().map(Self::to_string).collect();
        let is_misspelt = nearest(name, &names).is_some() && !Program::is_named_by(name);
        if name.is_empty() || is_misspelt {
            return Err(unknown);
        }
        Ok(Self::External(Program::new(name)))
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

impl Named for Backend {}

serde_as_text!(Backend);

/// A back end with its options. Each variant holds just the options that its solver can take.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ConfiguredBackend {
    #[default]
    Varisat,
    Dpll(Branching),
    Cdcl {
        options: CdclOptions,
        seed: Option<u64>,
    },
    External {
        program: Program,
        seed: Option<u64>,
        arguments: Vec<String>,
    },
}

/// Leaves the further options at their defaults.
impl From<Backend> for ConfiguredBackend {
    fn from(backend: Backend) -> Self {
        match backend {
            Backend::Varisat => Self::Varisat,
            Backend::Dpll => Self::Dpll(Branching::default()),
            Backend::Cdcl(options) => Self::Cdcl {
                options,
                seed: None,
            },
            Backend::External(program) => Self::External {
                program,
                seed: None,
                arguments: Vec::new(),
            },
        }
    }
}

impl ConfiguredBackend {
    /// Makes a solver that is ready to search. Only `cdcl` may be given at-most-one sets.
    pub fn load(
        &self,
        problem: Problem,
        calls: Calls,
        meter: &Meter,
    ) -> Result<Box<dyn IncrementalSolver>, Error> {
        let mut solver = self.start(problem, calls, meter)?;
        solver.prepare(meter)?;
        Ok(solver)
    }

    /// As [`Self::load`], but the solver may put off its loading until it is first asked.
    pub fn start(
        &self,
        problem: Problem,
        calls: Calls,
        meter: &Meter,
    ) -> Result<Box<dyn IncrementalSolver>, Error> {
        Ok(match self {
            Self::Varisat => Box::new(Varisat::new(problem.formula, calls)),
            &Self::Dpll(branching) => Box::new(Dpll {
                formula: problem.formula,
                branching,
            }),
            &Self::Cdcl { options, seed } => {
                Box::new(Cdcl::new(problem, options, seed, meter.alarm())?)
            }
            Self::External { .. } => Box::new(Checked(self.load_outside(problem.formula, meter)?)),
        })
    }

    /// As [`Self::load`], for a caller that checks every model itself, once its clock has stopped.
    pub fn load_unchecked(
        &self,
        problem: Problem,
        calls: Calls,
        meter: &Meter,
    ) -> Result<Box<dyn IncrementalSolver>, Error> {
        match self {
            Self::External { .. } => Ok(Box::new(self.load_outside(problem.formula, meter)?)),
            _ => self.load(problem, calls, meter),
        }
    }

    /// The outside solver itself, whose models are not checked. Fails for a built-in one.
    pub fn load_outside(&self, formula: Formula, meter: &Meter) -> Result<External, Error> {
        let Self::External {
            program,
            seed,
            arguments,
        } = self
        else {
            return Err(ErrorKind::Internal.because("expected an outside solver"));
        };
        let arguments = program.arguments(*seed, arguments);
        External::load(program, arguments, formula, meter)
    }

    /// The outside program, if it is one.
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::External { program, .. } => Some(program),
            _ => None,
        }
    }
}

impl IncrementalSolver for Cdcl {
    fn add_clause(&mut self, clause: &[Lit]) {
        Cdcl::add_clause(self, clause);
    }

    fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Option<Model>, Error> {
        Ok(Cdcl::solve(self, assumptions, meter, &mut Silent)?)
    }
}
