//! Splits the cells of a sum into *parts*, within which the digits must differ.
//!
//! A *sum* is a rule that some cells' digits, each times its *weight*, add up to a total. A *group*
//! is a set of cells whose digits must differ, such as a row, and two cells are *peers* if they
//! share a group. A part is a set of cells that have the same weight and are all peers.
//!
//! Three cells of a part add up to at least 1 + 2 + 3 = 6, where three unrelated cells could make
//! just 3. So the larger the parts, the narrower the range of values that the cells can add up to,
//! and the more candidates can be ruled out.
//!
//! For example, r1c1 + r1c2 + r1c7 + r5c5 splits into the three cells of row 1, and r5c5 alone.
//!
//! In the graph that joins peers of equal weight, a part is a *clique* and a split is a *clique
//! cover*. The best cover is hard to find, so this takes the best of a few greedy ones.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::puzzle::{Cell, GroupId, Linear, Rules};

/// How many [`Membership`]s are tried as additions to one part, which limits the time spent on a
/// huge sum. A cell has one for each of its groups, so with three groups each this is 170 cells.
const MOST_TRIED: usize = 512;

pub struct Part {
    pub weight: i64,
    pub cells: SmallVec<[Cell; 16]>,
}

/// Returns parts that hold each cell of the sum once.
pub fn split(linear: &Linear, rules: &Rules) -> Vec<Part> {
    let mut best = split_greedily(linear, rules, 0..rules.groups().len());
    // A greedy choice among all groups can cut up a long sum that rows alone, columns alone or
    // boxes alone would split well. With few parts or tiny ones, there is little to gain.
    let is_worth_more_tries = best.len() > 2 && linear.terms.len() > 2 * best.len();
    if is_worth_more_tries {
        // The three tilings are the rows, the columns and the boxes. Each covers the grid once.
        for tiling in rules.tilings() {
            let parts = split_greedily(linear, rules, tiling);
            if pairs_within(&parts) > pairs_within(&best) {
                best = parts;
            }
        }
    }
    best
}

/// Measures a split, by how many pairs of cells it knows to differ.
fn pairs_within(parts: &[Part]) -> usize {
    let sizes = parts.iter().map(|part| part.cells.len());
    sizes.map(|size| size * (size - 1) / 2).sum()
}

/// Says that a cell of the sum has this weight, and lies in this group.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Membership {
    weight: i64,
    group: GroupId,
    cell: Cell,
}

/// Takes the largest part that one of these groups offers, again and again. Each cell that is left
/// over becomes a part by itself. `groups` is a range of positions in the rules' list of groups.
fn split_greedily(linear: &Linear, rules: &Rules, groups: Range<usize>) -> Vec<Part> {
    let mut memberships = SmallVec::<[Membership; 64]>::new();
    for &(cell, weight) in &linear.terms {
        for &group in rules.groups_of(cell) {
            if groups.contains(&group.index()) {
                memberships.push(Membership {
                    weight,
                    group,
                    cell,
                });
            }
        }
    }
    memberships.sort_unstable();

    let mut parts = Vec::new();
    let mut taken = SmallVec::<[Cell; 32]>::new();
    while let Some(part) = largest_part(&memberships, rules) {
        memberships.retain(|member| part.cells.binary_search(&member.cell).is_err());
        taken.extend_from_slice(&part.cells);
        parts.push(part);
    }
    taken.sort_unstable();
    for &(cell, weight) in &linear.terms {
        if taken.binary_search(&cell).is_err() {
            let cells = smallvec![cell];
            parts.push(Part { weight, cells });
        }
    }
    parts
}

/// Finds the most cells that share a weight and a group, and adds other cells that fit. Returns
/// `None` if no two cells share both. The memberships must be sorted, and the part's cells will be.
fn largest_part(memberships: &[Membership], rules: &Rules) -> Option<Part> {
    let runs = memberships.chunk_by(|a, b| a.weight == b.weight && a.group == b.group);
    let longest = runs.max_by_key(|run| run.len())?;
    if longest.len() < 2 {
        return None;
    }
    let weight = longest[0].weight;
    let mut cells: SmallVec<[Cell; 16]> = longest.iter().map(|member| member.cell).collect();
    // A cell can be a peer of all these without being in their group.
    let of_same_weight = memberships.iter().filter(|member| member.weight == weight);
    for &Membership { cell, .. } in of_same_weight.take(MOST_TRIED) {
        if !cells.contains(&cell) && cells.iter().all(|&other| rules.are_peers(cell, other)) {
            cells.push(cell);
        }
    }
    cells.sort_unstable();
    Some(Part { weight, cells })
}
