//! Why a puzzle is unsolvable, ambiguous or unique, and why a cell has its digit.
//!
//! ```
//! use sudolab::Budget;
//! use sudolab::explain::{Verdict, explain, explain_cell};
//!
//! let explanation = explain(sudolab::sets::puzzle("small-several")?, &Budget::default())?;
//! let Verdict::Several { settling, .. } = &explanation.verdict else { unreachable!() };
//! assert_eq!(settling.len(), 1);
//! assert!(explanation.to_string().ends_with("To make the first the only one, add: r1c2=2"));
//!
//! let puzzle = sudolab::sets::puzzle("small-stuck")?;
//! let cell = explain_cell(&puzzle, "r3c2".parse()?, &Budget::default())?;
//! assert!(cell.unwrap().to_string().starts_with("r3c2 is 5, in 1 step"));
//! # Ok::<(), sudolab::Error>(())
//! ```

// For a puzzle, `inquiry` finds the `verdict` with the help of `shrink`, and `explanation` words
// it. For a cell, `chain` finds the singles that force it, and `cell` words them.

mod cell;
mod chain;
mod explanation;
mod given;
mod inquiry;
mod leftovers;
mod shrink;
mod verdict;

pub use self::cell::{CellExplanation, Means};
pub use self::explanation::Explanation;
pub use self::given::Given;
use self::inquiry::Inquiry;
pub use self::verdict::Verdict;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::Budget;
use crate::formats::text::Entry;
use crate::puzzle::{Cell, Puzzle};

/// Explains a [`Puzzle`], or an [`Entry`] in its own alphabet. The budget is for the whole call.
pub fn explain(puzzle: impl Into<Entry>, budget: &Budget) -> Result<Explanation, Error> {
    let entry = puzzle.into();
    let verdict = Inquiry::new(&entry.puzzle, budget).verdict()?;
    Ok(Explanation {
        verdict,
        cell: None,
        entry,
    })
}

/// Explains only one cell, which can be much quicker. Returns `None` if the puzzle has no solution.
pub fn explain_cell(
    puzzle: &Puzzle,
    cell: Cell,
    budget: &Budget,
) -> Result<Option<CellExplanation>, Error> {
    check_is_in_grid(cell, puzzle)?;
    let mut inquiry = Inquiry::new(puzzle, budget);
    if !inquiry.is_solvable()? {
        return Ok(None);
    }
    Ok(Some(CellExplanation::new(&mut inquiry, cell)?))
}

/// Explains both the puzzle and one of its cells.
pub fn explain_with_cell(
    puzzle: impl Into<Entry>,
    cell: Cell,
    budget: &Budget,
) -> Result<Explanation, Error> {
    let entry = puzzle.into();
    check_is_in_grid(cell, &entry.puzzle)?;
    let mut inquiry = Inquiry::new(&entry.puzzle, budget);
    let verdict = inquiry.verdict()?;
    let cell = match verdict {
        Verdict::Unsolvable { .. } => None,
        _ => Some(CellExplanation::new(&mut inquiry, cell)?),
    };
    Ok(Explanation {
        verdict,
        cell,
        entry,
    })
}

fn check_is_in_grid(cell: Cell, puzzle: &Puzzle) -> Result<(), Error> {
    let side = puzzle.rules().side();
    if cell.is_within(side) {
        return Ok(());
    }
    Err(ErrorKind::Invalid.because(format!("the cell is outside this {side}×{side} grid")))
}
