//! Tests requirements on a grid, and keeps the violations.
//!
//! A rule is defined by one or more calls of the `require` methods, followed by a
//! [`Judge::report`], which makes one violation of all the requirements that failed.
//!
//! A requirement is tested only if its cells are all filled. So the same definitions judge a
//! solution and a puzzle's givens.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::fmt::Display;

use smallvec::SmallVec;

use super::violation::{Fault, Violation};
use crate::puzzle::{Cell, Grid, KindName, Rules, Source};

pub struct Judge<'a> {
    pub rules: &'a Rules,
    pub grid: &'a Grid,
    /// The rule that is being judged. It is `None` for the rows, columns and boxes or regions.
    source: Option<Source>,
    violations: Vec<Violation>,
    /// The cells of the requirements that have failed since the last [`Self::report`].
    at_fault: Vec<Cell>,
    /// Each cell of each constraint, with that constraint's kind. Few puzzles need it.
    marks: OnceCell<HashSet<(KindName, Cell)>>,
}

impl<'a> Judge<'a> {
    pub fn new(rules: &'a Rules, grid: &'a Grid) -> Self {
        Self {
            rules,
            grid,
            source: None,
            violations: Vec::new(),
            at_fault: Vec::new(),
            marks: OnceCell::new(),
        }
    }

    /// Violations from now on are of this rule.
    pub fn begin_rule(&mut self, source: Source) {
        self.source = Some(source);
    }

    pub fn add_violation(&mut self, fault: Fault, cells: Vec<Cell>) {
        let mut violation = Violation::new(fault, cells);
        violation.source = self.source;
        self.violations.push(violation);
    }

    pub fn has_found_nothing(&self) -> bool {
        self.violations.is_empty() && self.at_fault.is_empty()
    }

    pub fn into_violations(self) -> Vec<Violation> {
        self.violations
    }

    /// Adds a violation for each digit that is in more than one cell of a group.
    pub fn forbid_repeats(
        &mut self,
        group: &dyn Display,
        cells: impl Iterator<Item = Cell> + Clone,
    ) {
        let grid = self.grid;
        // A group has at most 255 cells, so a count fits a byte.
        let mut times_seen = [0_u8; 256];
        for cell in cells.clone() {
            let Some(digit) = grid.get(cell) else {
                continue;
            };
            times_seen[digit.index()] += 1;
            if times_seen[digit.index()] == 2 {
                let holders = cells.clone().filter(|&cell| grid.get(cell) == Some(digit));
                let group = group.to_string();
                self.add_violation(Fault::Repeat { group, digit }, holders.collect());
            }
        }
    }

    /// Requires something of these cells' digits, taken together and in order.
    pub fn require(&mut self, cells: &[Cell], holds: impl Fn(&[i64]) -> bool) {
        if let Some(digits) = self.digits_if_filled(cells)
            && !holds(&digits)
        {
            self.at_fault.extend_from_slice(cells);
        }
    }

    /// Requires something of the digit in each of these cells.
    pub fn require_of_each(&mut self, cells: &[Cell], holds: impl Fn(i64) -> bool) {
        for &cell in cells {
            if let Some(digit) = self.grid.get(cell)
                && !holds(digit.value())
            {
                self.at_fault.push(cell);
            }
        }
    }

    /// Requires something of the digits in two cells.
    pub fn require_of_pair(&mut self, a: Cell, b: Cell, holds: impl Fn(i64, i64) -> bool) {
        if let Some(in_a) = self.grid.get(a)
            && let Some(in_b) = self.grid.get(b)
            && !holds(in_a.value(), in_b.value())
        {
            self.at_fault.extend_from_slice(&[a, b]);
        }
    }

    /// Requires something of each digit on a line and the digit after it.
    pub fn require_of_each_and_next(&mut self, line: &[Cell], holds: impl Fn(i64, i64) -> bool) {
        for two in line.windows(2) {
            self.require_of_pair(two[0], two[1], &holds);
        }
    }

    /// Makes one violation of the requirements that have failed, if any has. `requirement` says in
    /// words what the rule asks for.
    pub fn report(&mut self, requirement: &'static str) {
        if self.at_fault.is_empty() {
            return;
        }
        let cells = each_once(&self.at_fault);
        self.at_fault.clear();
        let source = self
            .source
            .expect("rows, columns and boxes only forbid repeats");
        let digits = cells.iter().filter_map(|&cell| self.grid.get(cell));
        let fault = Fault::Broken {
            name: self.rules.name_of(source),
            requirement,
            digits: digits.collect(),
        };
        self.add_violation(fault, cells);
    }

    /// Whether the cell belongs to some constraint of this kind.
    pub fn is_marked(&self, kind: KindName, cell: Cell) -> bool {
        let marks = self.marks.get_or_init(|| {
            let mut marks = HashSet::new();
            for constraint in self.rules.constraints() {
                for &cell in constraint.cells() {
                    marks.insert((KindName::from(constraint.kind()), cell));
                }
            }
            marks
        });
        marks.contains(&(kind, cell))
    }

    /// Returns the cells' digits, or `None` if one of the cells is blank.
    fn digits_if_filled(&self, cells: &[Cell]) -> Option<SmallVec<[i64; 16]>> {
        let mut digits = SmallVec::new();
        for &cell in cells {
            digits.push(self.grid.get(cell)?.value());
        }
        Some(digits)
    }
}

/// The cells in their order, leaving out any that has come before.
pub fn each_once(cells: &[Cell]) -> Vec<Cell> {
    let mut seen = HashSet::new();
    let mut different = Vec::new();
    for &cell in cells {
        if seen.insert(cell) {
            different.push(cell);
        }
    }
    different
}
