//! Adds together sums that compete for the same few digits. Each result follows from the puzzle's
//! own sums, and is used beside them, because it can rule out digits that they do not. The idea
//! comes from the program Interactive Sudoku Solver.
//!
//! A *sum*, or [`Linear`], says that some cells' digits, each times a weight, add up to a total. A
//! *cage* is a sum whose weights are 1 and whose digits all differ. A sum's *slack* is how far its
//! total is from the least that its cells can make, or from the most. A sum with little slack is
//! *tight*, and the tighter it is, the more digits it rules out.
//!
//! **Example.** Take two cages of two cells in one row, with totals 5 and 6. Two different digits
//! make at least 3, so their slacks are 2 and 3. Together they are four different digits with a
//! total of 11. Four make at least 10, so the slack is only 1, and the digits must be 1, 2, 3
//! and 5. Neither cage alone rules out a 4.

use super::parts::split;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Linear, Rules};

/// Only this many of the tightest sums are tried, since each is tried with every other.
const MOST_SUMS: usize = 32;
/// A sum is tried only if it has less slack than this for each of its cells.
const SLACK_PER_CELL: i64 = 2;
/// Two sums compete only if at least this many pairs of cells, one from each, are *peers*: cells
/// that must hold different digits.
const FEWEST_PEER_PAIRS: usize = 4;

/// The bound from which slack is measured.
#[derive(Clone, Copy)]
enum Bound {
    Least,
    Most,
}

/// Returns new sums, each made by adding two or more of those that the puzzle states. Gives up if
/// the `alarm` says that time has run out or that the search was cancelled.
pub fn crowded_sums(
    stated: &[&Linear],
    rules: &Rules,
    alarm: &Alarm,
) -> Result<Vec<Linear>, GaveUp> {
    let mut found = Vec::new();
    for bound in [Bound::Least, Bound::Most] {
        let mut pool = tightest(stated, bound, rules);
        // Each sum in turn absorbs its best partner, for as long as it has one.
        let mut turn = 0;
        while turn < pool.len() {
            alarm.check()?;
            let mut sum = pool.remove(turn);
            while let Some((partner, joined)) = sum.best_partner(&pool, rules) {
                // The digits run from 1 to `side`. A slack of `side - 1` lets a cell of weight 1
                // take any of them, so such a sum is not worth keeping.
                if joined.slack < rules.side() as i64 - 1 {
                    found.push(joined.linear.clone());
                }
                sum = joined;
                pool.remove(partner);
                if partner < turn {
                    turn -= 1;
                }
            }
            pool.insert(turn, sum);
            turn += 1;
        }
    }
    Ok(found)
}

/// Returns the sums that are worth trying, the tightest first.
fn tightest(stated: &[&Linear], bound: Bound, rules: &Rules) -> Vec<TightSum> {
    let mut sums = Vec::new();
    for &linear in stated {
        let sum = TightSum::new(linear.clone(), bound, rules);
        if sum.slack < SLACK_PER_CELL * linear.terms.len() as i64 {
            sums.push(sum);
        }
    }
    sums.sort_by_key(|sum| sum.slack);
    sums.truncate(MOST_SUMS);
    sums
}

/// A sum, with its slack from one of its bounds.
struct TightSum {
    linear: Linear,
    bound: Bound,
    slack: i64,
}

impl TightSum {
    fn new(linear: Linear, bound: Bound, rules: &Rules) -> Self {
        let side = rules.side() as i64;
        let mut least = 0;
        let mut most = 0;
        // The cells of a *part* have the same weight and are all peers, so their digits differ.
        for part in split(&linear, rules) {
            // The lowest digits are 1, 2, …, size. The highest are each `side - size` greater.
            let size = part.cells.len() as i64;
            let of_lowest = size * (size + 1) / 2;
            let of_highest = of_lowest + size * (side - size);
            // A weight may be negative, and then the highest digits make the least.
            least += (part.weight * of_lowest).min(part.weight * of_highest);
            most += (part.weight * of_lowest).max(part.weight * of_highest);
        }
        let slack = match bound {
            Bound::Least => linear.total - least,
            Bound::Most => most - linear.total,
        };
        Self {
            linear,
            bound,
            slack,
        }
    }

    /// Finds the other sum with which the most slack is lost. Returns its position, and the two
    /// sums joined.
    fn best_partner(&self, others: &[Self], rules: &Rules) -> Option<(usize, Self)> {
        let mut partners = Vec::new();
        for (position, other) in others.iter().enumerate() {
            if let Some(joined) = self.join(other, rules) {
                partners.push((position, joined));
            }
        }
        // The slack lost is `self.slack + other.slack - joined.slack`, and `self.slack` is fixed.
        let partners = partners.into_iter();
        partners.min_by_key(|(position, joined)| joined.slack - others[*position].slack)
    }

    /// Adds two sums together, if they compete. The result must have less slack than the two have
    /// in all, and no more than the looser of them has alone. Otherwise this returns `None`.
    fn join(&self, other: &Self, rules: &Rules) -> Option<Self> {
        let mut peer_pairs = 0;
        for a in self.linear.cells() {
            for b in other.linear.cells() {
                peer_pairs += usize::from(rules.are_peers(a, b));
            }
        }
        if peer_pairs < FEWEST_PEER_PAIRS {
            return None;
        }
        let terms = [&self.linear.terms[..], &other.linear.terms].concat();
        let total = self.linear.total + other.linear.total;
        let joined = Self::new(Linear::new(terms, total), self.bound, rules);
        let has_lost_slack = joined.slack < self.slack + other.slack;
        let is_no_looser = joined.slack <= self.slack.max(other.slack);
        (has_lost_slack && is_no_looser).then_some(joined)
    }
}
