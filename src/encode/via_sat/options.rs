//! Which formula a back end is given.

use std::sync::Arc;

use crate::base::search::Budget;
use crate::encode::numbering::Numbering;
use crate::encode::{EncodeOptions, Extra, OwnFormula};

/// All that decides the formula for a puzzle.
#[derive(Clone, Debug)]
pub struct FormulaOptions {
    pub encode: EncodeOptions,
    /// Whether "at most one" is handed over as a set, and not as clauses.
    pub is_native: bool,
    /// Clauses of the user's own, which are added to ours.
    pub extra: Option<Arc<Extra>>,
    /// Clauses of the user's own, which replace ours for the rules.
    pub own: Option<Arc<OwnFormula>>,
    /// The variable numbers that the back end sees.
    pub numbering: Numbering,
}

impl FormulaOptions {
    /// Our own clauses, and nothing else. If the budget has a limit on clauses, that limit holds.
    pub fn within(budget: &Budget, encode: EncodeOptions) -> Self {
        let max_clauses = budget.max_clauses.unwrap_or(encode.max_clauses);
        Self {
            encode: encode.max_clauses(max_clauses),
            is_native: false,
            extra: None,
            own: None,
            numbering: Numbering::Dense,
        }
    }
}
