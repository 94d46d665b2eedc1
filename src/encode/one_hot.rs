//! The three textbook encodings, on a variable for each cell and digit.
//!
//! Write `x[c,d]` for "cell c holds digit d". There are four kinds of clause:
//!
//! ```text
//! a cell has a digit               x[c,1] ∨ … ∨ x[c,n]      for each cell c
//! a digit does not repeat          ¬x[c,d] ∨ ¬x[c′,d]       for cells c, c′ of a group, and each d
//! no cell has two digits           ¬x[c,d] ∨ ¬x[c,d′]       for each cell c, and digits d, d′
//! a digit is somewhere in a unit   x[c₁,d] ∨ … ∨ x[cₙ,d]    for each unit c₁ … cₙ, and each d
//! ```
//!
//! The second and third say "at most one", for which `sat::cnf::amo` has other schemes too.
//!
//! With side n, boxes, pairwise at-most-one and P = n²·n(n−1)/2, each has n³ variables and:
//!
//! | encoding  | adds                               | clauses  | n = 9  | unit propagation finds |
//! |-----------|------------------------------------|----------|--------|------------------------|
//! | minimal   | a cell has a digit; none repeats   | n² + 3P  | 8,829  | naked singles, partly  |
//! | efficient | no cell has two digits             | n² + 4P  | 11,745 | naked singles          |
//! | extended  | every digit is somewhere in a unit | 4n² + 4P | 11,988 | hidden singles too     |
//!
//! The minimal one is enough: n cells that each have a digit, and share none, have exactly one
//! each. The rest is redundant, and only helps the solver. Two cells that share both a line and a
//! box get the same clause twice, 1,458 times at n = 9; the repeats stay so that the counts match
//! the literature. A reduced formula has no such duty, and drops them.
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

pub fn write(
    rules: &Rules,
    variables: &Variables,
    encoding: Encoding,
    out: &mut Clauses,
) -> Result<(), Stopped> {
    write_cells(variables, encoding, out)?;
    write_groups(rules, 0, variables, encoding, out)
}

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

/// States the groups from position `first` on. The rules list the rows first, then the columns,
/// then the other units, and then the groups that are no units.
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
    for (i, a) in places.cells.iter().enumerate() {
        for (j, b) in places.cells.iter().enumerate().skip(i + 1) {
            if a.row() != b.row() && a.column() != b.column() {
                out.add(&[!places.lits[i], !places.lits[j]])?;
            }
        }
    }
    Ok(())
}
