//! *Combinations*: the sets of different digits that make a sum. Three digits that add up to 8 are
//! {1, 2, 5} or {1, 3, 4}.
//!
//! A depth-first search goes through the digits in ascending order, and takes or skips each. It
//! drops a branch when the rest of the total is out of reach: less than the lowest digits still on
//! offer make, or more than the highest make.

use crate::puzzle::{Digit, DigitSet};

/// The search gives up after this many branches. Up to side 16, it never needs so many.
const MOST_BRANCHES: usize = 20_000;

#[derive(Clone, Copy)]
struct Branch {
    taken: DigitSet,
    /// The position of the first digit that has been neither taken nor skipped.
    next: usize,
    /// How many more digits are to be taken, and what they must add up to.
    missing_count: usize,
    missing_total: i64,
}

/// Returns the sets of `size` of these digits that add up to `total`, or `None` if they are too
/// many to list.
pub fn combinations(size: usize, total: i64, digits: DigitSet) -> Option<Vec<DigitSet>> {
    let digits: Vec<Digit> = digits.iter().collect();
    let mut sum_before = vec![0];
    for (position, digit) in digits.iter().enumerate() {
        sum_before.push(sum_before[position] + digit.value());
    }
    let sum_of_run = |start: usize, count: usize| sum_before[start + count] - sum_before[start];
    let is_in_reach = |branch: Branch| {
        let count = branch.missing_count;
        if branch.next + count > digits.len() {
            return false;
        }
        let least = sum_of_run(branch.next, count);
        let most = sum_of_run(digits.len() - count, count);
        (least..=most).contains(&branch.missing_total)
    };

    let mut found = Vec::new();
    let mut stack = vec![Branch {
        taken: DigitSet::EMPTY,
        next: 0,
        missing_count: size,
        missing_total: total,
    }];
    for _ in 0..MOST_BRANCHES {
        let Some(branch) = stack.pop() else {
            return Some(found);
        };
        if !is_in_reach(branch) {
            continue;
        }
        if branch.missing_count == 0 {
            found.push(branch.taken);
            continue;
        }
        let digit = digits[branch.next];
        let mut skipping = branch;
        skipping.next += 1;
        let mut taking = skipping;
        taking.taken.insert(digit);
        taking.missing_count -= 1;
        taking.missing_total -= digit.value();
        stack.push(skipping);
        stack.push(taking);
    }
    None
}
