//! The words in which a lowering is written. Digits are plain numbers here.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;

use super::Blocks;
use crate::puzzle::stated::{Stated, each_once};
use crate::puzzle::{
    Automaton, Cell, ConstraintKind, Diagram, Digit, Group, GroupName, Linear, Pair, Predicate,
    Primitive, PuzzleError, Source,
};

/// What all of a puzzle's constraints may cost to work out, in entries of a table. It is a second or
/// two, and a few hundred megabytes.
const ALLOWANCE: usize = 100_000_000;
const COST_OF_A_PRIMITIVE: usize = 40;
const COST_OF_A_MOVE: usize = 5;

pub struct Lowering<'a> {
    pub stated: &'a Stated,
    pub blocks: &'a Blocks,
    pub side: usize,
    pub units: Vec<Group>,
    pub other_groups: Vec<Group>,
    pub primitives: Vec<Primitive>,
    /// The cells marked as a minimum, and as a maximum.
    pub extremes: [HashSet<Cell>; 2],
    /// The rule being lowered. Rows, columns and boxes have none.
    source: Option<Source>,
    /// `None` once it is spent. Nothing more is then added.
    allowance: Option<usize>,
}

impl<'a> Lowering<'a> {
    pub fn new(stated: &'a Stated, blocks: &'a Blocks) -> Self {
        let extremes = [ConstraintKind::Minimum, ConstraintKind::Maximum].map(|kind| {
            let marks = stated
                .constraints
                .iter()
                .filter(|constraint| constraint.kind == kind);
            marks.flat_map(|mark| mark.cells.iter().copied()).collect()
        });
        let (units, other_groups, primitives) = (Vec::new(), Vec::new(), Vec::new());
        let (side, allowance) = (stated.shape.side(), Some(ALLOWANCE));
        Self {
            stated,
            blocks,
            side,
            units,
            other_groups,
            primitives,
            extremes,
            source: None,
            allowance,
        }
    }

    pub fn begin(&mut self, source: Source) {
        self.source = Some(source);
    }

    pub fn check_size(&self) -> Result<(), PuzzleError> {
        match (self.allowance, self.source) {
            (None, Some(source)) => Err(PuzzleError(format!(
                "with {}, the constraints need tables of more than {ALLOWANCE} entries, the limit",
                self.stated.name_of(source)
            ))),
            _ => Ok(()),
        }
    }

    fn can_spend(&mut self, cost: usize) -> bool {
        self.allowance = self.allowance.and_then(|left| left.checked_sub(cost));
        self.allowance.is_some()
    }

    fn say(&mut self, predicate: Predicate) {
        if let (Some(source), true) = (self.source, self.can_spend(COST_OF_A_PRIMITIVE)) {
            self.primitives.push(Primitive { source, predicate });
        }
    }

    /// These cells, in reading order, hold every digit.
    pub fn unit(&mut self, name: GroupName, cells: impl IntoIterator<Item = Cell>) {
        self.units.push(Group {
            name,
            cells: cells.into_iter().collect(),
            source: self.source,
        });
    }

    /// No digit repeats in these cells, which are in reading order.
    pub fn group(&mut self, name: GroupName, cells: Vec<Cell>) {
        self.other_groups.push(Group {
            name,
            cells,
            source: self.source,
        });
    }

    /// No digit repeats in these cells, of which any that comes twice counts once. If they are as many
    /// as the digits, they are a unit.
    pub fn distinct(&mut self, name: GroupName, cells: &[Cell]) {
        match each_once(cells) {
            cells if cells.len() == self.side => self.unit(name, cells),
            cells if (2..self.side).contains(&cells.len()) => self.group(name, cells),
            _ => {}
        }
    }

    /// Each of these cells has a digit that is allowed.
    pub fn domain(&mut self, cells: &[Cell], is_allowed: impl Fn(i64) -> bool) {
        let digits = Digit::all(self.side)
            .filter(|digit| is_allowed(digit.value()))
            .collect();
        cells
            .iter()
            .for_each(|&cell| self.say(Predicate::Domain(cell, digits)));
    }

    /// Each of these pairs of cells has digits that are allowed, in that order.
    pub fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        is_allowed: impl Fn(i64, i64) -> bool,
    ) {
        let side = self.side;
        // A row of the table takes as much room for few digits as for many.
        if !self.can_spend(side * side.max(32)) {
            return;
        }
        let table = |is_allowed: &dyn Fn(i64, i64) -> bool| {
            let partners = |own: Digit| {
                Digit::all(side)
                    .filter(|other| is_allowed(own.value(), other.value()))
                    .collect()
            };
            Digit::all(side).map(partners).collect()
        };
        let partners = Arc::new([table(&is_allowed), table(&|b, a| is_allowed(a, b))]);
        for cells in pairs {
            if cells[0] == cells[1] {
                self.domain(&cells[..1], |digit| is_allowed(digit, digit));
            } else {
                self.say(Predicate::Pair(Pair {
                    cells,
                    partners: partners.clone(),
                }));
            }
        }
    }

    /// The digits, each times its weight, add up to the total.
    pub fn linear(&mut self, terms: impl IntoIterator<Item = (Cell, i64)>, total: impl Into<i64>) {
        let linear = Linear::new(terms, total.into());
        if self.can_spend(10 * linear.terms.len()) {
            self.say(Predicate::Linear(linear));
        }
    }

    /// From `start`, the digits take `step` after `step` to a state that is accepted. A step has the
    /// position, the state and the digit.
    pub fn diagram<S: Clone + Eq + Hash>(
        &mut self,
        cells: Vec<Cell>,
        start: S,
        step: impl Fn(usize, &S, i64) -> Option<S>,
        is_accepted: impl Fn(&S) -> bool,
    ) {
        let mut moves = self.allowance.unwrap_or(0) / COST_OF_A_MOVE;
        let automaton = Automaton::build(
            (cells.len(), self.side),
            start,
            step,
            is_accepted,
            &mut moves,
        );
        self.allowance = automaton.as_ref().map(|_| moves * COST_OF_A_MOVE);
        if let Some(automaton) = automaton {
            self.say(Predicate::Diagram(Diagram {
                cells,
                automaton: Arc::new(automaton),
            }));
        }
    }
}
