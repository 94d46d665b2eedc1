//! What each kind of constraint means.

use super::judge::{Judge, each_once};
use super::violation::Fault;
use crate::puzzle::{Cage, Cell, Constraint, ConstraintKind as Kind, GroupName};

pub fn judge_cage(cage: &Cage, it: &mut Judge) {
    it.no_repeat(
        GroupName::Cage(cage.cells()[0]),
        cage.cells().iter().copied(),
    );
    let digits = || cage.cells().iter().map(|&cell| it.grid.get(cell));
    let found: u32 = digits().flatten().map(|digit| u32::from(digit.get())).sum();
    let is_full = digits().all(|digit| digit.is_some());
    if found > cage.sum() || (is_full && found < cage.sum()) {
        it.add(
            Fault::WrongSum {
                found,
                expected: cage.sum(),
            },
            cage.cells().to_vec(),
        );
    }
}

pub fn judge(constraint: &Constraint, it: &mut Judge) {
    let demand = define(constraint.kind(), constraint.cells(), it);
    it.report(demand);
}

/// Makes a kind's demands, and gives them in words.
fn define(kind: &Kind, cells: &[Cell], it: &mut Judge) -> &'static str {
    let (rules, side) = (it.rules, it.rules.side());
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let inner = cells.get(1..cells.len() - 1).unwrap_or_default();
    match *kind {
        Kind::Odd => {
            it.each(cells, |digit| digit % 2 != 0);
            "its digit is odd"
        }
        Kind::Even => {
            it.each(cells, |digit| digit % 2 == 0);
            "its digit is even"
        }
        Kind::PencilMarks { ref digits } => {
            it.each(cells, |digit| {
                digits.iter().any(|marked| marked.value() == digit)
            });
            "its digit is one of those marked"
        }
        Kind::Minimum => {
            against_neighbours(kind, cells, |own, other| own < other, it);
            "it is less than its neighbours"
        }
        Kind::Maximum => {
            against_neighbours(kind, cells, |own, other| own > other, it);
            "it is greater than its neighbours"
        }
        Kind::RowIndexer => {
            points(
                cells,
                |cell| cell.row(),
                |cell, row| Cell::new(row, cell.column()),
                it,
            );
            "its digit is the row where its own row's number stands in that column"
        }
        Kind::ColumnIndexer => {
            points(
                cells,
                |cell| cell.column(),
                |cell, column| Cell::new(cell.row(), column),
                it,
            );
            "its digit is the column where its own column's number stands in that row"
        }
        Kind::BoxIndexer => {
            let place = |cell| {
                rules
                    .block_of(cell)
                    .iter()
                    .filter(|&&other| other < cell)
                    .count()
            };
            points(cells, place, |cell, place| rules.block_of(cell)[place], it);
            "its digit is the place where its own place's number stands in that box"
        }

        Kind::SumlessCage | Kind::ExtraRegion | Kind::Region | Kind::AllDifferent => {
            it.any_two(cells, |a, b| a != b);
            "no digit repeats"
        }
        Kind::OverlappingCage { sum } => {
            it.any_two(cells, |a, b| a != b);
            it.all(cells, |digits| total(digits) == i64::from(sum));
            "its digits differ, and make its sum"
        }

        Kind::Difference { by } => {
            it.two(first, last, |a, b| a.abs_diff(b) == u64::from(by));
            "the two differ by that much"
        }
        Kind::Ratio { by } => {
            it.two(first, last, |a, b| {
                a == b * i64::from(by) || b == a * i64::from(by)
            });
            "one is that many times the other"
        }
        Kind::X => {
            it.two(first, last, |a, b| a + b == 10);
            "the two sum to 10"
        }
        Kind::V => {
            it.two(first, last, |a, b| a + b == 5);
            "the two sum to 5"
        }
        Kind::Quadruple { ref digits } => {
            let listed = Vec::from_iter(digits.iter().map(|digit| digit.value()));
            let times = |digit, among: &[i64]| among.iter().filter(|&other| other == digit).count();
            it.all(cells, |held| {
                listed
                    .iter()
                    .all(|digit| times(digit, held) >= times(digit, &listed))
            });
            "its cells hold each of its digits"
        }
        Kind::Clone => {
            it.steps_apart(cells.len() / 2, cells, |a, b| a == b);
            "its two parts are the same"
        }

        Kind::Sandwich { sum } => {
            it.all(cells, |digits| {
                let parts =
                    Vec::from_iter(digits.split(|&digit| digit == 1 || digit == side as i64));
                matches!(parts[..], [_, filling, _] if total(filling) == i64::from(sum))
            });
            "the digits between the smallest and the largest make its sum"
        }
        Kind::XSum { sum } => {
            it.all(cells, |digits| {
                total(&digits[..digits[0] as usize]) == i64::from(sum)
            });
            "the first digit says how many make its sum"
        }
        Kind::Skyscraper { count } => {
            it.all(cells, |digits| {
                let is_seen = |&i: &usize| digits[..i].iter().all(|&before| before < digits[i]);
                (0..digits.len()).filter(is_seen).count() == usize::from(count)
            });
            "that many digits exceed all before them"
        }
        Kind::LittleKiller { sum } => {
            it.all(cells, |digits| total(digits) == i64::from(sum));
            "its diagonal makes its sum"
        }

        Kind::Thermometer => {
            it.steps_apart(1, cells, |a, b| a < b);
            "the digits rise from the bulb"
        }
        Kind::SlowThermometer => {
            it.steps_apart(1, cells, |a, b| a <= b);
            "the digits never fall from the bulb"
        }
        Kind::Arrow { bulb } => {
            it.all(cells, |digits| {
                let (bulb, shaft) = digits.split_at(bulb.into());
                bulb.iter().fold(0, |number, digit| 10 * number + digit) == total(shaft)
            });
            "the shaft sums to the bulb"
        }
        Kind::DoubleArrow => {
            it.all(cells, |digits| match digits {
                [a, inner @ .., b] if !inner.is_empty() => total(inner) == a + b,
                _ => true,
            });
            "the inner digits have the same sum as the ends"
        }
        Kind::Whisper { gap } => {
            it.steps_apart(1, cells, |a, b| a.abs_diff(b) >= gap.into());
            "successive digits differ by at least its gap"
        }
        Kind::Renban => {
            it.all(&each_once(cells), |digits| {
                let mut sorted = digits.to_vec();
                sorted.sort_unstable();
                sorted.windows(2).all(|step| step[1] == step[0] + 1)
            });
            "its digits are consecutive, in some order"
        }
        Kind::Nabner => {
            it.any_two(cells, |a, b| a.abs_diff(b) >= 2);
            "no two digits are equal or consecutive"
        }
        Kind::Palindrome => {
            cells
                .iter()
                .zip(cells.iter().rev())
                .for_each(|(&a, &b)| it.two(a, b, |a, b| a == b));
            "it reads the same both ways"
        }
        Kind::Zipper => {
            it.all(cells, |digits| {
                let (half, end) = (digits.len() / 2, digits.len() - 1);
                let sum = if digits.len() % 2 == 1 {
                    digits[half]
                } else {
                    digits[0] + digits[end]
                };
                (0..half).all(|i| digits[i] + digits[end - i] == sum)
            });
            "digits equally far from the middle share one sum"
        }
        Kind::Between => {
            for &cell in inner {
                it.all(&[first, cell, last], |d| {
                    (d[0] < d[1] && d[1] < d[2]) || (d[0] > d[1] && d[1] > d[2])
                });
            }
            "the inner digits lie between the ends"
        }
        Kind::Lockout { gap } => {
            if cells.len() > 1 {
                it.two(first, last, |a, b| a.abs_diff(b) >= gap.into());
            }
            for &cell in inner {
                it.all(&[first, cell, last], |d| {
                    d[1] < d[0].min(d[2]) || d[1] > d[0].max(d[2])
                });
            }
            "the ends differ by at least its gap, and the inner digits lie outside them"
        }
        Kind::RegionSum => {
            let runs = Vec::from_iter(cells.chunk_by(|a, &b| rules.block_of(b).contains(a)));
            for two in runs.windows(2) {
                it.all(&two.concat(), |digits| {
                    2 * total(&digits[..two[0].len()]) == total(digits)
                });
            }
            "it has the same sum in each box or region"
        }
        Kind::Entropic => {
            let outer = (side as i64 + 1) / 3;
            let band = |digit| match digit {
                _ if digit <= outer => "low",
                _ if digit + outer > side as i64 => "high",
                _ => "middle",
            };
            (1..=2).for_each(|steps| it.steps_apart(steps, cells, |a, b| band(a) != band(b)));
            "any three in a row have a low, a middle and a high digit"
        }
        Kind::Modular => {
            (1..=2).for_each(|steps| it.steps_apart(steps, cells, |a, b| (a - b) % 3 != 0));
            "any three in a row differ modulo 3"
        }

        Kind::Pairs { ref allowed } => {
            it.steps_apart(1, cells, |a, b| {
                allowed
                    .iter()
                    .any(|[x, y]| (x.value(), y.value()) == (a, b))
            });
            "each digit and the next are an allowed pair"
        }
        Kind::Linear { ref weights, sum } => {
            let weight = |i| weights.get(i).map_or(1, |&weight| i64::from(weight));
            it.all(cells, |digits| {
                (0..digits.len())
                    .map(|i| weight(i) * digits[i])
                    .sum::<i64>()
                    == i64::from(sum)
            });
            "the digits, each times its weight, make its sum"
        }
    }
}

fn total(digits: &[i64]) -> i64 {
    digits.iter().sum()
}

/// Compares each cell with those of its neighbours that lack the same mark.
fn against_neighbours(
    kind: &Kind,
    cells: &[Cell],
    holds: impl Fn(i64, i64) -> bool,
    it: &mut Judge,
) {
    for &cell in cells {
        for other in cell.neighbours(it.rules.side()) {
            if !it.is_marked(kind.into(), other) {
                it.two(cell, other, &holds);
            }
        }
    }
}

/// Each cell's digit picks a target, which holds the cell's own position. Positions count from 0.
fn points(
    cells: &[Cell],
    position: impl Fn(Cell) -> usize,
    target: impl Fn(Cell, usize) -> Cell,
    it: &mut Judge,
) {
    for &cell in cells {
        if let Some(digit) = it.grid.get(cell) {
            it.two(cell, target(cell, digit.index()), |_, held| {
                held == position(cell) as i64 + 1
            });
        }
    }
}
