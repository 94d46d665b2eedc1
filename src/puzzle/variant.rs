//! The named rules, which cover the whole grid.

use crate::base::names::parse_by_name;

/// A rule for the whole grid, which can be added to a puzzle by name. *Neighbours* share an edge.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Variant {
    /// Both long diagonals hold every digit.
    Diagonal,
    /// The windows between the boxes, four on a 9×9, hold every digit. The side must be a square.
    Windoku,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch, even at a corner, differ.
    AntiKing,
    /// The diagonal from the top left holds every digit.
    FallingDiagonal,
    /// The diagonal from the bottom left holds every digit.
    RisingDiagonal,
    /// Cells at the same place in their boxes or regions differ.
    DisjointGroups,
    /// Neighbours do not differ by 1, unless a difference or ratio dot joins them.
    NonConsecutive,
    /// Neighbours without an X or a V sum to neither 10 nor 5.
    NegativeXv,
    /// Neighbours without a dot of either kind stand in none of the ratios on the puzzle's dots,
    /// or not in ratio 2 if it has no such dot.
    NegativeRatio,
}

parse_by_name!(Variant, "rule");
