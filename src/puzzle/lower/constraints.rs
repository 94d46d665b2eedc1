//! What each kind of constraint comes to.

use std::collections::HashSet;

use super::lowering::Lowering;
use super::sequences;
use crate::puzzle::stated::each_once;
use crate::puzzle::{Cage, Cell, Constraint, ConstraintKind as Kind, GroupName};

/// Even one that fills a row is no unit, as its formula never was.
pub fn lower_cage(cage: &Cage, out: &mut Lowering) {
    out.group(GroupName::Cage(cage.cells[0]), cage.cells.clone());
    out.linear(times(1, &cage.cells), cage.sum);
}

pub fn lower(constraint: &Constraint, out: &mut Lowering) {
    let (cells, side, blocks) = (&constraint.cells[..], out.side, out.blocks);
    let name = || GroupName::Stated(constraint.to_string().into());
    match constraint.kind {
        Kind::Odd => out.domain(cells, |digit| digit % 2 == 1),
        Kind::Even => out.domain(cells, |digit| digit % 2 == 0),
        Kind::PencilMarks { ref digits } => {
            let marked: HashSet<i64> = digits.iter().map(|digit| digit.value()).collect();
            out.domain(cells, |digit| marked.contains(&digit));
        }
        Kind::Minimum => out.pairs(
            with_neighbours(cells, &out.extremes[0], side),
            |own, other| own < other,
        ),
        Kind::Maximum => out.pairs(
            with_neighbours(cells, &out.extremes[1], side),
            |own, other| own > other,
        ),
        Kind::RowIndexer => index(
            cells,
            |cell| Cell::rectangle(0, cell.column(), side, 1).collect(),
            out,
        ),
        Kind::ColumnIndexer => index(
            cells,
            |cell| Cell::rectangle(cell.row(), 0, 1, side).collect(),
            out,
        ),
        Kind::BoxIndexer => index(cells, |cell| blocks.of(cell).to_vec(), out),

        Kind::SumlessCage | Kind::ExtraRegion | Kind::Region | Kind::AllDifferent => {
            out.distinct(name(), cells)
        }
        Kind::OverlappingCage { sum } => {
            out.distinct(name(), cells);
            out.linear(times(1, cells), sum);
        }

        Kind::Difference { by } => {
            out.pairs(apart(1, cells), |a, b| (a - b).abs() == i64::from(by))
        }
        Kind::Ratio { by } => {
            out.pairs(apart(1, cells), |a, b| a.max(b) == a.min(b) * i64::from(by))
        }
        Kind::X => out.pairs(apart(1, cells), |a, b| a + b == 10),
        Kind::V => out.pairs(apart(1, cells), |a, b| a + b == 5),
        Kind::Quadruple { ref digits } => sequences::quadruple(cells, digits, out),
        Kind::Clone => out.pairs(apart(cells.len() / 2, cells), |a, b| a == b),

        Kind::Sandwich { sum } => sequences::sandwich(cells, sum.into(), out),
        Kind::XSum { sum } => sequences::x_sum(cells, sum.into(), out),
        Kind::Skyscraper { count } => sequences::skyscraper(cells, count.into(), out),
        Kind::LittleKiller { sum } => out.linear(times(1, cells), sum),

        Kind::Thermometer => out.pairs(apart(1, cells), |a, b| a < b),
        Kind::SlowThermometer => out.pairs(apart(1, cells), |a, b| a <= b),
        Kind::Arrow { bulb } => {
            let (bulb, shaft) = cells.split_at(bulb.into());
            out.linear(
                bulb.iter()
                    .rev()
                    .copied()
                    .zip([-1, -10, -100, -1000])
                    .chain(times(1, shaft)),
                0,
            );
        }
        Kind::DoubleArrow => {
            if let [first, ref inner @ .., last] = *cells
                && !inner.is_empty()
            {
                out.linear(times(1, inner).chain([(first, -1), (last, -1)]), 0);
            }
        }
        Kind::Whisper { gap } => out.pairs(apart(1, cells), |a, b| (a - b).abs() >= gap.into()),
        // k different digits, no two of them k apart, have no gap.
        Kind::Renban => {
            let cells = each_once(cells);
            out.distinct(name(), &cells);
            out.pairs(every_two(&cells), |a, b| {
                (1..cells.len() as i64).contains(&(a - b).abs())
            });
        }
        Kind::Nabner => out.pairs(every_two(&each_once(cells)), |a, b| (a - b).abs() > 1),
        Kind::Palindrome => out.pairs(mirrored(cells), |a, b| a == b),
        Kind::Zipper => {
            let (pairs, middle) = (
                Vec::from_iter(mirrored(cells)),
                &cells[cells.len() / 2..cells.len().div_ceil(2)],
            );
            equal_sums(
                pairs.iter().map(|pair| &pair[..]).chain([middle]).collect(),
                out,
            );
        }
        Kind::Between => sequences::between(cells, out),
        Kind::Lockout { gap } => sequences::lockout(cells, gap.into(), out),
        Kind::RegionSum => {
            equal_sums(
                cells
                    .chunk_by(|&a, &b| blocks.of(a)[0] == blocks.of(b)[0])
                    .collect(),
                out,
            );
        }
        Kind::Entropic => {
            let outer = (side as i64 + 1) / 3;
            let band = |digit: i64| (digit > outer, digit > side as i64 - outer);
            out.pairs(apart(1, cells).chain(apart(2, cells)), |a, b| {
                band(a) != band(b)
            });
        }
        Kind::Modular => out.pairs(apart(1, cells).chain(apart(2, cells)), |a, b| {
            a % 3 != b % 3
        }),

        Kind::Pairs { ref allowed } => {
            let allowed: HashSet<[i64; 2]> = allowed
                .iter()
                .map(|pair| pair.map(|digit| digit.value()))
                .collect();
            out.pairs(apart(1, cells), |a, b| allowed.contains(&[a, b]));
        }
        Kind::Linear { ref weights, sum } => {
            let weights = weights
                .iter()
                .map(|&weight| weight.into())
                .chain(std::iter::repeat(1));
            out.linear(cells.iter().copied().zip(weights), sum);
        }
    }
}

fn times(weight: i64, cells: &[Cell]) -> impl Iterator<Item = (Cell, i64)> {
    cells.iter().map(move |&cell| (cell, weight))
}

/// Each cell, with the one that is so many steps further on.
fn apart(steps: usize, cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells
        .iter()
        .zip(cells.iter().skip(steps))
        .map(|(&a, &b)| [a, b])
}

fn every_two(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (1..cells.len()).flat_map(|steps| apart(steps, cells))
}

/// The cells that are equally far from the two ends.
fn mirrored(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells
        .iter()
        .zip(cells.iter().rev())
        .take(cells.len() / 2)
        .map(|(&a, &b)| [a, b])
}

fn with_neighbours(cells: &[Cell], marked: &HashSet<Cell>, side: usize) -> Vec<[Cell; 2]> {
    let pairs = cells
        .iter()
        .flat_map(|&cell| cell.neighbours(side).map(move |other| [cell, other]));
    pairs.filter(|[_, other]| !marked.contains(other)).collect()
}

/// Digit v at place k of a unit puts k at its place v. As the unit has only one k, the converse holds too.
fn index(cells: &[Cell], unit_of: impl Fn(Cell) -> Vec<Cell>, out: &mut Lowering) {
    for &cell in cells {
        let places = (1..).zip(unit_of(cell));
        let own = places
            .clone()
            .find(|&(_, other)| other == cell)
            .map_or(0, |(place, _)| place);
        for (place, other) in places.filter(|&(place, _)| place != own) {
            out.pairs([[cell, other]], |a, b| (a == place) == (b == own));
        }
    }
}

/// Each run is held equal to the shortest, which says the most about their sum.
fn equal_sums(mut runs: Vec<&[Cell]>, out: &mut Lowering) {
    runs.retain(|run| !run.is_empty());
    runs.sort_by_key(|run| run.len());
    for run in runs.iter().skip(1) {
        out.linear(times(1, run).chain(times(-1, runs[0])), 0);
    }
}
