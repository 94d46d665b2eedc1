//! Lowering: from the rules as their author stated them to groups and other primitives.
//!
//! `variants.rs` and `constraints.rs` say which primitives each rule comes to, and `sequences.rs`
//! does so for the rules that need an automaton. They all write into a [`Lowering`].
//!
//! The checker never looks at the result. So a lowering that admits too much is caught as soon as
//! an engine finds a wrong solution. One that admits too little is caught by `tests.rs`, which
//! compares counts of solutions.

mod constraints;
mod lowering;
mod sequences;
#[cfg(test)]
mod tests;
mod variants;

use self::lowering::Lowering;
use super::blocks::Blocks;
use super::stated::{Stated, StatedRule};
use super::{Cell, Group, GroupId, GroupIds, GroupName, PerCell, Primitive, PuzzleError};

/// The rules as their author stated them, and what they come to.
pub(super) struct Lowered {
    pub stated: Stated,
    pub blocks: Blocks,
    /// The units, and then the groups that are not units.
    pub groups: Vec<Group>,
    pub unit_count: usize,
    /// The groups that contain each cell, in ascending order, so its units come first.
    pub groups_of: PerCell<GroupIds>,
    /// The units that contain each cell.
    pub units_of: PerCell<GroupIds>,
    pub primitives: Vec<Primitive>,
}

/// Lowers rules that have been validated. It fails only if their tables would be too large.
pub(super) fn lower(stated: Stated) -> Result<Lowered, PuzzleError> {
    let blocks = Blocks::new(&stated);
    let mut out = Lowering::new(&stated, &blocks);
    lower_rows_columns_and_blocks(&mut out);
    for source in stated.sources() {
        out.begin_rule(source);
        match stated.rule(source) {
            StatedRule::Variant(variant) => variants::lower(variant, &mut out),
            StatedRule::Constraint(constraint) => constraints::lower(constraint, &mut out),
        }
        out.check_size()?;
    }

    let primitives = out.primitives;
    let unit_count = out.units.len();
    let mut groups = out.units;
    groups.extend(out.other_groups);
    let side = stated.shape.side();
    Ok(Lowered {
        groups_of: index_by_cell(&groups, side),
        units_of: index_by_cell(&groups[..unit_count], side),
        stated,
        blocks,
        groups,
        unit_count,
        primitives,
    })
}

/// Adds the units that every puzzle starts with, in the order that `Rules::tilings` relies on.
fn lower_rows_columns_and_blocks(out: &mut Lowering) {
    let side = out.side;
    for row in 0..side {
        let cells = Cell::rectangle(row, 0, 1, side);
        out.group(GroupName::Row(row), cells.collect());
    }
    for column in 0..side {
        let cells = Cell::rectangle(0, column, side, 1);
        out.group(GroupName::Column(column), cells.collect());
    }
    if out.stated.shape.boxes().is_some() {
        for (index, cells) in out.blocks.cells.iter().enumerate() {
            out.group(GroupName::Box(index), cells.clone());
        }
    }
    for (index, cells) in out.stated.regions.iter().enumerate() {
        out.group(GroupName::Region(index), cells.clone());
    }
}

/// Lists, for each cell, the groups that contain it.
fn index_by_cell(groups: &[Group], side: usize) -> PerCell<GroupIds> {
    let mut groups_of = PerCell::from_fn(side, |_| GroupIds::new());
    for (index, group) in groups.iter().enumerate() {
        for &cell in &group.cells {
            groups_of[cell].push(GroupId::from_index(index));
        }
    }
    groups_of
}
