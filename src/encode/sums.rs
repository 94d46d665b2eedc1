//! Sums, as clauses.
//!
//! Clauses are poor at arithmetic, so it is done beforehand: a sum of different digits is one of a
//! short list of *combinations*. Each combination gets a variable, and so does each digit, for "it
//! is among these cells". Linked both ways, they let unit propagation strike out a digit that no
//! remaining combination has, and demand one that all of them have.
//!
//! With k cells, m combinations and n digits, that is m + n variables and about n(k + m + 3)
//! clauses. Where the combinations are too many to list, a running total takes their place.

use std::collections::BTreeMap;

use super::clauses::Clauses;
use super::{Encoding, Helper, Origin, OriginSink};
use crate::candidates::{DigitSet, Sum, combinations, implied_sums};
use crate::cnf::Lit;
use crate::puzzle::{Cell, Digit, Rules};

use super::variables::Variables;

/// For each open cell of a sum, the literal that says it holds each of its digits.
type Choices = Vec<Vec<(Digit, Lit)>>;

/// The implied sums are redundant, so they belong to the encodings that add redundant clauses.
pub fn write<S: OriginSink>(
    rules: &Rules,
    variables: &Variables,
    encoding: Encoding,
    clauses: &mut Clauses<S>,
) -> Result<(), S::Stop> {
    for cage in rules.cages() {
        write_sum(Origin::CageSum(cage.cells()[0], cage.sum()), &cage.into(), variables, clauses)?;
    }
    if encoding.says_somewhere() {
        for sum in implied_sums(rules) {
            write_sum(
                Origin::ImpliedSum { first: sum.cells[0], size: sum.cells.len(), total: sum.total },
                &sum,
                variables,
                clauses,
            )?;
        }
    }
    Ok(())
}

fn write_sum<S: OriginSink>(
    origin: Origin,
    sum: &Sum,
    variables: &Variables,
    clauses: &mut Clauses<S>,
) -> Result<(), S::Stop> {
    let settled = sum.cells.iter().filter_map(|&cell| variables.settled().get(cell));
    let total = sum.total - settled.map(|digit| i64::from(digit.get())).sum::<i64>();
    let open: Vec<Cell> =
        sum.cells.iter().copied().filter(|&cell| variables.settled().get(cell).is_none()).collect();
    if open.is_empty() && total == 0 {
        return Ok(());
    }
    let digits: DigitSet =
        open.iter().flat_map(|&cell| variables.open_digits(cell).iter().copied()).collect();
    let combinations = combinations(open.len(), total, digits);
    if combinations.is_none() && matches!(origin, Origin::ImpliedSum { .. }) {
        return Ok(());
    }
    clauses.sink.begin(origin)?;
    let choices: Choices =
        open.iter().map(|&cell| choices_of(cell, origin, variables, clauses)).collect::<Result<_, _>>()?;
    match combinations {
        Some(combinations) => by_combinations(origin, &choices, digits, &combinations, clauses),
        None => by_running_total(origin, &choices, total, clauses),
    }
}

/// Where a digit is spelt in bits, a helper stands for the spelling.
fn choices_of<S: OriginSink>(
    cell: Cell,
    origin: Origin,
    variables: &Variables,
    clauses: &mut Clauses<S>,
) -> Result<Vec<(Digit, Lit)>, S::Stop> {
    if !variables.is_binary() {
        return Ok(variables.choices(cell).collect());
    }
    let choice = |(code, &digit)| {
        let holds = clauses.helper(Helper::Holds(cell, digit));
        let wrong_bits: Vec<Lit> = variables.spell(cell, code).map(|lit| !lit).collect();
        clauses.define_as_any(origin, !holds, &wrong_bits).map(|()| (digit, holds))
    };
    variables.open_digits(cell).iter().enumerate().map(choice).collect()
}

fn by_combinations<S: OriginSink>(
    origin: Origin,
    choices: &Choices,
    digits: DigitSet,
    combinations: &[DigitSet],
    clauses: &mut Clauses<S>,
) -> Result<(), S::Stop> {
    let chosen: Vec<Lit> =
        combinations.iter().map(|&digits| clauses.helper(Helper::Combination(digits))).collect();
    clauses.state(origin, &chosen)?;
    for digit in digits.iter() {
        let is_used = clauses.helper(Helper::DigitInSum(digit));
        let places: Vec<Lit> =
            choices.iter().flatten().filter(|choice| choice.0 == digit).map(|choice| choice.1).collect();
        clauses.define_as_any(origin, is_used, &places)?;
        for (lit, has_digit) in [(is_used, true), (!is_used, false)] {
            let agreeing =
                chosen.iter().zip(combinations).filter(|(_, digits)| digits.contains(digit) == has_digit);
            clauses.define_as_any(origin, lit, &agreeing.map(|(&lit, _)| lit).collect::<Vec<_>>())?;
        }
    }
    Ok(())
}

/// A variable for each cell and each total that the cells up to it can have: a total and a digit
/// imply the next total, and one from which the sum is out of reach is forbidden.
fn by_running_total<S: OriginSink>(
    origin: Origin,
    choices: &Choices,
    total: i64,
    clauses: &mut Clauses<S>,
) -> Result<(), S::Stop> {
    let value = |choice: Option<&(Digit, Lit)>| choice.map_or(0, |(digit, _)| i64::from(digit.get()));
    let start = clauses.helper(Helper::RunningTotal(0, 0));
    clauses.state(origin, &[start])?;
    let mut totals = BTreeMap::from([(0, start)]);
    for (position, cell) in choices.iter().enumerate() {
        let later = choices[position + 1..].iter();
        let reach = later.clone().map(|cell| value(cell.first())).sum::<i64>()
            ..=later.map(|cell| value(cell.last())).sum();
        let mut next_totals = BTreeMap::new();
        for (&before, &had) in &totals {
            for choice @ &(_, holds) in cell {
                let after = before + value(Some(choice));
                if reach.contains(&(total - after)) {
                    let has = *next_totals
                        .entry(after)
                        .or_insert_with(|| clauses.helper(Helper::RunningTotal(position + 1, after)));
                    clauses.state(origin, &[!had, !holds, has])?;
                } else {
                    clauses.state(origin, &[!had, !holds])?;
                }
            }
        }
        totals = next_totals;
    }
    Ok(())
}
