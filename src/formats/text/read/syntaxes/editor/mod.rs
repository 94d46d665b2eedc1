//! What the readers of f-puzzles, SudokuMaker and Interactive Sudoku Solver share.
//!
//! | file | job |
//! |---|---|
//! | `draft` | collects a puzzle's parts in any order, and makes the puzzle |
//! | `negative` | states a rule about neighbours that have no mark between them |
//! | `restated` | states the clues that have no kind of their own here |
//! | `outside` | finds the cells that a clue outside the grid looks at |
//! | `keys` | reads a JSON object, and accounts for all its keys |

pub mod draft;
pub mod keys;
pub mod negative;
pub mod outside;
pub mod restated;

use crate::formats::text::ReadError;

/// The largest grid of SudokuMaker or Interactive Sudoku Solver that is read. Some of their clues
/// become tables, which grow with the square of the side.
pub const MAX_SIDE: usize = 16;

/// The error for a rule that we cannot state exactly.
pub fn unsupported(rule: &str) -> ReadError {
    ReadError::new(format!("found {rule}, which is not supported"))
}
