//! Clauses and givens, as an audit's messages quote them.

use super::findings::{Audit, Blamed};
use crate::encode::literal_in_words;
use crate::puzzle::{Cell, Digit};
use crate::sat::cnf::Lit;

/// A list stops after this many items, and says how many more there are.
pub const MOST_LISTED: usize = 10;

/// Quotes a clause within a sentence: `line 7: -1 0 (r1c1 is not 1)`.
pub fn clause(audit: &Audit, blamed: &Blamed) -> String {
    format!("{} ({})", as_written(blamed), in_words(audit, blamed))
}

/// Quotes clauses, each on a new line.
pub fn clauses(audit: &Audit, all_blamed: &[Blamed]) -> String {
    let mut text = String::new();
    for blamed in all_blamed.iter().take(MOST_LISTED) {
        text += &format!(
            "\n  {}    ({})",
            as_written(blamed),
            in_words(audit, blamed)
        );
    }
    if all_blamed.len() > MOST_LISTED {
        text += &format!("\n  and {} more", all_blamed.len() - MOST_LISTED);
    }
    text
}

/// Lists givens: `r1c1=5 r1c2=3`.
pub fn givens(givens: &[(Cell, Digit)]) -> String {
    let listed = givens.iter().take(MOST_LISTED);
    let mut words = Vec::from_iter(listed.map(|(cell, digit)| format!("{cell}={digit}")));
    if givens.len() > MOST_LISTED {
        words.push(format!("and {} more", givens.len() - MOST_LISTED));
    }
    words.join(" ")
}

fn as_written(blamed: &Blamed) -> String {
    let numbers = String::from_iter(blamed.literals.iter().map(|lit| format!("{lit} ")));
    format!("line {}: {numbers}0", blamed.line)
}

fn in_words(audit: &Audit, blamed: &Blamed) -> String {
    if blamed.literals.is_empty() {
        return "never true".into();
    }
    let side = audit.target.rules().side();
    let word = |&lit: &Lit| {
        let meaning = audit.numbering.meaning(side, lit.var());
        literal_in_words(lit, meaning, "auxiliary")
    };
    Vec::from_iter(blamed.literals.iter().map(word)).join(", or ")
}
