//! Rules as their author states them, and the checks that they make sense.

use super::variant::rectangle;
use super::{Cage, Cell, Group, GroupName, PerCell, PuzzleError, Rules, Shape, Variant};

/// Collects variants, regions and cages. Start with [`Rules::builder`].
///
/// ```
/// use sudolab::{Cell, Rules, Shape};
///
/// let overlapping = Rules::builder(Shape::new(4)?)
///     .cage(3, [Cell::new(0, 0), Cell::new(0, 1)])
///     .cage(5, [Cell::new(0, 1), Cell::new(0, 2)])
///     .build();
/// assert_eq!(overlapping.unwrap_err().to_string(), "cages 1 and 2 overlap at r1c2");
/// # Ok::<(), sudolab::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct RulesBuilder {
    pub(super) shape: Shape,
    pub(super) variants: Vec<Variant>,
    pub(super) regions: Vec<Vec<Cell>>,
    pub(super) cages: Vec<Cage>,
}

impl RulesBuilder {
    /// Adds a named rule.
    pub fn variant(mut self, variant: Variant) -> Self {
        if let Err(position) = self.variants.binary_search(&variant) {
            self.variants.insert(position, variant);
        }
        self
    }

    /// Adds a jigsaw region. The regions replace the boxes, and must cover the grid.
    pub fn region(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.regions.push(sorted(cells));
        self
    }

    /// Adds a killer cage. Cages need not cover the grid, but may not overlap.
    pub fn cage(mut self, sum: u32, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.cages.push(Cage { sum, cells: sorted(cells) });
        self
    }

    /// Checks the rules and finishes them.
    pub fn build(mut self) -> Result<Rules, PuzzleError> {
        let side = self.shape.side();
        if self.variants.contains(&Variant::Windoku) && side.isqrt().pow(2) != side {
            return Err(PuzzleError(format!("windoku needs a side that is a square, such as 9, not {side}")));
        }
        if !self.regions.is_empty() {
            self.check_regions()?;
            self.regions.sort();
            self.shape = Shape::latin(side)?;
        }
        self.check_cages()?;
        Ok(Rules::lower(self))
    }

    fn check_regions(&self) -> Result<(), PuzzleError> {
        let side = self.shape.side();
        check_disjoint("region", side, self.regions.iter().map(Vec::as_slice))?;
        if let Some(uneven) = self.regions.iter().find(|cells| cells.len() != side) {
            let (first, size) = (uneven[0], uneven.len());
            return Err(PuzzleError(format!(
                "uneven regions: the region at {first} has {size} cells, expected {side}"
            )));
        }
        match self.regions.len() {
            count if count == side => Ok(()),
            count => Err(PuzzleError(format!("found {count} regions, expected {side}"))),
        }
    }

    fn check_cages(&self) -> Result<(), PuzzleError> {
        let side = self.shape.side();
        check_disjoint("cage", side, self.cages.iter().map(Cage::cells))?;
        match self.cages.iter().find(|cage| cage.cells.len() > side) {
            Some(Cage { cells, .. }) => Err(PuzzleError(format!(
                "the cage at {} has {} cells, but there are only {side} different digits",
                cells[0],
                cells.len()
            ))),
            None => Ok(()),
        }
    }

    pub(super) fn units(&self) -> Vec<Group> {
        let side = self.shape.side();
        let mut units = Vec::new();
        let mut add = |name, cells| units.push(Group { name, cells });
        (0..side).for_each(|row| add(GroupName::Row(row), rectangle(row, 0, 1, side)));
        (0..side).for_each(|column| add(GroupName::Column(column), rectangle(0, column, side, 1)));
        if let Some((height, width)) = self.shape.boxes() {
            // A band has as many boxes as a box has rows.
            for i in 0..side {
                add(GroupName::Box(i), rectangle(i / height * height, i % height * width, height, width));
            }
        }
        for (i, cells) in self.regions.iter().enumerate() {
            add(GroupName::Region(i), cells.clone());
        }
        units.extend(self.variants.iter().flat_map(|variant| variant.units(side)));
        units
    }

    pub(super) fn other_groups(&self) -> impl Iterator<Item = Group> {
        let moves = self.variants.iter().flat_map(|variant| variant.other_groups(self.shape.side()));
        let cages = self
            .cages
            .iter()
            .map(|cage| Group { name: GroupName::Cage(cage.cells[0]), cells: cage.cells.clone() });
        moves.chain(cages)
    }
}

fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    cells
}

/// Each set must have cells, all on the grid, and no cell may come twice.
fn check_disjoint<'a>(
    kind: &str,
    side: usize,
    sets: impl Iterator<Item = &'a [Cell]>,
) -> Result<(), PuzzleError> {
    let mut owner = PerCell::from_fn(side, |_| None);
    for (number, cells) in (1..).zip(sets) {
        if cells.is_empty() {
            return Err(PuzzleError(format!("{kind} {number} has no cells")));
        }
        for &cell in cells {
            if !cell.is_within(side) {
                return Err(PuzzleError(format!(
                    "{kind} {number} has {cell}, which is outside a {side}×{side} grid"
                )));
            }
            match owner[cell].replace(number) {
                None => {}
                Some(other) if other == number => {
                    return Err(PuzzleError(format!("{kind} {number} lists {cell} twice")));
                }
                Some(other) => {
                    return Err(PuzzleError(format!("{kind}s {other} and {number} overlap at {cell}")));
                }
            }
        }
    }
    Ok(())
}
