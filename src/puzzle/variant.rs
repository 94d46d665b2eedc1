//! The named rules, each lowered to units or groups.

use super::{Cell, Group, GroupName};
use crate::names::parse_by_name;

/// A rule that can be added to a puzzle by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::VariantArray)]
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
}

parse_by_name!(Variant, "rule");

impl Variant {
    pub(super) fn units(self, side: usize) -> Vec<Group> {
        match self {
            Self::Diagonal => diagonals(side),
            Self::Windoku => windows(side),
            Self::AntiKnight | Self::AntiKing => Vec::new(),
        }
    }

    pub(super) fn other_groups(self, side: usize) -> Vec<Group> {
        match self {
            Self::Diagonal | Self::Windoku => Vec::new(),
            Self::AntiKnight => pairs(side, &[(1, -2), (1, 2), (2, -1), (2, 1)], GroupName::KnightsMove),
            // A king's other moves stay in a row or a column.
            Self::AntiKing => pairs(side, &[(1, -1), (1, 1)], GroupName::KingsMove),
        }
    }
}

/// The cells of a rectangle, in reading order.
pub(super) fn rectangle(top: usize, left: usize, height: usize, width: usize) -> Vec<Cell> {
    (0..height * width).map(|i| Cell::new(top + i / width, left + i % width)).collect()
}

fn diagonals(side: usize) -> Vec<Group> {
    let main = (0..side).map(|row| Cell::new(row, row)).collect();
    let anti = (0..side).map(|row| Cell::new(row, side - 1 - row)).collect();
    vec![
        Group { name: GroupName::MainDiagonal, cells: main },
        Group { name: GroupName::AntiDiagonal, cells: anti },
    ]
}

/// Box-sized squares, one cell from the edge and from each other.
fn windows(side: usize) -> Vec<Group> {
    let size = side.isqrt();
    let across = size - 1;
    let offset = |position: usize| 1 + position * (size + 1);
    (0..across * across)
        .map(|i| Group {
            name: GroupName::Window(i),
            cells: rectangle(offset(i / across), offset(i % across), size, size),
        })
        .collect()
}

/// A group of two for each move that stays on the grid. Downward moves alone name each pair once.
fn pairs(side: usize, moves: &[(usize, isize)], name: fn(Cell, Cell) -> GroupName) -> Vec<Group> {
    let mut groups = Vec::new();
    for from in Cell::all(side) {
        for &(down, right) in moves {
            let (row, column) = (from.row() + down, from.column().wrapping_add_signed(right));
            if row < side && column < side {
                let to = Cell::new(row, column);
                groups.push(Group { name: name(from, to), cells: vec![from, to] });
            }
        }
    }
    groups
}
