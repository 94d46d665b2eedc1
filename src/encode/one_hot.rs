//! `minimal`, `efficient` and `extended`: the three textbook encodings.
//!
//! An *encoding* states a puzzle as clauses for a SAT solver. The grid is n × n, with the digits 1
//! to n. A *group* is a set of cells whose digits must differ. A *unit* is a group of n cells, such
//! as a row, a column or a box, so it holds every digit. A *line* is a row or a column.
//!
//! Each encoding says that every cell has a digit, and that no digit repeats in a group. That is
//! enough: if the n cells of a row each have a digit, and share none, they have exactly one each.
//! The two larger encodings add redundant clauses, which change no solution but let the solver
//! deduce more without guessing.
//!
//! # Variables
//!
//! There is one for each cell and digit: `x[c,d]` says that cell c holds digit d. Exactly one of a
//! cell's variables is true, which is called *one-hot*.
//!
//! A *reduced* formula leaves out the variables that the givens already decide. A cell whose digit
//! is known is then *settled*, and has no variables. Every other cell is *open*.
//!
//! # Clauses
//!
//! ```text
//! 1. a cell has a digit          x[c,1] ∨ … ∨ x[c,n]      for each cell c
//! 2. a digit does not repeat     ¬x[c,d] ∨ ¬x[c′,d]       for cells c, c′ of a group, and each d
//! 3. no cell has two digits      ¬x[c,d] ∨ ¬x[c,d′]       for each cell c, and digits d, d′
//! 4. a digit is somewhere        x[c₁,d] ∨ … ∨ x[cₙ,d]    for each unit c₁ … cₙ, and each d
//! ```
//!
//! `minimal` has kinds 1 and 2, `efficient` adds 3, and `extended` adds 4 as well. Kinds 2 and 3
//! say "at most one", for which `sat::cnf::amo` has other schemes than a clause for each pair.
//!
//! # Example
//!
//! Take a row of three cells x, y and z, and write `x1` for "x holds 1". These are the clauses for
//! the cell x, and for the digit 1 in the row:
//!
//! ```text
//! 1.  (x1 ∨ x2 ∨ x3)
//! 2.  (¬x1 ∨ ¬y1)  (¬x1 ∨ ¬z1)  (¬y1 ∨ ¬z1)
//! 3.  (¬x1 ∨ ¬x2)  (¬x1 ∨ ¬x3)  (¬x2 ∨ ¬x3)
//! 4.  (x1 ∨ y1 ∨ z1)
//! ```
//!
//! # Size
//!
//! Without reduction there are n³ variables. An at-most-one over n variables takes n(n−1)/2 clauses
//! if it has one for each pair. Kind 3 needs n² at-most-ones, which make P = n²·n(n−1)/2 clauses.
//! Kind 2 needs P clauses for the rows, P for the columns and P for the boxes.
//!
//! | encoding    | clauses  | n = 9  |
//! |-------------|----------|--------|
//! | `minimal`   | n² + 3P  | 8,829  |
//! | `efficient` | n² + 4P  | 11,745 |
//! | `extended`  | 4n² + 4P | 11,988 |
//!
//! Two cells that share both a line and a box get the same clause twice, 1,458 times at n = 9. The
//! repeats stay so that the counts match the literature. A reduced formula drops them.
//!
//! # Unit propagation
//!
//! When all but one of a clause's literals are false, the solver makes the last one true. This is
//! *unit propagation*. The name has nothing to do with the units of a grid.
//!
//! In all three encodings it finds *naked singles*, which are cells with one candidate left. In the
//! example, let y hold 2 and z hold 3. Kind 2 makes `x2` and `x3` false, and kind 1 then makes `x1`
//! true. Only with kind 3 do a filled cell's other variables become false.
//!
//! `extended` also finds *hidden singles*, which are digits with one place left in a unit. Strike 1
//! from y and z, and kind 4 makes `x1` true although x had three candidates.
//!
//! # Sources
//!
//! Minimal and extended are from Lynce and Ouaknine, "Sudoku as a SAT Problem" (2006). Efficient,
//! and reduction by the givens, are from Kwon and Jain, "Optimized CNF Encoding for Sudoku
//! Puzzles" (2006).

use super::clauses::Clauses;
use super::options::Encoding;
use super::origin::Origin;
use super::places::{Places, PlacesByDigit};
use super::sink::Stopped;
use super::variables::Variables;
use crate::puzzle::{GroupId, Rules};

/// Writes the clauses to `out`. Each call of `out.begin` names the rule that the next ones state.
pub fn write(
    rules: &Rules,
    variables: &Variables,
    encoding: Encoding,
    out: &mut Clauses,
) -> Result<(), Stopped> {
    write_cells(variables, encoding, out)?;
    write_groups(rules, 0, variables, encoding, out)
}

/// States that each open cell has a digit and, except in `minimal`, that it has only one.
pub fn write_cells(
    variables: &Variables,
    encoding: Encoding,
    out: &mut Clauses,
) -> Result<(), Stopped> {
    let mut digits = Vec::new();
    for cell in variables.settled().blanks() {
        digits.clear();
        digits.extend(variables.choices(cell).map(|(_, lit)| lit));
        out.begin(Origin::CellHasDigit(cell));
        out.add(&digits)?;
        if encoding != Encoding::Minimal {
            out.begin(Origin::CellHasOneDigit(cell));
            out.at_most_one(&digits)?;
        }
    }
    Ok(())
}

/// Writes the clauses of kind 2 and, if the encoding has them, of kind 4. It skips the groups
/// before position `first`, which `triad.rs` states in its own way. The rules list the rows first,
/// then the columns, then the other units, and then the groups that are not units.
pub fn write_groups(
    rules: &Rules,
    first: usize,
    variables: &Variables,
    encoding: Encoding,
    out: &mut Clauses,
) -> Result<(), Stopped> {
    let drops_repeats = variables.is_reduced() && out.is_pairwise();
    let mut by_digit = PlacesByDigit::new(variables);
    for (index, group) in rules.groups().iter().enumerate().skip(first) {
        let id = GroupId::from_index(index);
        let is_line = index < 2 * rules.side();
        let is_unit = index < rules.units().len();
        // A digit's *places* are the cells of the group that may hold it.
        for places in by_digit.among(&group.cells) {
            if encoding.says_somewhere() && is_unit {
                out.begin(Origin::DigitIsSomewhere(id, places.digit));
                out.add(places.lits)?;
            }
            out.begin(Origin::DigitDoesNotRepeat(id, places.digit));
            if drops_repeats && !is_line {
                write_pairs_off_lines(&places, out)?;
            } else {
                out.at_most_one(places.lits)?;
            }
        }
    }
    Ok(())
}

/// Writes a pairwise at-most-one, less the pairs that a row or a column has already forbidden.
fn write_pairs_off_lines(places: &Places, out: &mut Clauses) -> Result<(), Stopped> {
    for (first, first_cell) in places.cells.iter().enumerate() {
        for (second, second_cell) in places.cells.iter().enumerate().skip(first + 1) {
            let share_a_line = first_cell.row() == second_cell.row()
                || first_cell.column() == second_cell.column();
            if !share_a_line {
                out.add(&[!places.lits[first], !places.lits[second]])?;
            }
        }
    }
    Ok(())
}
