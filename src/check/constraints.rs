//! What each kind of constraint means.
//!
//! Each arm of the `match` below states a kind's requirements on the digits, and then gives them in
//! words, for the message if one fails. A definition should read like the rule as a setter would
//! explain it, however slow that makes it.

use super::judge::{Judge, each_once};
use super::violation::Fault;
use crate::puzzle::{Cell, Constraint, ConstraintKind as Kind, Digit, KindName};

pub fn check(constraint: &Constraint, judge: &mut Judge) {
    if let Some(requirement) = apply(constraint, judge) {
        judge.report(requirement);
    }
}

/// Has the judge test the constraint's requirements. Returns them in words, unless the kind has messages
/// of its own.
pub fn apply(constraint: &Constraint, judge: &mut Judge) -> Option<&'static str> {
    let rules = judge.rules;
    let side = rules.side();
    let cells = constraint.cells();
    let first = cells[0];
    let last = cells[cells.len() - 1];

    let requirement = match *constraint.kind() {
        // Marks in single cells.
        Kind::Odd => {
            judge.require_of_each(cells, |digit| digit % 2 != 0);
            "its digit is odd"
        }
        Kind::Even => {
            judge.require_of_each(cells, |digit| digit % 2 == 0);
            "its digit is even"
        }
        Kind::PencilMarks { ref digits } => {
            let is_listed = |digit| digits.iter().any(|listed| listed.value() == digit);
            judge.require_of_each(cells, is_listed);
            "its digit is one of those marked"
        }
        Kind::Minimum => {
            for &cell in cells {
                for neighbour in cell.neighbours(side) {
                    if !judge.is_marked(KindName::Minimum, neighbour) {
                        judge.require_of_pair(cell, neighbour, |own, other| own < other);
                    }
                }
            }
            "it is less than its neighbours"
        }
        Kind::Maximum => {
            for &cell in cells {
                for neighbour in cell.neighbours(side) {
                    if !judge.is_marked(KindName::Maximum, neighbour) {
                        judge.require_of_pair(cell, neighbour, |own, other| own > other);
                    }
                }
            }
            "it is greater than its neighbours"
        }
        Kind::RowIndexer => {
            for &cell in cells {
                if let Some(digit) = judge.grid.get(cell) {
                    let target = Cell::new(digit.index(), cell.column());
                    let own_row = cell.row() as i64 + 1;
                    judge.require_of_pair(cell, target, |_, held| held == own_row);
                }
            }
            "its digit is the row where its own row's number stands in that column"
        }
        Kind::ColumnIndexer => {
            for &cell in cells {
                if let Some(digit) = judge.grid.get(cell) {
                    let target = Cell::new(cell.row(), digit.index());
                    let own_column = cell.column() as i64 + 1;
                    judge.require_of_pair(cell, target, |_, held| held == own_column);
                }
            }
            "its digit is the column where its own column's number stands in that row"
        }
        Kind::BoxIndexer => {
            for &cell in cells {
                if let Some(digit) = judge.grid.get(cell) {
                    let block = rules.block_of(cell);
                    let target = block[digit.index()];
                    // Cells compare in reading order.
                    let own_place = block.iter().filter(|&&other| other <= cell).count() as i64;
                    judge.require_of_pair(cell, target, |_, held| held == own_place);
                }
            }
            "its digit is the place where its own place's number stands in that box"
        }

        // Areas. A repeat and a cage's wrong sum have messages of their own, so those return early.
        Kind::SumlessCage | Kind::ExtraRegion | Kind::Region | Kind::AllDifferent => {
            judge.forbid_repeats(constraint, cells.iter().copied());
            return None;
        }
        Kind::OverlappingCage { sum } => {
            judge.forbid_repeats(constraint, cells.iter().copied());
            check_sum_of_cage(cells, sum, judge);
            return None;
        }
        Kind::Product { product } => {
            judge.require(cells, |digits| multiplied(digits) == Some(product));
            "the digits multiply to that"
        }

        // Marks between cells.
        Kind::Difference { by } => {
            judge.require_of_pair(first, last, |a, b| a.abs_diff(b) == u64::from(by));
            "the two differ by that much"
        }
        Kind::Ratio { by } => {
            let by = i64::from(by);
            judge.require_of_pair(first, last, |a, b| a == by * b || b == by * a);
            "one is that many times the other"
        }
        Kind::X => {
            judge.require_of_pair(first, last, |a, b| a + b == 10);
            "the two sum to 10"
        }
        Kind::V => {
            judge.require_of_pair(first, last, |a, b| a + b == 5);
            "the two sum to 5"
        }
        Kind::LessThan => {
            judge.require_of_each_and_next(cells, |a, b| a < b);
            "each digit is less than the next"
        }
        Kind::Quadruple { ref digits } => {
            judge.require(cells, |held| holds_each_as_often_as_listed(held, digits));
            "its cells hold each of its digits"
        }
        Kind::Clone => {
            let (original, copy) = cells.split_at(cells.len() / 2);
            for (&a, &b) in original.iter().zip(copy) {
                judge.require_of_pair(a, b, |a, b| a == b);
            }
            "its two parts are the same"
        }

        // Clues outside the grid.
        Kind::Sandwich { sum } => {
            judge.require(cells, |row| sandwich_sum(row) == Some(i64::from(sum)));
            "the digits between the smallest and the largest make its sum"
        }
        Kind::XSum { sum } => {
            judge.require(cells, |row| {
                let x = row[0] as usize;
                total(&row[..x]) == i64::from(sum)
            });
            "the first digit says how many make its sum"
        }
        Kind::Skyscraper { count } => {
            judge.require(cells, |row| visible_count(row) == usize::from(count));
            "that many digits exceed all before them"
        }
        Kind::LittleKiller { sum } => {
            judge.require(cells, |digits| total(digits) == i64::from(sum));
            "its diagonal makes its sum"
        }

        // Lines.
        Kind::Thermometer => {
            judge.require_of_each_and_next(cells, |a, b| a < b);
            "the digits rise from the bulb"
        }
        Kind::SlowThermometer => {
            judge.require_of_each_and_next(cells, |a, b| a <= b);
            "the digits never fall from the bulb"
        }
        Kind::Arrow { bulb } => {
            judge.require(cells, |digits| {
                let (bulb, shaft) = digits.split_at(bulb.into());
                decimal_number(bulb) == total(shaft)
            });
            "the shaft sums to the bulb"
        }
        Kind::DoubleArrow => {
            judge.require(cells, |digits| match digits {
                [a, inner @ .., b] if !inner.is_empty() => total(inner) == a + b,
                _ => true,
            });
            "the inner digits have the same sum as the ends"
        }
        Kind::Whisper { gap } => {
            judge.require_of_each_and_next(cells, |a, b| a.abs_diff(b) >= u64::from(gap));
            "successive digits differ by at least its gap"
        }
        Kind::Renban => {
            judge.require(&each_once(cells), |digits| {
                let mut sorted = digits.to_vec();
                sorted.sort_unstable();
                sorted.windows(2).all(|two| two[1] == two[0] + 1)
            });
            "its digits are consecutive, in some order"
        }
        Kind::Nabner => {
            let cells = each_once(cells);
            for (position, &a) in cells.iter().enumerate() {
                for &b in &cells[position + 1..] {
                    judge.require_of_pair(a, b, |a, b| a.abs_diff(b) >= 2);
                }
            }
            "no two digits are equal or consecutive"
        }
        Kind::Palindrome => {
            for (&a, &b) in cells.iter().zip(cells.iter().rev()) {
                judge.require_of_pair(a, b, |a, b| a == b);
            }
            "it reads the same both ways"
        }
        Kind::Zipper => {
            judge.require(cells, is_zipper);
            "digits equally far from the middle share one sum"
        }
        Kind::Between => {
            for &cell in inner(cells) {
                judge.require(&[first, cell, last], |digits| {
                    let [a, digit, b] = [digits[0], digits[1], digits[2]];
                    (a < digit && digit < b) || (b < digit && digit < a)
                });
            }
            "the inner digits lie between the ends"
        }
        Kind::Lockout { gap } => {
            if cells.len() > 1 {
                judge.require_of_pair(first, last, |a, b| a.abs_diff(b) >= u64::from(gap));
            }
            for &cell in inner(cells) {
                judge.require(&[first, cell, last], |digits| {
                    let [a, digit, b] = [digits[0], digits[1], digits[2]];
                    (digit < a && digit < b) || (digit > a && digit > b)
                });
            }
            "the ends differ by at least its gap, and the inner digits lie outside them"
        }
        Kind::RegionSum => {
            let share_a_block = |a: &Cell, b: &Cell| rules.block_of(*a).contains(b);
            let runs: Vec<&[Cell]> = cells.chunk_by(share_a_block).collect();
            for two_runs in runs.windows(2) {
                judge.require(&two_runs.concat(), |digits| {
                    let (run, next_run) = digits.split_at(two_runs[0].len());
                    total(run) == total(next_run)
                });
            }
            "it has the same sum in each box or region"
        }
        Kind::Entropic => {
            let differ = |a, b| entropic_band(a, side) != entropic_band(b, side);
            judge.require_of_each_and_next(cells, differ);
            for three in cells.windows(3) {
                judge.require_of_pair(three[0], three[2], differ);
            }
            "any three in a row have a low, a middle and a high digit"
        }
        Kind::Modular => {
            let differ = |a: i64, b: i64| (a - b) % 3 != 0;
            judge.require_of_each_and_next(cells, differ);
            for three in cells.windows(3) {
                judge.require_of_pair(three[0], three[2], differ);
            }
            "any three in a row differ modulo 3"
        }

        // Rules of the user's own.
        Kind::Pairs { ref allowed } => {
            judge.require_of_each_and_next(cells, |a, b| {
                allowed.iter().any(|pair| pair.map(Digit::value) == [a, b])
            });
            "each digit and the next are an allowed pair"
        }
        Kind::Table { ref allowed } => {
            judge.require(cells, |digits| {
                let is_held = |tuple: &Vec<Digit>| {
                    let values = tuple.iter().map(|digit| digit.value());
                    values.eq(digits.iter().copied())
                };
                allowed.iter().any(is_held)
            });
            "its digits, in order, are an allowed tuple"
        }
        Kind::Linear { ref weights, sum } => {
            judge.require(cells, |digits| {
                weighted_total(digits, weights) == i64::from(sum)
            });
            "the digits, each times its weight, make its sum"
        }
    };
    Some(requirement)
}

/// A cage is wrong if its digits exceed its sum, or if it is full and they fall short.
fn check_sum_of_cage(cells: &[Cell], expected: u32, judge: &mut Judge) {
    let mut found = 0;
    let mut is_full = true;
    for &cell in cells {
        match judge.grid.get(cell) {
            Some(digit) => found += u32::from(digit.get()),
            None => is_full = false,
        }
    }
    if found > expected || (is_full && found < expected) {
        judge.add_violation(Fault::WrongSum { found, expected }, cells.to_vec());
    }
}

/// The cells of a line without its two ends.
fn inner(line: &[Cell]) -> &[Cell] {
    match line {
        [_, inner @ .., _] => inner,
        _ => &[],
    }
}

fn total(digits: &[i64]) -> i64 {
    digits.iter().sum()
}

/// Returns `None` if the product is too large to hold, and so larger than any that a rule states.
fn multiplied(digits: &[i64]) -> Option<u64> {
    let mut product: u64 = 1;
    for digit in digits {
        product = product.checked_mul(digit.unsigned_abs())?;
    }
    Some(product)
}

/// If there are no weights, each is 1.
fn weighted_total(digits: &[i64], weights: &[i32]) -> i64 {
    if weights.is_empty() {
        return total(digits);
    }
    let mut sum = 0;
    for (digit, &weight) in digits.iter().zip(weights) {
        sum += digit * i64::from(weight);
    }
    sum
}

/// Reads 1, 2 as twelve.
fn decimal_number(digits: &[i64]) -> i64 {
    let mut number = 0;
    for digit in digits {
        number = 10 * number + digit;
    }
    number
}

fn holds_each_as_often_as_listed(held: &[i64], listed: &[Digit]) -> bool {
    listed.iter().all(|digit| {
        let times_listed = listed.iter().filter(|&other| other == digit).count();
        let times_held = held.iter().filter(|&&other| other == digit.value()).count();
        times_held >= times_listed
    })
}

/// Adds up the digits between the two crusts of a whole row or column, which are 1 and the side.
/// Returns `None` unless there are exactly two crusts.
fn sandwich_sum(row: &[i64]) -> Option<i64> {
    let is_crust = |&digit: &i64| digit == 1 || digit == row.len() as i64;
    let parts: Vec<&[i64]> = row.split(is_crust).collect();
    match parts[..] {
        [_before, filling, _after] => Some(total(filling)),
        _ => None,
    }
}

/// Counts the digits that exceed all before them.
fn visible_count(row: &[i64]) -> usize {
    let mut count = 0;
    for (position, digit) in row.iter().enumerate() {
        if row[..position].iter().all(|before| before < digit) {
            count += 1;
        }
    }
    count
}

/// Whether digits equally far from the middle share one sum, which is the middle digit if there is
/// one.
fn is_zipper(digits: &[i64]) -> bool {
    let middle = digits.len() / 2;
    let last = digits.len() - 1;
    let sum = if digits.len() % 2 == 1 {
        digits[middle]
    } else {
        digits[0] + digits[last]
    };
    (0..middle).all(|i| digits[i] + digits[last - i] == sum)
}

#[derive(PartialEq)]
enum Band {
    Low,
    Middle,
    High,
}

/// The low and the high band have ⌊(n + 1)/3⌋ digits each, and the middle one has the rest.
fn entropic_band(digit: i64, side: usize) -> Band {
    let side = side as i64;
    let outer_size = (side + 1) / 3;
    if digit <= outer_size {
        Band::Low
    } else if digit > side - outer_size {
        Band::High
    } else {
        Band::Middle
    }
}
