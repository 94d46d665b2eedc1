//! Splitting a sum's cells into *parts* whose digits must differ. Three such cells make at least
//! 1 + 2 + 3, and not 3, so the larger the parts, the more a sum says.

use smallvec::SmallVec;

use crate::puzzle::{Cell, GroupId, Linear, Rules};

/// Only a sum of hundreds of cells has more that might join a part.
const MOST_TRIED: usize = 512;

/// Cells of one weight, in one group.
pub type Part = (i64, SmallVec<[Cell; 16]>);

/// The best of a few ways: the largest part first, or by rows, by columns or by boxes.
pub fn split(linear: &Linear, rules: &Rules) -> Vec<Part> {
    let mut best = largest_first(linear, rules, 0..rules.groups().len());
    if best.len() > 2 && linear.terms.len() > 2 * best.len() {
        for tiling in rules.tilings() {
            let parts = largest_first(linear, rules, tiling);
            if pairs_within(&parts) > pairs_within(&best) {
                best = parts;
            }
        }
    }
    best
}

fn pairs_within(parts: &[Part]) -> usize {
    parts
        .iter()
        .map(|(_, cells)| cells.len() * (cells.len() - 1) / 2)
        .sum()
}

fn largest_first(linear: &Linear, rules: &Rules, groups: std::ops::Range<usize>) -> Vec<Part> {
    let mut members = SmallVec::<[(i64, GroupId, Cell); 64]>::new();
    for &(cell, weight) in &linear.terms {
        members.extend(
            rules
                .groups_of(cell)
                .iter()
                .filter(|group| groups.contains(&group.index()))
                .map(|&group| (weight, group, cell)),
        );
    }
    members.sort_unstable();
    let (mut parts, mut taken) = (Vec::<Part>::new(), SmallVec::<[Cell; 32]>::new());
    while let Some(most) = members
        .chunk_by(|a, b| (a.0, a.1) == (b.0, b.1))
        .max_by_key(|same| same.len())
        .filter(|same| same.len() > 1)
    {
        let (weight, mut cells): Part = (most[0].0, most.iter().map(|member| member.2).collect());
        // A cell may see them all without being in their group.
        for &(_, _, cell) in members
            .iter()
            .filter(|member| member.0 == weight)
            .take(MOST_TRIED)
        {
            if !cells.contains(&cell) && cells.iter().all(|&other| rules.are_peers(cell, other)) {
                cells.push(cell);
            }
        }
        cells.sort_unstable();
        members.retain(|member| cells.binary_search(&member.2).is_err());
        taken.extend(cells.iter().copied());
        parts.push((weight, cells));
    }
    taken.sort_unstable();
    let alone = linear
        .terms
        .iter()
        .filter(|term| taken.binary_search(&term.0).is_err());
    parts.extend(alone.map(|&(cell, weight)| (weight, SmallVec::from_slice(&[cell]))));
    parts
}

/// How far a sum is above the least that its parts can make, and below the most.
pub fn slack(linear: &Linear, rules: &Rules) -> [i64; 2] {
    let (mut least, mut most) = (0, 0);
    for (weight, cells) in split(linear, rules) {
        let (count, side) = (cells.len() as i64, rules.side() as i64);
        let low = count * (count + 1) / 2;
        let [a, b] = [low, low + count * (side - count)].map(|sum| weight * sum);
        (least, most) = (least + a.min(b), most + a.max(b));
    }
    [linear.total - least, most - linear.total]
}
