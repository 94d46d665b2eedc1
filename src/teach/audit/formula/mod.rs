//! Marking a formula against a reference. This folder knows no Sudoku.
//!
//! The two formulas have some variables in common, which are *shown*. The others are each formula's
//! own *auxiliaries*. A formula *accepts* an assignment to the shown variables if there are values of
//! its auxiliaries that make it a model. A submission is right if it accepts only what the reference
//! does (*soundness*), and all that the reference does (*completeness*). Each half ends in a proof,
//! a counterexample, or the limit that was reached.
//!
//! | question | files |
//! |---|---|
//! | Does a formula entail a clause? Nearly all else comes down to this, so read it first. | `entailment` |
//! | Which variables are shown? | `reference`, `shown` |
//! | What do a file's clauses say, once its padding is gone? | `simplified`, `case_splits` |
//! | Do the two accept the same? | `equivalence`, with `inclusion` each way; or `rules` |
//! | What follows by counting, which a SAT solver cannot do? | `counting` |
//! | Is a counterexample real? | `counterexample` |
//! | What is there to mark if neither has a model? | `unsatisfiable` |
//! | Does unit propagation deduce as much from the submission? | `propagation`, with `trial` |
//! | What is the mark? | `marking`, `findings`, `verdict` |
//! | How is it put into words? | `feedback`, `fault`, `quoting` |

pub mod case_splits;
pub mod counterexample;
mod counting;
pub mod entailment;
pub mod equivalence;
pub mod fault;
mod feedback;
pub mod findings;
pub mod inclusion;
mod marking;
pub mod propagation;
pub mod quoting;
pub mod reference;
pub mod rules;
mod shown;
pub mod simplified;
#[cfg(test)]
mod tests;
pub mod trial;
pub mod unsatisfiable;
pub mod verdict;

use self::findings::Audit;
use self::reference::Reference;
use crate::base::error::Error;
use crate::base::search::Budget;
use crate::formats::text::Cnf;

/// Marks a formula against a reference. What the formula's own comments show or name is ignored.
///
/// Each half of the proof has the budget to itself, and one that runs out is left
/// [open](crate::audit::Finding::Open).
pub fn audit(file: &Cnf, reference: &Reference, budget: &Budget) -> Result<Audit, Error> {
    // A file that counts its variables from 0 is malformed, but we still mark what it means.
    let raised_by_one = file.counted_from_zero();
    let cnf = raised_by_one.as_ref().unwrap_or(file);
    let mut marked = marking::mark(cnf, reference, budget)?;
    marked.is_zero_based = raised_by_one.is_some();
    marked.conclude();
    Ok(marked)
}
