//! Pieces of sentences that several parts of a report share.

use super::selection::Selection;
use crate::base::wording::plural;
use crate::compare::Mode;

/// "a", "a and b", "a, b and c". A long list ends in "and 4 more".
pub fn list(items: impl IntoIterator<Item: ToString>) -> String {
    const MOST_NAMED: usize = 5;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST_NAMED {
        let more = items.drain(MOST_NAMED - 1..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, before @ [_, ..])) => format!("{} and {last}", before.join(", ")),
        _ => items.concat(),
    }
}

/// "18 of 20", or "95 of 100 runs" where a puzzle has several. Only the runs that the engine could take count.
pub fn share(set: &Selection, engine: usize) -> String {
    let unit = if set.rows.len() > set.puzzles().count() {
        " runs"
    } else {
        ""
    };
    format!(
        "{} of {}{unit}",
        set.finished(engine),
        set.times(engine).count()
    )
}

/// "30 puzzles under 3 seeds, first solution, limit 1.00 s each, in CPU time".
pub fn terms(set: &Selection) -> String {
    let options = &set.analysis.header.options;
    let mut puzzles = plural(set.puzzles().count(), "puzzle");
    if options.shuffles > 0 {
        puzzles += &format!(
            " and {} of each",
            plural(options.shuffles as usize, "shuffle")
        );
    }
    if let Some(seeds) = options.seeds {
        puzzles += &format!(" under {}", plural(seeds.get().into(), "seed"));
    }
    let goal = if options.mode == Mode::Unique {
        "proof of uniqueness"
    } else {
        "first solution"
    };
    format!(
        "{puzzles}, {goal}, limit {} each, in {}",
        set.limits(),
        options.clock().noun()
    )
}

/// Only for our own words: a name keeps its case.
pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .collect()
}

/// Gathers the values that share a key, with the keys in the order in which they first come.
pub fn grouped<K: PartialEq, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}
