//! The built-in puzzles, which commands take as `@name`. Apart from a few named classics they are
//! made by `recipes`, and stored so that they never change under somebody's experiment.
//!
//! ```
//! assert_eq!(sudolab::sets::puzzles("hard")?.len(), 30);
//! assert_eq!(sudolab::sets::puzzle("wikipedia")?.givens().filled().count(), 30);
//! # Ok::<(), sudolab::Error>(())
//! ```

#[cfg(test)]
mod recipes;

use crate::base::error::Error;
use crate::base::names::{NameError, unknown};
use crate::formats::text::{ReadOptions, Reader};
use crate::puzzle::Puzzle;

/// A built-in set.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Set {
    /// Its name, without the `@`.
    pub name: &'static str,
    /// What it holds.
    pub about: &'static str,
    #[serde(skip)]
    text: &'static str,
}

macro_rules! set {
    ($name:literal, $about:literal) => {
        Set {
            name: $name,
            about: $about,
            text: include_str!(concat!($name, ".txt")),
        }
    };
}

/// Every set.
pub const SETS: &[Set] = &[
    set!("easy", "30 puzzles that naked singles solve"),
    set!("medium", "30 random minimal puzzles"),
    set!("hard", "30 puzzles bred to need many guesses"),
    set!(
        "adversarial",
        "4 puzzles arranged against row-by-row search"
    ),
    set!(
        "judge",
        "20 solvable puzzles from trivial to adversarial, for testing a solver"
    ),
    set!("classics", "5 well-known puzzles"),
    set!("small", "4 small puzzles for the lessons"),
    set!("small-killer", "a 4×4 with diagonals and two cages"),
    set!(
        "norvig",
        "2 sparse grids that defeat fewest-candidates search"
    ),
    set!(
        "modern",
        "16 puzzles with thermometers, arrows, dots, sandwiches and other constraints"
    ),
    set!(
        "modern-sample",
        "every other one of those, for a quick comparison"
    ),
];

/// Every puzzle that has a name of its own, with its line.
fn named_puzzles() -> impl Iterator<Item = (&'static str, &'static str)> {
    let name = |line: &'static str| match line.strip_prefix("{\"title\":\"") {
        Some(rest) => rest.split('"').next(),
        None => line
            .split_once(' ')
            .filter(|_| line.starts_with(|first: char| first == '.' || first.is_ascii_digit()))
            .map(|parts| parts.1),
    };
    let whole_sets = SETS.iter().filter(|set| !set.name.ends_with("-sample"));
    whole_sets
        .flat_map(|set| set.text.lines())
        .filter_map(move |line| Some((name(line)?, line)))
}

/// The puzzles that have names of their own.
pub fn puzzle_names() -> impl Iterator<Item = &'static str> {
    named_puzzles().map(|(name, _)| name)
}

/// The name in a text that is only `@name`, or only a built-in name.
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) fn named_by(text: &str) -> Option<&str> {
    let word = Some(text.trim()).filter(|word| !word.contains(char::is_whitespace))?;
    let is_built_in = || {
        SETS.iter()
            .map(|set| set.name)
            .chain(puzzle_names())
            .any(|name| name == word)
    };
    word.strip_prefix('@')
        .or_else(|| is_built_in().then_some(word))
}

/// The text of a set, or of a named puzzle.
pub fn text(name: &str) -> Result<&'static str, NameError> {
    let all = || {
        SETS.iter()
            .map(|set| (set.name, set.text))
            .chain(named_puzzles())
    };
    let found = all().find(|&(known, _)| known == name);
    found.map(|(_, text)| text).ok_or_else(|| {
        unknown(
            "built-in puzzle or set",
            name,
            &all().map(|(name, _)| name).collect::<Vec<_>>(),
        )
    })
}

/// The puzzles of a set, or a named puzzle alone.
pub fn puzzles(name: &str) -> Result<Vec<Puzzle>, Error> {
    Reader::new(text(name)?.as_bytes(), ReadOptions::default())
        .map(|puzzle| Ok(puzzle?))
        .collect()
}

/// A named puzzle, or the puzzle of a set of one.
pub fn puzzle(name: &str) -> Result<Puzzle, Error> {
    Ok(text(name)?.parse()?)
}
