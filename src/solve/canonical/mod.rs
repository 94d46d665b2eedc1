//! The one puzzle that stands for a whole class.
//!
//! Two puzzles are in one *class* if one becomes the other by relabelling the digits, reordering the
//! bands, the stacks and the lines within each, and, if the boxes are square, transposing. A 9×9 grid
//! can be moved in 3,359,232 ways, which is too many to try. So we let the givens themselves say in
//! which order the lines should stand, and try only the orders that they leave open. That is how
//! graphs are told apart, by *individualisation and refinement* (McKay's program nauty).
//!
//! | file | its job |
//! |---|---|
//! | `givens` | The givens, each with a colour that no shuffle changes. |
//! | `ranking` | An order with ties. |
//! | `refine` | Ranking the rows, columns and digits by the givens that they hold. |
//! | `search` | Breaking the ties that remain in every way, and keeping the smallest grid. |
//!
//! No step may depend on where a line stood or on what a digit was called. Then all the puzzles of a
//! class lead to the same grids, and so to the same smallest one.

mod givens;
mod ranking;
mod refine;
mod search;
#[cfg(test)]
mod tests;

use self::givens::Givens;
use self::ranking::MAX_SIDE;
use self::search::smallest_grid;
use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Setting, message};
use crate::puzzle::{Grid, Puzzle, Rules};

/// The representative of a puzzle's class. Two puzzles get the same one exactly if one is the other
/// with its digits relabelled, its bands, stacks and the lines within them reordered, or, where the
/// boxes are square, its rows and columns exchanged.
///
/// It looks only at the givens, so the puzzle may have any number of solutions. It is an error unless
/// the rules are just rows, columns and boxes, the side is at most 16, and nothing is
/// [unread](Puzzle::unread). Another release may choose another representative.
///
/// ```
/// use sudolab::generate::{canonical, shuffled};
///
/// let puzzle = sudolab::sets::puzzle("wikipedia")?;
/// assert_eq!(canonical(&shuffled(&puzzle, 1))?, canonical(&puzzle)?);
/// # Ok::<(), sudolab::Error>(())
/// ```
pub fn canonical(puzzle: &Puzzle) -> Result<Puzzle, Error> {
    check_has_classes(puzzle.rules())?;
    check_can_be_moved(puzzle)?;
    let shape = puzzle.rules().shape();
    let (box_height, box_width) = shape.boxes().expect("rules with classes have boxes");
    let givens = Givens::new(puzzle.givens().values(), box_height, box_width);
    let mut smallest = smallest_grid(&givens);
    if box_height == box_width {
        smallest = smallest.min(smallest_grid(&givens.transposed()));
    }
    let rows: Vec<&[u8]> = smallest.chunks(shape.side()).collect();
    Ok(puzzle.with_givens(Grid::from_rows(&rows)?))
}

/// Returns an error unless [`canonical`] takes puzzles under these rules.
pub(crate) fn check_has_classes(rules: &Rules) -> Result<(), Error> {
    let obstacle = if rules.sources().next().is_some() || !rules.regions().is_empty() {
        "other rules".into()
    } else if rules.shape().boxes().is_none() {
        "no boxes".into()
    } else if rules.side() > MAX_SIDE {
        format!("side {}", rules.side())
    } else {
        return Ok(());
    };
    Err(ErrorKind::Unsupported.because(format!(
        "classes are known only for rows, columns and boxes, up to side {MAX_SIDE}; this grid has {obstacle}"
    )))
}

/// Returns an error if the puzzle's text may state a rule, which moving its givens could break.
pub(crate) fn check_can_be_moved(puzzle: &Puzzle) -> Result<(), Error> {
    let Some(unread) = puzzle.leftovers() else {
        return Ok(());
    };
    let leftover = unread.quoted();
    Err(ErrorKind::Unsupported.because(message![
        format!(
            "{leftover} may state a rule, which moving the givens could break; leave it out with "
        ),
        Setting::AsRead
    ]))
}
