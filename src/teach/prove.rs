//! A proof that a puzzle has no solution, or no second one, which anybody can check without
//! trusting sudolab.
//!
//! Either claim says that some formula has no model. For "no second solution", that is the puzzle's
//! formula with one more clause, which forbids the known solution. A SAT solver refutes the
//! formula, and the clauses that it learns on the way are the proof.
//!
//! ```
//! use sudolab::prove::{Claim, prove};
//! use sudolab::{Budget, EncodeOptions};
//!
//! let proof_of = |name| {
//!     let puzzle = sudolab::sets::puzzle(name)?;
//!     prove(&puzzle, EncodeOptions::default(), &Budget::default())
//! };
//! let proof = proof_of("inkala-2012")?.unwrap();
//! assert_eq!(proof.claim(), Claim::NoSecondSolution);
//! assert!(proof.formula().to_string().contains("\np cnf 729 12010\n"));
//! assert!(proof.drat().ends_with("\n0\n"));
//! assert!(proof_of("small-several")?.is_none());
//! # Ok::<(), sudolab::Error>(())
//! ```

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Meter};
use crate::encode::via_sat::FormulaOptions;
use crate::encode::{EncodeOptions, Encoder, Reduce};
use crate::formats::dimacs::{Export, ExportOptions};
use crate::puzzle::Puzzle;
use crate::sat::cnf::ClauseSink;
use crate::sat::{ConfiguredBackend, refute};
use crate::solve::engines::SatEngine;
use crate::solve::{Engine, Goal, Solver};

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

/// Proves that a puzzle has no solution, or only one. Returns `None` for a puzzle with several, as
/// there is then nothing to prove.
pub fn prove(
    puzzle: &Puzzle,
    options: EncodeOptions,
    budget: &Budget,
) -> Result<Option<Proof>, Error> {
    let formula = FormulaOptions::within(budget, options);
    prove_by(puzzle, &formula, &ConfiguredBackend::Varisat, budget)
}

/// As [`prove`], with the formula and the back end of a `sat` engine, which must be varisat or
/// `cdcl`. Under `amo=native`, the proof is of the pairwise formula.
pub fn prove_with(
    puzzle: &Puzzle,
    engine: &Engine,
    budget: &Budget,
) -> Result<Option<Proof>, Error> {
    match engine.method_as::<SatEngine>() {
        Some(sat) if writes_proofs(sat) => {
            prove_by(puzzle, &sat.formula(budget)?, sat.backend(), budget)
        }
        _ => {
            let fault = format!("{engine} writes no proof; try varisat or cdcl");
            Err(ErrorKind::Unsupported.because(fault))
        }
    }
}

/// A proof needs a solver that learns clauses, and a formula of ours to export beside it.
fn writes_proofs(sat: &SatEngine) -> bool {
    let learns = matches!(
        sat.backend(),
        ConfiguredBackend::Varisat | ConfiguredBackend::Cdcl { .. }
    );
    learns && sat.file().is_none()
}

fn prove_by(
    puzzle: &Puzzle,
    formula: &FormulaOptions,
    backend: &ConfiguredBackend,
    budget: &Budget,
) -> Result<Option<Proof>, Error> {
    let meter = &mut Meter::start(budget);
    let puzzle = &Solver::default()
        .budget(budget.clone())
        .confirm_reading(puzzle)?;
    let encoder = Encoder::before(meter.alarm(), puzzle, formula.encode)?;

    // A quick count decides which claim is true, if either is.
    let answer = Solver::default()
        .answer_on(puzzle, Goal::Count(2), meter)?
        .finished()?;
    if answer.count > 1 {
        return Ok(None);
    }
    let mut problem = formula.input(&encoder, meter.alarm())?;
    let mut claim = Claim::NoSolution;
    let mut export = ExportOptions::default();
    if let Some(solution) = answer.solution {
        if let Some(clause) = encoder.exclusion(&solution) {
            problem.formula.add_clause(&clause);
        }
        claim = Claim::NoSecondSolution;
        export = export.exclude(solution);
    }

    let Some(drat) = refute(problem, backend, meter)? else {
        let fault = "the engines disagree: the prover finds another solution";
        return Err(ErrorKind::Internal.because(fault));
    };
    Ok(Some(Proof {
        claim,
        formula: Export::new(puzzle, formula.encode, export)?,
        drat,
        is_reduced: formula.encode.reduce != Reduce::None,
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
