//! Rules as data. Every variant is lowered to units, groups and cages, and engines and encoders
//! see only those.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use super::{Cell, PerCell, RulesBuilder, Shape, Variant};

/// What a solution must satisfy besides the givens. Cloning is cheap.
///
/// ```
/// use sudolab::{Rules, Shape, Variant};
///
/// let sudoku_x = Rules::builder(Shape::new(9)?).variant(Variant::Diagonal).build()?;
/// assert_ne!(sudoku_x, Rules::classic());
/// # Ok::<(), sudolab::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    /// `None` is classic 9×9, so that threads streaming such puzzles share no reference count.
    custom: Option<Arc<Lowered>>,
}

/// The rules as their author stated them, and what they come to.
struct Lowered {
    stated: RulesBuilder,
    /// The units, then the groups that are not units.
    groups: Vec<Group>,
    unit_count: usize,
    /// Ascending, so a cell's units come first.
    groups_of: PerCell<GroupIds>,
    units_of: PerCell<GroupIds>,
}

static CLASSIC: LazyLock<Lowered> = LazyLock::new(|| Lowered::new(Rules::builder(Shape::CLASSIC)));

impl Lowered {
    fn new(stated: RulesBuilder) -> Self {
        let mut groups = stated.units();
        let unit_count = groups.len();
        groups.extend(stated.other_groups());
        let by_cell = |groups: &[Group]| {
            let mut ids = PerCell::from_fn(stated.shape.side(), |_| GroupIds::new());
            for (index, group) in groups.iter().enumerate() {
                group.cells.iter().for_each(|&cell| ids[cell].push(GroupId::from_index(index)));
            }
            ids
        };
        let (groups_of, units_of) = (by_cell(&groups), by_cell(&groups[..unit_count]));
        Self { stated, groups, unit_count, groups_of, units_of }
    }
}

impl Rules {
    /// Ordinary Sudoku: 9×9 with 3×3 boxes.
    pub const fn classic() -> Self {
        Self { custom: None }
    }

    /// Rows, columns and the shape's boxes.
    pub fn new(shape: Shape) -> Self {
        Self::lower(Self::builder(shape))
    }

    /// Starts from the rules of [`Rules::new`], to add variants, regions or cages.
    pub fn builder(shape: Shape) -> RulesBuilder {
        RulesBuilder { shape, variants: Vec::new(), regions: Vec::new(), cages: Vec::new() }
    }

    /// Starts from these rules, to add more.
    pub(crate) fn to_builder(&self) -> RulesBuilder {
        self.lowered().stated.clone()
    }

    pub(super) fn lower(stated: RulesBuilder) -> Self {
        let is_classic = stated == Self::builder(Shape::CLASSIC);
        Self { custom: (!is_classic).then(|| Arc::new(Lowered::new(stated))) }
    }

    #[inline]
    fn lowered(&self) -> &Lowered {
        self.custom.as_deref().unwrap_or_else(|| &CLASSIC)
    }

    /// The side and the boxes. Where regions replace the boxes, the shape has none.
    pub fn shape(&self) -> Shape {
        self.custom.as_ref().map_or(Shape::CLASSIC, |custom| custom.stated.shape)
    }

    /// The named rules in force.
    pub fn variants(&self) -> &[Variant] {
        &self.lowered().stated.variants
    }

    /// A jigsaw's regions; none otherwise.
    pub fn regions(&self) -> &[Vec<Cell>] {
        &self.lowered().stated.regions
    }

    /// A killer's cages; none otherwise.
    pub fn cages(&self) -> &[Cage] {
        &self.lowered().stated.cages
    }

    /// The number of rows, of columns and of digits.
    pub fn side(&self) -> usize {
        self.shape().side()
    }

    #[inline]
    pub(crate) fn is_classic(&self) -> bool {
        self.custom.is_none()
    }

    /// Every group. The units come first, and a [`GroupId`] is a position here.
    #[inline]
    pub(crate) fn groups(&self) -> &[Group] {
        &self.lowered().groups
    }

    /// The groups that hold every digit: rows, columns, boxes or regions, then any others.
    #[inline]
    pub(crate) fn units(&self) -> &[Group] {
        &self.groups()[..self.lowered().unit_count]
    }

    /// The positions of the rows, the columns, and the boxes or regions: sets of units that each
    /// cover the grid once. A Latin square's third is empty.
    pub(crate) fn tilings(&self) -> [Range<usize>; 3] {
        let side = self.side();
        let blocks = if self.shape().boxes().is_some() { side } else { self.regions().len() };
        [0..side, side..2 * side, 2 * side..2 * side + blocks]
    }

    /// The groups that contain a cell, units first.
    #[inline]
    pub(crate) fn groups_of(&self, cell: Cell) -> &[GroupId] {
        &self.lowered().groups_of[cell]
    }

    /// [`Self::groups_of`] as a table, for inner loops.
    pub(crate) fn groups_by_cell(&self) -> &PerCell<GroupIds> {
        &self.lowered().groups_of
    }

    /// Of each cell's groups, those that are units.
    pub(crate) fn units_by_cell(&self) -> &PerCell<GroupIds> {
        &self.lowered().units_of
    }

    /// The cells that may not repeat this cell's digit, in reading order. A cell off the grid has none.
    pub fn peers(&self, cell: Cell) -> Vec<Cell> {
        let on_grid = cell.is_within(self.side()).then(|| self.peers_by_group(cell));
        let mut peers = Vec::from_iter(on_grid.into_iter().flatten());
        peers.sort_unstable();
        peers.dedup();
        peers
    }

    /// As [`Self::peers`], without allocating: one that shares two groups with the cell comes twice.
    #[inline]
    pub(crate) fn peers_by_group(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let groups = self.groups();
        let members = self.groups_of(cell).iter().flat_map(|id| &groups[id.index()].cells);
        members.copied().filter(move |&peer| peer != cell)
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.lowered().stated == other.lowered().stated
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.lowered().stated).finish()
    }
}

/// Cells whose digits differ and add up to a sum.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Cage {
    pub(super) sum: u32,
    pub(super) cells: Vec<Cell>,
}

impl Cage {
    /// What the digits add up to.
    pub fn sum(&self) -> u32 {
        self.sum
    }

    /// The cells, in reading order. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

/// Cells in which no digit repeats.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub name: GroupName,
    /// In reading order.
    pub cells: Vec<Cell>,
}

/// A position in [`Rules::groups`].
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Named by its first cell.
    Cage(Cell),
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
            Self::Cage(first) => write!(f, "the cage at {first}"),
        }
    }
}
