//! Sums: the digit combinations that make one, the sums that cages imply, and the candidates that
//! they rule out.

use super::{Candidates, Contradiction, DigitSet, Step};
use crate::puzzle::{Cage, Cell, Digit, Group, PerCell, Rules};
use crate::search::Observer;

/// Cells, all peers of one another, whose digits add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sum {
    pub cells: Vec<Cell>,
    /// Signed, because contradictory cages can imply a negative sum.
    pub total: i64,
}

impl From<&Cage> for Sum {
    fn from(cage: &Cage) -> Self {
        Self { cells: cage.cells().to_vec(), total: cage.sum().into() }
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
        let Some((mut chosen, next, count, missing)) = partial.pop() else { return Some(found) };
        let end = digits.len();
        let is_in_reach = next + count <= end
            && (sum_before[next + count] - sum_before[next]..=sum_before[end] - sum_before[end - count])
                .contains(&missing);
        if is_in_reach && count == 0 {
            found.push(chosen);
        } else if is_in_reach {
            partial.push((chosen, next + 1, count, missing));
            chosen.insert(digits[next]);
            partial.push((chosen, next + 1, count - 1, missing - i64::from(digits[next].get())));
        }
    }
    None
}

/// Sums that follow from the cages, by what killer solvers call the rule of 45.
///
/// A unit adds up to 1 + 2 + ... + side, and so does each of several neighbouring rows or columns.
/// Take away the cages inside such an area, and the cells left over ("innies") have a known sum.
/// If cages cover the area, so have the cells by which they stick out ("outies").
pub fn implied_sums(rules: &Rules) -> Vec<Sum> {
    const MOST_LINES: usize = 4;
    if rules.cages().is_empty() {
        return Vec::new();
    }
    let side = rules.side();
    let mut cage_of = PerCell::from_fn(side, |_| None);
    for (index, cage) in rules.cages().iter().enumerate() {
        cage.cells().iter().for_each(|&cell| cage_of[cell] = Some(index));
    }
    let runs_of_lines = rules
        .units()
        .chunks(side)
        .take(2)
        .flat_map(|lines| (2..=MOST_LINES).flat_map(|run| lines.windows(run)));
    let mut sums: Vec<Sum> = (rules.units().chunks(1).chain(runs_of_lines))
        .flat_map(|area| leftovers(rules, area, &cage_of))
        .filter(|sum| (1..side).contains(&sum.cells.len()) && are_all_peers(rules, &sum.cells))
        .collect();
    sums.sort();
    sums.dedup();
    sums
}

/// The innies of some disjoint units, and their outies if they have any.
fn leftovers(rules: &Rules, area: &[Group], cage_of: &PerCell<Option<usize>>) -> Vec<Sum> {
    let side = rules.side() as i64;
    let total = area.len() as i64 * side * (side + 1) / 2;
    let mut cells: Vec<Cell> = area.iter().flat_map(|unit| unit.cells.iter().copied()).collect();
    cells.sort_unstable();
    let mut touching: Vec<usize> = cells.iter().filter_map(|&cell| cage_of[cell]).collect();
    touching.sort_unstable();
    let is_covered = touching.len() == cells.len();
    let (mut innies, mut outies) =
        (Sum { cells: Vec::new(), total }, Sum { cells: Vec::new(), total: -total });
    let (mut enclosed, mut straddling, mut outside) = (Vec::new(), Vec::new(), 0);
    for inside in touching.chunk_by(PartialEq::eq) {
        let cage = &rules.cages()[inside[0]];
        outies.total += i64::from(cage.sum());
        outside += cage.cells().len() - inside.len();
        if inside.len() == cage.cells().len() {
            innies.total -= i64::from(cage.sum());
            enclosed.push(inside[0]);
        } else {
            straddling.push(cage);
        }
    }
    let is_innie = |cell: &Cell| cage_of[*cell].is_none_or(|cage| enclosed.binary_search(&cage).is_err());
    innies.cells.extend(cells.iter().copied().filter(is_innie));
    // More outies than a unit has cells cannot all be peers, so they are not worth listing.
    if !is_covered || outside >= rules.side() {
        return vec![innies];
    }
    outies.cells.extend(
        straddling.iter().flat_map(|cage| cage.cells()).filter(|cell| cells.binary_search(cell).is_err()),
    );
    outies.cells.sort_unstable();
    vec![innies, outies]
}

fn are_all_peers(rules: &Rules, cells: &[Cell]) -> bool {
    let are_peers = |a, b| rules.groups_of(a).iter().any(|group| rules.groups_of(b).contains(group));
    cells.iter().enumerate().all(|(i, &a)| cells[..i].iter().all(|&b| are_peers(a, b)))
}

/// Strikes out the candidates that the cages, and the sums they imply, cannot use.
pub struct SumFilter {
    sums: Vec<(Sum, Option<Vec<DigitSet>>)>,
}

impl SumFilter {
    pub fn new(rules: &Rules) -> Self {
        let digits = DigitSet::all(rules.side());
        let sums = rules.cages().iter().map(Sum::from).chain(implied_sums(rules));
        let with_combinations = |sum: Sum| {
            let combinations = combinations(sum.cells.len(), sum.total, digits);
            (sum, combinations)
        };
        Self { sums: sums.map(with_combinations).collect() }
    }

    /// One pass over the sums. On a full grid, it fails exactly if one of them is wrong.
    pub fn apply(
        &self,
        candidates: &mut Candidates,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Contradiction> {
        for (sum, combinations) in &self.sums {
            match combinations {
                Some(combinations) => filter_by_combinations(sum, combinations, candidates, observer)?,
                None => filter_by_bounds(sum, candidates, observer)?,
            }
        }
        Ok(())
    }
}

fn filter_by_combinations(
    sum: &Sum,
    combinations: &[DigitSet],
    candidates: &mut Candidates,
    observer: &mut impl Observer<Step>,
) -> Result<(), Contradiction> {
    let (mut offered, mut certain) = (DigitSet::EMPTY, DigitSet::EMPTY);
    for &cell in &sum.cells {
        offered = offered | candidates.of(cell);
        if candidates.count(cell) == 1 {
            certain = certain | candidates.of(cell);
        }
    }
    let is_possible = |&&digits: &&DigitSet| {
        ((digits - offered) | (certain - digits)).is_empty()
            && sum.cells.iter().all(|&cell| !(candidates.of(cell) & digits).is_empty())
    };
    let usable =
        combinations.iter().filter(is_possible).fold(DigitSet::EMPTY, |usable, &digits| usable | digits);
    if usable.is_empty() {
        return Err(Contradiction::ImpossibleSum(sum.cells[0]));
    }
    for &cell in &sum.cells {
        for digit in (candidates.of(cell) - usable).iter() {
            observer.see(|| Step::Eliminate(cell, digit));
            candidates.remove(cell, digit)?;
        }
    }
    Ok(())
}

/// A digit must leave the other cells a total between the least and the most that they can make.
fn filter_by_bounds(
    sum: &Sum,
    candidates: &mut Candidates,
    observer: &mut impl Observer<Step>,
) -> Result<(), Contradiction> {
    let value = |digit: Option<Digit>| digit.map_or(0, |digit| i64::from(digit.get()));
    let bounds = |set: DigitSet| (value(set.smallest()), value(set.largest()));
    let (least, most) =
        sum.cells.iter().map(|&cell| bounds(candidates.of(cell))).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    if !(least..=most).contains(&sum.total) {
        return Err(Contradiction::ImpossibleSum(sum.cells[0]));
    }
    for &cell in &sum.cells {
        let (own_least, own_most) = bounds(candidates.of(cell));
        for digit in candidates.of(cell).iter() {
            if !(least - own_least..=most - own_most).contains(&(sum.total - value(Some(digit)))) {
                observer.see(|| Step::Eliminate(cell, digit));
                candidates.remove(cell, digit)?;
            }
        }
    }
    Ok(())
}
