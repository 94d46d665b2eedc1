//! Marking somebody's own formula for the rules.
//!
//! It is right if it accepts only valid grids (*soundness*) and every valid grid (*completeness*).
//! Each half ends in a proof, a grid that shows the fault, or the limit that was reached. A missing rule can hide
//! behind the givens, so the rules are marked without them, and the givens on their own.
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

// Read the files in this order:
//
// | `options`, `submission`          | What is asked, and the file in one numbering.          |
// | `marking`, `givens`              | Which proofs make a mark; telling givens from rules.   |
// | `target`, `solver`               | The two halves, and the one question to a SAT solver.  |
// | `soundness`, `demands`           | The formula implies each rule.                         |
// | `inclusion`                      | One formula accepts all that another does.             |
// | `local`, `mdd`                   | Sums and automata, by decision diagrams.               |
// | `findings`, `feedback`, `sheet`  | The result, in words, and for a class.                 |

mod demands;
mod feedback;
mod findings;
mod givens;
mod inclusion;
mod local;
mod marking;
mod mdd;
mod options;
mod program;
mod sheet;
mod solver;
mod soundness;
mod strength;
mod submission;
mod target;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use self::findings::Circumstances;
pub use self::findings::{
    Audit, Blamed, Finding, Givens, GivensVerdict, Proofs, Strength, TooStrict, TooWeak, Verdict,
};
pub use self::options::AuditOptions;
pub use self::program::run_encoder;
pub use self::sheet::{Row, Sheet};
use self::submission::Submission;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::Budget;
use crate::encode::numbering::{Doubt, Guess, Numbering};
use crate::formats::text::Cnf;
use crate::puzzle::Puzzle;
use crate::sat::cnf::Var;
use crate::solve::Solver;

/// Marks a formula, which may have auxiliary variables. Each half has the budget to itself, and one
/// that runs out is left [open](Finding::Open).
pub fn audit(file: &Cnf, options: &AuditOptions, budget: &Budget) -> Result<Audit, Error> {
    if let Some(puzzle) = options
        .target()
        .filter(|puzzle| !puzzle.unread().is_empty())
    {
        let confirmed = Solver::default()
            .budget(budget.clone())
            .confirm_reading(puzzle)?;
        return audit(file, &options.clone().puzzle(confirmed), budget);
    }
    let raised = file.counted_from_zero();
    let cnf = raised.as_ref().unwrap_or(file);
    let task = options.task_for(cnf)?;
    let side = task.puzzle.rules().side();

    let unreduced = cnf.unreduced(side);
    // A reduced export is written out again in the dense numbering, whatever was asked for.
    let stated = if unreduced.is_some() {
        Some(Numbering::Dense)
    } else {
        options.grid.numbering
    };
    let mut marked = Audit::before_proofs(cnf, &task.puzzle, options);
    if unreduced.is_some() && options.is_strict {
        // Its givens are only in its comments.
        marked.circumstances.forbidden_givens = task.puzzle.givens().filled().collect();
    }
    marked.is_zero_based = raised.is_some();
    let cnf = unreduced.as_ref().unwrap_or(cnf);
    cnf.check_has_a_variable_for_each_digit()?;

    let guess = cnf.numbering(stated, &task.puzzle)?;
    if let (Some(doubt @ Doubt::NoSudoku { .. }), false) = (guess.doubt, options.names_a_grid()) {
        return Err(ErrorKind::Invalid.because(format!("cannot mark {}: {doubt}", cnf.name)));
    }
    marked.adopt(&guess, options.is_strict && stated.is_none());
    let unproved = marked.clone();
    let reference = options.reference_for(&task.puzzle)?;
    let submission = Submission::new(cnf, side, marked.numbering);
    marking::mark(
        &submission,
        &task,
        reference.as_ref(),
        options,
        budget,
        &mut marked,
    )?;
    // Where the numbering is in doubt, a proof shows that it was read rightly, but a fault may only be a misreading.
    if [marked.rules.verdict, marked.models()].contains(&Verdict::Equivalent) {
        marked.doubt = None;
    } else if marked.doubt.is_some() {
        marked = unproved;
    }
    marked.verdict = marked.conclude();
    Ok(marked)
}

impl Audit {
    fn before_proofs(cnf: &Cnf, target: &Puzzle, options: &AuditOptions) -> Self {
        const UNTRIED: &str = "it was not tried";
        let variables =
            HashSet::<Var>::from_iter(cnf.formula().clauses().flatten().map(|lit| lit.var()));
        Self {
            verdict: Verdict::Undecided,
            target: target.clone(),
            numbering: Numbering::default(),
            flaws: cnf.parsed.flaws.clone(),
            is_zero_based: false,
            doubt: None,
            soundness: Finding::Open(UNTRIED.into()),
            completeness: Finding::Open(UNTRIED.into()),
            rules: Proofs::open(UNTRIED),
            givens: None,
            unexplained: Vec::new(),
            variables: variables.len(),
            clauses: cnf.formula().len(),
            propagation: None,
            circumstances: Circumstances {
                is_models_only: options.is_models_only,
                ..Circumstances::default()
            },
        }
    }

    /// Settles how the variables are read. Only a formula that may be right in some allowed numbering is left in doubt.
    fn adopt(&mut self, guess: &Guess, must_be_usual: bool) {
        let side = self.target.rules().side();
        self.numbering = if must_be_usual {
            guess.numbering.nearest_usual(side)
        } else {
            guess.numbering
        };
        match guess.doubt {
            // No numbering could make it right, so it fails.
            Some(misfit @ (Doubt::OtherSide { .. } | Doubt::NoSudoku { .. })) => {
                self.circumstances.misfit = Some(misfit)
            }
            // Some other numbering might, and the author was free to choose.
            Some(doubt) if !must_be_usual => self.doubt = Some(doubt.to_string()),
            // It seems to be in a numbering that the assignment does not allow.
            _ if self.numbering != guess.numbering => {
                self.circumstances.forbidden_numbering = Some(guess.numbering)
            }
            _ => {}
        }
    }
}
