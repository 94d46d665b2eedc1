//! `binary`: a cell holds its digit as a binary number.
//!
//! A cell's bits always spell exactly one number, so no clauses need say that it holds at least one
//! digit, or at most one. The price is that "this cell holds 5" is several literals rather than
//! one. This is the "log encoding" of Toby Walsh, "SAT v CSP" (2000).
//!
//! # Variables
//!
//! With the digits 1 to n, a cell x has b = ⌈log₂ n⌉ bits, `x[0]` being the lowest. They spell a
//! *code*: 0 for the digit 1, 1 for the digit 2, and so on.
//!
//! An optional *reduction* uses the givens to rule out digits before the clauses are written. A
//! cell whose digit is then known is *settled*, and has no bits. Any other has a list of the digits
//! still *open* to it, and a code is a position in that list. The formulas here assume no
//! reduction, so that every digit is open to every cell.
//!
//! # Clauses
//!
//! "x spells k" is a conjunction of b literals, so its negation is a clause of b literals. A
//! *group* is a set of cells whose digits must differ, such as a row.
//!
//! ```text
//! ¬(x spells k)                    for each cell x, and each unused code k from n to 2ᵇ − 1
//! ¬(x spells k) ∨ ¬(y spells k)    for each two cells x and y of a group, and each code k below n
//! ```
//!
//! # Example
//!
//! With three digits a cell has two bits. Codes are written with the highest bit first, and 11 is
//! unused. For two cells of one row:
//!
//! ```text
//! (¬x[0] ∨ ¬x[1])                   x is not 11
//! (¬y[0] ∨ ¬y[1])                   y is not 11
//! (x[0] ∨ x[1] ∨ y[0] ∨ y[1])       they are not both 00, the digit 1
//! (¬x[0] ∨ x[1] ∨ ¬y[0] ∨ y[1])     they are not both 01, the digit 2
//! (x[0] ∨ ¬x[1] ∨ y[0] ∨ ¬y[1])     they are not both 10, the digit 3
//! ```
//!
//! # Size
//!
//! A grid of n² cells, with 3n rows, columns and boxes, has n²b variables and
//! n²(2ᵇ − n) + 3n²·n(n−1)/2 clauses. For n = 9 that is 324 variables and 9,315 clauses.
//!
//! # Unit propagation
//!
//! Unit propagation makes a literal true when all the others of its clause are false. Here it finds
//! almost nothing, because most clauses have 2b literals. In the example, let x hold the digit 1.
//! What is left of the third clause is `y[0] ∨ y[1]`, which forces neither bit.

use super::clauses::Clauses;
use super::origin::Origin;
use super::sink::Stopped;
use super::variables::Variables;
use crate::puzzle::{Cell, GroupId, Rules};
use crate::sat::cnf::Lit;

/// Writes the clauses, each under the [`Origin`] that names the rule which it states. Returns
/// [`Stopped`] if `out` will take no more.
pub fn write(rules: &Rules, variables: &Variables, out: &mut Clauses) -> Result<(), Stopped> {
    // The blanks of the grid of settled cells are the cells that have bits.
    for cell in variables.settled().blanks() {
        forbid_unused_codes(cell, variables, out)?;
    }
    forbid_repeats(rules, variables, out)
}

/// The clause which says that a cell's bits do not spell `code`.
pub fn does_not_spell(cell: Cell, code: usize, variables: &Variables) -> Vec<Lit> {
    variables.spell(cell, code).map(|lit| !lit).collect()
}

fn forbid_unused_codes(
    cell: Cell,
    variables: &Variables,
    out: &mut Clauses,
) -> Result<(), Stopped> {
    let digit_count = variables.open_digits(cell).len();
    let code_count = 1 << variables.of(cell).len();
    for code in digit_count..code_count {
        out.begin(Origin::CellHasDigit(cell));
        out.add(&does_not_spell(cell, code, variables))?;
    }
    Ok(())
}

/// After a reduction, one digit may have different codes in different cells. So this goes by digit.
fn forbid_repeats(rules: &Rules, variables: &Variables, out: &mut Clauses) -> Result<(), Stopped> {
    // For each digit, and each cell of the group so far, the clause "that cell is not the digit".
    let mut earlier: Vec<Vec<Vec<Lit>>> = vec![Vec::new(); rules.side()];
    let mut clause = Vec::new();
    for (index, group) in rules.groups().iter().enumerate() {
        let id = GroupId::from_index(index);
        earlier.iter_mut().for_each(Vec::clear);
        for &cell in &group.cells {
            for (code, &digit) in variables.open_digits(cell).iter().enumerate() {
                let this_is_not = does_not_spell(cell, code, variables);
                out.begin(Origin::DigitDoesNotRepeat(id, digit));
                for other_is_not in &earlier[digit.index()] {
                    clause.clear();
                    clause.extend(other_is_not.iter().chain(&this_is_not));
                    out.add(&clause)?;
                }
                earlier[digit.index()].push(this_is_not);
            }
        }
    }
    Ok(())
}

/// Counts the clauses for the rows without writing them. The whole formula has at least as many,
/// so this is a quick way to see that it would be too large.
pub fn clauses_for_rows(variables: &Variables) -> u64 {
    let side = variables.settled().side();
    // For each row and digit, how many cells of the row are open to the digit.
    let mut places = vec![0_u64; side * side];
    for cell in variables.settled().cells() {
        for digit in variables.open_digits(cell) {
            places[cell.row() * side + digit.index()] += 1;
        }
    }
    let pairs_among = |&count: &u64| count * count.saturating_sub(1) / 2;
    places.iter().map(pairs_among).sum()
}
