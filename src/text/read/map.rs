//! Telling a map of regions or cages from a puzzle or a solution.

use crate::text::ReadError;

/// In a puzzle no two neighbours are equal, but for blanks. In a map many are, both across and down,
/// and no label has more cells than a unit.
pub fn is_map<Label: PartialEq>(labels: &[Label], side: usize) -> bool {
    let equal_at = |distance| (distance..labels.len()).filter(move |&i| labels[i] == labels[i - distance]);
    let (across, down) = (equal_at(1).filter(|i| i % side != 0).count(), equal_at(side).count());
    let is_small = |label| labels.iter().filter(|&other| other == label).nth(side).is_none();
    side >= 4
        && across.min(down) > 0
        && 3 * (across + down) >= side * side
        && labels.iter().take(1024).all(is_small)
}

pub fn refusal() -> ReadError {
    ReadError::new(
        "found a map of jigsaw regions or of cages, which cannot be read here; put it in a variant file, with the givens",
    )
}
