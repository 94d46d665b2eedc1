//! A proof that a puzzle has no solution, or no second one, which anybody can check without trusting
//! sudolab.
//!
//! ```
//! use sudolab::prove::{Claim, prove};
//! use sudolab::{Budget, EncodeOptions};
//!
//! let proof_of = |name| prove(&sudolab::sets::puzzle(name)?, EncodeOptions::default(), &Budget::default());
//! let proof = proof_of("inkala-2012")?.unwrap();
//! assert_eq!(proof.claim(), Claim::NoSecondSolution);
//! assert!(proof.formula().to_string().contains("\np cnf 729 12010\n") && proof.drat().ends_with("\n0\n"));
//! assert!(proof_of("small-several")?.is_none());
//! # Ok::<(), sudolab::Error>(())
//! ```

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Meter};
use crate::encode::via_sat::SatOptions;
use crate::encode::{EncodeOptions, Encoder, Reduce};
use crate::formats::dimacs::{Export, ExportOptions};
use crate::puzzle::Puzzle;
use crate::sat::cdcl::Cdcl;
use crate::sat::cnf::ClauseSink;
use crate::sat::{Backend, refute, refute_by};
use crate::solve::{Engine, Goal, Kind, Solver};

/// What a [`Proof`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Claim {
    /// The formula is the puzzle.
    #[strum(to_string = "no solution")]
    NoSolution,
    /// The formula is the puzzle, less its known solution.
    #[strum(to_string = "no second solution")]
    NoSecondSolution,
}

/// A formula and its refutation, for a DRAT checker such as `rate`. It displays as its claim.
#[derive(Clone, Debug)]
pub struct Proof {
    claim: Claim,
    formula: Export,
    drat: String,
    is_reduced: bool,
}

impl Proof {
    /// What it shows.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// The formula that has no model.
    pub fn formula(&self) -> &Export {
        &self.formula
    }

    /// The clauses that refute it, in DRAT's text form.
    pub fn drat(&self) -> &str {
        &self.drat
    }

    /// Whether it starts from a reduced formula, and so takes the reduction on trust.
    pub fn trusts_reduction(&self) -> bool {
        self.is_reduced
    }
}

/// Proves that a puzzle has no solution, or only one. `None` is a puzzle with several, of which there
/// is nothing to prove.
pub fn prove(
    puzzle: &Puzzle,
    options: EncodeOptions,
    budget: &Budget,
) -> Result<Option<Proof>, Error> {
    prove_with(
        puzzle,
        &Engine(Kind::Sat(SatOptions {
            encode: options,
            ..SatOptions::default()
        })),
        budget,
    )
}

/// As [`prove`], with the formula and the back end of a `sat` engine, which must be varisat or `cdcl`. Under
/// `amo=native`, the proof is of the pairwise formula.
pub fn prove_with(
    puzzle: &Puzzle,
    engine: &Engine,
    budget: &Budget,
) -> Result<Option<Proof>, Error> {
    let Kind::Sat(
        options @ SatOptions {
            backend: Backend::Varisat | Backend::Cdcl(_),
            own: None,
            ..
        },
    ) = &engine.0
    else {
        return Err(ErrorKind::Unsupported
            .because(format!("{engine} writes no proof; try varisat or cdcl")));
    };
    let meter = &mut Meter::start(budget);
    let puzzle = &Solver::default()
        .budget(budget.clone())
        .confirm_reading(puzzle)?;
    let encoder = Encoder::before(meter.alarm(), puzzle, options.encode)?;
    let answer = Solver::default()
        .answer_on(puzzle, Goal::Count(2), meter)?
        .finished()?;
    if answer.count > 1 {
        return Ok(None);
    }
    let mut problem = options.input(&encoder, meter.alarm())?;
    let (claim, export) = match answer.solution {
        None => (Claim::NoSolution, ExportOptions::default()),
        Some(solution) => {
            encoder
                .exclusion(&solution)
                .inspect(|clause| problem.formula.add_clause(clause));
            (
                Claim::NoSecondSolution,
                ExportOptions::default().exclude(solution),
            )
        }
    };
    let drat = match options.backend {
        Backend::Cdcl(keys) => refute_by(
            Cdcl::new(problem, keys, options.arguments.seed, meter.alarm())?,
            meter,
        )?,
        _ => refute(&problem.formula, meter)?,
    };
    let disagreement = || {
        ErrorKind::Internal.because(format!(
            "the engines disagree: {} finds another solution",
            options.backend
        ))
    };
    let (drat, formula) = (
        drat.ok_or_else(disagreement)?,
        Export::new(puzzle, options.encode, export)?,
    );
    Ok(Some(Proof {
        claim,
        formula,
        drat,
        is_reduced: options.encode.reduce != Reduce::None,
    }))
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Proved: {}.", self.claim)
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Proof", 4)?;
        fields.serialize_field("claim", &self.claim)?;
        fields.serialize_field("trusts_reduction", &self.is_reduced)?;
        fields.serialize_field("formula", &self.formula.to_string())?;
        fields.serialize_field("drat", &self.drat)?;
        fields.end()
    }
}
