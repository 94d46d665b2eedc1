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
//! | What do a file's clauses say, once its padding is gone? | `simplified` |
//! | Do the two accept the same? | `equivalence`, with `inclusion` each way |
//! | What follows by counting, which a SAT solver cannot do? | `counting` |
//! | Is a counterexample real? | `counterexample` |
//! | What is there to mark if neither has a model? | `unsatisfiable` |
//! | Does unit propagation deduce as much from the submission? | `propagation`, with `trial` |
//! | What is the mark? | `marking`, `findings`, `verdict` |
//! | How is it put into words? | `feedback`, `fault`, `quoting` |

pub mod counterexample;
pub mod counting;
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
mod shown;
pub mod simplified;
#[cfg(test)]
mod tests;
pub mod trial;
pub mod unsatisfiable;
pub mod verdict;

pub use self::marking::audit;
