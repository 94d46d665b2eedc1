//! Rules as data: what their author stated, and the primitives that it comes to. Engines and encoders
//! see only the primitives.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::lower::{Lowered, lower};
use super::stated::Stated;
use super::{
    Cage, Cell, Constraint, Group, GroupId, GroupIds, PerCell, Primitive, PuzzleError,
    RulesBuilder, Shape, Source, Variant,
};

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

static CLASSIC: LazyLock<Lowered> =
    LazyLock::new(|| lower(Stated::plain(Shape::CLASSIC)).expect("plain rules pass no limit"));

impl Rules {
    /// Ordinary Sudoku: 9×9 with 3×3 boxes.
    pub const fn classic() -> Self {
        Self { custom: None }
    }

    /// Rows, columns and the shape's boxes.
    pub fn new(shape: Shape) -> Self {
        Self::lower(Stated::plain(shape)).expect("plain rules pass no limit")
    }

    /// Starts from the rules of [`Rules::new`], to add variants, regions, cages or constraints.
    pub fn builder(shape: Shape) -> RulesBuilder {
        RulesBuilder(Stated::plain(shape))
    }

    /// Starts from these rules, to add more.
    pub(crate) fn to_builder(&self) -> RulesBuilder {
        RulesBuilder(self.stated().clone())
    }

    /// These rules, with only some of their [`Self::sources`] in force.
    pub(crate) fn relaxed_to(&self, kept: &[Source]) -> Self {
        let mut stated = self.stated().clone();
        stated.waived.extend(
            self.sources()
                .filter(|source| kept.binary_search(source).is_err()),
        );
        stated.waived.sort_unstable();
        Self::lower(stated).expect("fewer rules pass no limit")
    }

    pub(super) fn lower(stated: Stated) -> Result<Self, PuzzleError> {
        let is_classic = stated == Stated::plain(Shape::CLASSIC);
        Ok(Self {
            custom: (!is_classic)
                .then(|| lower(stated).map(Arc::new))
                .transpose()?,
        })
    }

    /// Not by way of [`Self::lowered`], so that `fast` starts without lowering the classic rules.
    #[inline]
    fn stated(&self) -> &Stated {
        static PLAIN: Stated = Stated::plain(Shape::CLASSIC);
        self.custom.as_ref().map_or(&PLAIN, |custom| &custom.stated)
    }

    #[inline]
    fn lowered(&self) -> &Lowered {
        self.custom.as_deref().unwrap_or_else(|| &CLASSIC)
    }

    /// The side and the boxes. Where regions replace the boxes, the shape has none.
    pub fn shape(&self) -> Shape {
        self.stated().shape
    }

    /// The named rules in force.
    pub fn variants(&self) -> &[Variant] {
        &self.stated().variants
    }

    /// A jigsaw's regions; none otherwise.
    pub fn regions(&self) -> &[Vec<Cell>] {
        &self.stated().regions
    }

    /// A killer's cages; none otherwise.
    pub fn cages(&self) -> &[Cage] {
        &self.stated().cages
    }

    /// The thermometers, arrows and so on, in the order stated.
    pub fn constraints(&self) -> &[Constraint] {
        &self.stated().constraints
    }

    /// The variants, cages and constraints that are in force, in rising order.
    pub(crate) fn sources(&self) -> impl Iterator<Item = Source> {
        self.stated().sources()
    }

    /// What messages call a stated rule.
    pub(crate) fn name_of(&self, source: Source) -> String {
        self.stated().name_of(source)
    }

    /// The boxes, or the regions that replace them, each in reading order. A Latin square's are its rows.
    pub(crate) fn blocks(&self) -> &[Vec<Cell>] {
        &self.lowered().blocks.cells
    }

    /// The one of [`Self::blocks`] that has a cell; empty if none has.
    pub(crate) fn block_of(&self, cell: Cell) -> &[Cell] {
        self.lowered().blocks.of(cell)
    }

    /// All that the rules say beyond their [`Self::groups`].
    pub(crate) fn primitives(&self) -> &[Primitive] {
        &self.lowered().primitives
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
        let blocks = if self.shape().boxes().is_some() {
            side
        } else {
            self.regions().len()
        };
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
        let on_grid = cell
            .is_within(self.side())
            .then(|| self.peers_by_group(cell));
        let mut peers = Vec::from_iter(on_grid.into_iter().flatten());
        peers.sort_unstable();
        peers.dedup();
        peers
    }

    /// Whether two different cells share a group.
    #[inline]
    pub(crate) fn are_peers(&self, a: Cell, b: Cell) -> bool {
        self.groups_of(a)
            .iter()
            .any(|group| self.groups_of(b).contains(group))
    }

    /// As [`Self::peers`], without allocating: one that shares two groups with the cell comes twice.
    #[inline]
    pub(crate) fn peers_by_group(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let groups = self.groups();
        let members = self
            .groups_of(cell)
            .iter()
            .flat_map(|id| &groups[id.index()].cells);
        members.copied().filter(move |&peer| peer != cell)
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.stated() == other.stated()
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.stated()).finish()
    }
}
