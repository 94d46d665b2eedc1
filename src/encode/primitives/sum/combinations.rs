//! `combinations`: the arithmetic is done beforehand, as a killer solver does it.
//!
//! A sum of different digits is one of a short list of *combinations*. Each gets a variable, and so does
//! each digit, for "it is among these cells". With m combinations that is m + n variables and about
//! n(k + m + 3) clauses. Linked both ways, they let unit propagation strike out every digit that is in no
//! combination left, and demand one that is in them all. No other encoding knows that the digits differ.
//!
//! It is the "support" encoding of a table (Fahiem Bacchus, "GAC via Unit Propagation", 2007), for sets.

use crate::backtrack::candidates::combinations;
use crate::encode::clauses::Truth;
use crate::encode::primitives::statement::Statement;
use crate::encode::{Helper, OriginSink};
use crate::puzzle::{DigitSet, Linear};

/// `None` if they are too many to list, which can happen above side 16.
pub fn list<S: OriginSink>(sum: &Linear, out: &Statement<S>) -> Option<Vec<DigitSet>> {
    combinations(sum.terms.len(), sum.total, offered(sum, out))
}

fn offered<S: OriginSink>(sum: &Linear, out: &Statement<S>) -> DigitSet {
    sum.cells()
        .fold(DigitSet::EMPTY, |digits, cell| digits | out.digits(cell))
}

pub fn write<S: OriginSink>(
    sum: &Linear,
    combinations: &[DigitSet],
    out: &mut Statement<S>,
) -> Result<(), S::Stop> {
    let choices = sum
        .cells()
        .map(|cell| out.equals(cell))
        .collect::<Result<Vec<_>, _>>()?
        .concat();
    let chosen: Vec<Truth> = combinations
        .iter()
        .map(|&digits| out.helper(Helper::Combination(digits)))
        .collect();
    out.any(chosen.iter().copied())?;
    for digit in offered(sum, out).iter() {
        let is_used = out.helper(Helper::DigitInSum(digit));
        let places = choices
            .iter()
            .filter(|choice| choice.0 == digit)
            .map(|choice| choice.1);
        out.define_as_any(is_used, &Vec::from_iter(places))?;
        for (lit, has_digit) in [(is_used, true), (!is_used, false)] {
            let agreeing = chosen
                .iter()
                .zip(combinations)
                .filter(|(_, digits)| digits.contains(digit) == has_digit);
            out.define_as_any(lit, &Vec::from_iter(agreeing.map(|(&lit, _)| lit)))?;
        }
    }
    Ok(())
}
