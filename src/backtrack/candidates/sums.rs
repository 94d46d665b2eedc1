//! Sums: the digit combinations that make one, and the sums that others imply.

use crate::puzzle::{Cell, Digit, DigitSet, Group, Linear, PerCell, Predicate, Rules};

/// Cells, all peers of one another, whose digits add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sum {
    pub cells: Vec<Cell>,
    /// Signed, because contradictory cages can imply a negative sum.
    pub total: i64,
}

impl Sum {
    /// The same statement, if it is a plain sum whose digits must differ.
    pub fn of(linear: &Linear, rules: &Rules) -> Option<Self> {
        let sum = Self {
            cells: linear.cells().collect(),
            total: linear.total,
        };
        (linear.is_unweighted() && are_all_peers(rules, &sum.cells)).then_some(sum)
    }

    pub fn to_linear(&self) -> Linear {
        Linear::new(self.cells.iter().map(|&cell| (cell, 1)), self.total)
    }
}

/// The sets of `size` of these digits that add up to `total`, or `None` if they are too many to
/// list. Up to side 16 they never are.
pub fn combinations(size: usize, total: i64, digits: DigitSet) -> Option<Vec<DigitSet>> {
    const MOST_TRIED: usize = 20_000;
    let digits: Vec<Digit> = digits.iter().collect();
    let mut sum_before = vec![0];
    for (i, digit) in digits.iter().enumerate() {
        sum_before.push(sum_before[i] + i64::from(digit.get()));
    }
    let mut found = Vec::new();
    // The digits chosen, the first digit still on offer, and how many and how much are missing.
    let mut partial = vec![(DigitSet::EMPTY, 0, size, total)];
    for _ in 0..MOST_TRIED {
        let Some((mut chosen, next, count, missing)) = partial.pop() else {
            return Some(found);
        };
        let end = digits.len();
        let is_in_reach = next + count <= end
            && (sum_before[next + count] - sum_before[next]
                ..=sum_before[end] - sum_before[end - count])
                .contains(&missing);
        if is_in_reach && count == 0 {
            found.push(chosen);
        } else if is_in_reach {
            partial.push((chosen, next + 1, count, missing));
            chosen.insert(digits[next]);
            partial.push((
                chosen,
                next + 1,
                count - 1,
                missing - i64::from(digits[next].get()),
            ));
        }
    }
    None
}

/// Sums that follow from the stated ones, by what killer solvers call the rule of 45.
///
/// A unit adds up to 1 + 2 + ... + side, and so does each of several neighbouring rows or columns.
/// Take away the cages inside such an area, and the cells left over ("innies") have a known sum.
/// If cages cover the area, so have the cells by which they stick out ("outies"). Any plain
/// sum serves as a cage here, if it shares no cell with an earlier one.
pub fn implied_sums(rules: &Rules) -> Vec<Sum> {
    const MOST_LINES: usize = 4;
    let side = rules.side();
    let (mut cages, mut cage_of) = (Vec::new(), PerCell::from_fn(side, |_| None));
    for primitive in rules.primitives() {
        if let Predicate::Linear(linear) = &primitive.predicate
            && linear.is_unweighted()
            && linear.cells().all(|cell| cage_of[cell].is_none())
        {
            linear
                .cells()
                .for_each(|cell| cage_of[cell] = Some(cages.len()));
            cages.push(linear);
        }
    }
    if cages.is_empty() {
        return Vec::new();
    }
    let runs_of_lines = rules
        .units()
        .chunks(side)
        .take(2)
        .flat_map(|lines| (2..=MOST_LINES).flat_map(|run| lines.windows(run)));
    let mut sums: Vec<Sum> = (rules.units().chunks(1).chain(runs_of_lines))
        .flat_map(|area| leftovers(rules, area, &cages, &cage_of))
        .filter(|sum| (1..side).contains(&sum.cells.len()) && are_all_peers(rules, &sum.cells))
        .collect();
    sums.sort();
    sums.dedup();
    sums
}

/// The innies of some disjoint units, and their outies if they have any.
fn leftovers(
    rules: &Rules,
    area: &[Group],
    cages: &[&Linear],
    cage_of: &PerCell<Option<usize>>,
) -> Vec<Sum> {
    let side = rules.side() as i64;
    let total = area.len() as i64 * side * (side + 1) / 2;
    let mut cells: Vec<Cell> = area
        .iter()
        .flat_map(|unit| unit.cells.iter().copied())
        .collect();
    cells.sort_unstable();
    let mut touching: Vec<usize> = cells.iter().filter_map(|&cell| cage_of[cell]).collect();
    touching.sort_unstable();
    let is_covered = touching.len() == cells.len();
    let (mut innies, mut outies) = (
        Sum {
            cells: Vec::new(),
            total,
        },
        Sum {
            cells: Vec::new(),
            total: -total,
        },
    );
    let (mut enclosed, mut straddling, mut outside) = (Vec::new(), Vec::new(), 0);
    for inside in touching.chunk_by(PartialEq::eq) {
        let cage = cages[inside[0]];
        outies.total += cage.total;
        outside += cage.terms.len() - inside.len();
        if inside.len() == cage.terms.len() {
            innies.total -= cage.total;
            enclosed.push(inside[0]);
        } else {
            straddling.push(cage);
        }
    }
    let is_innie =
        |cell: &Cell| cage_of[*cell].is_none_or(|cage| enclosed.binary_search(&cage).is_err());
    innies.cells.extend(cells.iter().copied().filter(is_innie));
    // More outies than a unit has cells cannot all be peers, so they are not worth listing.
    if !is_covered || outside >= rules.side() {
        return vec![innies];
    }
    outies.cells.extend(
        straddling
            .iter()
            .flat_map(|cage| cage.cells())
            .filter(|cell| cells.binary_search(cell).is_err()),
    );
    outies.cells.sort_unstable();
    vec![innies, outies]
}

fn are_all_peers(rules: &Rules, cells: &[Cell]) -> bool {
    cells.len() <= rules.side()
        && cells
            .iter()
            .enumerate()
            .all(|(i, &a)| cells[..i].iter().all(|&b| rules.are_peers(a, b)))
}
