//! `triad`: an encoding with extra variables that let a SAT solver find *locked candidates* without
//! guessing. If a box has a digit's candidates all in one *line*, that is, a row or a column, then
//! the rest of that line cannot hold the digit. The same is true with box and line exchanged.
//!
//! A *triad* is the cells that a box shares with a line. On a 9×9 it has three cells. The textbook
//! encoding `extended`, in `one_hot.rs`, says that a line or a box has each digit in exactly one of
//! its cells. This one says that it has each digit in exactly one of its triads. A box is cut into
//! triads twice, by the rows and by the columns. The idea is from Tom Dillon's essay on his Sudoku
//! solver, tdoku.
//!
//! A jigsaw Sudoku has irregular regions in place of boxes, and the code calls either a *block*. A
//! Latin square has only rows and columns, so it has no triads and gets the clauses of `extended`.
//!
//! # Variables
//!
//! Beside the variable for each cell and digit, each triad has one for each digit: "the digit is
//! in one of these cells".
//!
//! # Clauses
//!
//! Each cell has exactly one digit, as in `extended`. Then, for each digit:
//!
//! ```text
//! t ↔ x₁ ∨ … ∨ xₖ              for each triad t, whose cells' variables are x₁ … xₖ
//! at most one of x₁ … xₖ       for each triad
//! exactly one of t₁ … tₘ       for the triads of each line
//! exactly one of t₁ … tₘ       for each box's triads in rows, and again for those in columns
//! ```
//!
//! # Example
//!
//! On a 4×4, call the first two cells of row 1 x and y. Let `x1` say that x holds 1, and
//! `t[b,r]` that 1 is in box b's part of row r.
//!
//! ```text
//! (¬t[1,1] ∨ x1 ∨ y1)  (¬x1 ∨ t[1,1])  (¬y1 ∨ t[1,1])    what the triad's variable means
//! (¬x1 ∨ ¬y1)                                            1 does not repeat in the triad
//! (t[1,1] ∨ t[2,1])  (¬t[1,1] ∨ ¬t[2,1])                 row 1 has its 1 in exactly one box
//! (t[1,1] ∨ t[1,2])  (¬t[1,1] ∨ ¬t[1,2])                 box 1 has its 1 in exactly one row
//! ```
//!
//! # Size
//!
//! With k×k boxes and side n = k², there are 2kn² triad variables. At side 9 that makes 729 + 486
//! variables. If "at most one" is written *pairwise*, as a clause ¬x ∨ ¬y for each pair, there are
//! 7,695 clauses:
//!
//! - Each of the 81 cells takes 1 for "at least one digit", and 36 for the pairs of digits.
//! - Each of the 486 triad variables takes 4 for its meaning, and 3 for the pairs of cells.
//! - Each "exactly one" of three triads takes 1 + 3. There are 324 of them: for each of the 9
//!   digits, one for each of the 18 lines and two for each of the 9 boxes.
//!
//! # Unit propagation
//!
//! *Unit propagation* makes a clause's last literal true when all its others are false. Here it
//! finds naked singles (a cell has one candidate left), hidden singles (a digit has one cell left
//! in a line or box) and locked candidates. In the example, strike 1 from both of box 1's cells in
//! row 2. Then `t[1,2]` is false, so `t[1,1]` is true, so `t[2,1]` is false, and 1 goes from the
//! rest of row 1. No cell was filled on the way. `extended` cannot make this deduction, as its
//! clauses remove a candidate only when some cell is filled.

use std::collections::BTreeMap;
use std::ops::Range;

use super::clauses::Clauses;
use super::one_hot::{write_cells, write_groups};
use super::options::Encoding;
use super::origin::{Auxiliary, Origin};
use super::places::{Places, PlacesByDigit};
use super::sink::Stopped;
use super::variables::Variables;
use crate::puzzle::{Cell, Digit, DigitSet, Group, GroupId, Rules};
use crate::sat::cnf::Lit;

/// The triad literals of one direction, listed under a unit's index in [`Rules::units`] and a
/// digit. A *unit* is a set of cells that holds every digit once, such as a line or a block.
type TriadsOfUnit = BTreeMap<(usize, Digit), Vec<Lit>>;

/// The rows, or the columns.
struct Direction {
    /// The indices of these lines among the units.
    lines: Range<usize>,
    /// Tells which of these lines a cell is in, counting from 0.
    line_of: fn(Cell) -> usize,
}

/// Writes the clauses for the cells and for every *group*, which is a set of cells whose digits
/// differ. The units are the first groups, and `out.begin` names the rule that the next clauses
/// state. Returns [`Stopped`] if the time runs out or `out` can take no more.
pub fn write(rules: &Rules, variables: &Variables, out: &mut Clauses) -> Result<(), Stopped> {
    write_cells(variables, Encoding::Triad, out)?;
    let [rows, columns, blocks] = rules.tilings();
    if blocks.is_empty() {
        // Write every group, from index 0 on, without triads.
        return write_groups(rules, 0, variables, Encoding::Triad, out);
    }
    let across = Direction {
        lines: rows,
        line_of: Cell::row,
    };
    let down = Direction {
        lines: columns,
        line_of: Cell::column,
    };
    for direction in [across, down] {
        let mut triads_of = define_triads(rules, blocks.clone(), &direction, variables, out)?;
        for unit in direction.lines.chain(blocks.clone()) {
            let id = GroupId::from_index(unit);
            for digit in missing_from(&rules.units()[unit], variables).iter() {
                let triads = triads_of.remove(&(unit, digit)).unwrap_or_default();
                out.begin(Origin::DigitIsSomewhere(id, digit));
                out.add(&triads)?;
                out.begin(Origin::DigitDoesNotRepeat(id, digit));
                out.at_most_one(&triads)?;
            }
        }
    }
    // Any further groups, such as diagonals, have no triads.
    write_groups(rules, blocks.end, variables, Encoding::Triad, out)
}

/// Cuts each block into triads along one direction. A triad gets a literal for each digit that has
/// a *place* in it, which is a cell with a variable for that digit.
fn define_triads(
    rules: &Rules,
    blocks: Range<usize>,
    direction: &Direction,
    variables: &Variables,
    out: &mut Clauses,
) -> Result<TriadsOfUnit, Stopped> {
    let line_of = direction.line_of;
    let mut by_digit = PlacesByDigit::new(variables);
    let mut triads_of = TriadsOfUnit::new();
    for block in blocks {
        let mut cells = rules.units()[block].cells.clone();
        cells.sort_by_key(|&cell| line_of(cell));
        for triad in cells.chunk_by(|&a, &b| line_of(a) == line_of(b)) {
            let line = direction.lines.start + line_of(triad[0]);
            for places in by_digit.among(triad) {
                let lit = match *places.lits {
                    [] => continue,
                    // With one place left, that cell's own literal says the same.
                    [only] => only,
                    _ => define_triad(block, line, &places, out)?,
                };
                for unit in [line, block] {
                    triads_of.entry((unit, places.digit)).or_default().push(lit);
                }
            }
        }
    }
    Ok(triads_of)
}

/// Makes the variable for "the digit is in one of these places", and allows it in at most one.
fn define_triad(
    block: usize,
    line: usize,
    places: &Places,
    out: &mut Clauses,
) -> Result<Lit, Stopped> {
    let block = GroupId::from_index(block);
    let line = GroupId::from_index(line);
    let digit = places.digit;
    let triad = out.auxiliary(Auxiliary::Triad { block, line, digit });
    out.begin(Origin::Triad);
    out.define_as_any(triad, places.lits)?;
    out.begin(Origin::DigitDoesNotRepeat(line, digit));
    out.at_most_one(places.lits)?;
    Ok(triad)
}

/// The digits that no settled cell of a unit holds. A cell is *settled* if its digit was filled in
/// before encoding, to make the formula smaller. Such a cell has no variables.
fn missing_from(unit: &Group, variables: &Variables) -> DigitSet {
    let settled = variables.settled();
    let held: DigitSet = unit
        .cells
        .iter()
        .filter_map(|&cell| settled.get(cell))
        .collect();
    DigitSet::all(unit.cells.len()) - held
}
