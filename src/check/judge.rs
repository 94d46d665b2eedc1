//! The words in which rules are defined. Each demand is about a few cells, and is tested only if they
//! are all filled, so the same definitions judge a solution and a puzzle's givens.

use std::cell::OnceCell;
use std::collections::HashSet;

use smallvec::SmallVec;

use super::violation::{Fault, Violation};
use crate::puzzle::{Cell, Digit, Grid, GroupName, KindName, Rules, Source};

pub struct Judge<'a> {
    pub rules: &'a Rules,
    pub grid: &'a Grid,
    /// The rule being judged.
    pub source: Option<Source>,
    pub found: Vec<Violation>,
    /// The cells of the demands that have failed since the last [`Self::report`].
    at_fault: Vec<Cell>,
    marks: OnceCell<HashSet<(KindName, Cell)>>,
}

impl<'a> Judge<'a> {
    pub fn new(rules: &'a Rules, grid: &'a Grid) -> Self {
        Self {
            rules,
            grid,
            source: None,
            found: Vec::new(),
            at_fault: Vec::new(),
            marks: OnceCell::new(),
        }
    }

    pub fn add(&mut self, fault: Fault, cells: Vec<Cell>) {
        let mut violation = Violation::new(fault, cells);
        violation.source = self.source;
        self.found.push(violation);
    }

    /// Reports each digit that repeats.
    pub fn no_repeat(&mut self, group: GroupName, cells: impl Iterator<Item = Cell> + Clone) {
        let (grid, mut times_seen) = (self.grid, [0_u8; 256]);
        for digit in cells.clone().filter_map(|cell| grid.get(cell)) {
            times_seen[digit.index()] += 1;
            if times_seen[digit.index()] == 2 {
                let cells = cells.clone().filter(|&cell| grid.get(cell) == Some(digit));
                self.add(
                    Fault::Repeat {
                        group: group.clone(),
                        digit,
                    },
                    cells.collect(),
                );
            }
        }
    }

    /// Demands something of these cells' digits.
    pub fn all(&mut self, cells: &[Cell], holds: impl Fn(&[i64]) -> bool) {
        let digits: Option<SmallVec<[i64; 16]>> = cells
            .iter()
            .map(|&cell| self.grid.get(cell).map(Digit::value))
            .collect();
        if digits.is_some_and(|digits| !holds(&digits)) {
            self.at_fault.extend(cells);
        }
    }

    /// Demands it of each cell.
    pub fn each(&mut self, cells: &[Cell], holds: impl Fn(i64) -> bool) {
        cells
            .iter()
            .for_each(|&cell| self.all(&[cell], |digit| holds(digit[0])));
    }

    pub fn two(&mut self, a: Cell, b: Cell, holds: impl Fn(i64, i64) -> bool) {
        self.all(&[a, b], |digits| holds(digits[0], digits[1]));
    }

    /// Demands it of each cell and the one that is so many steps further on.
    pub fn steps_apart(&mut self, steps: usize, cells: &[Cell], holds: impl Fn(i64, i64) -> bool) {
        cells
            .windows(steps + 1)
            .for_each(|run| self.two(run[0], run[steps], &holds));
    }

    /// Demands it of any two different cells.
    pub fn any_two(&mut self, cells: &[Cell], holds: impl Fn(i64, i64) -> bool) {
        let cells = each_once(cells);
        (1..cells.len()).for_each(|steps| self.steps_apart(steps, &cells, &holds));
    }

    /// Makes one violation of the demands that have failed, if any has.
    pub fn report(&mut self, demand: &'static str) {
        if let Some(source) = self.source.filter(|_| !self.at_fault.is_empty()) {
            let cells = each_once(&std::mem::take(&mut self.at_fault));
            let digits = cells
                .iter()
                .filter_map(|&cell| self.grid.get(cell))
                .collect();
            self.add(
                Fault::Broken {
                    name: self.rules.name_of(source),
                    demand,
                    digits,
                },
                cells,
            );
        }
    }

    /// Whether some constraint of this kind has the cell.
    pub fn is_marked(&self, kind: KindName, cell: Cell) -> bool {
        let marks = self.marks.get_or_init(|| {
            let constraints = self.rules.constraints().iter();
            constraints
                .flat_map(|mark| mark.cells().iter().map(|&cell| (mark.kind().into(), cell)))
                .collect()
        });
        marks.contains(&(kind, cell))
    }
}

/// The cells in their order, less those that have come before.
pub fn each_once(cells: &[Cell]) -> Vec<Cell> {
    let mut seen = HashSet::new();
    cells
        .iter()
        .copied()
        .filter(|&cell| seen.insert(cell))
        .collect()
}
