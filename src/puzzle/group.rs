//! Cells in which no digit repeats: the primitive that every engine takes.

use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Cell;
use super::stated::Source;

/// Cells in which no digit repeats.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub name: GroupName,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// `None` for a row, a column or a box.
    #[cfg_attr(not(any(feature = "cli", feature = "web")), expect(dead_code))]
    pub source: Option<Source>,
}

/// A position in [`Rules::groups`](super::Rules::groups).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GroupId(u32);

pub(crate) type GroupIds = SmallVec<[GroupId; 4]>;

impl GroupId {
    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What messages call a group. Numbers are zero-based.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GroupName {
    Row(usize),
    Column(usize),
    Box(usize),
    Region(usize),
    Window(usize),
    MainDiagonal,
    AntiDiagonal,
    KnightsMove(Cell, Cell),
    KingsMove(Cell, Cell),
    /// The cells at one place in their boxes or regions.
    Disjoint(usize),
    /// Named by its first cell.
    Cage(Cell),
    /// That of a constraint, by the constraint's name.
    Stated(Arc<str>),
}

impl fmt::Display for GroupName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
            Self::Box(index) => write!(f, "box {}", index + 1),
            Self::Region(index) => write!(f, "region {}", index + 1),
            Self::Window(index) => write!(f, "window {}", index + 1),
            Self::MainDiagonal => write!(f, "the main diagonal"),
            Self::AntiDiagonal => write!(f, "the anti-diagonal"),
            Self::KnightsMove(from, to) => write!(f, "the knight's move {from}-{to}"),
            Self::KingsMove(from, to) => write!(f, "the king's move {from}-{to}"),
            Self::Disjoint(place) => write!(f, "disjoint group {}", place + 1),
            Self::Stated(name) => f.write_str(name),
            Self::Cage(first) => write!(f, "the cage at {first}"),
        }
    }
}
