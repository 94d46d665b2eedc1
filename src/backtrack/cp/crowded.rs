//! Sums that are all small, or all large, and whose cells see each other, compete for the same few digits.
//! Added together, they can have less slack than they had apart. The idea is Interactive Sudoku Solver's.

use super::parts::slack;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Linear, Rules};

const MOST_SUMS: usize = 32;
/// Two sums compete only if this many pairs of their cells are peers.
const FEWEST_MEETINGS: usize = 4;

/// Which bound a sum is near, in the order that [`slack`] gives them.
#[derive(Clone, Copy)]
enum Bound {
    Least,
    Most,
}

struct Tight {
    linear: Linear,
    slack: i64,
}

pub fn crowded_sums(
    stated: &[&Linear],
    rules: &Rules,
    alarm: &Alarm,
) -> Result<Vec<Linear>, GaveUp> {
    let mut found = Vec::new();
    for bound in [Bound::Least, Bound::Most] {
        let mut pool = Vec::from_iter(
            stated
                .iter()
                .map(|&linear| Tight::new(linear.clone(), bound, rules)),
        );
        pool.retain(|sum| sum.slack < 2 * sum.linear.terms.len() as i64);
        pool.sort_by_key(|sum| sum.slack);
        pool.truncate(MOST_SUMS);
        // Each in turn swallows its best partner, for as long as it has one.
        let mut turn = 0;
        while turn < pool.len() {
            alarm.check()?;
            let mut sum = pool.remove(turn);
            while let Some((partner, both)) = sum.best_partner(&pool, bound, rules) {
                found.extend((both.slack < rules.side() as i64 - 1).then(|| both.linear.clone()));
                pool.remove(partner);
                (sum, turn) = (both, turn - usize::from(partner < turn));
            }
            pool.insert(turn, sum);
            turn += 1;
        }
    }
    Ok(found)
}

impl Tight {
    fn new(linear: Linear, bound: Bound, rules: &Rules) -> Self {
        Self {
            slack: slack(&linear, rules)[bound as usize],
            linear,
        }
    }

    /// The position of the one with which most slack is lost, and the two together.
    fn best_partner(&self, others: &[Self], bound: Bound, rules: &Rules) -> Option<(usize, Self)> {
        let joined = others
            .iter()
            .enumerate()
            .filter_map(|(at, other)| Some((at, self.join(other, bound, rules)?)));
        joined.min_by_key(|(at, both)| both.slack - others[*at].slack)
    }

    /// The two together, if that is tighter than they were apart.
    fn join(&self, other: &Self, bound: Bound, rules: &Rules) -> Option<Self> {
        let (ours, theirs) = (&self.linear, &other.linear);
        let meetings: usize = ours
            .cells()
            .map(|a| theirs.cells().filter(|&b| rules.are_peers(a, b)).count())
            .sum();
        if meetings < FEWEST_MEETINGS {
            return None;
        }
        let both = Linear::new(
            [&ours.terms[..], &theirs.terms].concat(),
            ours.total + theirs.total,
        );
        Some(Self::new(both, bound, rules)).filter(|both| {
            both.slack <= self.slack.max(other.slack) && both.slack < self.slack + other.slack
        })
    }
}
