//! Clauses and lists, as an audit's messages quote them. The caller says how to word a literal.

use super::verdict::Blamed;
use crate::sat::cnf::Lit;

/// A list stops after this many items, and says how many more there are.
pub const MOST_LISTED: usize = 10;

/// Quotes a clause within a sentence: `line 7: -1 0 (¬x1)`.
pub fn clause(blamed: &Blamed, word: &dyn Fn(Lit) -> String) -> String {
    format!("{} ({})", as_written(blamed), in_words(blamed, word))
}

/// Quotes clauses, each on a new line.
pub fn clauses(all_blamed: &[Blamed], word: &dyn Fn(Lit) -> String) -> String {
    let mut text = String::new();
    for blamed in all_blamed.iter().take(MOST_LISTED) {
        text += &format!("\n  {}    ({})", as_written(blamed), in_words(blamed, word));
    }
    if all_blamed.len() > MOST_LISTED {
        text += &format!("\n  and {} more", all_blamed.len() - MOST_LISTED);
    }
    text
}

/// Names the lines of some clauses: `line 7`, or `lines 7, 9, 12`.
pub fn lines(all_blamed: &[Blamed]) -> String {
    let listed = all_blamed.iter().take(MOST_LISTED);
    let mut numbers = Vec::from_iter(listed.map(|blamed| blamed.line.to_string()));
    if all_blamed.len() > MOST_LISTED {
        numbers.push(format!("and {} more", all_blamed.len() - MOST_LISTED));
    }
    let noun = if all_blamed.len() == 1 {
        "line"
    } else {
        "lines"
    };
    format!("{noun} {}", numbers.join(", "))
}

/// Lists up to `most` words, with spaces between them.
pub fn list(words: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let count = words.len();
    let mut listed = Vec::from_iter(words.take(most));
    if count > most {
        listed.push(format!("and {} more", count - most));
    }
    listed.join(" ")
}

fn as_written(blamed: &Blamed) -> String {
    let numbers = String::from_iter(blamed.literals.iter().map(|lit| format!("{lit} ")));
    format!("line {}: {numbers}0", blamed.line)
}

fn in_words(blamed: &Blamed, word: &dyn Fn(Lit) -> String) -> String {
    if blamed.literals.is_empty() {
        return "never true".into();
    }
    Vec::from_iter(blamed.literals.iter().map(|&lit| word(lit))).join(", or ")
}
