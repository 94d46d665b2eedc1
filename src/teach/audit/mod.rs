//! Marking somebody's own formula for the rules.
//!
//! It is right if it accepts only valid grids (*soundness*) and every valid grid (*completeness*).
//! Each half ends in a proof, a grid that shows the fault, or an admission of what was left open.
//!
//! ```
//! use sudolab::audit::{AuditOptions, Finding, Verdict, audit};
//! use sudolab::{Budget, EncodeOptions, Encoder, Puzzle, Rules, Shape};
//!
//! // The rules of a 4×4, with the boxes forgotten.
//! let latin = Puzzle::empty(Rules::new(Shape::latin(4)?));
//! let formula = Encoder::new(&latin, EncodeOptions::default())?.to_formula();
//!
//! let marked = audit(&formula.into(), &AuditOptions::default(), &Budget::default())?;
//! assert_eq!(marked.verdict, Verdict::TooWeak);
//! assert!(matches!(&marked.soundness, Finding::Refuted(fault) if fault.broken_rule.starts_with("box")));
//! # Ok::<(), sudolab::Error>(())
//! ```

mod cluster;
mod completeness;
mod demands;
mod findings;
mod soundness;
mod submission;

pub use self::findings::{Audit, Blamed, Finding, TooStrict, TooWeak, Verdict};
use self::submission::Submission;
use crate::dimacs::{Cnf, guess_layout};
use crate::error::{Error, ErrorKind};
use crate::numbering::Numbering;
use crate::puzzle::Puzzle;
use crate::search::{Budget, Meter};
use crate::text::ReadOptions;

/// The rules to prove grow as the fourth power of the side, and here take two gigabytes.
const MAX_SIDE: usize = 64;

/// What a formula is marked against. The default is the plain rules, at whatever side and in whatever
/// numbering fit the formula best.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct AuditOptions {
    puzzle: Option<Puzzle>,
    grid: ReadOptions,
}

impl AuditOptions {
    /// Takes the rules from a puzzle. Its givens count too, if the formula has them all.
    pub fn puzzle(self, puzzle: Puzzle) -> Self {
        Self { puzzle: Some(puzzle), ..self }
    }

    /// States the numbering and, where there is no puzzle, the side, boxes and variants.
    pub fn grid(self, grid: ReadOptions) -> Self {
        Self { grid, ..self }
    }
}

/// Marks a formula, which may have auxiliary variables. Each half has the budget to itself, and one
/// that runs out is left [open](Finding::Open).
pub fn audit(
    cnf: &Cnf,
    AuditOptions { puzzle, grid }: &AuditOptions,
    budget: &Budget,
) -> Result<Audit, Error> {
    if cnf.formula().is_empty() {
        return Err(ErrorKind::Invalid.because(format!("{} has no clauses", cnf.name)));
    } else if cnf.header.as_ref().is_some_and(|header| !header.has_a_variable_for_each_digit()) {
        return Err(ErrorKind::Unsupported
            .because("the formula is reduced or binary; audit needs a variable for every cell and digit"));
    }
    let described = cnf.described(grid).ok().flatten().map(|entry| entry.puzzle);
    let known_side =
        puzzle.as_ref().or(described.as_ref()).map(|puzzle| puzzle.rules().side()).or(grid.side());
    let (side, numbering) = guess_layout(cnf.formula(), known_side, grid.numbering);
    if side > MAX_SIDE {
        return Err(ErrorKind::Unsupported
            .because(format!("the grid has side {side}; audit goes up to {MAX_SIDE}, the limit")));
    }
    let submission = Submission::new(cnf.formula(), side, numbering);
    let target = match puzzle {
        Some(puzzle) if submission.states(puzzle.givens().filled()) => puzzle.clone(),
        Some(puzzle) => puzzle.without_givens(),
        None => Puzzle::empty(grid.rules(side, None)?),
    };
    mark(cnf, &submission, numbering, target, budget)
}

/// Marks a formula against exactly this puzzle, givens and all.
pub(super) fn audit_against(cnf: &Cnf, target: Puzzle, budget: &Budget) -> Result<Audit, Error> {
    let (side, numbering) = guess_layout(cnf.formula(), Some(target.rules().side()), None);
    mark(cnf, &Submission::new(cnf.formula(), side, numbering), numbering, target, budget)
}

/// The valid grids are the solutions of `target`.
fn mark(
    cnf: &Cnf,
    submission: &Submission,
    numbering: Numbering,
    target: Puzzle,
    budget: &Budget,
) -> Result<Audit, Error> {
    let completeness =
        completeness::check(submission, &target, &mut Meter::start(budget))?.map(|(grid, clauses)| {
            let blamed = clauses.into_iter().map(|index| Blamed {
                line: cnf.parsed.lines[index],
                literals: cnf.formula().clause(index).to_vec(),
            });
            TooStrict { grid, blamed: blamed.collect() }
        });
    let soundness = soundness::check(submission, &target, &mut Meter::start(budget));
    Ok(Audit::new(target, numbering, soundness, completeness))
}
