//! Telling a map of regions or cages from a puzzle or a solution.

use crate::formats::text::ReadError;

/// In a puzzle no two neighbours are equal, but for blanks. In a map many are, both across and down,
/// and no label has more cells than a unit.
pub fn is_map<Label: PartialEq>(labels: &[Label], side: usize) -> bool {
    let equal_at =
        |distance| (distance..labels.len()).filter(move |&i| labels[i] == labels[i - distance]);
    let (across, down) = (
        equal_at(1).filter(|i| i % side != 0).count(),
        equal_at(side).count(),
    );
    let is_small = |label| {
        labels
            .iter()
            .filter(|&other| other == label)
            .nth(side)
            .is_none()
    };
    side >= 4
        && across.min(down) > 0
        && 3 * (across + down) >= side * side
        && labels.iter().take(1024).all(is_small)
}

/// Whether the value of a key is a map, with a word or a character for each cell.
pub fn holds_a_map(value: &str) -> bool {
    let is_square_map = |labels: Vec<&str>| {
        let side = labels.len().isqrt();
        side * side == labels.len() && is_map(&labels, side)
    };
    if value.len() < 16 {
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
