//! The checker for a model, as `check/` is for a grid.

use crate::base::error::{Error, ErrorKind};
use crate::sat::cnf::{Formula, Lit};

/// Checks a model against the clauses as they were read, trusting neither the solver nor the
/// renumbering. The literals must be sorted.
pub fn check_model(formula: &Formula, true_lits: &[Lit]) -> Result<(), Error> {
    // Where no variable is left out, each stands at its own index, and nothing need be searched.
    let is_true = |lit: &Lit| match true_lits.get(lit.var().index()) {
        Some(listed) if listed.var() == lit.var() => listed == lit,
        _ => true_lits.binary_search(lit).is_ok(),
    };
    let is_false = |clause: &[Lit]| !clause.iter().any(is_true);
    match formula.clauses().position(is_false) {
        Some(position) => Err(broken_clause(position)),
        None => Ok(()),
    }
}

/// The error for a built-in solver's model that is none.
pub fn broken_clause(position: usize) -> Error {
    let fault = format!("the solver's model breaks clause {}", position + 1);
    ErrorKind::Internal.because(fault)
}
