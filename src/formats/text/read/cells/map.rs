//! Telling a map of regions or cages from a puzzle or a solution.
//!
//! ```text
//! 1 1 1 2
//! 3 1 2 2
//! 3 3 4 2
//! 3 4 4 4
//! ```
//!
//! In a puzzle no two neighbours are equal, but for blanks. In a map many are, both across and down.
//! Blanks are told from a label by their number: no label has more cells than a unit.

use crate::formats::text::ReadError;

/// Whether `side`² labels, in reading order, are a map.
pub fn is_map<Label: PartialEq>(labels: &[Label], side: usize) -> bool {
    // Counting each label takes quadratic time, so in a large grid only the first are counted.
    const MOST_COUNTED: usize = 1024;
    if side < 4 {
        return false;
    }
    let is_like_left = |&i: &usize| labels[i] == labels[i - 1] && i % side != 0;
    let is_like_above = |&i: &usize| labels[i] == labels[i - side];
    let across = (1..labels.len()).filter(is_like_left).count();
    let down = (side..labels.len()).filter(is_like_above).count();
    let has_many_alike = across > 0 && down > 0 && 3 * (across + down) >= side * side;
    let is_small = |label| labels.iter().filter(|&other| other == label).count() <= side;
    has_many_alike && labels.iter().take(MOST_COUNTED).all(is_small)
}

/// Whether the value of a key is a map, with a word or a character for each cell.
pub fn holds_a_map(value: &str) -> bool {
    let is_square_map = |labels: Vec<&str>| {
        let side = labels.len().isqrt();
        side * side == labels.len() && is_map(&labels, side)
    };
    if value.len() < 4 * 4 {
        return false;
    }
    let words = value
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty());
    is_square_map(words.collect()) || is_square_map(value.matches(char::is_alphanumeric).collect())
}

pub fn refusal() -> ReadError {
    ReadError::new(
        "found a map of jigsaw regions or of cages, which cannot be read here; put it in a variant file, with the givens",
    )
}
