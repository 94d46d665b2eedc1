//! The few kinds of statement to which every rule is lowered. With groups, they are all that an engine
//! or an encoder has to understand.

use std::sync::Arc;

use super::{Automaton, Cell, Digit, DigitSet, Grid, Source};

/// A statement, and the stated rule that it came from.
#[derive(Clone, Debug)]
pub struct Primitive {
    pub source: Source,
    pub predicate: Predicate,
}

#[derive(Clone, Debug)]
pub enum Predicate {
    /// The cell is one of these digits.
    Domain(Cell, DigitSet),
    Pair(Pair),
    Linear(Linear),
    Diagram(Diagram),
}

/// Two different cells are one of some pairs of digits.
#[derive(Clone, Debug)]
pub struct Pair {
    pub cells: [Cell; 2],
    /// For either cell, and each of its digits, those that it allows in the other.
    pub(super) partners: Arc<[Vec<DigitSet>; 2]>,
}

impl Pair {
    /// The digits that the other cell may have, when the cell at `end` has this one.
    #[inline]
    pub fn partners(&self, end: usize, digit: Digit) -> DigitSet {
        self.partners[end][digit.index()]
    }

    /// Whether the two were lowered together, and so allow the same digits.
    pub fn shares_table_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.partners, &other.partners)
    }
}

/// The cells' digits, each times its weight, add up to a total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Linear {
    /// Each cell once, and no weight of 0. The heaviest are first, which keeps running totals few.
    pub terms: Vec<(Cell, i64)>,
    pub total: i64,
}

impl Linear {
    pub fn new(terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) -> Self {
        let mut listed = Vec::from_iter(terms);
        listed.sort_unstable();
        let merged = listed
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|term| term.1).sum()));
        let mut terms: Vec<(Cell, i64)> = merged.filter(|&(_, weight)| weight != 0).collect();
        terms.sort_by_key(|&(_, weight)| (-weight.abs(), weight));
        Self { terms, total }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.terms.iter().map(|&(cell, _)| cell)
    }

    /// Whether it is a plain sum of some cells.
    pub fn is_unweighted(&self) -> bool {
        !self.terms.is_empty() && self.terms.iter().all(|&(_, weight)| weight == 1)
    }

    /// What is left to say once the filled cells of a grid are taken out.
    pub fn without(&self, filled: &Grid) -> Self {
        let known = self
            .terms
            .iter()
            .filter_map(|&(cell, weight)| Some(weight * filled.get(cell)?.value()));
        let terms = self
            .terms
            .iter()
            .copied()
            .filter(|&(cell, _)| filled.get(cell).is_none())
            .collect();
        Self {
            terms,
            total: self.total - known.sum::<i64>(),
        }
    }

    /// The least and the most that a term comes to, when its cell has one of these digits.
    #[inline]
    pub fn range(weight: i64, digits: DigitSet) -> (i64, i64) {
        let [a, b] = [digits.smallest(), digits.largest()]
            .map(|digit| weight * digit.map_or(0, Digit::value));
        (a.min(b), a.max(b))
    }

    /// The same for several terms together.
    #[inline]
    pub fn range_of_all(terms: &[(Cell, i64)], digits_of: impl Fn(Cell) -> DigitSet) -> (i64, i64) {
        let ranges = terms
            .iter()
            .map(|&(cell, weight)| Self::range(weight, digits_of(cell)));
        ranges.fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1))
    }

    /// The sum as an automaton whose state is the running total, from 0. A position, a total and a
    /// digit give the next total, unless the later cells could not make up the rest.
    pub fn running_totals(
        &self,
        digits_of: impl Fn(Cell) -> DigitSet,
    ) -> impl Fn(usize, i64, Digit) -> Option<i64> {
        let mut later = vec![(0, 0); self.terms.len()];
        for (position, &(cell, weight)) in self.terms.iter().enumerate().skip(1).rev() {
            let (least, most) = Self::range(weight, digits_of(cell));
            later[position - 1] = (later[position].0 + least, later[position].1 + most);
        }
        move |position, before, digit| {
            let (after, (least, most)) = (
                before + self.terms[position].1 * digit.value(),
                later[position],
            );
            (least..=most)
                .contains(&(self.total - after))
                .then_some(after)
        }
    }
}

/// The cells' digits, in order, spell a path through an automaton.
#[derive(Clone, Debug)]
pub struct Diagram {
    /// One for each layer. A cell may come twice.
    pub cells: Vec<Cell>,
    pub automaton: Arc<Automaton>,
}

impl Predicate {
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Domain(cell, _) => vec![*cell],
            Self::Pair(pair) => pair.cells.to_vec(),
            Self::Linear(linear) => linear.cells().collect(),
            Self::Diagram(diagram) => diagram.cells.clone(),
        }
    }

    /// Whether this, with its cells moved, is plainly the other statement.
    pub fn moves_to(&self, other: &Self, moved: impl Fn(Cell) -> Cell) -> bool {
        match (self, other) {
            (Self::Domain(cell, digits), Self::Domain(to, same)) => {
                (moved(*cell), digits) == (*to, same)
            }
            (Self::Pair(pair), Self::Pair(to)) => (0..2).any(|end| {
                pair.cells.map(&moved) == [to.cells[end], to.cells[1 - end]]
                    && pair.partners[0] == to.partners[end]
            }),
            (Self::Linear(Linear { terms, total }), Self::Linear(to)) => {
                Linear::new(
                    terms.iter().map(|&(cell, weight)| (moved(cell), weight)),
                    *total,
                ) == *to
            }
            (Self::Diagram(diagram), Self::Diagram(to)) => {
                diagram
                    .cells
                    .iter()
                    .copied()
                    .map(moved)
                    .eq(to.cells.iter().copied())
                    && diagram.automaton == to.automaton
            }
            _ => false,
        }
    }
}
