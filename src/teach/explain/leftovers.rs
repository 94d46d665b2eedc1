//! The warning that ends an explanation, if part of the puzzle's file was not read.

use crate::puzzle::Puzzle;

/// People explain drafts, so a puzzle is taken as it was read. Returns a line that says what was
/// not read, or an empty string if all was.
pub fn leftovers_line(puzzle: &Puzzle) -> String {
    let Some(unread) = puzzle.leftovers() else {
        return String::new();
    };
    let quoted = unread.quoted();
    format!("\nThis leaves out {quoted}, which may state a rule.")
}
