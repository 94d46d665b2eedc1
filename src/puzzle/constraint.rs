//! Constraints as their author states them: a kind, and the cells that it is about.
//!
//! For example, the kind `Thermometer` with the cells r1c1, r1c2 and r1c3 says that the digits rise
//! along those cells.
//!
//! This file only declares the kinds. What each means is written twice, on purpose, so that one can
//! be tested against the other: as a plain definition in `check/constraints.rs`, and as primitives
//! in `lower/constraints.rs`.
//!
//! A kind's spelling in a file follows from its name and fields: `XSum { sum }` is written
//! `kind = "x-sum", sum = 12`. Its `to_string` attribute is what messages call it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Digit};

/// A rule about some cells, such as a thermometer.
///
/// [`RulesBuilder::constraint`](super::RulesBuilder::constraint) adds one. It displays as its name
/// in messages: "the thermometer from r1c1 to r1c4".
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Constraint {
    #[serde(flatten)]
    pub(super) kind: ConstraintKind,
    pub(super) cells: Vec<Cell>,
}

impl Constraint {
    /// Nothing is tested here. [`RulesBuilder::build`](super::RulesBuilder::build) does that.
    pub(crate) fn new(kind: ConstraintKind, cells: Vec<Cell>) -> Self {
        Self { kind, cells }
    }

    /// What the constraint says of its cells.
    pub fn kind(&self) -> &ConstraintKind {
        &self.kind
    }

    /// The cells, in the order stated. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {}", self.kind)?;
        let footprint = self.kind.footprint();
        let is_line = matches!(
            footprint,
            Footprint::Line | Footprint::RowOrColumn | Footprint::Diagonal
        );
        match &self.cells[..] {
            // The error about a constraint with no cells names it too.
            [] => Ok(()),
            [a, b] if footprint == Footprint::Exactly(2) => write!(f, " between {a} and {b}"),
            [first, .., last] if is_line => write!(f, " from {first} to {last}"),
            [first, ..] => write!(f, " at {first}"),
        }
    }
}

/// What a [`Constraint`] says of its cells. Digits may repeat, and a line may come back to a cell,
/// unless its kind says otherwise. The grid's side is n.
#[derive(
    Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumDiscriminants,
)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
// `KindName` is a second enum, derived from this one, with the same kinds but no fields.
#[strum_discriminants(name(KindName), vis(pub(crate)), strum(serialize_all = "kebab-case"))]
#[strum_discriminants(derive(Hash, strum::Display, strum::IntoStaticStr, strum::VariantArray))]
#[non_exhaustive]
pub enum ConstraintKind {
    /// Each cell is odd.
    #[strum(to_string = "odd mark")]
    Odd,
    /// Each cell is even.
    #[strum(to_string = "even mark")]
    Even,
    /// Each cell is one of some digits.
    #[strum(to_string = "list of pencil marks")]
    PencilMarks {
        /// Those digits.
        digits: Vec<Digit>,
    },
    /// Each cell is less than those of its neighbours that are not marked as a minimum too.
    Minimum,
    /// Each cell is greater than those of its neighbours that are not marked as a maximum too.
    Maximum,
    /// Digit v in row r and column c puts r in row v of that column: 5 in r1c3 puts 1 in r5c3.
    #[strum(to_string = "row indexer")]
    RowIndexer,
    /// Digit v in row r and column c puts c in column v of that row: 5 in r3c1 puts 1 in r3c5.
    #[strum(to_string = "column indexer")]
    ColumnIndexer,
    /// Digit v at place k of a box or region, in reading order, puts k at its place v.
    #[strum(to_string = "box indexer")]
    BoxIndexer,

    /// No digit repeats.
    #[strum(to_string = "cage")]
    SumlessCage,
    /// No digit repeats, and the digits have a sum. It is a [`Cage`](super::Cage) that may share
    /// cells with others.
    #[strum(to_string = "cage of sum {sum}")]
    OverlappingCage {
        /// That sum.
        sum: u32,
    },
    /// No digit repeats. It is drawn shaded.
    #[strum(to_string = "extra region")]
    ExtraRegion,
    /// No digit repeats. It stands in for a box, in a grid that has no boxes and whose regions do
    /// not cover it evenly.
    Region,
    /// The digits have a product, as in a cage of KenKen. They may repeat.
    #[strum(to_string = "product of {product}")]
    Product {
        /// That product, up to 10¹⁵.
        product: u64,
    },

    /// Two cells have a difference: a white dot.
    #[strum(to_string = "difference of {by}")]
    Difference {
        /// That difference. In a file it is 1 if left out.
        #[serde(default = "one")]
        by: u8,
    },
    /// One of two cells is a multiple of the other: a black dot.
    #[strum(to_string = "ratio of {by}")]
    Ratio {
        /// The factor. In a file it is 2 if left out.
        #[serde(default = "two")]
        by: u8,
    },
    /// Two cells sum to 10.
    #[strum(to_string = "X")]
    X,
    /// Two cells sum to 5.
    #[strum(to_string = "V")]
    V,
    /// Each cell is less than the next: the signs of futoshiki.
    #[strum(to_string = "less-than sign")]
    LessThan,
    /// Four cells hold some digits.
    Quadruple {
        /// Up to four digits. One that is listed twice must be there at least twice.
        digits: Vec<Digit>,
    },
    /// The second half of the cells repeats the first.
    Clone,

    /// In a row or column, the digits that stand between the 1 and the n have a sum. In
    /// `4 1 2 3 6 5` it is 2 + 3.
    #[strum(to_string = "sandwich of {sum}")]
    Sandwich {
        /// That sum, which may be 0.
        sum: u32,
    },
    /// In a row or column, from either end, the first X digits have a sum. X is the first digit.
    /// In `3 1 2 4` the sum is 3 + 1 + 2.
    #[strum(to_string = "X-sum of {sum}")]
    XSum {
        /// That sum.
        sum: u32,
    },
    /// In a row or column, from either end, so many digits exceed all before them. In `2 1 4 3`
    /// two do: the 2 and the 4.
    #[strum(to_string = "skyscraper clue of {count}")]
    Skyscraper {
        /// How many.
        count: u8,
    },
    /// A diagonal, from edge to edge, has a sum.
    #[strum(to_string = "little killer of {sum}")]
    LittleKiller {
        /// That sum.
        sum: u32,
    },

    /// The digits rise from the first cell.
    Thermometer,
    /// The digits never fall.
    #[strum(to_string = "slow thermometer")]
    SlowThermometer,
    /// The first cells are the bulb, and the rest sum to it.
    Arrow {
        /// How many cells the bulb has, up to 4. Several are read as a decimal number. In a file it
        /// is 1 if left out.
        #[serde(default = "one")]
        bulb: u8,
    },
    /// The inner digits have the same sum as the two ends. A line of two cells says nothing.
    #[strum(to_string = "double arrow")]
    DoubleArrow,
    /// Successive digits are far apart.
    #[strum(to_string = "whisper line of gap {gap}")]
    Whisper {
        /// Their least difference: 5 for a German whisper on a 9×9.
        gap: u8,
    },
    /// The digits are consecutive, in any order.
    #[strum(to_string = "renban line")]
    Renban,
    /// No two digits are equal or consecutive.
    #[strum(to_string = "nabner line")]
    Nabner,
    /// The line reads the same both ways.
    Palindrome,
    /// Cells equally far from the middle share one sum: the middle digit, if there is one. In
    /// `1 4 6 2 5` that sum is 6.
    #[strum(to_string = "zipper line")]
    Zipper,
    /// The inner digits lie strictly between the ends.
    #[strum(to_string = "between line")]
    Between,
    /// The ends are far apart, and each inner digit is below both or above both.
    #[strum(to_string = "lockout line of gap {gap}")]
    Lockout {
        /// The ends' least difference: usually 4 on a 9×9.
        gap: u8,
    },
    /// Each run of the line within one box or region has the same sum.
    #[strum(to_string = "region-sum line")]
    RegionSum,
    /// Cells one or two steps apart are in different bands: low, middle and high. The outer two
    /// have ⌊(n + 1)/3⌋ digits each.
    #[strum(to_string = "entropic line")]
    Entropic,
    /// Cells one or two steps apart differ modulo 3.
    #[strum(to_string = "modular line")]
    Modular,

    /// A rule of your own: each cell and the next are one of some pairs.
    #[strum(to_string = "table of pairs")]
    Pairs {
        /// Those pairs, in order: `[1, 2]` does not allow 2 and then 1.
        allowed: Vec<[Digit; 2]>,
    },
    /// A rule of your own: the cells, in order, hold one of some tuples.
    Table {
        /// Those tuples, each with a digit for every cell.
        allowed: Vec<Vec<Digit>>,
    },
    /// A rule of your own: the digits, each times its weight, have a sum.
    #[strum(to_string = "linear sum of {sum}")]
    Linear {
        /// A weight for each cell. If the list is empty, each weight is 1.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        weights: Vec<i32>,
        /// That sum.
        sum: i32,
    },
    /// A rule of your own: no digit repeats.
    #[strum(to_string = "all-different group")]
    AllDifferent,
}

// serde takes a field's default from a function.
fn one() -> u8 {
    1
}

fn two() -> u8 {
    2
}

/// The arrangement of cells that a kind takes. `validate.rs` holds each constraint to its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Footprint {
    /// Any cells, in an order that matters. They need not touch, and one may come twice.
    Line,
    /// Any different cells.
    Set,
    /// Different cells, no more of them than there are digits.
    Group,
    /// This many different cells.
    Exactly(usize),
    /// Two lists of the same length, one after the other. A cell may come twice.
    TwoHalves,
    /// A whole row or column, from either end.
    RowOrColumn,
    /// A diagonal of any length, from edge to edge.
    Diagonal,
}

impl ConstraintKind {
    /// Its name in a file: `slow-thermometer`.
    pub fn name(&self) -> &'static str {
        KindName::from(self).into()
    }

    pub(super) fn footprint(&self) -> Footprint {
        match self {
            Self::Odd
            | Self::Even
            | Self::PencilMarks { .. }
            | Self::Minimum
            | Self::Maximum
            | Self::RowIndexer
            | Self::ColumnIndexer
            | Self::BoxIndexer
            | Self::Product { .. }
            | Self::Table { .. } => Footprint::Set,
            Self::SumlessCage
            | Self::OverlappingCage { .. }
            | Self::ExtraRegion
            | Self::Region
            | Self::AllDifferent => Footprint::Group,
            Self::Difference { .. } | Self::Ratio { .. } | Self::X | Self::V => {
                Footprint::Exactly(2)
            }
            Self::Quadruple { .. } => Footprint::Exactly(4),
            Self::Clone => Footprint::TwoHalves,
            Self::Sandwich { .. } | Self::XSum { .. } | Self::Skyscraper { .. } => {
                Footprint::RowOrColumn
            }
            Self::LittleKiller { .. } => Footprint::Diagonal,
            _ => Footprint::Line,
        }
    }
}
