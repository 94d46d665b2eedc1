//! The built-in puzzles, which commands take as `@name`. They are stored as text, so that they never
//! change under somebody's experiment.
//!
//! ```
//! assert_eq!(sudolab::sets::puzzles("hard")?.len(), 30);
//! assert_eq!(sudolab::sets::puzzle("wikipedia")?.givens().filled().count(), 30);
//! # Ok::<(), sudolab::Error>(())
//! ```

// Apart from a few named ones, the puzzles were cut from random full grids. `tests.rs` holds each
// set to its description.
//
// - `easy`: givens were removed for as long as naked singles still solved the puzzle.
// - `medium`: givens were removed for as long as it had one solution.
// - `hard`: from such a puzzle, a hill climb moved one given at a time, 40,000 times. Its score was
//   the guesses made on four fresh shuffles, so that the logic is hard and not one engine's order.
// - `adversarial`: of 60,000 shuffled minimal puzzles, each has its givens latest in reading order,
//   so that a row-by-row search learns of its mistakes late. It was then relabelled to make the
//   first row 987654321, so that the search tries the right digits last.
// - `judge`: a ladder, on which a faulty solver falls at the lowest rung that shows its fault.
// - `modern`: up to 14 constraints that the grid keeps were scattered over it, and then every given
//   that could go was removed.

#[cfg(test)]
mod tests;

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

/// A set or a single puzzle, under the name by which it can be asked for.
struct Named {
    name: &'static str,
    text: &'static str,
}

/// Lists every puzzle that has a name of its own.
fn named_puzzles() -> impl Iterator<Item = Named> {
    // A sample repeats puzzles of another set.
    let whole_sets = SETS.iter().filter(|set| !set.name.ends_with("-sample"));
    let lines = whole_sets.flat_map(|set| set.text.lines());
    lines.filter_map(named_puzzle)
}

/// Finds the name on a puzzle's line. It is the title in `{"title":"name",…}`, or else follows the
/// cells, as in `53..7…79 name`.
fn named_puzzle(line: &'static str) -> Option<Named> {
    let name = if let Some(rest) = line.strip_prefix("{\"title\":\"") {
        rest.split_once('"')?.0
    } else if line.starts_with(|first: char| first == '.' || first.is_ascii_digit()) {
        line.split_once(' ')?.1
    } else {
        return None;
    };
    Some(Named { name, text: line })
}

/// Lists the sets, and then the named puzzles.
fn everything() -> impl Iterator<Item = Named> {
    let sets = SETS.iter().map(|set| Named {
        name: set.name,
        text: set.text,
    });
    sets.chain(named_puzzles())
}

/// Lists the puzzles that have names of their own.
pub fn puzzle_names() -> impl Iterator<Item = &'static str> {
    named_puzzles().map(|puzzle| puzzle.name)
}

/// Returns the name in a text that is only `@name`, or only a built-in name.
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) fn named_by(text: &str) -> Option<&str> {
    let word = text.trim();
    if word.contains(char::is_whitespace) {
        return None;
    }
    if let Some(name) = word.strip_prefix('@') {
        return Some(name);
    }
    let is_built_in = everything().any(|known| known.name == word);
    is_built_in.then_some(word)
}

/// Returns the text of a set, or of a named puzzle.
pub fn text(name: &str) -> Result<&'static str, NameError> {
    let mut other_names = Vec::new();
    for known in everything() {
        if known.name == name {
            return Ok(known.text);
        }
        other_names.push(known.name);
    }
    Err(unknown("built-in puzzle or set", name, &other_names))
}

/// Returns the puzzles of a set, or a named puzzle alone.
pub fn puzzles(name: &str) -> Result<Vec<Puzzle>, Error> {
    let mut puzzles = Vec::new();
    for puzzle in Reader::new(text(name)?.as_bytes(), ReadOptions::default()) {
        puzzles.push(puzzle?);
    }
    Ok(puzzles)
}

/// Returns a named puzzle, or the puzzle of a set of one.
pub fn puzzle(name: &str) -> Result<Puzzle, Error> {
    Ok(text(name)?.parse()?)
}
