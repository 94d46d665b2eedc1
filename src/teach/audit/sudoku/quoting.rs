//! Clauses and givens as an audit's messages quote them, in the words of cells and digits.

use super::findings::Audit;
use crate::encode::literal_in_words;
use crate::puzzle::{Cell, Digit};
use crate::sat::cnf::Lit;
use crate::teach::audit::formula::quoting::{self, MOST_LISTED};
use crate::teach::audit::formula::verdict::Blamed;

/// Quotes a clause within a sentence: `line 7: -1 0 (r1c1 is not 1)`.
pub fn clause(audit: &Audit, blamed: &Blamed) -> String {
    quoting::clause(blamed, &|lit| word(audit, lit))
}

/// Quotes clauses, each on a new line.
pub fn clauses(audit: &Audit, all_blamed: &[Blamed]) -> String {
    quoting::clauses(all_blamed, &|lit| word(audit, lit))
}

/// Lists givens: `r1c1=5 r1c2=3`.
pub fn givens(givens: &[(Cell, Digit)]) -> String {
    let words = givens.iter().map(|(cell, digit)| format!("{cell}={digit}"));
    quoting::list(words, MOST_LISTED)
}

pub fn word(audit: &Audit, lit: Lit) -> String {
    let side = audit.target.rules().side();
    literal_in_words(lit, audit.numbering.meaning(side, lit.var()), "auxiliary")
}
