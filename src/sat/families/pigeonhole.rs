//! Put n + 1 pigeons into n holes, with at most one pigeon in a hole. It cannot be done.
//!
//! The variable in(p,h) is true if pigeon p sits in hole h. With one hole, the whole formula is
//! in(1,1) ∧ in(2,1) ∧ (¬in(1,1) ∨ ¬in(2,1)).
//!
//! A person sees the answer by counting, but a solver cannot count. DPLL and clause learning both
//! reason by resolution, and every resolution proof for this formula has a length that is
//! exponential in n (Haken, "The Intractability of Resolution", 1985). So each further hole makes
//! them several times slower.

use crate::base::error::Error;
use crate::sat::cnf::{Amo, Lit, NamedFormula};

/// The pigeonhole principle, with one more pigeon than there are holes. Counting from 1, pigeon p in
/// hole h is variable (p − 1)·holes + h.
pub fn pigeonhole(holes: usize, scheme: Amo) -> Result<NamedFormula, Error> {
    let pigeons = holes.saturating_add(1);
    let mut formula =
        NamedFormula::new("The pigeonhole principle; in(p,h) puts pigeon p in hole h");
    let sits_in = formula.table("in", pigeons, holes)?;

    // A pigeon that sat in two holes would only make things worse, so nothing forbids that.
    formula.rule("each pigeon is in some hole");
    for pigeon in &sits_in {
        formula.clause(pigeon)?;
    }

    formula.rule("each hole has at most one pigeon");
    for h in 0..holes {
        let hole: Vec<Lit> = sits_in.iter().map(|pigeon| pigeon[h]).collect();
        formula.at_most_one(&hole, scheme)?;
    }
    Ok(formula)
}
