//! `combinations`: the arithmetic is done beforehand, as a person solving a killer Sudoku does it.
//!
//! Cells whose digits must all differ can make their sum in only a few ways. Each such set of
//! digits is a *combination*. The clauses say that the digits in the cells are exactly those of
//! one combination. No other encoding of sums uses the fact that the digits differ.
//!
//! The idea is that of the *support encoding* of a table of allowed rows: each row has a variable,
//! and a value needs some row that contains it. Here the rows are sets. See Fahiem Bacchus, "GAC
//! via Unit Propagation" (2007).
//!
//! # Variables
//!
//! The cells are called x, y, …, and `x1` is the existing variable "cell x holds 1". Each
//! combination gets a new variable, "this is the one": `c14` for 1 + 4. Each digit gets one too,
//! "this digit is used in one of the cells": `u1` for 1. Below, `xd` and `ud` are for any digit d.
//!
//! # Clauses
//!
//! ```text
//! ⋁ all the combinations                 some combination is the one
//!  ud ↔ xd ∨ yd ∨ …                      for each digit d, over the cells x, y, …
//!  ud ↔ ⋁ the combinations with d        for each digit d
//! ¬ud ↔ ⋁ the combinations without d     for each digit d
//! ```
//!
//! No clause says "at most one combination". Any two disagree on some digit, so that follows.
//!
//! # Example
//!
//! For x + y = 5 with the digits 1 to 4, the combinations are 1 + 4 and 2 + 3. Here are the first
//! clause and those for the digit 1. The other three digits have the like, which makes 29 in all.
//!
//! ```text
//! (c14 ∨ c23)
//! (¬u1 ∨ x1 ∨ y1)  (¬x1 ∨ u1)  (¬y1 ∨ u1)
//! (¬u1 ∨ c14)  (¬c14 ∨ u1)
//! (u1 ∨ c23)  (¬c23 ∨ ¬u1)
//! ```
//!
//! # Size
//!
//! With k cells, n digits and m combinations, there are m + n new variables and 1 + n(k + m + 3)
//! clauses.
//!
//! # Unit propagation
//!
//! When all of a clause's literals but one are false, *unit propagation* makes that one true. Here
//! it strikes out a digit once every combination with it is false, and demands a digit once every
//! combination without it is false. In the example, strike 1 from both cells. Then `u1` and `c14`
//! are false and `c23` is true, so `u4` is false, and 4 goes from both cells too.

use crate::backtrack::candidates::combinations;
use crate::encode::origin::Auxiliary;
use crate::encode::primitives::writer::Writer;
use crate::encode::sink::Stopped;
use crate::encode::variables::Variables;
use crate::puzzle::{DigitSet, Linear};

/// Lists a sum's combinations. Its digits must all differ, and each must have a coefficient of 1.
/// Returns `None` if there are too many to list, which can happen on grids larger than 16×16.
pub fn list(sum: &Linear, variables: &Variables) -> Option<Vec<DigitSet>> {
    combinations(sum.terms.len(), sum.total, possible_digits(sum, variables))
}

/// The digits that some cell of the sum may hold.
fn possible_digits(sum: &Linear, variables: &Variables) -> DigitSet {
    let mut digits = DigitSet::EMPTY;
    for cell in sum.cells() {
        digits = digits | variables.digits(cell);
    }
    digits
}

/// Writes the clauses for a sum, given the combinations that [`list`] found.
pub fn write(sum: &Linear, combinations: &[DigitSet], out: &mut Writer) -> Result<(), Stopped> {
    // A choice is a digit that a cell may hold, with the literal that says it does, such as `x1`.
    let mut choices = Vec::new();
    for cell in sum.cells() {
        choices.extend_from_slice(&out.choices(cell)?);
    }
    let mut is_chosen = Vec::with_capacity(combinations.len());
    for &combination in combinations {
        is_chosen.push(out.auxiliary(Auxiliary::Combination(combination)));
    }
    out.add(&is_chosen)?;

    let mut places = Vec::new();
    let mut with_digit = Vec::new();
    let mut without_digit = Vec::new();
    for digit in possible_digits(sum, out.variables()).iter() {
        places.clear();
        for choice in &choices {
            if choice.digit == digit {
                places.push(choice.holds);
            }
        }
        with_digit.clear();
        without_digit.clear();
        for (combination, &chosen) in combinations.iter().zip(&is_chosen) {
            if combination.contains(digit) {
                with_digit.push(chosen);
            } else {
                without_digit.push(chosen);
            }
        }
        let is_used = out.auxiliary(Auxiliary::DigitInSum(digit));
        // These are the three equivalences under "Clauses" above, in the same order.
        out.define_as_any(is_used, &places)?;
        out.define_as_any(is_used, &with_digit)?;
        out.define_as_any(!is_used, &without_digit)?;
    }
    Ok(())
}
