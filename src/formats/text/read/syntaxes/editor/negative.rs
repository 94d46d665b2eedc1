//! Negative constraints, which forbid a relation between neighbours that have no mark.
//!
//! The editors differ on which marks lift such a ban. Under our `non-consecutive`, 1 and 2 may stand
//! at a black dot; under Interactive Sudoku Solver's `AntiConsecutive` they may not. So a reader says
//! exactly which edges are exempt from each ban. Our variants then state as much as they can, and a
//! table of pairs states what is left on each edge: in that example, on the edges with a black dot.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::Draft;
use super::restated::pairs;
use crate::puzzle::{Cell, ConstraintKind as Kind, Variant};

/// Two neighbours, in reading order.
pub type Edge = [Cell; 2];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Difference(u8),
    Ratio(u8),
    Sum(u8),
}

impl Relation {
    fn holds(self, a: usize, b: usize) -> bool {
        match self {
            Self::Difference(by) => a.abs_diff(b) == usize::from(by),
            Self::Ratio(by) => a == b * usize::from(by) || b == a * usize::from(by),
            Self::Sum(sum) => a + b == usize::from(sum),
        }
    }

    /// Whether some two digits stand in both relations.
    fn overlaps(self, other: Self, side: usize) -> bool {
        (1..=side).any(|a| (a..=side).any(|b| self.holds(a, b) && other.holds(a, b)))
    }

    pub fn is_dot(self) -> bool {
        !matches!(self, Self::Sum(_))
    }
}

/// The dots, X's and V's of a puzzle.
pub struct Marks(BTreeMap<Edge, BTreeSet<Relation>>);

impl Marks {
    pub fn of(draft: &Draft) -> Self {
        let mut marks = BTreeMap::<Edge, BTreeSet<Relation>>::new();
        for (kind, cells) in &draft.constraints {
            let relation = match *kind {
                Kind::Difference { by } => Relation::Difference(by),
                Kind::Ratio { by } => Relation::Ratio(by),
                Kind::X => Relation::Sum(10),
                Kind::V => Relation::Sum(5),
                _ => continue,
            };
            if let [a, b] = cells[..] {
                let edge = [a.min(b), a.max(b)];
                marks.entry(edge).or_default().insert(relation);
            }
        }
        Self(marks)
    }

    /// The edges that have a mark of the wanted sort.
    pub fn edges(&self, is_wanted: impl Fn(Relation) -> bool) -> BTreeSet<Edge> {
        let edges = self.0.keys().copied();
        edges.filter(|edge| self.on(edge).any(&is_wanted)).collect()
    }

    fn on(&self, edge: &Edge) -> impl Iterator<Item = Relation> {
        self.0.get(edge).into_iter().flatten().copied()
    }

    /// The relations that our `negative-ratio` bans.
    fn ratios(&self) -> BTreeSet<Relation> {
        let mut ratios: BTreeSet<Relation> = self.0.values().flatten().copied().collect();
        ratios.retain(|relation| matches!(relation, Relation::Ratio(_)));
        if ratios.is_empty() {
            ratios.insert(Relation::Ratio(2));
        }
        ratios
    }
}

/// Each banned relation, with the edges that are exempt.
#[derive(Default)]
pub struct Bans(BTreeMap<Relation, BTreeSet<Edge>>);

impl Bans {
    pub fn add(&mut self, relation: Relation, exempt: &BTreeSet<Edge>) {
        // Of two bans on one relation, an edge must be exempt from both.
        self.0
            .entry(relation)
            .and_modify(|earlier| earlier.retain(|edge| exempt.contains(edge)))
            .or_insert_with(|| exempt.clone());
    }

    /// States the bans in a puzzle that has all its marks.
    pub fn add_to(self, draft: &mut Draft) {
        let side = draft.side();
        let marks = Marks::of(draft);
        // The edges on which each ban has still to be stated.
        let mut unstated = BTreeMap::<Relation, BTreeSet<Edge>>::new();
        for (&relation, exempt) in &self.0 {
            unstated.insert(relation, &all_edges(side) - exempt);
        }

        let dots = marks.edges(Relation::is_dot);
        let sums = marks.edges(|mark| !mark.is_dot());
        let consecutive = BTreeSet::from([Relation::Difference(1)]);
        let x_and_v = BTreeSet::from([Relation::Sum(5), Relation::Sum(10)]);
        for (variant, relations, exempt) in [
            (Variant::NonConsecutive, consecutive, &dots),
            (Variant::NegativeRatio, marks.ratios(), &dots),
            (Variant::NegativeXv, x_and_v, &sums),
        ] {
            // The variant may be used only if it bans nothing that the puzzle allows.
            let is_banned = |relation| {
                self.0
                    .get(relation)
                    .is_some_and(|own| own.is_subset(exempt))
            };
            if relations.iter().all(is_banned) {
                draft.variants.push(variant);
                for relation in relations {
                    let edges = unstated.entry(relation).or_default();
                    edges.retain(|edge| exempt.contains(edge));
                }
            }
        }

        for edge in all_edges(side) {
            let mut banned = Vec::new();
            for (&relation, edges) in &unstated {
                // A mark may rule the relation out already, as a ratio of 3 does a difference of 1.
                if edges.contains(&edge)
                    && marks.on(&edge).all(|mark| mark.overlaps(relation, side))
                {
                    banned.push(relation);
                }
            }
            if !banned.is_empty() {
                let table = pairs(side, |a, b| !banned.iter().any(|ban| ban.holds(a, b)));
                draft.add(table, edge.to_vec());
            }
        }
    }
}

fn all_edges(side: usize) -> BTreeSet<Edge> {
    let mut edges = BTreeSet::new();
    for a in Cell::all(side) {
        edges.extend(a.neighbours(side).filter(|&b| a < b).map(|b| [a, b]));
    }
    edges
}
