//! Lowering: from what the author stated to groups and other primitives.
//!
//! `variants` and `constraints` say what each rule comes to, in the words that `lowering` gives them.
//! The checker never looks at the result, so a lowering that admits too much is caught at once; one
//! that admits too little is caught by the tests that count solutions.

mod constraints;
mod lowering;
mod sequences;
#[cfg(test)]
mod tests;
mod variants;

use self::lowering::Lowering;
use super::stated::Stated;
use super::{Cell, Group, GroupId, GroupIds, GroupName, PerCell, Primitive, PuzzleError, Source};

/// The rules as their author stated them, and what they come to.
pub(super) struct Lowered {
    pub stated: Stated,
    pub blocks: Blocks,
    /// The units, then the groups that are not units.
    pub groups: Vec<Group>,
    pub unit_count: usize,
    /// Ascending, so a cell's units come first.
    pub groups_of: PerCell<GroupIds>,
    pub units_of: PerCell<GroupIds>,
    pub primitives: Vec<Primitive>,
}

/// [`Stated::blocks`], and which has each cell.
pub(super) struct Blocks {
    pub cells: Vec<Vec<Cell>>,
    owners: PerCell<Option<u16>>,
}

impl Blocks {
    fn new(stated: &Stated) -> Self {
        let (cells, mut owners) = (
            stated.blocks(),
            PerCell::from_fn(stated.shape.side(), |_| None),
        );
        for (index, block) in (0..=u16::MAX).zip(&cells) {
            block.iter().for_each(|&cell| owners[cell] = Some(index));
        }
        Self { cells, owners }
    }

    pub fn of(&self, cell: Cell) -> &[Cell] {
        self.owners[cell].map_or(&[], |index| &self.cells[usize::from(index)])
    }
}

pub(super) fn lower(stated: Stated) -> Result<Lowered, PuzzleError> {
    let (side, blocks) = (stated.shape.side(), Blocks::new(&stated));
    let mut lowering = Lowering::new(&stated, &blocks);
    (0..side).for_each(|row| lowering.unit(GroupName::Row(row), Cell::rectangle(row, 0, 1, side)));
    (0..side).for_each(|column| {
        lowering.unit(
            GroupName::Column(column),
            Cell::rectangle(0, column, side, 1),
        )
    });
    if stated.shape.boxes().is_some() || !stated.regions.is_empty() {
        let name = if stated.regions.is_empty() {
            GroupName::Box
        } else {
            GroupName::Region
        };
        (0..side).for_each(|index| lowering.unit(name(index), blocks.cells[index].iter().copied()));
    }
    for source in stated.sources() {
        lowering.begin(source);
        match source {
            Source::Variant(variant) => variants::lower(variant, &mut lowering),
            Source::Cage(index) => constraints::lower_cage(&stated.cages[index], &mut lowering),
            Source::Constraint(index) => {
                constraints::lower(&stated.constraints[index], &mut lowering)
            }
        }
        lowering.check_size()?;
    }

    let Lowering {
        units: mut groups,
        other_groups,
        primitives,
        ..
    } = lowering;
    let unit_count = groups.len();
    groups.extend(other_groups);
    let by_cell = |groups: &[Group]| {
        let mut ids = PerCell::from_fn(side, |_| GroupIds::new());
        for (index, group) in groups.iter().enumerate() {
            group
                .cells
                .iter()
                .for_each(|&cell| ids[cell].push(GroupId::from_index(index)));
        }
        ids
    };
    let (groups_of, units_of) = (by_cell(&groups), by_cell(&groups[..unit_count]));
    Ok(Lowered {
        stated,
        blocks,
        groups,
        unit_count,
        groups_of,
        units_of,
        primitives,
    })
}
