//! `binary`: a cell holds its digit as a number, in b = ⌈log₂ n⌉ bits.
//!
//! The bits always spell exactly one number, so a cell needs no at-least-one and no at-most-one,
//! only a ban on the numbers past the last digit. The price is that "this cell holds 5" is b
//! literals rather than one. "Not both 5" is a clause of 2b literals, which says nothing until all
//! but one are settled, so unit propagation finds almost nothing.
//!
//! With boxes, that is n²b variables and n²(2ᵇ − n) + 3n²·n(n−1)/2 clauses: 324 and 9,315 at side 9.
//! It is the "log encoding" of Toby Walsh, "SAT v CSP" (2000).

use super::clauses::Clauses;
use super::variables::Variables;
use super::{Origin, OriginSink};
use crate::puzzle::{GroupId, Rules};
use crate::sat::cnf::Lit;

pub fn write<S: OriginSink>(
    rules: &Rules,
    variables: &Variables,
    clauses: &mut Clauses<S>,
) -> Result<(), S::Stop> {
    let mut clause: Vec<Lit> = Vec::new();
    for cell in variables.settled().blanks() {
        for code in variables.open_digits(cell).len()..1 << variables.of(cell).len() {
            clause.clear();
            clause.extend(variables.spell(cell, code).map(|lit| !lit));
            clauses.state(Origin::CellHasDigit(cell), &clause)?;
        }
    }
    // For each digit, the negated spelling of it in each cell of the group so far.
    let mut earlier: Vec<Vec<Vec<Lit>>> = vec![Vec::new(); rules.side()];
    for (index, group) in rules.groups().iter().enumerate() {
        earlier.iter_mut().for_each(Vec::clear);
        for &cell in &group.cells {
            for (code, &digit) in variables.open_digits(cell).iter().enumerate() {
                let is_not: Vec<Lit> = variables.spell(cell, code).map(|lit| !lit).collect();
                for other_is_not in &earlier[digit.index()] {
                    clause.clear();
                    clause.extend(other_is_not.iter().chain(&is_not));
                    clauses.state(
                        Origin::DigitDoesNotRepeat(GroupId::from_index(index), digit),
                        &clause,
                    )?;
                }
                earlier[digit.index()].push(is_not);
            }
        }
    }
    Ok(())
}

/// The clauses that the rows alone take, by arithmetic: a floor for the whole formula.
pub fn clauses_for_rows(variables: &Variables) -> u64 {
    let side = variables.settled().side();
    let mut places = vec![0_u64; side * side];
    for cell in variables.settled().cells() {
        variables
            .open_digits(cell)
            .iter()
            .for_each(|digit| places[cell.row() * side + digit.index()] += 1);
    }
    places
        .iter()
        .map(|count| count * count.saturating_sub(1) / 2)
        .sum()
}
